import re
from dataclasses import replace
from difflib import get_close_matches

from bot.triage.conversation import Corrections
from bot.triage.forms.form import RULES_OFFERED, Form, Order

_LIKE_A_RULE = re.compile(r"\w+(?:-\w*)+")


class Bare(Form):
    """It also answers the words that no other form knows."""

    position = 10
    usage, does = "`/explain`", "Diagnoses the whole thread, or the output pasted under the command"
    notices = {
        "not-understood": "I did not understand the words after `/explain`, so I changed nothing.\n\n{{ help }}",
        "unknown-rule": "I know no rule or cause of that name, so I changed nothing. "
        "The nearest are {{ offered }}.\n\n{{ help }}",
    }
    asks = True

    def matches(self, order: Order) -> bool:
        return True

    def apply(self, order: Order, before: Corrections) -> Corrections:
        word, comment, talk = order.command.keyword, order.comment, order.talk
        is_misspelt = _LIKE_A_RULE.fullmatch(word)
        if not is_misspelt and talk.holds_output(comment.text):
            return talk.focused(before.asked_by(comment), comment)
        if not order.command.word:
            return replace(before.asked_by(comment), focus_comment_id=None)
        names = sorted(talk.config.catalog.names)
        nearest = get_close_matches(word[:100], names, RULES_OFFERED, cutoff=0 if is_misspelt else 0.6)
        return before.with_notice(comment, "unknown-rule" if nearest else "not-understood", nearest)
