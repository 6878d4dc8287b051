"""What the server does by the clock. Every replica does it all, and it is harmless twice."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from datetime import UTC, date, datetime, timedelta
from typing import Any

from bot.diagnosis.rules.catalog import builtin_catalog
from bot.service import logs
from bot.service.context import Bot
from bot.service.jobs.job import Job, Kind
from bot.service.jobs.replicas import Replica
from bot.service.redelivery import Redeliveries
from bot.triage.summary import SUMMARY_TIME

RETRY_SECONDS = 30


class Upkeep:
    def __init__(self, bot: Bot, replica: Replica, redeliveries: Redeliveries, recovery_interval: float) -> None:
        self._bot = bot
        self._replica = replica
        self._recovery_interval = recovery_interval
        self._redeliveries = redeliveries
        self._scheduled: str | None = None
        self._warned_on: date | None = None

    def loops(self) -> list[Coroutine[Any, Any, None]]:
        loops = [
            _every(self._recovery_interval, self._redeliveries.recover),
            _every(60, self._schedule),
            _every(5, self._warn_of_sunset),
            _every(3600, self._prune),
        ]
        return [*loops, _every(1, self._watch_peers)] if self._replica.has_peers else loops

    async def _warn_of_sunset(self) -> None:
        host = self._bot.github.host
        if host.sunset and (today := datetime.now(UTC).date()) != self._warned_on:
            self._warned_on = today
            logs.error("GitHub will stop serving this API version: upgrade", version=host.api_version, on=host.sunset)

    async def _schedule(self) -> None:
        """The ids make it one job a day for each repository, across restarts and replicas; and one after an upgrade."""
        day = (datetime.now(UTC) - timedelta(hours=SUMMARY_TIME.hour)).date()
        name = f"daily-{day}-{builtin_catalog().digest}"
        if name != self._scheduled:
            for stored in await asyncio.to_thread(self._bot.repositories.all):
                where = {"installation_id": stored.installation_id, "repository_id": stored.id}
                await self._bot.worker.add(
                    Job.model_validate({"id": f"{name}-{stored.id}", "kind": Kind.DAILY, **where})
                )
            self._scheduled = name

    async def _prune(self) -> None:
        await asyncio.to_thread(self._bot.worker.queue.prune, datetime.now(UTC))

    async def _watch_peers(self) -> None:
        def dead() -> list[str]:
            self._replica.hold_lock()
            return self._replica.dead_among(self._bot.worker.queue.busy_executors())

        for id in await asyncio.to_thread(dead):
            await self._bot.worker.take_over(id)
            logs.info("took over a dead replica's jobs", replica=id)


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
            await asyncio.sleep(seconds)
        except Exception as error:
            logs.warning("upkeep failed, and will be tried again", error, chore=chore.__name__.lstrip("_"))
            await asyncio.sleep(min(seconds, RETRY_SECONDS))
