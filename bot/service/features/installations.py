"""Repositories that come, go and change their names."""

from asyncio import to_thread

from gidgethub.routing import Router
from gidgethub.sansio import Event

from bot.service.context import Bot
from bot.service.events import job_for
from bot.service.jobs.job import Job, Kind

router = Router()


def _named(event: Event, key: str) -> dict[int, str] | None:
    listed = event.data.get(key)
    return None if listed is None else {repository["id"]: repository["full_name"] for repository in listed}


@router.register("installation", action="created")
async def installed(event: Event, jobs: list[Job]) -> None:
    jobs.append(job_for(event, Kind.INSTALLED, repositories=_named(event, "repositories") or None))


@router.register("installation_repositories", action="added")
async def added(event: Event, jobs: list[Job]) -> None:
    jobs.append(job_for(event, Kind.INSTALLED, repositories=_named(event, "repositories_added") or None))


@router.register("installation", action="deleted")
async def uninstalled(event: Event, jobs: list[Job]) -> None:
    jobs.append(job_for(event, Kind.UNINSTALLED))


@router.register("installation_repositories", action="removed")
async def removed(event: Event, jobs: list[Job]) -> None:
    jobs.append(job_for(event, Kind.UNINSTALLED, repositories=_named(event, "repositories_removed") or {}))


@router.register("repository", action="deleted")
async def deleted(event: Event, jobs: list[Job]) -> None:
    repository = event.data["repository"]
    jobs.append(job_for(event, Kind.UNINSTALLED, repositories={repository["id"]: repository["full_name"]}))


@router.register("repository", action="renamed")
@router.register("repository", action="transferred")
async def renamed(event: Event, jobs: list[Job]) -> None:
    jobs.append(job_for(event, Kind.RENAMED))


async def welcome(bot: Bot, job: Job) -> None:
    named = job.repositories
    if named is None:
        named = {found.id: found.full_name for found in await bot.github.installation_repositories(job.installation_id)}
    for id, name in named.items():
        stored = await to_thread(bot.repositories.add, id, job.installation_id, name)
        await to_thread(bot.repositories.update, stored, installed_at=stored.installed_at or job.received_at)
        # The daily job reads the settings and starts the backfill, and one repository's fault then stops no other.
        fields = {"installation_id": job.installation_id, "repository_id": id, "delivery": job.delivery}
        await bot.worker.add(Job(id=f"{job.id}-{id}", kind=Kind.DAILY, **fields))


async def forget(bot: Bot, job: Job) -> None:
    for id in [None] if job.repositories is None else job.repositories:
        await to_thread(bot.repositories.forget, job.installation_id, id)


async def rename(bot: Bot, job: Job) -> None:
    known = await to_thread(bot.repositories.get, job.repository_id)
    if known and job.repository:
        await to_thread(bot.repositories.add, job.repository_id, job.installation_id, job.repository)


HANDLERS = {Kind.INSTALLED: welcome, Kind.UNINSTALLED: forget, Kind.RENAMED: rename}
