"""The pipeline without writes: what the bot would say to one text, or would have done to a whole history."""

from collections.abc import AsyncIterable, AsyncIterator, Coroutine, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, TypeVar, cast

from bot.pipeline.deciding import Depth, Occasion, Pipeline
from bot.pipeline.workers import with_first_looks
from bot.triage.case import Case
from bot.triage.corrections import Corrections
from bot.triage.decide import Decision
from bot.triage.history import MemoryHistory
from bot.triage.issue import Comment, Issue
from bot.triage.record import Record

T = TypeVar("T")

AS_IF_INSTALLED = Occasion(live=True, depth=Depth.FINDINGS)  # before the first issue was opened
AS_IT_STANDS = Occasion(depth=Depth.FINDINGS)  # its labels count, not those that the bot would have added


def offline(step: Coroutine[Any, Any, T]) -> T:
    """Run a step of a pipeline that has no tracker. It never waits, so it needs no event loop, and works inside one."""
    try:
        step.send(None)
    except StopIteration as done:
        return cast(T, done.value)
    raise RuntimeError("An offline pipeline waited for something")


async def explain_issue(pipeline: Pipeline, issue: Issue, focus: int | None = None) -> Decision:
    """The answer to /explain at the end of the thread, or to /explain LINK, without the history."""
    thread: list[Comment] = await pipeline.tracker.comments(issue.number) if pipeline.tracker else []
    asked = Corrections(asked=True, last_command_id=thread[-1].id if thread else 0, focus_comment_id=focus)
    if pipeline.config.mode != "comment":
        pipeline = replace(pipeline, config=pipeline.config.model_copy(update={"mode": "comment"}))
    case = await pipeline.examine(issue, Occasion(), Record(corrections=asked), thread)
    return await pipeline.decide(case, MemoryHistory())


def explain_text(pipeline: Pipeline, text: str, title: str = "") -> Decision:
    now = datetime.now(UTC)
    return offline(explain_issue(pipeline, Issue(1, title, text, None, now, now)))


async def replay_repository(
    pipeline: Pipeline, issues: AsyncIterable[Issue], occasion: Occasion = AS_IF_INSTALLED
) -> AsyncIterator[Decision]:
    """`issues` come oldest first."""
    history = MemoryHistory()
    async for issue in issues:
        if history.entry(issue.number) is None:  # paging can list one twice
            decision = await pipeline.decide(await pipeline.examine(issue, occasion), history)
            history.add(decision.entry)
            yield replace(decision, case=without_text(decision.case))


def replay_export(
    pipeline: Pipeline, issues: Iterable[tuple[str, Issue]], occasion: Occasion = AS_IF_INSTALLED
) -> Iterator[tuple[str, Decision]]:
    """Each repository's issues against its own history, oldest first. Of one listed twice, the later listing counts."""
    pipelines: dict[str, tuple[Pipeline, MemoryHistory]] = {}
    cases: dict[tuple[str, int], Case] = {}
    for repository, issue, first in with_first_looks(issues, pipeline.config):
        if repository.lower() not in pipelines:
            pipelines[repository.lower()] = replace(pipeline, repository=repository), MemoryHistory()
        case = offline(pipelines[repository.lower()][0].examine(issue, occasion, first=first))
        cases[repository, issue.number] = without_text(case)
    for (repository, _), case in sorted(cases.items(), key=lambda item: (item[1].issue.created_at, item[0][1])):
        ours, history = pipelines[repository.lower()]
        decision = offline(ours.decide(case, history))
        history.add(decision.entry)
        yield repository, decision


def without_text(case: Case) -> Case:
    """So that a long history fits in memory."""
    issue, examined = (
        replace(case.issue, title="", body="", logs=replace(case.issue.logs, text="")),
        replace(case.examined, text="", title=""),
    )
    return replace(case, issue=issue, examined=examined, thread=case.thread and ())
