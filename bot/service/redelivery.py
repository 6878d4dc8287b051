"""Recovering the webhooks that failed while the bot was down or out of reach. GitHub never retries by itself."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta

from gidgethub.sansio import Event

from bot.github.app import GitHubApp
from bot.github.errors import Gone, Rejected
from bot.github.models import Delivery
from bot.service import logs
from bot.service.webhook import ROUTER

MAX_SCANNED = 20_000
FIRST_WAIT = timedelta(minutes=5)  # after a redelivery that failed too; it doubles each time


async def recover_missed(github: GitHubApp, *, at_start: bool) -> None:
    """It keeps no state: GitHub's own list says what failed and how often it was tried."""
    failed: defaultdict[str, list[Delivery]] = defaultdict(list)
    arrived: set[str] = set()
    async for delivery in github.deliveries():
        if delivery.succeeded:
            arrived.add(delivery.guid)
        elif _may_need_work(delivery):
            failed[delivery.guid].append(delivery)
        if len(arrived) + len(failed) >= MAX_SCANNED:
            break
    missed = [tries for guid, tries in failed.items() if guid not in arrived and (at_start or _is_due(tries))]
    for tries in sorted(missed, key=lambda tries: (tries[-1].delivered_at, tries[-1].id)):
        try:
            await github.redeliver(tries[0].id)
            logs.info("asked for a redelivery", delivery=tries[0].guid)
        except (Gone, Rejected) as error:
            logs.warning("a delivery cannot be repeated", error, delivery=tries[0].guid)


def _may_need_work(delivery: Delivery) -> bool:
    return bool(ROUTER.fetch(Event({"action": delivery.action}, event=delivery.event, delivery_id=delivery.guid)))


def _is_due(tries: list[Delivery]) -> bool:
    return len(tries) == 1 or datetime.now(UTC) - tries[0].delivered_at >= FIRST_WAIT * 2 ** min(len(tries) - 2, 8)
