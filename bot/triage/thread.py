"""An issue's comments: who wrote them, what there is to diagnose, and how far down the talk has moved."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.terraform.errors.other import may_hold_diagnostic
from bot.terraform.families import may_hold_report
from bot.triage.commands import EXPLAIN_LINE, NOTE_LINE
from bot.triage.issue import NO_LOGS, Comment, Issue
from bot.triage.quotations import Said, is_attributed, without_attached_mail, without_quotes

# Later releases recognise earlier comments by these.
DIAGNOSIS_MARKER = "<!-- tf-triage:diagnosis -->"
POINTER_MARKER = "<!-- tf-triage:pointer -->"
SUMMARY_MARKER = "<!-- tf-triage:summary -->"

FAR_UP = 5  # comments by others since the bot last spoke

_OWN_OPENING = re.compile(
    r"\*\*(?:Likely cause:|Possible cause:|Cause not clear yet:|A guess:|Cause[:,]|I found nothing)"
)


def is_summary(issue: Issue) -> bool:
    return issue.body.startswith(SUMMARY_MARKER)


def by_people(thread: Sequence[Comment]) -> list[Comment]:
    return [comment for comment in thread if comment.author and not comment.author.is_bot]


def by_author(issue: Issue, comment: Comment) -> bool:
    return comment.author is not None and comment.author == issue.author


def thread_text(issue: Issue, thread: Sequence[Comment], up_to: int, also: Sequence[Comment] = ()) -> str:
    """The issue, its comments up to the one with that id, and `also`. The bot's own advice is not evidence."""
    wanted = {comment.id for comment in also}
    said = (one for one in thread if one.id <= up_to or one.id in wanted)
    evidence = (one.text for one in said if not (_is_the_bots(one) or NOTE_LINE.search(one.body)))
    return "\n\n".join((issue.text, *evidence))


def _is_the_bots(comment: Comment) -> bool:
    return comment.author is not None and comment.author.is_bot and "<!-- tf-triage:" in comment.body


def without_quotations(issue: Issue, thread: Sequence[Comment]) -> list[Comment]:
    """The thread without the author's quotations of other people, and without anyone's of the bot.

    A note stays whole, since it is shown and never diagnosed.
    """
    by_others, by_bot, kept = Said(), Said(), []
    for comment in thread:
        is_authors = by_author(issue, comment)
        if not by_people([comment]) or NOTE_LINE.search(comment.body):
            kept.append(comment)
        else:
            kept.append(_unquoted(comment, by_others if is_authors else by_bot, is_authors=is_authors))
        if not is_authors:
            by_others.add(comment.body)
        if _is_the_bots(comment):
            by_bot.add(comment.body)
    return kept


def _unquoted(comment: Comment, said: Said, *, is_authors: bool) -> Comment:
    def is_quotation(quote: str, above: str) -> bool:
        if is_authors and comment.author and is_attributed(quote, above, comment.author.login):
            return True
        return bool(_OWN_OPENING.search(quote)) or said.is_source_of(quote)  # the bot rewrites its comment

    body = comment.body.replace("\r\n", "\n")
    own = without_quotes(without_attached_mail(body) if is_authors else body, is_quotation, said)
    return comment if own == body else replace(comment, body=own)


def is_far_up(thread: Sequence[Comment], own: Sequence[Comment]) -> bool:
    """Commands do not count, so repeating one never earns another pointer."""
    last = max(comment.id for comment in own)
    return sum(comment.id > last and not EXPLAIN_LINE.search(comment.body) for comment in thread) >= FAR_UP


def pointer_to(comment: Comment) -> str:
    return f"I have updated [my comment above]({comment.url or f'#issuecomment-{comment.id}'}). {POINTER_MARKER}"


def may_be_evidence(body: str, *, has_links: bool) -> bool:
    """Whether a later comment of the author's is read with the report. The rest is talk, and changes nothing."""
    return has_links or "```" in body or may_hold_report(body) or may_hold_diagnostic(body)


def follow_ups(issue: Issue, thread: Sequence[Comment]) -> list[Comment]:
    authors = (comment for comment in by_people(thread) if by_author(issue, comment))
    return [comment for comment in authors if may_be_evidence(comment.body, has_links=comment.logs != NO_LOGS)]
