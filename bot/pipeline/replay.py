"""The pipeline without writes: what the bot would say to one text, or would have done to a whole history."""

import sys
from collections.abc import AsyncIterable, AsyncIterator, Coroutine, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, TypeVar, cast

from bot.pipeline.deciding import Depth, Occasion, Pipeline
from bot.triage.case import Case
from bot.triage.corrections import Corrections
from bot.triage.decide import Decision, may_speak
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


def _online(step: Coroutine[Any, Any, T]) -> T:
    import asyncio  # slow to import, and only a model needs it

    return asyncio.run(step)


async def explain_issue(pipeline: Pipeline, issue: Issue, focus: int | None = None) -> Decision:
    """The answer to /explain at the end of the thread, or to /explain LINK, without the history."""
    thread: list[Comment] = await pipeline.tracker.comments(issue.number) if pipeline.tracker else []
    asked = Corrections(asked=True, last_command_id=thread[-1].id if thread else 0, focus_comment_id=focus)
    if pipeline.config.mode != "comment":
        pipeline = replace(pipeline, config=pipeline.config.model_copy(update={"mode": "comment"}))
    case = await pipeline.examine(issue, Occasion(), Record(corrections=asked), thread)
    return await pipeline.decide(await pipeline.with_model(case), MemoryHistory())


def explain_text(pipeline: Pipeline, text: str, title: str = "") -> Decision:
    now = datetime.now(UTC)
    step = explain_issue(pipeline, Issue(1, title, text, None, now, now))
    return _online(step) if pipeline.reader else offline(step)


async def replay_repository(
    pipeline: Pipeline, issues: AsyncIterable[Issue], occasion: Occasion = AS_IF_INSTALLED
) -> AsyncIterator[Decision]:
    """`issues` come oldest first."""
    history, seen, waiting = MemoryHistory(), set[int](), list[tuple[Pipeline, Case]]()

    async def decided(case: Case) -> Decision:
        decision = await pipeline.decide(case, history)
        history.add(decision.entry)
        return replace(decision, case=without_text(decision.case))

    async for issue in issues:
        if issue.number not in seen:  # paging can list one twice
            seen.add(issue.number)
            case = await pipeline.examine(issue, occasion)
            if pipeline.reader:
                waiting.append((pipeline, case))
            else:
                yield await decided(case)
    for case in await _with_model(waiting) if waiting else ():
        yield await decided(case)


async def _with_model(cases: list[tuple[Pipeline, Case]]) -> list[Case]:
    calls = [may_speak(case) and await pipeline.question(case) is not None for pipeline, case in cases]
    print(f"Calls to the model in this replay: {sum(calls)}.", file=sys.stderr)
    return [await pipeline.with_model(case) for pipeline, case in cases]


def replay_export(
    pipeline: Pipeline, issues: Iterable[tuple[str, Issue]], occasion: Occasion = AS_IF_INSTALLED
) -> Iterator[tuple[str, Decision]]:
    """Each repository's issues against its own history, oldest first. Of one listed twice, the later listing counts."""
    from bot.pipeline.workers import with_first_looks  # `explain` starts sooner without multiprocessing

    pipelines: dict[str, tuple[Pipeline, MemoryHistory]] = {}
    cases: dict[tuple[str, int], Case] = {}
    for repository, issue, first in with_first_looks(issues, pipeline.config, pipeline.notes_unknown_errors):
        if repository.lower() not in pipelines:
            pipelines[repository.lower()] = replace(pipeline, repository=repository), MemoryHistory()
        case = offline(pipelines[repository.lower()][0].examine(issue, occasion, first=first))
        cases[repository, issue.number] = case if pipeline.reader and case.findings else without_text(case)
    if pipeline.reader:
        paired = [(pipelines[repository.lower()][0], case) for (repository, _), case in cases.items()]
        cases = dict(zip(cases, map(without_text, _online(_with_model(paired))), strict=True))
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
