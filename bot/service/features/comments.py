"""Comments: `/explain`, a maintainer's "Duplicate of #N", and the author's answers."""

from asyncio import to_thread
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gidgethub.routing import Router
from gidgethub.sansio import Event

from bot.github.linked_logs import has_links
from bot.github.payloads import comment_from, issue_from, text
from bot.pipeline.deciding import CommentNotListed, Occasion
from bot.pipeline.reading import may_be_quoted, needs_a_visit
from bot.service.context import Bot
from bot.service.events import job_for
from bot.service.features.issues import is_since_installation
from bot.service.jobs.job import Job, Kind, NotYetVisible
from bot.service.visits import open_issue, visit
from bot.triage.thread import by_author

SHORT = 2000  # characters, which take less time to read than to hand to a thread

router = Router()


@router.register("issue_comment", action="created")
async def commented(event: Event, jobs: list[Job]) -> None:
    issue, comment = issue_from(event.data["issue"]), comment_from(event.data["comment"])
    repository, links = event.data["repository"]["full_name"], _has_links(event, comment.body)
    matters = partial(needs_a_visit, comment=comment, repository=repository, has_links=links)
    if await _judged(partial(matters, issue), comment.body):
        is_plain = issue.labels and not await _judged(partial(matters, replace(issue, labels=())), comment.body)
        jobs.append(
            job_for(event, Kind.REPLY if is_plain else Kind.COMMENT, number=issue.number, comment_id=comment.id)
        )


@router.register("issue_comment", action="edited")
@router.register("issue_comment", action="deleted")
async def comment_changed(event: Event, jobs: list[Job]) -> None:
    issue, comment = issue_from(event.data["issue"]), comment_from(event.data["comment"])
    earlier_body = text((event.data.get("changes") or {}).get("body") or {}, "from")
    both = f"{comment.body}\n{earlier_body}"
    if await _judged(partial(may_be_quoted, issue, comment, earlier_body, has_links=_has_links(event, both)), both):
        # Output that the author edits in may earn the first comment.
        may_add = event.data["action"] == "edited" and by_author(issue, comment)
        jobs.append(job_for(event, Kind.ISSUE_EDITED if may_add else Kind.ISSUE_CHANGED, number=issue.number))


def _has_links(event: Event, body: str) -> bool:
    return has_links(event.data["repository"]["url"].rpartition("/repos/")[0], body)


async def _judged(judge: Callable[[], bool], body: str) -> bool:
    return judge() if len(body) < SHORT else await to_thread(judge)


async def is_needless(bot: Bot, job: Job) -> bool:
    """A plain reply matters only where the settings name a label for issues that wait for one."""
    if job.kind is not Kind.REPLY:
        return False
    stored = await to_thread(bot.repositories.get, job.repository_id)
    return stored is None or not (await bot.configs.last_known(stored)).labels.waiting


async def answer_comment(bot: Bot, job: Job) -> None:
    if opened := await open_issue(bot, job):
        work, issue = opened
        live = await is_since_installation(work, issue)
        try:
            await visit(work, issue, Occasion(live=live, answers=True, comment_id=job.comment_id), may_start=True)
        except CommentNotListed:
            if job.may_doubt:
                raise NotYetVisible from None


HANDLERS = {Kind.COMMENT: answer_comment, Kind.REPLY: answer_comment}
