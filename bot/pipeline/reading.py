"""Reading what surrounds an issue on the tracker: its thread, the logs it links to, and people's corrections."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from bot.pipeline.ports import Compute, Tracker
from bot.pipeline.roles import Roles
from bot.terraform.families import may_hold_report
from bot.terraform.long_logs import cut_down
from bot.triage.commands import find_explain, holds_command
from bot.triage.corrections import Conversation, Corrections
from bot.triage.issue import Comment, Issue
from bot.triage.thread import by_author, by_people

MAX_TEXTS_WITH_LOGS = 3  # the issue's body, then the latest comments

Text = TypeVar("Text", Issue, Comment)


def needs_a_visit(issue: Issue, comment: Comment, repository: str, *, has_links: bool) -> bool:
    """Whether a new comment can change what the bot says: a command, or an answer from the issue's author."""
    if issue.is_pull_request or not by_people([comment]):
        return False
    may_answer = has_links or bool(issue.labels) or "```" in comment.body or may_hold_report(comment.body)
    return (by_author(issue, comment) and may_answer) or holds_command(comment.body, repository)


def may_be_quoted(issue: Issue, comment: Comment, earlier_body: str) -> bool:
    """Whether the bot's comments may rest on one that was edited or deleted: a note, or the author's output."""
    if issue.is_pull_request or not by_people([comment]):
        return False
    bodies = (comment.body, earlier_body)
    is_note = any(command.note is not None for command in filter(None, map(find_explain, bodies)))
    return is_note or (by_author(issue, comment) and any(map(may_hold_report, bodies)))


def commands_in(thread: Sequence[Comment], earlier: Corrections, repository: str) -> list[Comment]:
    return [comment for comment in earlier.unread(thread) if holds_command(comment.body, repository)]


async def maintainers_among(comments: Sequence[Comment], roles: Roles) -> set[str]:
    return {comment.author.login for comment in comments if comment.author and await roles.by_maintainer(comment)}


@dataclass(frozen=True, slots=True)
class Attachments:
    """Which texts' linked logs are worth their download."""

    of_author: bool  # the body leaves a question open
    of_everyone: bool  # /explain was used

    async def added_to(self, talk: Conversation, tracker: Tracker, compute: Compute) -> Conversation:
        if not (self.of_author or self.of_everyone):
            return talk
        people = (one for one in by_people(talk.thread) if self.of_everyone or by_author(talk.issue, one))
        linking = [comment for comment in people if tracker.links_to_logs(comment.body)]
        issue = await _with_logs(talk.issue, tracker, compute) if self.of_author else talk.issue
        read = {one.id: await _with_logs(one, tracker, compute) for one in linking[1 - MAX_TEXTS_WITH_LOGS :]}
        read |= {one.id: replace(one, has_unread_link=True) for one in linking if one.id not in read}
        return replace(talk, issue=issue, thread=[read.get(comment.id, comment) for comment in talk.thread])


async def _with_logs(text: Text, tracker: Tracker, compute: Compute) -> Text:
    if not tracker.links_to_logs(text.body):
        return text
    logs = await tracker.linked_logs(text.body)
    excerpt = await compute(partial(cut_down, "\n\n".join(logs.texts)))
    return replace(text, logs=excerpt.text, has_unread_link=logs.unread or excerpt.partial)
