"""`tf-triage explain`"""

import asyncio
import json
import sys
from typing import Annotated, Literal

import typer
from rich.console import Console

from bot.cli.inputs import ConfigOption, SourceOption, load_config, load_source, read_text
from bot.cli.terminal import print_comment
from bot.cli.why import print_why
from bot.diagnosis.why import why
from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.triage.output import finding_json


def explain(
    target: Annotated[str, typer.Argument(metavar="[FILE | - | ISSUE_URL]", show_default=False)] = "-",
    output: Annotated[Literal["text", "markdown", "json"], typer.Option("--format", case_sensitive=False)] = "text",
    show_why: Annotated[
        bool, typer.Option("--why", help="Show the facts, and why each near rule matched or not.")
    ] = False,
    repository: Annotated[str, typer.Option("--repo", metavar="OWNER/REPO", help="Whose provider it concerns.")] = "",
    config_path: ConfigOption = None,
    source: SourceOption = None,
) -> None:
    """Diagnose one issue or log."""
    files = load_source(source)
    if target.startswith(("https://", "http://")):
        from bot.cli.remote import explain_url

        decision = asyncio.run(explain_url(target, load_config(config_path) if config_path else None, files))
    else:
        config = load_config(config_path, source)
        if target == "-" and sys.stdin.isatty():
            print("Paste the error, then press Ctrl-D.", file=sys.stderr)
        repository = repository or (source.resolve().name if source else "")
        decision = explain_text(Pipeline(repository, config, files=files), read_text(target))

    case, comment = decision.case, decision.comment or ""
    if output == "json":
        print(
            json.dumps({"findings": [finding_json(f) for f in case.diagnosis.findings], "comment": comment}, indent=2)
        )
    elif output == "markdown":
        print(comment)
    else:
        print_comment(Console(), comment)
    if show_why:
        reasoning = why(
            case.examined.text,
            case.config.catalog,
            title=case.examined.title,
            provider=case.provider,
            sources=case.knowledge.sources.get,
        )
        print_why(Console(stderr=output == "json"), reasoning)  # standard output stays one JSON object
