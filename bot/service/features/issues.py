"""New and changed issues: diagnose them, and keep the index true."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from gidgethub.routing import Router
from gidgethub.sansio import Event

from bot.github.errors import Gone
from bot.service.context import Bot, Workplace
from bot.service.events import job_for, sent_by_bot
from bot.service.jobs.job import Job, Kind
from bot.service.visits import visiting
from bot.triage.thread import SUMMARY_MARKER

router = Router()


def _add(event: Event, jobs: list[Job], kind: Kind) -> None:
    issue = event.data["issue"]
    if not issue.get("pull_request") and not (issue.get("body") or "").startswith(SUMMARY_MARKER):
        jobs.append(job_for(event, kind, number=issue["number"]))


@router.register("issues", action="opened")
async def opened(event: Event, jobs: list[Job]) -> None:
    # A transferred issue may be older than the installation, so its date decides, as for an edit.
    transferred = "old_issue" in (event.data.get("changes") or {})
    _add(event, jobs, Kind.ISSUE_EDITED if transferred else Kind.ISSUE_OPENED)


@router.register("issues", action="edited")
async def edited(event: Event, jobs: list[Job]) -> None:
    _add(event, jobs, Kind.ISSUE_EDITED)


@router.register("issues", action="closed")
@router.register("issues", action="reopened")
async def state_changed(event: Event, jobs: list[Job]) -> None:
    _add(event, jobs, Kind.ISSUE_CHANGED)


@router.register("issues", action="labeled")
@router.register("issues", action="unlabeled")
async def label_changed(event: Event, jobs: list[Job]) -> None:
    name = (event.data.get("label") or {}).get("name", "").lower()
    if not sent_by_bot(event) and (event.data["action"] == "unlabeled" or "duplicate" in name):
        _add(event, jobs, Kind.ISSUE_CHANGED)


@router.register("issues", action="deleted")
@router.register("issues", action="transferred")
async def gone(event: Event, jobs: list[Job]) -> None:
    _add(event, jobs, Kind.ISSUE_GONE)


async def triage_issue(bot: Bot, job: Job) -> None:
    async with visiting(bot, job) as visit:
        if visit is None:
            return
        if job.kind is Kind.ISSUE_OPENED or (
            job.kind is Kind.ISSUE_EDITED
            and not visit.record.live
            and visit.issue.created_at >= await _installed_at(visit.place)
        ):
            visit.record = replace(visit.record, live=True)
        await visit.reconcile(may_start=job.kind is not Kind.ISSUE_CHANGED and visit.issue.closed_at is None)


async def forget_issue(bot: Bot, job: Job) -> None:
    if await to_thread(bot.repositories.get, job.repository_id) and (place := await bot.workplace_for(job)):
        entry = await to_thread(place.index.entry, job.number)
        # These run after this job, and find the issue gone.
        await place.recheck(await to_thread(place.index.followers, entry.keys if entry else (), job.number))
        await to_thread(place.index.delete, job.number)
        await to_thread(place.records.delete, job.number)


async def _installed_at(place: Workplace) -> datetime:
    if place.stored.installed_at:
        return place.stored.installed_at
    installed_at = place.stored.first_seen_at
    with suppress(Gone):
        found = await place.bot.github.installation(place.stored.installation_id)
        # A selected repository may have been added at any time up to the installation's last change.
        installed_at = found.created_at if found.repository_selection == "all" else found.updated_at
    await place.remember(installed_at=installed_at)
    return installed_at


HANDLERS = {
    Kind.ISSUE_OPENED: triage_issue,
    Kind.ISSUE_EDITED: triage_issue,
    Kind.ISSUE_CHANGED: triage_issue,
    Kind.ISSUE_GONE: forget_issue,
}
