"""Reading the threads for the summary: replies, reactions and removed labels, at a bounded cost."""

from contextlib import suppress

from bot.github.errors import Gone
from bot.github.repository import RepositoryApi
from bot.service.people import is_maintainer
from bot.triage.history import Entry
from bot.triage.issue import Person
from bot.triage.summary import ROWS, Feedback, Reception, Week
from bot.triage.thread import DIAGNOSIS_MARKER, own_comments

MAX_THREADS = 100  # for each of the two questions


async def gather_feedback(api: RepositoryApi, week: Week, own_login: str | None) -> Feedback:
    """Without `own_login`, the bot is whichever App left a marked comment."""
    reception = {}
    for entry in week.recently_diagnosed[:MAX_THREADS]:
        with suppress(Gone):
            reception[entry.number] = await _reception(api, entry.number, own_login)
    return Feedback(await _unanswered(api, week.awaiting_reply[:MAX_THREADS]), reception)


async def _reception(api: RepositoryApi, number: int, own_login: str | None) -> Reception:
    marked = [comment for comment in await api.comments(number) if DIAGNOSIS_MARKER in comment.body]
    own_login = own_login or next((c.author.login for c in marked if c.author and c.author.is_bot), "")
    own = own_comments(marked, own_login, DIAGNOSIS_MARKER)
    events = await api.label_events(number)
    added = {event.label for event in events if event.added and event.actor and event.actor.login == own_login}
    removed = {event.label for event in events if not event.added and not (event.actor and event.actor.is_bot)}
    return Reception(bool(own), sum(comment.thumbs_down for comment in own), len(added & removed))


async def _unanswered(api: RepositoryApi, entries: list[Entry]) -> list[Entry]:
    maintains: dict[Person, bool] = {}

    async def answered(number: int) -> bool:
        for comment in await api.comments(number):
            if comment.author and comment.author not in maintains:
                maintains[comment.author] = await is_maintainer(api, comment.author)
            if comment.author and maintains[comment.author]:
                return True
        return False

    found: list[Entry] = []
    for entry in entries:
        with suppress(Gone):
            if len(found) < ROWS and not await answered(entry.number):
                found.append(entry)
    return found
