"""Tells a diff that comes back from an ordinary plan."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from bot.terraform.plans.resources import NON_EMPTY_PLAN, Plans
from bot.terraform.prose.wording import (
    EDIT,
    HINTS_AT_RECURRENCE,
    NOT_A_COMPLAINT,
    OTHER_COMPLAINT,
    PERPETUAL,
    describes_recurrence,
)
from bot.terraform.report import Change, Report
from bot.terraform.unwrapping.output import Output
from bot.terraform.values import Text

_ERROR = re.compile(
    r"(?:Error|ERROR|\nerror): (?![Tt]erraform exited|Process completed)|Error applying plan|error\(s\) occurred"
)


def judge_plans(plans: Plans, output: Output, prose: Callable[[], str], *, has_errors: bool) -> list[Report]:
    """The plan's reports, most telling first, with `recurring` set."""
    reports = sorted(plans.planned, key=lambda report: (report.is_data_source, not report.changes))
    if plans.fails_test:
        reports = reports or [Report(NON_EMPTY_PLAN)]
        return [replace(report, recurring=True, in_test=True) for report in reports]
    if has_errors or not (reports or plans.drifted):
        return reports  # the plan only led up to the error
    # "It fails every time" is about an error, if there is one.
    has_failed = _ERROR.search(output.text) is not None
    words = NOT_A_COMPLAINT.removed_from(prose())
    is_said = PERPETUAL.is_in(words) or (not has_failed and describes_recurrence(words))
    if not reports:
        return [replace(report, recurring=is_said) for report in plans.drifted]
    is_hinted = is_said or (not has_failed and _hints_at_recurrence(words))
    has_updates = any(report.operation in ("update", "replace") for report in reports)

    def recurs(report: Report) -> bool:
        if report.operation in ("create", "delete"):
            return is_said and not has_updates
        if report.operation == "read":
            return is_hinted if has_updates else is_said
        if report.operation == "replace" and not report.changes:
            return is_said
        return is_hinted or (not has_failed and _shows_no_real_change(report.changes))

    return [replace(report, recurring=recurs(report)) for report in reports]


def _hints_at_recurrence(prose: str) -> bool:
    return HINTS_AT_RECURRENCE.is_in(prose) and not EDIT.is_in(prose) and not OTHER_COMPLAINT.is_in(prose)


def _shows_no_real_change(changes: tuple[Change, ...]) -> bool:
    """Only white space differs, or the same values stand at other indices."""
    if changes and all(change.whitespace_only for change in changes):
        return True
    texts = [change for change in changes if isinstance(change.expected, Text) and isinstance(change.actual, Text)]
    before = Counter((change.path.dotted, change.actual) for change in texts)
    return len(texts) > 1 and before == Counter((change.path.dotted, change.expected) for change in texts)
