"""New and changed issues: diagnose them, and keep the index true."""

from asyncio import to_thread
from contextlib import suppress
from datetime import datetime

from gidgethub.routing import Router
from gidgethub.sansio import Event

from bot.github.errors import Gone
from bot.pipeline.deciding import Occasion
from bot.service.context import Bot, RepositoryJob
from bot.service.events import job_for, sent_by_bot
from bot.service.jobs.job import Job, Kind
from bot.service.visits import open_issue, visit
from bot.triage.issue import Issue
from bot.triage.thread import SUMMARY_MARKER

router = Router()


def _add(event: Event, jobs: list[Job], kind: Kind) -> None:
    issue = event.data["issue"]
    if not issue.get("pull_request") and not (issue.get("body") or "").startswith(SUMMARY_MARKER):
        changed_at = issue.get("updated_at") if kind in (Kind.ISSUE_EDITED, Kind.ISSUE_CHANGED) else None
        jobs.append(job_for(event, kind, number=issue["number"], changed_at=changed_at))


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
    if opened := await open_issue(bot, job):
        work, issue = opened
        is_edit = job.kind is Kind.ISSUE_EDITED
        live = job.kind is Kind.ISSUE_OPENED or (is_edit and await is_since_installation(work, issue))
        await visit(work, issue, Occasion(live=live), may_start=job.kind is not Kind.ISSUE_CHANGED)


async def forget_issue(bot: Bot, job: Job) -> None:
    if await to_thread(bot.repositories.get, job.repository_id) and (work := await bot.repository_job(job)):
        entry = await to_thread(work.index.entry, job.number)
        # These run after this job, and find the issue gone.
        await work.recheck(await to_thread(work.index.followers, entry.follower_keys if entry else (), job.number))
        await to_thread(work.index.delete, job.number)
        await to_thread(work.records.delete, job.number)


async def is_since_installation(work: RepositoryJob, issue: Issue) -> bool:
    return issue.created_at >= await _installed_at(work)


async def _installed_at(work: RepositoryJob) -> datetime:
    if work.stored.installed_at:
        return work.stored.installed_at
    installed_at = work.stored.first_seen_at
    with suppress(Gone):
        found = await work.bot.github.installation(work.stored.installation_id)
        # A selected repository may have been added at any time up to the installation's last change.
        installed_at = found.created_at if found.repository_selection == "all" else found.updated_at
    await work.remember(installed_at=installed_at)
    return installed_at


HANDLERS = {
    Kind.ISSUE_OPENED: triage_issue,
    Kind.ISSUE_EDITED: triage_issue,
    Kind.ISSUE_CHANGED: triage_issue,
    Kind.ISSUE_GONE: forget_issue,
}
