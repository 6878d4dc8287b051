"""New comments: `/explain`, and a maintainer's "Duplicate of #N"."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace

from gidgethub.routing import Router
from gidgethub.sansio import Event

from bot.github.errors import Forbidden, NotFound
from bot.github.payloads import text
from bot.service import logs
from bot.service.context import Bot
from bot.service.events import job_for, sent_by_bot
from bot.service.jobs.job import Job, Kind
from bot.service.people import is_maintainer
from bot.service.reconcile import Visit
from bot.service.visits import visiting
from bot.triage.commands import find_explain, find_original, may_hold_command
from bot.triage.issue import Comment
from bot.triage.orders import Order

ACCEPTED, REFUSED = "+1", "confused"

router = Router()


@router.register("issue_comment", action="created")
async def commented(event: Event, jobs: list[Job]) -> None:
    issue, comment = event.data["issue"], event.data["comment"]
    body = text(comment, "body")
    if issue.get("pull_request") or sent_by_bot(event) or not may_hold_command(body):
        return
    if await to_thread(_is_for_the_bot, body, event.data["repository"]["full_name"]):
        jobs.append(job_for(event, Kind.COMMENT, number=issue["number"], comment_id=comment["id"]))


def _is_for_the_bot(body: str, repository: str) -> bool:
    return find_explain(body) is not None or find_original(body, repository) is not None


async def answer_comment(bot: Bot, job: Job) -> None:
    async with visiting(bot, job) as visit:
        if visit is None:
            return
        comment = next((comment for comment in await visit.thread() if comment.id == job.comment_id), None)
        if comment is None or comment.author is None or comment.author.is_bot:
            return
        by_maintainer = await is_maintainer(visit.place.api, comment.author)
        if (argument := await to_thread(find_explain, comment.body)) is not None:
            await _explain(visit, argument, comment, by_maintainer)
            return
        original = await to_thread(find_original, comment.body, visit.place.api.full_name)
        if by_maintainer and original and original != visit.issue.number:
            visit.record = replace(visit.record, marked_original=original)
            await visit.reconcile(may_start=False)
            if original > visit.issue.number:
                await visit.place.recheck([original])  # the bot may have called that one a duplicate of this


async def _explain(visit: Visit, argument: str, comment: Comment, by_maintainer: bool) -> None:
    api, config = visit.place.api, visit.place.config
    if config.mode == "dry-run" or visit.issue.locked:
        logs.info("/explain is not answered", mode=config.mode, locked=visit.issue.locked)
        return
    order = Order(argument, comment, by_maintainer, visit.issue, await visit.thread(), config)
    record = await to_thread(order.obey, visit.record)
    with suppress(NotFound, Forbidden):  # the answer matters more than the reaction
        await api.react(comment.id, ACCEPTED if record else REFUSED)
    if record:
        visit.record = record
        await visit.reconcile(may_start=True)
        await visit.point_to_comment()


HANDLERS = {Kind.COMMENT: answer_comment}
