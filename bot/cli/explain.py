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
from bot.provider.names import provider_name
from bot.triage.output import finding_json
from bot.triage.replay import explain_alone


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
    config, lookup, title = load_config(config_path), load_source(source), ""
    if target.startswith(("https://", "http://")):
        from bot.cli.remote import fetch_thread

        repository, title, text = asyncio.run(fetch_thread(target))
    else:
        if target == "-" and sys.stdin.isatty():
            print("Paste the error, then press Ctrl-D.", file=sys.stderr)
        text = read_text(target)
    repository = repository or (source.resolve().name if source else "")

    case, comment = explain_alone(text, title, repository, config, lookup)
    if output == "json":
        print(
            json.dumps({"findings": [finding_json(f) for f in case.diagnosis.findings], "comment": comment}, indent=2)
        )
    elif output == "markdown":
        print(comment)
    else:
        print_comment(Console(), comment)
    if show_why:
        provider, sources = provider_name(repository), case.knowledge.sources.get
        reasoning = why(text, config.catalog, title=title, provider=provider, sources=sources)
        print_why(Console(stderr=output == "json"), reasoning)  # standard output stays one JSON object
