"""The issues of a file or a repository, run through the pipeline without a write."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from bot.cli.issue_file import read_issues
from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import replay_export
from bot.triage.decide import Decision


def names_repository(target: str) -> bool:
    """A mistyped path such as `data/issues.json` should be reported as a missing file."""
    is_export = Path(target).suffix in (".json", ".jsonl", ".ndjson")
    return bool(re.fullmatch(r"[\w-]+/[\w.-]+", target)) and not is_export and not Path(target).exists()


def progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def decisions_in_file(name: str, pipeline: Pipeline) -> Iterator[tuple[str, Decision]]:
    """Each with its repository's name, oldest first."""
    with progress_bar() as progress:
        issues = progress.track(read_issues(name), description="Reading issues")
        decisions = replay_export(pipeline, issues)
        first = next(decisions, None)  # which reads the whole file
    if first is None:
        print(f"tf-triage: {name} holds no issues", file=sys.stderr)
        return
    yield first
    yield from decisions
