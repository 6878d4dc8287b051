from dataclasses import replace

from bot.triage.conversation import Corrections
from bot.triage.forms.form import Form, Order


class Retract(Form):
    position, keyword = 60, "none"
    usage, does = "`/explain none`", "Removes my comment and labels"
    overrules = True

    def apply(self, order: Order, before: Corrections) -> Corrections:
        cleared = replace(before.asked_by(order.comment), pinned_rule=None, focus_comment_id=None, note=None)
        return replace(cleared, fix=None, asked=False, retracted=True, notes_after=order.comment.id)
