"""`tf-triage backlog`"""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer
from rich.console import Console
from rich.text import Text

from bot.cli.histories import names_repository, progress_bar
from bot.cli.inputs import ConfigOption, InputError, SourceOption, load_config, load_source
from bot.cli.issue_file import read_issues
from bot.github.errors import Forbidden, RateLimited
from bot.pipeline.backlog import export_backlogs, label_as_duplicates, repository_backlog, unlabelled_members
from bot.pipeline.deciding import Pipeline
from bot.pipeline.ports import ProviderFiles
from bot.terraform.families import FAMILIES
from bot.triage.backlog import Backlog, Bug, Selection, bug_json, render_backlog
from bot.triage.config import Config

if TYPE_CHECKING:
    from bot.github.repository import RepositoryApi

T = TypeVar("T")
Format = Literal["text", "markdown", "json"]

PROGRESS_SECONDS = 5


def backlog(
    target: Annotated[str, typer.Argument(metavar="FILE | OWNER/REPO")],
    resource: Annotated[str | None, typer.Option(metavar="TYPE", help="Only the bugs of this resource type.")] = None,
    cause: Annotated[str | None, typer.Option(metavar="NAME", help="Only the bugs with this cause.")] = None,
    lone: Annotated[bool, typer.Option("--all", help="Also the bugs with one report and no sign of a fix.")] = False,
    output: Annotated[Format, typer.Option("--format", case_sensitive=False)] = "text",
    apply: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGINAL", help="Label that bug's members as duplicates. May be repeated."),
    ] = None,
    config_path: ConfigOption = None,
    source: SourceOption = None,
) -> None:
    """Group the open issues into bugs. Writes nothing to GitHub without --apply."""
    selection = Selection(resource and resource.strip().lower(), cause and cause.strip().lower(), lone)
    originals = list(dict.fromkeys(map(_issue_number, apply or ())))
    files = load_source(source)
    if names_repository(target):
        asyncio.run(_from_repository(target, config_path, files, selection, output, originals))
        return
    if originals:
        raise InputError("--apply needs OWNER/REPO, not a file")
    config = load_config(config_path, source)
    _check_cause(selection, config)
    with progress_bar() as progress:
        issues = _Tally().counted(progress.track(read_issues(target), description="Reading issues"))
        backlogs = export_backlogs(Pipeline("", config, files=files, notes_unknown_errors=False), issues)
    if not backlogs:
        print(f"tf-triage: {target} holds no issues", file=sys.stderr)
    _print([(one, one.bugs(selection)) for one in backlogs], output)


def _issue_number(given: str) -> int:
    digits = given.strip().removeprefix("#")
    if not (digits.isdecimal() and len(digits) < 10):
        raise InputError("--apply takes the number of a bug's original, such as 41")
    return int(digits)


def _check_cause(selection: Selection, config: Config) -> None:
    """A mistyped cause would otherwise look like a clean backlog."""
    causes = sorted({rule.cause for rule in config.catalog.rules.values()})
    if selection.cause and selection.cause not in causes:
        raise InputError(f"--cause must be one of: {', '.join(causes)}")


async def _from_repository(
    name: str,
    config_path: Path | None,
    files: ProviderFiles | None,
    selection: Selection,
    output: Format,
    originals: list[int],
) -> None:
    from bot.cli.remote import all_issues, open_repository, repository_pipeline

    config = load_config(config_path) if config_path else None
    async with open_repository(name) as (api, identity), repository_pipeline(api, config, files, identity) as pipeline:
        _check_cause(selection, pipeline.config)
        found = await repository_backlog(pipeline, _Tally().counted_async(all_issues(api)), api.html_url)
        bugs = found.bugs(selection)
        chosen = _bugs_to_label(bugs, originals)
        _print([(found, chosen or bugs)], output)
        if chosen:
            await _label(api, chosen, pipeline.config)


