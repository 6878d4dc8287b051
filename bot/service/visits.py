"""Jobs about one issue: each is a trigger, which the pipeline reconciles against the database."""

from asyncio import to_thread
from dataclasses import replace
from functools import partial

from bot.diagnosis.rules.catalog import builtin_catalog
from bot.pipeline.reconciling import Reconciler, Visit
from bot.pipeline.triggers import RETRY_SECONDS, Occurrence
from bot.service import logs, metrics
from bot.service.context import Bot
from bot.service.jobs.job import Job, Kind
from bot.service.stored_issues import StoredIssues


async def visit(bot: Bot, job: Job) -> None:
    if job.kind is Kind.ISSUE_GONE and not await to_thread(bot.repositories.get, job.repository_id):
        return
    if (api := await bot.api_for(job)) is None:
        return
    # Read first: once the repository has answered, an absent settings file costs one request.
    issue = None if job.kind is Kind.ISSUE_GONE else await api.issue(job.number)
    work = await bot.in_repository(job, api)
    trigger = job.trigger if job.may_doubt else replace(job.trigger, comment_id=0, changed_at=None)
    files = partial(bot.providers.knowledge, api, on_late=partial(_look_again, bot, job))
    pipeline = replace(work.pipeline, files=files, reader=bot.reader)
    async for following in Reconciler(pipeline, api, StoredIssues(work), _log).reconcile(trigger, issue):
        await bot.worker.add(job.following(following))


async def _look_again(bot: Bot, job: Job) -> None:
    """The provider's files have arrived. The reconciler's own retries are slower, but outlive this process."""
    if job.retries <= len(RETRY_SECONDS):  # the last of them too may have to wait for an archive
        await bot.worker.add(job.second_look(0, within=1, retries=job.retries + 1))


def _log(visit: Visit) -> None:
    entry, case, writes = visit.decision.entry, visit.decision.case, visit.writes
    if entry.lead and not (visit.before and visit.before.lead):
        rules = [finding.rule for finding in case.diagnosis.findings if finding.is_firm]
        for rule in rules:
            metrics.FINDINGS.labels(rule if rule in builtin_catalog().rules else "repository-rule").inc()
        verdict = {"duplicate_of": entry.duplicate_of, "regression_of": entry.regression_of}
        logs.info("diagnosed", rules=rules, mode=case.config.mode, **verdict)
    for message, written in (("posted", writes.post), ("updated", writes.update), ("removed", writes.delete)):
        if written:
            logs.info(f"comment {message}")
    if added := [label for label in writes.add_labels if label not in visit.refused_labels]:
        logs.info("labelled", labels=added)
    if visit.refused_labels:
        logs.warning("GitHub refuses these labels; they may be archived", labels=visit.refused_labels)


HANDLERS = {Kind(occurrence): visit for occurrence in Occurrence}
