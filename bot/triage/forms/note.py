from dataclasses import replace

from bot.triage.commands import NOTE_LINE, find_explain
from bot.triage.conversation import Conversation, Corrections, Note
from bot.triage.forms.form import Form, Order

MAX_NOTE_CHARACTERS = 2000


class AddNote(Form):
    position = 40
    usage, does = "`/explain note TEXT`", "Adds a maintainer's words to every report of this bug"
    notices = {
        "long-note": f"A note takes at most {MAX_NOTE_CHARACTERS} characters, so I changed nothing. "
        "Write a shorter one that links to the rest."
    }
    needs_maintainer = True

    def matches(self, order: Order) -> bool:
        return order.command.note is not None

    def apply(self, order: Order, before: Corrections) -> Corrections:
        text, comment = order.command.note or "", order.comment
        if len(text) > MAX_NOTE_CHARACTERS:
            return before.with_notice(comment, "long-note")
        notice = before.notice if before.last_notice_id > comment.id else None
        return replace(before, note=Note(comment.id, text, comment.url), notice=notice)

    def refreshed(self, said: Corrections, talk: Conversation) -> Corrections:
        """The bot must not go on quoting words that were changed or deleted."""
        trusted = said.note and said.note.comment_id
        for comment in reversed(talk.thread):
            may_note = comment.id > said.notes_after and (comment.id == trusted or talk.by_maintainer(comment))
            command = find_explain(comment.body) if may_note and NOTE_LINE.search(comment.body) else None
            if command and command.note is not None and len(command.note) <= MAX_NOTE_CHARACTERS:
                return self.apply(Order(command, comment, talk), said)
        return replace(said, note=None)