def _bugs_to_label(bugs: list[Bug], originals: list[int]) -> list[Bug]:
    """All are checked before any is labelled."""
    by_report = {report.number: bug for bug in bugs for report in bug.reports}
    for number in originals:
        if number not in by_report:
            raise InputError(f"--apply: #{number} is not the original of a listed bug. Nothing was labelled")
        if (original := by_report[number].original.number) != number:
            raise InputError(f"--apply: #{number} is a member of #{original}. Nothing was labelled")
    return [bug for bug in bugs if bug.original.number in originals]


async def _label(api: "RepositoryApi", bugs: list[Bug], config: Config) -> None:
    if not (label := config.labels.duplicate):
        raise InputError("--apply: the settings turn the duplicate label off")
    numbers, done = unlabelled_members(bugs), 0
    if config.mode == "dry-run":
        unlabelled = ", ".join(f"#{number}" for number in numbers) or "no issue"
        raise InputError(f"--apply: the mode is dry-run, so nothing was labelled. It would label {unlabelled}")
    try:
        async for number in label_as_duplicates(api, numbers, label, config):
            done += 1
            print(f"Labelled #{number} as {label}", file=sys.stderr)
    except Forbidden:
        raise InputError(f"labelled {done} of {len(numbers)}. GITHUB_TOKEN may not label {api.full_name}") from None
    except RateLimited:
        raise InputError(f"labelled {done} of {len(numbers)}, up to GitHub's rate limit. Run it again later") from None
    skipped = sum(len(bug.members) for bug in bugs) - len(numbers)
    notes = [
        f"Labelled {done} of {len(numbers)}.",
        f"Skipped {skipped}: labelled already, or exempt." * bool(skipped),
        "Run it again in an hour for the rest." * (done < len(numbers)),
    ]
    print(*filter(None, notes), file=sys.stderr)


class _Tally:
    """Progress for a log, where the bar does not show: a line every few seconds."""

    def __init__(self) -> None:
        self._count = 0
        self._told_at = time.monotonic()

    def counted(self, issues: Iterable[T]) -> Iterator[T]:
        for issue in issues:
            self._step()
            yield issue

    async def counted_async(self, issues: AsyncIterable[T]) -> AsyncIterator[T]:
        async for issue in issues:
            self._step()
            yield issue

    def _step(self) -> None:
        self._count += 1
        if time.monotonic() - self._told_at >= PROGRESS_SECONDS and not sys.stderr.isatty():
            self._told_at = time.monotonic()
            print(f"Read {self._count:,} issues so far", file=sys.stderr)


def _print(backlogs: list[tuple[Backlog, list[Bug]]], output: Format) -> None:
    if output == "json":
        every = sorted(((one, bug) for one, bugs in backlogs for bug in bugs), key=lambda pair: pair[1].rank)
        print(json.dumps({"clusters": [bug_json(one.repository, bug) for one, bug in every]}))
    elif output == "markdown":
        print(*(render_backlog(one, bugs) for one, bugs in backlogs), sep="\n\n")
    else:
        console = Console(highlight=False, soft_wrap=True)
        for one, bugs in backlogs:
            for bug in bugs:
                console.print(_lines(bug), end="\n\n")
            repeats = sum(len(bug.members) for bug in bugs)
            counts = f"Open issues: {one.open_issues}. Bugs listed: {len(bugs)}. Repeat reports: {repeats}."
            console.print(Text(f"{one.repository}. {counts} Possibly fixed: {sum(bool(bug.fix) for bug in bugs)}."))


def _lines(bug: Bug) -> Text:
    place, family = bug.place, FAMILIES[bug.lead.signature].name
    details = (
        f"{bug.lead.cause} ({family}); reports: {len(bug.reports)}; reactions: {bug.reactions}",
        bug.members and f"members: {', '.join(f'#{member.number}' for member in bug.members)}",
        place and f"source: {place.path}{f':{place.line}' if place.line else ''}",
        bug.fix and f"possibly fixed in {bug.fix.version}",
        bug.completed and f"#{bug.completed} was closed as completed",
    )
    where = " ".join(filter(None, (bug.lead.resource_type, *bug.subjects[:3])))
    return Text.assemble(
        (f"#{bug.original.number}", "bold"), (f"  {where}", "cyan"), *(f"\n  {line}" for line in details if line)
    )
