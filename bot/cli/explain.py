"""`tf-triage explain`"""

import json
import sys
from typing import Annotated, Literal

import typer
from rich.console import Console

from bot.cli.checkout import Checkout
from bot.cli.inputs import ConfigOption, InputError, SourceOption, load_config, load_source, read_text
from bot.cli.model import reader_for
from bot.cli.patch import print_patch
from bot.cli.terminal import print_comment
from bot.cli.why import print_why
from bot.diagnosis.why import why
from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.terraform.pastes import joined
from bot.triage.output import finding_json
from bot.triage.run_report import groups_json, is_test_run, render_run_report


def explain(
    context: typer.Context,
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
    reader = reader_for(context)
    is_issue = any(target.startswith(("https://", "http://")) for target in targets)
    if is_issue and len(targets) > 1:
        raise InputError("give one issue's URL, or any number of files")
    if is_issue:
        import asyncio

        from bot.cli.remote import explain_url

        given = load_config(config_path) if config_path else None
        decision = asyncio.run(explain_url(targets[0], given, files, reader, is_private=output == "text"))
    else:
        config = load_config(config_path, source)
        if "-" in targets and sys.stdin.isatty():
            print("Paste the error, then press Ctrl-D.", file=sys.stderr)
        repository = repository or (Checkout(source).repository if source else "")
        pipeline = Pipeline(repository, config, files=files, is_private=output == "text", reader=reader)
        decision = explain_text(pipeline, joined(map(read_text, targets)))

    case, comment = decision.case, decision.comment or ""
    if not is_issue and is_test_run(case.diagnosis):
        comment = render_run_report(case.diagnosis, case.knowledge)
    if output == "json":
        answer = {
            "findings": list(map(finding_json, case.diagnosis.findings)),
            "other_failures": case.diagnosis.other_failures,
            "failure_groups": groups_json(case.diagnosis),
            "comment": comment,
        }
        print(json.dumps(answer, indent=2))
    elif output == "patch":
        print_patch(case.diagnosis.findings)
    elif output == "markdown":
        print(comment)
    else:
        print_comment(Console(), comment, source)
    if show_why:
        reasoning = why(
            case.examined.text,
            case.config.catalog,
            title=case.examined.title,
            provider=case.provider,
            sources=case.knowledge.sources.get,
            crash=case.knowledge.crash,
        )
        console = Console(stderr=output in ("json", "patch"))  # programs read standard output
        print_why(console, reasoning)
        if case.unaided and case.model_choice:
            console.print(f"The rules were not sure, and the model chose {case.model_choice.rule}.")
