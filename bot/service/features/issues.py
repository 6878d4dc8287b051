"""Events on issues and their comments: each trigger becomes a job."""

from asyncio import to_thread
from functools import partial

from gidgethub.routing import Router
from gidgethub.sansio import Event

from bot.pipeline.triggers import EVENTS, triggers_for
from bot.service.context import Bot
from bot.service.events import job_for
from bot.service.jobs.job import Job, Kind
from bot.triage.config import Config

SHORT = 2000  # characters, which take less time to read than to hand to a thread
_DEFAULTS = Config()


async def happened(event: Event, jobs: list[Job]) -> None:
    repository = event.data["repository"]
    api_url = repository["url"].rpartition("/repos/")[0]
    read = partial(triggers_for, event.event, event.data, repository["full_name"], api_url)
    for trigger in read() if _characters_to_read(event) < SHORT else await to_thread(read):
        ids = {"number": trigger.number, "comment_id": trigger.comment_id, "changed_at": trigger.changed_at}
        jobs.append(job_for(event, Kind(trigger.occurrence), **ids))


def _characters_to_read(event: Event) -> int:
    data = event.data
    written = data.get("comment") or (data["issue"] if data["action"] == "edited" else {})
    before = (data.get("changes") or {}).get("body") or {}
    return len(written.get("body") or "") + len(before.get("from") or "")


async def is_needless(bot: Bot, job: Job) -> bool:
    """The settings are looked up only for a trigger that depends on them."""
    if not job.number or job.trigger.matters_under(_DEFAULTS):
        return False
    stored = await to_thread(bot.repositories.get, job.repository_id)
    return stored is None or not job.trigger.matters_under(await bot.configs.last_known(stored))


router = Router()
for name, actions in EVENTS.items():
    for action in actions:
        router.add(happened, name, action=action)
