"""What every form of `/explain` has."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.triage.commands import Explain
from bot.triage.conversation import Conversation, Corrections
from bot.triage.issue import Comment

RULES_OFFERED = 3


@dataclass(frozen=True, slots=True)
class Order:
    command: Explain
    comment: Comment  # that holds it
    talk: Conversation


class Form:
    position: int  # in the help table. Where two forms match, the later one counts
    usage: str
    does: str
    keyword: str | None = None
    notices: Mapping[str, str] = {}  # templates by their stored names, given `help` and the `offered` rules
    needs_maintainer = False
    asks = False  # for a diagnosis, so the logs that are linked above it are read
    overrules = False  # once a maintainer has said it, only a maintainer can undo it

    def matches(self, order: Order) -> bool:
        return order.command.keyword == self.keyword

    def apply(self, order: Order, before: Corrections) -> Corrections:
        raise NotImplementedError

    def refreshed(self, said: Corrections, talk: Conversation) -> Corrections:
        """For a form whose effect follows the edits of its comment."""
        return said
