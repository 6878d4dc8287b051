"""Starting a job about an issue: it is read again, since the event that named it may be late or repeated."""

from asyncio import to_thread
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.github.errors import Forbidden, Gone
from bot.service.context import Bot
from bot.service.jobs.job import Job
from bot.service.reconcile import Visit
from bot.store.index import Index
from bot.triage.thread import is_summary


@asynccontextmanager
async def visiting(bot: Bot, job: Job) -> AsyncIterator[Visit | None]:
    """Yields None for what the bot never triages: pull requests and its own summary."""
    api = await bot.api_for(job)
    if api is None:
        yield None
        return
    try:
        issue = await api.issue(job.number)
    except Gone:
        await to_thread(Index(bot.engine, job.repository_id).delete, job.number)
        raise
    own_login = await bot.github.login()
    if issue.is_pull_request or is_summary(issue) or (issue.author and issue.author.login == own_login):
        yield None
        return
    place = await bot.workplace(job, api)
    try:
        yield Visit(place, issue, await to_thread(place.records.get, issue.number), own_login)
    except Forbidden:
        if not (await api.issue(job.number)).locked:  # locked since it was read: nothing to retry
            raise
