"""An issue's comments: who wrote them, what there is to diagnose, and how far down the talk has moved."""

import re
from collections.abc import Sequence

from bot.triage.commands import EXPLAIN_LINE, NOTE_LINE
from bot.triage.issue import Comment, Issue

# Later releases recognise earlier comments by these.
DIAGNOSIS_MARKER = "<!-- tf-triage:diagnosis -->"
POINTER_MARKER = "<!-- tf-triage:pointer -->"
SUMMARY_MARKER = "<!-- tf-triage:summary -->"

FAR_UP = 5  # comments by others since the bot last spoke

_QUOTE = re.compile(r"(?:^ {0,3}>.*\n?)++", re.MULTILINE)
_OWN_OPENING = re.compile(r"\*\*(?:Likely cause:|Possible cause:|Cause not clear yet:|A guess:|Cause:|I found nothing)")
_TELLING_LENGTH = 40  # of a quoted line; a shorter one may be in the bot's comment by chance


def is_summary(issue: Issue) -> bool:
    return issue.body.startswith(SUMMARY_MARKER)


def by_people(thread: Sequence[Comment]) -> list[Comment]:
    return [comment for comment in thread if comment.author and not comment.author.is_bot]


def by_author(issue: Issue, comment: Comment) -> bool:
    return comment.author is not None and comment.author == issue.author


def thread_text(issue: Issue, thread: Sequence[Comment], up_to: int, also: Sequence[Comment] = ()) -> str:
    """The issue, its comments up to the one with that id, and `also`. The bot's own advice is not evidence."""
    wanted = {comment.id for comment in also}
    advice = "\n".join(comment.body for comment in thread if _is_the_bots(comment))
    said = (one for one in thread if one.id <= up_to or one.id in wanted)
    evidence = (one.text for one in said if not (_is_the_bots(one) or NOTE_LINE.search(one.body)))
    return "\n\n".join((issue.text, *(_without_quotes_of(advice, text) for text in evidence)))


def _is_the_bots(comment: Comment) -> bool:
    return comment.author is not None and comment.author.is_bot and "<!-- tf-triage:" in comment.body


def _without_quotes_of(advice: str, text: str) -> str:
    """A reply may quote the whole comment, which the bot has since rewritten, or a part of it."""

    def unless_advice(quote: re.Match[str]) -> str:
        first_line = quote[0].partition("\n")[0].strip("> \r")
        is_part = len(first_line) >= _TELLING_LENGTH and first_line in advice
        return "" if is_part or _OWN_OPENING.search(quote[0]) else quote[0]

    return _QUOTE.sub(unless_advice, text)


def is_far_up(thread: Sequence[Comment], own: Sequence[Comment]) -> bool:
    """Commands do not count, so repeating one never earns another pointer."""
    last = max(comment.id for comment in own)
    return sum(comment.id > last and not EXPLAIN_LINE.search(comment.body) for comment in thread) >= FAR_UP


def pointer_to(comment: Comment) -> str:
    return f"I have updated [my comment above]({comment.url or f'#issuecomment-{comment.id}'}). {POINTER_MARKER}"
