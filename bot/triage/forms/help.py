from bot.triage.conversation import Corrections
from bot.triage.forms.form import Form, Order


class Help(Form):
    position, keyword = 70, "help"
    usage, does = "`/explain help`", "Shows this list"
    notices = {"help": "{{ help }}"}

    def apply(self, order: Order, before: Corrections) -> Corrections:
        return before.with_notice(order.comment, "help")
