from dataclasses import replace

from bot.triage.conversation import Conversation, Corrections, Note
from bot.triage.forms.form import Form, Order

MAX_NOTE_CHARACTERS = 2000


class AddNote(Form):
    position = 40
    usage, does = "`/explain note TEXT`", "Puts a maintainer's words first, on every report of this bug"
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
        return replace(before.without_notice_above(comment), note=Note(comment.id, text, comment.url))

    def refreshed(self, said: Corrections, talk: Conversation) -> Corrections:
        """The bot must not go on quoting words that were changed or deleted."""
        for command, comment in talk.statements(said, said.note):
            if command.note is not None and len(command.note) <= MAX_NOTE_CHARACTERS:
                return self.apply(Order(command, comment, talk), said)
        return replace(said, note=None)
