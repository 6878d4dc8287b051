"""Recovering the webhooks that failed while the bot was down or out of reach. GitHub never retries by itself."""

import asyncio
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from itertools import count

from gidgethub.sansio import Event

from bot.github.app import GitHubApp
from bot.github.errors import Gone, RateLimited, Rejected
from bot.github.models import Delivery
from bot.service import logs
from bot.service.webhook import ROUTER
from bot.store.pacing import Pacing

MAX_SCANNED = 20_000
MAX_SCANNED_AT_START = 100_000
FIRST_WAIT = timedelta(minutes=5)  # after a redelivery that failed too; it doubles each time
UNNAMED_LIMIT_SECONDS = 60  # it doubles too
_THE_APP = 0  # in the place of an installation's id: the App's own calls have limits of their own


class Redeliveries:
    """GitHub's own list says what failed and how often it was tried. Asking again is a write, and is paced as one."""

    def __init__(self, github: GitHubApp, pacing: Pacing, write_interval: float) -> None:
        self._github = github
        self._pacing = pacing
        self._write_interval = write_interval
        self._at_start = True

    async def recover(self) -> None:
        for limits_met in count():
            await self._wait_out_limit()
            try:
                for delivery in await self._missed():
                    await self._redeliver(delivery)
                break
            except RateLimited as limit:
                wait = max(limit.retry_after or UNNAMED_LIMIT_SECONDS * 2 ** min(limits_met, 6), 1)
                logs.warning("redeliveries wait for GitHub's rate limit", wait=round(wait))
                await asyncio.to_thread(self._pacing.block, _THE_APP, wait)
        self._at_start = False

    async def _missed(self) -> list[Delivery]:
        """The latest attempt of each, those that first failed first."""
        failed: defaultdict[str, list[Delivery]] = defaultdict(list)
        arrived: set[str] = set()
        async for delivery in self._github.deliveries():
            if delivery.succeeded:
                arrived.add(delivery.guid)
            elif _may_need_work(delivery):
                failed[delivery.guid].append(delivery)
            if len(arrived) + len(failed) >= (MAX_SCANNED_AT_START if self._at_start else MAX_SCANNED):
                break
        missed = [tries for guid, tries in failed.items() if guid not in arrived and (self._at_start or _is_due(tries))]
        return [tries[0] for tries in sorted(missed, key=lambda tries: (tries[-1].delivered_at, tries[-1].id))]

    async def _redeliver(self, delivery: Delivery) -> None:
        if self._write_interval:
            await asyncio.sleep(await asyncio.to_thread(self._pacing.reserve_write, _THE_APP, self._write_interval))
        await self._wait_out_limit()
        try:
            await self._github.redeliver(delivery.id)
            logs.info("asked for a redelivery", delivery=delivery.guid)
        except (Gone, Rejected) as error:
            logs.warning("a delivery cannot be repeated", error, delivery=delivery.guid)

    async def _wait_out_limit(self) -> None:
        """A peer, or this server before a restart, may have met it."""
        await asyncio.sleep(await asyncio.to_thread(self._pacing.blocked_for, _THE_APP))


def _may_need_work(delivery: Delivery) -> bool:
    return bool(ROUTER.fetch(Event({"action": delivery.action}, event=delivery.event, delivery_id=delivery.guid)))


def _is_due(tries: list[Delivery]) -> bool:
    return len(tries) == 1 or datetime.now(UTC) - tries[0].delivered_at >= FIRST_WAIT * 2 ** min(len(tries) - 2, 8)
