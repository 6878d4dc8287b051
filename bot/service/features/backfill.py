"""Indexing a repository's existing issues, a page a job. It writes nothing to them."""

import time
from asyncio import to_thread

from bot.github.errors import Gone
from bot.service import logs
from bot.service.context import Bot, Workplace
from bot.service.jobs.job import Job, Kind, Later
from bot.triage.decide import decide
from bot.triage.issue import Issue
from bot.triage.record import Record
from bot.triage.replay import prepare
from bot.triage.thread import is_summary

RESERVED_SHARE = 0.2  # of the hourly limit, left for live work


async def index_page(bot: Bot, job: Job) -> None:
    quota = bot.github.remaining(job.installation_id)
    if quota and quota.remaining < quota.limit * RESERVED_SHARE and quota.reset > time.time():
        raise Later(quota.reset - time.time() + 1)
    place = await bot.workplace_for(job)
    if place is None or place.stored.index_run != job.run:
        return  # uninstalled, or overtaken by a backfill with a newer catalog
    try:
        page = await place.api.issue_page(job.cursor)
    except Gone:
        # Suspended, or without issues. The next sign of life starts it again.
        await place.remember(index_digest=None, index_run=None)
        raise
    await to_thread(_index, place, [issue for issue in page.issues if not (issue.is_pull_request or is_summary(issue))])
    if page.next_cursor:
        id = f"backfill-{job.run}-{job.page + 1}"
        await place.follow_up(Kind.BACKFILL_PAGE, id, run=job.run, page=job.page + 1, cursor=page.next_cursor)
    else:
        await place.follow_up(Kind.BACKFILL_END, f"backfill-{job.run}-end", run=job.run)


def _index(place: Workplace, issues: list[Issue]) -> None:
    for issue in issues:
        record = place.records.get(issue.number) or Record()
        if not record.asked:  # those need their threads, and are read one by one at the end
            entry = decide(prepare(issue, place.api.full_name, place.config, None, record), place.index).entry
            place.index.save(entry, place.config.catalog.digest, fresh=False)


async def finish(bot: Bot, job: Job) -> None:
    """On the live queue, so that no issue is being judged meanwhile and none misses its second look."""
    place = await bot.workplace_for(job)
    if place is None or place.stored.index_run != job.run:
        return
    stale = await to_thread(place.index.stale, place.config.catalog.digest)
    await place.recheck(sorted({*stale, *await to_thread(place.records.provisional)}))
    await place.follow_up(Kind.DAILY, f"{job.id}-daily")  # a summary may have been waiting
    await place.remember(index_run=None)
    logs.info("backfill finished")


HANDLERS = {Kind.BACKFILL_PAGE: index_page, Kind.BACKFILL_END: finish}
