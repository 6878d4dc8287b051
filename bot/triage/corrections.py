"""What people have told the bot about one issue, read from its thread and its label events."""

from dataclasses import dataclass, replace

from bot.triage.commands import find_explain, find_original
from bot.triage.conversation import Conversation, Corrections
from bot.triage.footprint import Footprint, Standing
from bot.triage.forms import FORMS, form_of, notice_text
from bot.triage.forms.form import Order
from bot.triage.issue import Comment

__all__ = ["NO_CORRECTIONS", "Conversation", "Corrections", "Heard", "corrections_in", "still_to_answer"]

MAX_OPEN_COMMANDS = 20  # the latest of those by people who are not maintainers; each may cost a diagnosis
NO_CORRECTIONS = Corrections()


@dataclass(frozen=True, slots=True)
class Heard:
    """An `/explain` that was read for the first time."""

    comment: Comment
    obeyed: bool

    @property
    def reaction(self) -> str:
        return "+1" if self.obeyed else "confused"

    @property
    def has_reaction(self) -> bool:
        return self.reaction in self.comment.reactions


def corrections_in(talk: Conversation, earlier: Corrections = NO_CORRECTIONS) -> tuple[Corrections, list[Heard]]:
    """The thread alone is enough. With `earlier`, a correction also outlives its comment and its author's role."""
    unread = earlier.unread(talk.thread)
    commands = {comment.id: command for comment in unread if (command := find_explain(comment.body))}
    invited = [c.id for c in unread if c.id in commands and talk.may_ask(c) and not talk.by_maintainer(c)]
    overtaken = set(invited[:-MAX_OPEN_COMMANDS])
    now, heard = earlier, []
    for comment in unread:
        if comment.id in commands and comment.id not in overtaken:
            after = _after(Order(commands[comment.id], comment, talk), now) if talk.may_ask(comment) else None
            heard.append(Heard(comment, obeyed=after is not None))
            now = replace(after or now, read_up_to=comment.id)
        if original := find_original(comment.body, talk.repository):
            is_marked = talk.by_maintainer(comment) and original != talk.issue.number
            now = replace(now, read_up_to=comment.id, marked_original=original if is_marked else now.marked_original)
    for form in FORMS:
        now = form.refreshed(now, talk)
    removed = {event.label.lower() for event in talk.label_events if event.is_removal_by_person}
    return replace(now, refused_labels=now.refused_labels | removed), heard


def still_to_answer(
    said: Corrections, heard: list[Heard], standing: Standing, stored: Footprint | None, new_comment_id: int
) -> tuple[Corrections, list[Heard]]:
    """The commands that have no answer yet, and the corrections without a notice that has gone from the comment."""
    # The bot's reaction marks a command as answered. On a new one, or where it never spoke, it may be a person's.
    is_mute = stored is not None and stored.comment_id is None
    fresh = [one for one in heard if is_mute or not one.has_reaction or 0 < new_comment_id <= one.comment.id]
    is_new = any(one.comment.id == said.last_notice_id for one in (fresh if stored is None else heard))
    stays = is_new or notice_text(said).partition("\n")[0] in standing.words
    return said if stays else replace(said, notice=None), fresh


def _after(order: Order, before: Corrections) -> Corrections | None:
    """None if the person may not give this command."""
    form, by_maintainer = form_of(order), order.talk.by_maintainer(order.comment)
    if form.needs_maintainer and not by_maintainer:
        return None
    after = form.apply(order, before)
    is_changed = (after.pinned_rule, after.retracted) != (before.pinned_rule, before.retracted)
    drops_words = (before.note and before.note.text and not after.note) or (before.fix and not after.fix)
    if not by_maintainer and (drops_words or (is_changed and before.corrected_by_maintainer)):
        return None
    # A maintainer who repeats someone's correction makes it their own.
    is_correction = form.overrules or order.command.keyword == after.pinned_rule
    if is_changed or (by_maintainer and is_correction):
        return replace(after, pinned_at=order.comment.id, corrected_by_maintainer=by_maintainer and is_correction)
    return after
