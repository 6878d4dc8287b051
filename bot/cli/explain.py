"""`tf-triage explain`"""

import asyncio
import json
import sys
from typing import Annotated, Literal

import typer
from rich.console import Console

from bot.cli.checkout import Checkout
from bot.cli.inputs import ConfigOption, InputError, SourceOption, load_config, load_source, read_text
from bot.cli.patch import print_patch
from bot.cli.terminal import print_comment
from bot.cli.why import print_why
from bot.diagnosis.why import why
from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.terraform.pastes import joined
from bot.triage.output import finding_json
from bot.triage.run_report import is_test_run, render_run_report


def explain(
    targets: Annotated[list[str] | None, typer.Argument(metavar="[FILE... | - | ISSUE_URL]")] = None,
    output: Annotated[
        Literal["text", "markdown", "json", "patch"], typer.Option("--format", case_sensitive=False)
    ] = "text",
    show_why: Annotated[
        bool, typer.Option("--why", help="Show the facts, and why each near rule matched or not.")
    ] = False,
    repository: Annotated[str, typer.Option("--repo", metavar="OWNER/REPO", help="Whose provider it concerns.")] = "",
    config_path: ConfigOption = None,
    source: SourceOption = None,
) -> None:
    """Diagnose one issue, or logs. The output of `go test` is reported by cause."""
    if output == "patch" and source is None:
        raise InputError("--format patch needs the provider's code: add --source DIR")
    files, targets = load_source(source), list(dict.fromkeys(targets or ["-"]))
    is_issue = any(target.startswith(("https://", "http://")) for target in targets)
    if is_issue and len(targets) > 1:
        raise InputError("give one issue's URL, or any number of files")
    if is_issue:
        from bot.cli.remote import explain_url

        given = load_config(config_path) if config_path else None
        decision = asyncio.run(explain_url(targets[0], given, files, is_private=output == "text"))
    else:
        config = load_config(config_path, source)
        if "-" in targets and sys.stdin.isatty():
            print("Paste the error, then press Ctrl-D.", file=sys.stderr)
        repository = repository or (Checkout(source).repository if source else "")
        pipeline = Pipeline(repository, config, files=files, is_private=output == "text")
        decision = explain_text(pipeline, joined(map(read_text, targets)))

    case, comment = decision.case, decision.comment or ""
    if not is_issue and is_test_run(case.diagnosis):
        comment = render_run_report(case.diagnosis, case.knowledge)
    if output == "json":
        findings, others = list(map(finding_json, case.diagnosis.findings)), case.diagnosis.other_failures
        print(json.dumps({"findings": findings, "other_failures": others, "comment": comment}, indent=2))
    elif output == "patch":
        print_patch(case.diagnosis.findings)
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
            crash=case.knowledge.crash,
        )
        print_why(Console(stderr=output in ("json", "patch")), reasoning)  # programs read standard output
