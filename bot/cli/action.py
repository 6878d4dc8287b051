"""`tf-triage action`"""

import asyncio
import glob
import os
import sys
import traceback
from pathlib import Path
from typing import NoReturn

import typer

from bot.action.events import ActionError, RunContext
from bot.action.job_summary import add_to_job_summary
from bot.action.run import handle
from bot.cli.inputs import InputError, load_config, load_source, read_text
from bot.diagnosis.rules.documents import DocumentError
from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.terraform.pastes import joined
from bot.triage.run_report import render_run_report


def action() -> None:
    """Handle one GitHub Actions event. Settings come from the runner's environment."""
    try:
        if patterns := os.environ.get("TF_TRIAGE_LOG", "").strip():
            _report_on_logs(patterns)
        else:
            asyncio.run(handle(RunContext.of(os.environ)))
    except (ActionError, InputError, DocumentError) as error:
        _fail(str(error))
    except Exception as error:  # its message could hold the text of an issue
        traceback.print_tb(error.__traceback__)
        _fail(f"a fault in tf-triage itself ({type(error).__name__}). Please report the lines above")


def _report_on_logs(patterns: str) -> None:
    """With the provider's source and settings, where the job has checked them out. It makes no request."""
    names: list[str] = []
    for pattern in filter(None, map(str.strip, patterns.splitlines())):
        found = [pattern] if Path(pattern).is_file() else sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207
        if not (files := [name for name in found if Path(name).is_file()]):
            raise ActionError(f"the `log` input names {pattern}, but there is no such file")
        names += files
    workspace = Path(os.environ.get("GITHUB_WORKSPACE") or ".")
    repository = os.environ.get("GITHUB_REPOSITORY", "")
    pipeline = Pipeline(repository, load_config(None, workspace), files=load_source(workspace))
    case = explain_text(pipeline, joined(map(read_text, dict.fromkeys(names)))).case
    report = render_run_report(case.diagnosis, case.knowledge)
    add_to_job_summary(os.environ.get("GITHUB_STEP_SUMMARY"), report, "The report on the tests")


def _fail(reason: str) -> NoReturn:
    # The runner obeys a line that starts with `::` or holds `##[`, and a reason may name a key of the settings file.
    print(f"tf-triage: {' '.join(reason.split()).replace('##[', '## [')}", file=sys.stderr)
    raise typer.Exit(1)
