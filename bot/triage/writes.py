"""From a decision and what stands on the issue, to the writes that close the gap."""

from dataclasses import dataclass, field, replace

from bot.triage.decide import Decision
from bot.triage.footprint import digest_of
from bot.triage.issue import Comment
from bot.triage.thread import is_far_up, pointer_to

MAX_REACTIONS = 10  # in one visit, so that a flood of commands cannot use up the hour's writes


@dataclass(frozen=True, slots=True)
class Writes:
    """In the order in which they are made."""

    post: str | None = None
    update: tuple[Comment, str] | None = None
    delete: tuple[Comment, ...] = ()
    remove_labels: tuple[str, ...] = ()
    add_labels: tuple[str, ...] = ()
    pointer: str | None = None  # a one-line reply, where the comment is far up the thread
    reactions: dict[int, str] = field(default_factory=dict)  # last, since they mark a command as answered


def writes_for(decision: Decision, *, is_prompted: bool) -> Writes:
    """`is_prompted` where someone has just added to the issue, or a record shows what became of the bot's comment."""
    case = decision.case
    if case.issue.locked or case.config.mode == "dry-run":
        return Writes()
    standing = case.standing
    # Otherwise only its label shows that a person deleted the comment. Without one, a missing comment may be just that.
    telling = {label.lower() for label in decision.labels} - case.config.labels.of_resources
    is_sure = (
        is_prompted
        or telling
        or (decision.labels and not decision.comment)
        or case.issue.updated_at == case.issue.created_at
    )
    # Unless it may start, only what the bot has already written is kept up.
    may_start = case.is_answering or bool(is_sure and case.live and case.issue.closed_at is None)
    writes = _comment_writes(decision, may_start=may_start)
    if decision.governs_labels and (may_start or standing.comments or standing.own_labels):
        present = {label.lower(): label for label in case.issue.labels}
        unwanted = standing.own_labels - {label.lower() for label in decision.labels}
        # An own label that this read lacks is left alone: a person's removal may not be listed yet.
        missing = (label for label in decision.labels if label.lower() not in {*present, *standing.own_labels})
        removed = tuple(present[label] for label in sorted(unwanted) if label in present)
        writes = replace(writes, remove_labels=removed, add_labels=tuple(missing))
    answered = case.unanswered[-MAX_REACTIONS:]
    return replace(writes, reactions={heard.comment.id: heard.reaction for heard in answered})


def _comment_writes(decision: Decision, *, may_start: bool) -> Writes:
    case, standing, body = decision.case, decision.case.standing, decision.comment
    if not standing.comments:
        # A comment with no finding is only ever an answer. If it is missing later, a person deleted it.
        is_welcome = case.is_answering or (may_start and decision.shows_findings and not standing.is_deleted)
        return Writes(post=body if is_welcome else None)
    comment, *doubles = standing.comments
    # A claim that a person has just withdrawn goes even from a comment that someone edited.
    claim_goes = bool(case.config.labels.claims & standing.lost_labels & case.corrections.refused_labels)
    if not decision.governs_comment or (standing.is_edited and not (case.is_answering or claim_goes)):
        return Writes(delete=tuple(doubles))
    if body is None:
        return Writes(delete=(*standing.pointers, *standing.comments))
    needs_pointer = case.is_answering and is_far_up(case.thread or (), (comment, *standing.pointers))
    return Writes(
        update=None if digest_of(comment.body) == digest_of(body) else (comment, body),
        delete=tuple(doubles),
        pointer=pointer_to(comment) if needs_pointer else None,
    )
