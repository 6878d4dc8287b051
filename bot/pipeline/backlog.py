"""The backlog of a repository, and the one write that it can make: the duplicate label on a bug's members."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable
from dataclasses import replace

from bot.github.errors import Gone
from bot.pipeline.deciding import Pipeline
from bot.pipeline.ports import WritableTracker
from bot.pipeline.replay import AS_IT_STANDS, replay_export
from bot.triage.backlog import Backlog, Bug
from bot.triage.config import Config
from bot.triage.history import MemoryHistory
from bot.triage.issue import Issue
from bot.triage.labels import label_style

# GitHub asks for a second between writes, and allows 500 an hour.
SECONDS_BETWEEN_WRITES = 1.0
MAX_LABELS = 450


async def repository_backlog(
    pipeline: Pipeline, issues: AsyncIterable[Issue], url: str | None = None, may_ask: Callable[[], bool] = lambda: True
) -> Backlog:
    """`issues` come oldest first. A closed one's thread is read only if an open one leads to it.

    Where `may_ask` says that no request can be spared, an issue is judged by its body alone.
    """
    frugal = replace(pipeline, tracker=None, files=None)
    backlog, history = Backlog(pipeline.repository, url), MemoryHistory()
    async for issue in issues:
        if history.entry(issue.number) is None:  # paging can list one twice
            chosen = pipeline if issue.closed_at is None and may_ask() else frugal
            decision = await chosen.decide(await chosen.examine(issue, AS_IT_STANDS), history)
            history.add(decision.entry)
            backlog.add(decision)
    return backlog


def export_backlogs(pipeline: Pipeline, issues: Iterable[tuple[str, Issue]]) -> list[Backlog]:
    backlogs: dict[str, Backlog] = {}
    for repository, decision in replay_export(pipeline, issues, AS_IT_STANDS):
        if repository.lower() not in backlogs:
            backlogs[repository.lower()] = Backlog(repository)
        backlogs[repository.lower()].add(decision)
    return list(backlogs.values())


def unlabelled_members(bugs: Iterable[Bug]) -> list[int]:
    return [member.number for bug in bugs for member in bug.members if member.may_be_labelled]


async def label_as_duplicates(
    tracker: WritableTracker, numbers: list[int], label: str, config: Config
) -> AsyncIterator[int]:
    """Yields each issue that got the label. It stops at MAX_LABELS; a later run finds those labelled, and goes on."""
    if numbers:
        await tracker.ensure_label(label, *label_style(label, config))
    for number in numbers[:MAX_LABELS]:
        await asyncio.sleep(SECONDS_BETWEEN_WRITES)
        try:
            await tracker.add_labels(number, [label])
        except Gone:  # deleted or transferred since it was read
            continue
        yield number
