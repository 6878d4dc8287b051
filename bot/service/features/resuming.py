"""Taking up work again after a suspension, newly granted permissions, or a repository's return from the archive."""

from asyncio import to_thread
from datetime import UTC, datetime, timedelta

from gidgethub.routing import Router
from gidgethub.sansio import Event

from bot.pipeline.triggers import Occurrence, Trigger
from bot.service.context import Bot
from bot.service.events import job_for
from bot.service.jobs.job import Job, Kind
from bot.store.records import Records

CATCH_UP = timedelta(days=7)  # a report that has waited for longer is only indexed

router = Router()


@router.register("installation", action="unsuspend")
@router.register("installation", action="new_permissions_accepted")
@router.register("repository", action="unarchived")
async def resumed(event: Event, jobs: list[Job]) -> None:
    jobs.append(job_for(event, Kind.RESUMED))


async def resume(bot: Bot, job: Job) -> None:
    await to_thread(bot.worker.queue.resume, job.installation_id)
    if job.repository_id:  # nothing happens in an archived repository
        return
    for found in await bot.github.installation_repositories(job.installation_id):
        stored = await to_thread(bot.repositories.add, found.id, job.installation_id, found.full_name)
        await to_thread(bot.repositories.update, stored, index_digest=None)  # its next job starts a backfill
        await bot.worker.add(job.follow_up(Kind.CATCH_UP, f"{job.id}-{found.id}", repository_id=found.id))
    await bot.worker.add(job.follow_up(Kind.LISTING_CHANGED, f"{job.id}-listing"))


async def catch_up(bot: Bot, job: Job) -> None:
    """GitHub sends no webhooks during a suspension, and keeps none to send afterwards. A page of issues a job."""
    if (api := await bot.api_for(job)) is None:
        return
    since, records = datetime.now(UTC) - CATCH_UP, Records(bot.engine, job.repository_id)
    page = await api.issue_page(job.cursor, since=since)
    for issue in (issue for issue in page.issues if not issue.is_pull_request):
        is_known = await to_thread(records.get, issue.number) is not None
        if is_known or issue.created_at >= since:
            await bot.worker.add(job.following(Trigger(issue.number, Occurrence.EDITED)))
    if page.next_cursor:
        await bot.worker.add(job.follow_up(Kind.CATCH_UP, f"{job.id}+", cursor=page.next_cursor))
    else:
        await bot.worker.add(job.follow_up(Kind.DAILY, f"{job.id}-daily"))


HANDLERS = {Kind.RESUMED: resume, Kind.CATCH_UP: catch_up}
