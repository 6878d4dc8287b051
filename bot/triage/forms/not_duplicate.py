from dataclasses import replace

from bot.triage.conversation import Corrections
from bot.triage.forms.form import Form, Order


class NotDuplicate(Form):
    position, keyword = 50, "not-duplicate"
    usage, does = "`/explain not-duplicate`", "Withdraws the duplicate or regression claim"

    def apply(self, order: Order, before: Corrections) -> Corrections:
        marked = None if order.talk.by_maintainer(order.comment) else before.marked_original
        return replace(before, claim_withdrawn=True, marked_original=marked, notice=None)
