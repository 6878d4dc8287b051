from dataclasses import replace

from bot.provider.versions import parse_version, version_text
from bot.triage.commands import Explain
from bot.triage.conversation import Conversation, Corrections, StatedFix
from bot.triage.forms.form import Form, Order


class StateFix(Form):
    position = 45
    usage = "`/explain fixed VERSION`, `/explain not-fixed`"
    does = "Names the release with the fix, or withdraws every claim of one, on every report of this bug"
    notices = {"no-version": "I found no release after `fixed`, so I changed nothing. Write `/explain fixed 1.2.3`."}
    needs_maintainer = True

    def matches(self, order: Order) -> bool:
        return order.command.word in ("fixed", "not-fixed")

    def apply(self, order: Order, before: Corrections) -> Corrections:
        comment = order.comment
        if not _is_whole(order.command):
            return before.with_notice(comment, "no-version")
        stated = StatedFix(comment.id, _version_in(order.command), comment.url)
        return replace(before.without_notice_above(comment), fix=stated)

    def refreshed(self, said: Corrections, talk: Conversation) -> Corrections:
        for command, comment in talk.statements(said, said.fix):
            if _is_whole(command):
                return self.apply(Order(command, comment, talk), said)
        return replace(said, fix=None)


def _is_whole(command: Explain) -> bool:
    return command.word == "not-fixed" or _version_in(command) is not None


def _version_in(command: Explain) -> str | None:
    """Also from `fixed in v2.1, thanks`."""
    words = command.rest.lower().removeprefix("in ").split() if command.word == "fixed" else []
    word = words[0].strip("`.,;:!") if words else ""
    return next((version_text(one) for one in (word, f"{word}.0") if parse_version(one)), None)
