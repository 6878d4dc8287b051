from bot.triage.conversation import Corrections
from bot.triage.forms.form import Form, Order


class ExplainLink(Form):
    position = 20
    usage, does = "`/explain LINK`", "Diagnoses one comment of this thread"
    notices = {
        "unknown-comment": "I found no Terraform output at that link, which must be to a comment in this thread. "
        "Paste the whole `Error:` block under `/explain` instead."
    }
    asks = True

    def matches(self, order: Order) -> bool:
        return order.command.linked_comment is not None or "://" in order.command.keyword

    def apply(self, order: Order, before: Corrections) -> Corrections:
        # Any other link may be to a log, which is read as part of the command's own comment.
        talk, target = order.talk, order.command.linked_comment or order.comment.id
        linked = next((one for one in talk.thread if one.id == target), None)
        if linked and talk.holds_output(linked.text):
            return talk.focused(before.asked_by(order.comment), linked)
        return before.with_notice(order.comment, "unknown-comment")
