"""Reading what surrounds an issue on the tracker: its thread, the logs it links to, and people's corrections."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import TypeVar

from bot.github.models import LinkedLogs
from bot.pipeline.ports import Compute, Tracker
from bot.pipeline.roles import Roles
from bot.terraform.long_logs import cut_down
from bot.triage.commands import STATEMENT_LINE, find_explain, holds_command
from bot.triage.corrections import Conversation, Corrections
from bot.triage.forms import form_of
from bot.triage.forms.form import Order
from bot.triage.issue import Comment, Issue, Logs
from bot.triage.thread import by_author, by_people, may_be_evidence

MAX_COMMENTS_WITH_LOGS = 4  # besides the issue's body

_SKIPPED = Logs(is_partial=True, missing=1)

Linking = TypeVar("Linking", Issue, Comment)


def commands_in(thread: Sequence[Comment], earlier: Corrections, repository: str) -> list[Comment]:
    """Those whose authors' roles matter: new commands, and notes and stated fixes, which are read anew each time."""
    unread = {comment.id for comment in earlier.unread(thread)}
    return [
        comment
        for comment in by_people(thread)
        if (holds_command(comment.body, repository) if comment.id in unread else STATEMENT_LINE.search(comment.body))
    ]


def may_matter(thread: Sequence[Comment], repository: str, tracker: Tracker) -> bool:
    """Whether a comment may hold a command or more output, so that the issue's body does not tell all."""
    bodies = (comment.body for comment in by_people(thread))
    return any(
        holds_command(one, repository) or may_be_evidence(one, has_links=tracker.links_to_logs(one)) for one in bodies
    )


async def maintainers_among(comments: Sequence[Comment], roles: Roles) -> set[str]:
    return {comment.author.login for comment in comments if comment.author and await roles.by_maintainer(comment)}


def linking_comments(thread: Sequence[Comment], tracker: Tracker) -> list[Comment]:
    return [comment for comment in by_people(thread) if tracker.links_to_logs(comment.body)]


async def with_linked_logs(
    talk: Conversation,
    linking: list[Comment],
    earlier: Corrections,
    tracker: Tracker,
    compute: Compute,
    *,
    is_open: bool,
) -> Conversation:
    """`is_open` where the issue's body leaves the cause open."""
    issue = await _with_logs(talk.issue, tracker, compute) if is_open else talk.issue
    wanted = await compute(partial(_links_that_count, talk, linking, earlier, is_open=is_open)) if linking else []
    read = {one.id: replace(one, logs=_SKIPPED) for one in wanted}
    read |= {one.id: await _with_logs(one, tracker, compute) for one in wanted[:MAX_COMMENTS_WITH_LOGS]}
    return replace(talk, issue=issue, thread=[read.get(comment.id, comment) for comment in talk.thread])


def without_idle_logs(talk: Conversation, linking: list[Comment], said: Corrections, *, is_open: bool) -> list[Comment]:
    """The thread as the next visit will read it: without what was read for a command that then came to nothing."""
    counting = {comment.id for comment in _links_that_count(talk, linking, said, is_open=is_open)}
    return [one if one.id in counting or one.logs.missing else replace(one, logs=Logs()) for one in talk.thread]


def _links_that_count(
    talk: Conversation, linking: list[Comment], earlier: Corrections, *, is_open: bool
) -> list[Comment]:
    """The comment that /explain pointed at, then the author's, then the rest above the command; the latest first."""
    ids = {comment.id for comment in linking}
    up_to, pointed_at = earlier.last_command_id if earlier.asked else 0, earlier.focus_comment_id
    for comment in earlier.unread(talk.thread) if linking else ():
        command = find_explain(comment.body) if talk.may_ask(comment) else None
        if command and form_of(Order(command, comment, talk)).asks:
            up_to, target = comment.id, command.linked_comment or comment.id
            pointed_at = target if target in ids else pointed_at
    counting = (one for one in linking if one.id <= up_to or (is_open and by_author(talk.issue, one)))
    return sorted(counting, key=lambda one: (one.id == pointed_at, by_author(talk.issue, one), one.id), reverse=True)


async def _with_logs(text: Linking, tracker: Tracker, compute: Compute) -> Linking:
    if not tracker.links_to_logs(text.body):
        return text
    return replace(text, logs=await compute(partial(_cut_down, await tracker.linked_logs(text.body))))


def _cut_down(linked: LinkedLogs) -> Logs:
    excerpt = cut_down("\n\n".join(linked.texts))
    digests = frozenset(sha256(text.encode(errors="replace")).hexdigest()[:4] for text in linked.texts)
    return Logs(excerpt.text, digests, linked.unread or excerpt.partial, len(linked.failed), linked.may_pass)
