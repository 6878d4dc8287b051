"""What follows when GitHub tells a job "not found" or "not allowed".

The first such answer proves little. GitHub's reads lag behind its events, and a repository that has moved is out of
its old installation's sight. So the job looks for the repository, and asks again, before it ends or fails.
"""

from asyncio import to_thread
from contextlib import suppress

from bot.github.app import Whereabouts
from bot.github.errors import Forbidden, GitHubError, Gone, Rejected, Suspended, Transient
from bot.pipeline.triggers import Occurrence, Trigger
from bot.service import logs
from bot.service.context import Bot
from bot.service.jobs.job import Job, JobFailed, Kind


def is_refusal(error: Exception) -> bool:
    return isinstance(error, Gone | Forbidden | Suspended) or (
        isinstance(error, Rejected) and error.status in (401, 404)
    )


async def successor_after(refusal: GitHubError, bot: Bot, job: Job) -> Job | None:
    """None where nothing is left to do. Raises JobFailed where the work is still there, and cannot be done."""
    if isinstance(refusal, Gone) and refusal.status != 404:  # GitHub says that it was deleted or transferred
        await bot.github.details()  # a retired API version gets 410 too, and this then raises
        await _drop_entry(bot, job)
        return None
    may_have_moved = isinstance(refusal, Gone | Forbidden) and bool(job.repository_id)
    if job.may_doubt:
        with suppress(Transient):  # it looks again at the end
            if may_have_moved and not job.doubts and (moved := await _moved(bot, job, await _locate(bot, job))):
                return moved
        return job.doubted()

    found = await _locate(bot, job) if may_have_moved else None
    if moved := await _moved(bot, job, found):
        return moved
    if isinstance(refusal, Gone):
        if found is None and not await _installation_exists(bot, job):
            return None
        if found and job.number and not await _issue_exists(bot, job, found):
            await _drop_entry(bot, job)
            return None
    raise JobFailed(logs.describe(refusal))


async def _last_known(bot: Bot, job: Job) -> Whereabouts | None:
    stored = await to_thread(bot.repositories.get, job.repository_id)
    name = job.repository or (stored and stored.name)
    return Whereabouts(job.installation_id, name) if name else None


async def _locate(bot: Bot, job: Job) -> Whereabouts | None:
    known = await _last_known(bot, job)
    return await bot.github.locate(job.repository_id, known) if known else None


async def _moved(bot: Bot, job: Job, found: Whereabouts | None) -> Job | None:
    if found is None or found == await _last_known(bot, job):
        return None
    await to_thread(bot.repositories.add, job.repository_id, *found)
    logs.info("the repository has moved", installation=found.installation_id)
    place = {"installation_id": found.installation_id, "repository": found.full_name}
    return job.postponed(0, failed=False).model_copy(update=place)


async def _installation_exists(bot: Bot, job: Job) -> bool:
    """Asked only for a job about a whole installation."""
    with suppress(Gone):
        return not job.repository_id and bool(await bot.github.installation(job.installation_id))
    return False


async def _issue_exists(bot: Bot, job: Job, found: Whereabouts) -> bool:
    api = bot.github.repository(found.installation_id, job.repository_id, found.full_name)
    with suppress(Gone):
        return bool(await api.issue(job.number))
    return False


async def _drop_entry(bot: Bot, job: Job) -> None:
    if job.number and job.kind is not Kind.ISSUE_GONE:
        await bot.worker.add(job.following(Trigger(job.number, Occurrence.GONE)))
