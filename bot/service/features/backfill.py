"""Indexing a repository's existing issues, a page a job. It writes nothing to them."""

import time
from asyncio import to_thread
from dataclasses import replace

from bot.github.errors import Gone, Transient
from bot.pipeline.deciding import Depth, Occasion
from bot.service import logs
from bot.service.context import Bot, RepositoryJob
from bot.service.jobs.job import Job, Kind, Later
from bot.triage.issue import Issue
from bot.triage.thread import is_summary

RESERVED_SHARE = 0.2  # of the hourly limit, left for live work


async def index_page(bot: Bot, job: Job) -> None:
    _leave_quota(bot, job)
    work = await bot.repository_job(job)
    if work is None or work.stored.index_run != job.run:
        return  # uninstalled, or overtaken by a backfill with a newer catalog
    try:
        page = await work.api.issue_page(job.cursor)
    except Gone as error:
        if error.status != 404 or not job.may_doubt:  # such as without issues; the next sign of life starts it again
            await work.remember(index_digest=None, index_run=None)
        raise
    # A page can take hundreds of requests, so one that was cut off goes on from where it stopped.
    issues = [issue for issue in page.issues if not (issue.is_pull_request or is_summary(issue))]
    made_headway = False
    for issue in await to_thread(work.index.outdated, issues):
        _leave_quota(bot, job)
        try:
            await _index(work, issue)
            made_headway = True
        except Gone:
            continue
        except Transient:
            if not made_headway:
                raise
            raise Later(1) from None  # which does not count towards giving up
    if page.next_cursor:
        id = f"backfill-{job.run}-{job.page + 1}"
        await work.follow_up(Kind.BACKFILL_PAGE, id, run=job.run, page=job.page + 1, cursor=page.next_cursor)
    else:
        await work.follow_up(Kind.BACKFILL_END, f"backfill-{job.run}-end", run=job.run)


def _leave_quota(bot: Bot, job: Job) -> None:
    quota = bot.github.remaining(job.installation_id)
    if quota and quota.remaining < quota.limit * RESERVED_SHARE and quota.reset > time.time():
        raise Later(quota.reset - time.time() + 1)


async def finish(bot: Bot, job: Job) -> None:
    """On the live queue, so that no issue is being judged meanwhile and none misses its second look."""
    work = await bot.repository_job(job)
    if work is None or work.stored.index_run != job.run:
        return
    await work.recheck(await to_thread(work.index.stale), Kind.REINDEX)  # the pages missed these
    await work.recheck(await to_thread(work.records.provisional))
    await work.follow_up(Kind.DAILY, f"{job.id}-daily")  # a summary may have been waiting
    await work.remember(index_run=None)
    logs.info("backfill finished")


async def index_issue(bot: Bot, job: Job) -> None:
    if work := await bot.repository_job(job):
        await _index(work, await work.api.issue(job.number))


async def _index(work: RepositoryJob, issue: Issue) -> None:
    """It keeps an entry that live work has stored since `issue` was read."""
    record = await to_thread(work.records.get, issue.number)
    case = await work.pipeline.examine(issue, Occasion(depth=Depth.FINDINGS), record)
    decision = await work.pipeline.decide(replace(case, live=False), work.index)
    await to_thread(work.index.add, decision.entry, fresh=False)


HANDLERS = {Kind.BACKFILL_PAGE: index_page, Kind.BACKFILL_END: finish, Kind.REINDEX: index_issue}
