"""Reading the threads for the summary: replies, reactions and removed labels, at a bounded cost."""

from contextlib import suppress

from bot.github.errors import Gone
from bot.pipeline.ports import Tracker
from bot.pipeline.roles import Roles
from bot.triage.config import Config
from bot.triage.footprint import Identity, labels_ever_added
from bot.triage.history import Entry
from bot.triage.summary import ROWS, Feedback, Reception, Week
from bot.triage.thread import DIAGNOSIS_MARKER

MAX_THREADS = 100  # for each of the two questions


async def gather_feedback(tracker: Tracker, week: Week, identity: Identity, config: Config) -> Feedback:
    reception = {}
    for entry in week.recently_judged[:MAX_THREADS]:
        with suppress(Gone):
            reception[entry.number] = await _reception(tracker, entry.number, identity, config)
    return Feedback(await _unanswered(tracker, week.awaiting_reply[:MAX_THREADS]), reception)


async def _reception(tracker: Tracker, number: int, identity: Identity, config: Config) -> Reception:
    own = identity.comments(await tracker.comments(number), DIAGNOSIS_MARKER)
    events = await tracker.label_events(number)
    added = labels_ever_added(own, events, identity) & config.labels.names
    removed = {event.label.lower() for event in events if event.is_removal_by_person}
    return Reception(bool(own), sum(comment.thumbs_down for comment in own), len(added & removed))


async def _unanswered(tracker: Tracker, entries: list[Entry]) -> list[Entry]:
    roles = Roles(tracker, may_guess=True)

    async def answered(number: int) -> bool:
        for comment in await tracker.comments(number):
            if await roles.by_maintainer(comment):
                return True
        return False

    found: list[Entry] = []
    for entry in entries:
        with suppress(Gone):
            if len(found) < ROWS and not await answered(entry.number):
                found.append(entry)
    return found
