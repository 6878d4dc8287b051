"""A job about one issue: the pipeline, with the server's index and records around it."""

from asyncio import to_thread
from dataclasses import replace

from bot.diagnosis.catalog import builtin_catalog
from bot.github.errors import Forbidden
from bot.pipeline.deciding import Depth, Occasion
from bot.pipeline.writing import carry_out
from bot.service import logs, metrics
from bot.service.context import Bot, RepositoryJob
from bot.service.jobs.job import Job, Later, NotYetVisible
from bot.store.index import Index
from bot.triage.decide import Decision
from bot.triage.footprint import Footprint
from bot.triage.guidance import NO_GUIDANCE
from bot.triage.history import Entry
from bot.triage.issue import Issue
from bot.triage.record import Record
from bot.triage.thread import is_summary
from bot.triage.writes import Writes, writes_for


async def open_issue(bot: Bot, job: Job) -> tuple[RepositoryJob, Issue] | None:
    """The issue is read again, since its event may be late or repeated. None for what the bot never triages."""
    api = await bot.api_for(job)
    if api is None:
        return None
    issue = await api.issue(job.number)
    if job.changed_at and issue.updated_at < job.changed_at and job.may_doubt:
        raise NotYetVisible
    if issue.is_pull_request or is_summary(issue) or (issue.author and issue.author.login == await bot.github.login()):
        return None
    return await bot.in_repository(job, api), issue


async def visit(work: RepositoryJob, issue: Issue, occasion: Occasion, *, may_start: bool) -> None:
    """Bring the index, the issue and its record into line with the decision, in that order."""
    stored = await to_thread(work.records.get, issue.number)
    if work.stored.index_run and stored and stored.footprint.own_labels and not occasion.answers:
        await _wait_for_the_index(work, issue)
    decision = await work.pipeline.decide(await work.pipeline.examine(issue, occasion, stored), work.index)
    await _index(work, decision)
    case, writes = decision.case, writes_for(decision, may_start=may_start)
    is_provisional = work.stored.index_run is not None and (decision.governs_comment or decision.governs_labels)
    record, is_saved = replace(stored or Record(), live=case.live), False

    async def save(new: Record) -> None:
        nonlocal record, is_saved
        if new != record or not is_saved:
            provisional = is_provisional and bool(decision.entry.fingerprints)
            await to_thread(work.records.save, issue.number, new, provisional=provisional)
        record, is_saved = new, True

    async def keep(footprint: Footprint) -> None:
        await save(replace(record, footprint=footprint))

    try:
        refused = await carry_out(work.api, decision, writes, record.footprint, keep)
    except Forbidden:
        if not (await work.api.issue(issue.number)).locked:  # locked since it was read: nothing to retry
            raise
        return
    _log(writes, refused)
    # Last, since a command that the record holds counts as answered.
    final = record if case.has_waiting_commands else replace(record, corrections=case.corrections)
    if final != Record() or stored:
        await save(final)


async def reindex(work: RepositoryJob, issue: Issue) -> None:
    """It writes nothing to GitHub, and keeps an entry that live work has stored since `issue` was read."""
    record = await to_thread(work.records.get, issue.number)
    case = await work.pipeline.examine(issue, Occasion(depth=Depth.FINDINGS), record)
    decision = await work.pipeline.decide(replace(case, live=False), work.index)
    await to_thread(work.index.add, decision.entry, fresh=False)


async def _wait_for_the_index(work: RepositoryJob, issue: Issue) -> None:
    """An upgrade can empty the index. Until the backfill gets here, a duplicate would lose its label, to regain it."""
    entry = await to_thread(work.index.entry, issue.number)
    if entry and not entry.fingerprints:
        raise Later(2 ** min(work.job.postponements, 8))


async def _index(work: RepositoryJob, decision: Decision) -> None:
    """The second looks are queued first, so that a crash cannot cost them. They run after this job."""
    entry, case = decision.entry, decision.case
    before = await to_thread(work.index.entry, entry.number)
    is_new_guidance = entry.guidance != (before.guidance if before else NO_GUIDANCE)
    is_changed = before is None or replace(before, updated_at=entry.updated_at) != entry
    if is_new_guidance or (is_changed and work.job.kind.changes_evidence):
        keys = entry.follower_keys | (before.follower_keys if before else set())
        numbers = await to_thread(work.index.followers, keys, entry.number, every=is_new_guidance)
        marked = case.corrections.marked_original or 0
        # The bot may have called a later original a duplicate of this issue.
        await work.recheck([*numbers, marked] if marked > entry.number and marked not in numbers else numbers)
    elif entry.closed_at and (before is None or before.resolution != entry.resolution):
        await work.recheck(await to_thread(_filed_since_closing, entry, work.index))
    await to_thread(work.index.add, entry)
    if entry.lead and not (before and before.lead):
        rules = [finding.rule for finding in case.diagnosis.findings if finding.confidence != "low"]
        for rule in rules:
            metrics.FINDINGS.labels(rule if rule in builtin_catalog().rules else "repository-rule").inc()
        verdict = {"duplicate_of": entry.duplicate_of, "regression_of": entry.regression_of}
        logs.info("diagnosed", rules=rules, mode=case.config.mode, **verdict)


def _filed_since_closing(entry: Entry, index: Index) -> list[int]:
    """If the closing's event came late, these were judged as if the issue were open."""
    followers = filter(None, map(index.entry, index.followers(entry.follower_keys, entry.number)))
    return [follower.number for follower in followers if not entry.was_open(follower.created_at)]


def _log(writes: Writes, refused: list[str]) -> None:
    for message, written in (("posted", writes.post), ("updated", writes.update), ("removed", writes.delete)):
        if written:
            logs.info(f"comment {message}")
    if added := [label for label in writes.add_labels if label not in refused]:
        logs.info("labelled", labels=added)
    if refused:
        logs.warning("GitHub refuses these labels; they may be archived", labels=refused)
