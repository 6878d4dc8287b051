"""The issues of a file or a repository, diagnosed and ready to replay."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from bot.cli.inputs import load_config
from bot.cli.issue_file import read_issues
from bot.triage.case import Case
from bot.triage.config import Config
from bot.triage.replay import Lookup, prepare

if TYPE_CHECKING:
    from bot.github.repository import RepositoryApi

Cases = list[tuple[str, Case]]


def names_repository(target: str) -> bool:
    """A mistyped path such as `data/issues.json` should be reported as a missing file."""
    looks_like_one = re.fullmatch(r"[\w-]+/[\w.-]+", target) and Path(target).suffix not in (
        ".json",
        ".jsonl",
        ".ndjson",
    )
    return bool(looks_like_one) and not Path(target).exists()


def _progress() -> Progress:
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def cases_in_file(name: str, config: Config, lookup: Lookup | None) -> Cases:
    """Where an issue is listed twice, as paging can cause, the later listing counts."""
    with _progress() as progress:
        issues = progress.track(read_issues(name), description="Reading issues")
        cases = {(repository, issue.number): prepare(issue, repository, config, lookup) for repository, issue in issues}
    if not cases:
        print(f"tf-triage: {name} holds no issues", file=sys.stderr)
    return [(repository, case) for (repository, _), case in cases.items()]


async def cases_in_repository(api: "RepositoryApi", config_path: Path | None, lookup: Lookup | None) -> Cases:
    """Under the repository's own settings, unless a file is given."""
    from bot.cli.remote import all_issues, repository_config

    config = load_config(config_path) if config_path else await repository_config(api)
    name = api.full_name
    with _progress() as progress:
        cases = {issue.number: prepare(issue, name, config, lookup) async for issue in all_issues(api, progress)}
    return [(name, case) for case in cases.values()]
