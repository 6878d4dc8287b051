from dataclasses import replace

from bot.diagnosis.engine import rules_that_fit
from bot.triage.conversation import Conversation, Corrections
from bot.triage.examine import Examination
from bot.triage.forms.form import RULES_OFFERED, Form, Order
from bot.triage.thread import by_author, thread_text


class ChooseRule(Form):
    position = 30
    usage, does = "`/explain RULE-ID`, `/explain CAUSE`", "Gives that advice instead, also on later reports of this bug"
    notices = {
        "unfit-rule": "That rule is for another kind of error than this report shows, so I changed nothing."
        "{% if offered %} These fit: {{ offered }}.{% endif %}"
    }
    asks = True

    def matches(self, order: Order) -> bool:
        return order.command.keyword in order.talk.config.catalog.names

    def apply(self, order: Order, before: Corrections) -> Corrections:
        comment, talk = order.comment, order.talk
        focus = comment.id if talk.holds_output(comment.text) else before.focus_comment_id
        pinned = replace(before.asked_by(comment), pinned_rule=order.command.keyword, focus_comment_id=focus)
        text, title = _report(pinned, talk), talk.issue.title
        if not Examination(text, title, talk.config, None, pinned.pinned_rule).diagnose().pin_refused:
            return pinned
        fitting = rules_that_fit(text, talk.config.catalog, title=title)
        return before.with_notice(comment, "unfit-rule", fitting[:RULES_OFFERED])


def _report(pinned: Corrections, talk: Conversation) -> str:
    """The output that a chosen rule must fit. Other people's counts only where the author gave none."""
    issue, above = talk.issue, [one for one in talk.thread if one.id <= pinned.last_command_id]
    focus = next((one for one in above if one.id == pinned.focus_comment_id), None)
    if not (focus and by_author(issue, focus)):
        authors = thread_text(issue, above, 0, [one for one in above if by_author(issue, one)])
        if talk.holds_output(authors):
            return authors
    return focus.text if focus else thread_text(issue, above, pinned.last_command_id)
