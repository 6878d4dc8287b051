"""An issue's comments: which are the bot's, what there is to diagnose, and how far down the talk has moved."""

from collections.abc import Sequence
from hashlib import sha256

from bot.triage.commands import find_explain, may_hold_command
from bot.triage.issue import Comment, Issue
from bot.triage.record import Record

# Later releases recognise earlier comments by these.
DIAGNOSIS_MARKER = "<!-- tf-triage:diagnosis -->"
POINTER_MARKER = "<!-- tf-triage:pointer -->"
SUMMARY_MARKER = "<!-- tf-triage:summary -->"

FAR_UP = 5  # comments by others since the bot last spoke


def own_comments(thread: Sequence[Comment], own_login: str, marker: str) -> list[Comment]:
    """By author and marker, since anyone can paste a marker."""
    return [c for c in thread if c.author is not None and c.author.login == own_login and marker in c.body]


def digest_of(body: str) -> str:
    return sha256(body.replace("\r\n", "\n").strip().encode()).hexdigest()[:16]


def is_summary(issue: Issue) -> bool:
    return issue.body.startswith(SUMMARY_MARKER)


def text_to_diagnose(issue: Issue, thread: Sequence[Comment], record: Record) -> str:
    if not record.asked:
        return issue.body
    for comment in thread:
        if comment.id == record.focus_comment_id:
            return comment.body
    # The bot's own advice is not evidence, and nobody has asked about what was said after the command.
    asked_about = (comment for comment in thread if comment.id <= record.last_command_id)
    said = (c.body for c in asked_about if not (c.author and c.author.is_bot and "<!-- tf-triage:" in c.body))
    return "\n\n".join((issue.body, *said))


def is_far_up(thread: Sequence[Comment], own_login: str) -> bool:
    """Commands do not count, so repeating one never earns another pointer."""
    since = 0
    for comment in reversed(thread):
        if comment.author is not None and comment.author.login == own_login:
            return since >= FAR_UP
        since += not (may_hold_command(comment.body) and find_explain(comment.body) is not None)
    return False


def pointer_to(comment: Comment) -> str:
    return f"I have updated [my comment above]({comment.url or f'#issuecomment-{comment.id}'}). {POINTER_MARKER}"
