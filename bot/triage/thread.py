"""An issue's comments: who wrote them, what there is to diagnose, and how far down the talk has moved."""

from collections.abc import Sequence

from bot.triage.commands import find_explain
from bot.triage.issue import Comment, Issue

# Later releases recognise earlier comments by these.
DIAGNOSIS_MARKER = "<!-- tf-triage:diagnosis -->"
POINTER_MARKER = "<!-- tf-triage:pointer -->"
SUMMARY_MARKER = "<!-- tf-triage:summary -->"

FAR_UP = 5  # comments by others since the bot last spoke


def is_summary(issue: Issue) -> bool:
    return issue.body.startswith(SUMMARY_MARKER)


def by_people(thread: Sequence[Comment]) -> list[Comment]:
    return [comment for comment in thread if comment.author and not comment.author.is_bot]


def by_author(issue: Issue, comment: Comment) -> bool:
    return comment.author is not None and comment.author == issue.author


def thread_text(issue: Issue, thread: Sequence[Comment], up_to: int, also: Sequence[Comment] = ()) -> str:
    """The issue, its comments up to the one with that id, and `also`. The bot's own advice is not evidence."""
    wanted = {comment.id for comment in also}
    said = (comment for comment in thread if comment.id <= up_to or comment.id in wanted)
    return "\n\n".join((issue.text, *(comment.text for comment in said if not _is_advice(comment))))


def _is_advice(comment: Comment) -> bool:
    if comment.author and comment.author.is_bot:
        return "<!-- tf-triage:" in comment.body
    command = find_explain(comment.body)
    return command is not None and command.note is not None


def is_far_up(thread: Sequence[Comment], own: Sequence[Comment]) -> bool:
    """Commands do not count, so repeating one never earns another pointer."""
    last = max(comment.id for comment in own)
    return sum(comment.id > last and find_explain(comment.body) is None for comment in thread) >= FAR_UP


def pointer_to(comment: Comment) -> str:
    return f"I have updated [my comment above]({comment.url or f'#issuecomment-{comment.id}'}). {POINTER_MARKER}"
