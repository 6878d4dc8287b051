"""Repositories that come, go and change their names."""

from asyncio import to_thread

from gidgethub.routing import Router
from gidgethub.sansio import Event

from bot.service.context import Bot
from bot.service.events import job_for
from bot.service.jobs.job import Job, Kind, Later
from bot.store.repositories import StoredRepository

LAG_SECONDS = 3  # before anything is deleted, for GitHub to show where a repository went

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
    _check_listing(event, jobs)


@router.register("installation", action="deleted")
async def uninstalled(event: Event, jobs: list[Job]) -> None:
    jobs.append(job_for(event, Kind.UNINSTALLED))


@router.register("installation_repositories", action="removed")
async def removed(event: Event, jobs: list[Job]) -> None:
    jobs.append(job_for(event, Kind.UNINSTALLED, repositories=_named(event, "repositories_removed") or {}))
    _check_listing(event, jobs)


def _check_listing(event: Event, jobs: list[Job]) -> None:
    """On a change from all repositories to selected ones, GitHub does not list those that were left out."""
    if event.data.get("repository_selection") == "selected":
        jobs.append(jobs[-1].follow_up(Kind.LISTING_CHANGED, f"{event.delivery_id}-listing"))


@router.register("installation_target", action="renamed")
async def account_renamed(event: Event, jobs: list[Job]) -> None:
    jobs.append(job_for(event, Kind.LISTING_CHANGED))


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
        await bot.worker.add(job.follow_up(Kind.DAILY, f"{job.id}-{id}", repository_id=id))


async def forget(bot: Bot, job: Job) -> None:
    for stored in await to_thread(bot.repositories.of_installation, job.installation_id):
        if job.repositories is None or stored.id in job.repositories:
            await _let_go(bot, job, stored, was_removed=True)
    if job.repositories is None:
        await to_thread(bot.repositories.forget, job.installation_id)


async def follow_listing(bot: Bot, job: Job) -> None:
    listed = {found.id: found.full_name for found in await bot.github.installation_repositories(job.installation_id)}
    known = await to_thread(bot.repositories.of_installation, job.installation_id)
    for stored in sorted(known, key=lambda stored: stored.id not in listed):
        if stored.id in listed:
            await to_thread(bot.repositories.add, stored.id, job.installation_id, listed[stored.id])
        else:
            await _let_go(bot, job, stored, was_removed=False)


async def _let_go(bot: Bot, job: Job, stored: StoredRepository, *, was_removed: bool) -> None:
    """A transfer looks like a removal, and must not cost the maintainers' corrections."""
    if not job.postponements:
        raise Later(LAG_SECONDS)
    found = await bot.github.follow_name(stored.id, stored.name)
    if found is None or (was_removed and found.installation_id == job.installation_id):
        await to_thread(bot.repositories.forget, job.installation_id, stored.id)
    else:
        await to_thread(bot.repositories.add, stored.id, *found)


async def rename(bot: Bot, job: Job) -> None:
    known = await to_thread(bot.repositories.get, job.repository_id)
    if known and job.repository:
        await to_thread(bot.repositories.add, job.repository_id, job.installation_id, job.repository)


HANDLERS = {
    Kind.INSTALLED: welcome,
    Kind.UNINSTALLED: forget,
    Kind.RENAMED: rename,
    Kind.LISTING_CHANGED: follow_listing,
}
