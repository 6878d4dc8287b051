"""Tells a diff that comes back from an ordinary plan: the output proves it, the reporter says so, or neither.

A plan's own lines can be the proof too. They are compared later, by `ReportContext.is_credible`.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.terraform.plans.resources import NON_EMPTY_PLAN, Plans
from bot.terraform.prose import wording as said
from bot.terraform.report import Occasion, Report
from bot.terraform.syntax.searching import phrase
from bot.terraform.unwrapping.output import Output

_ERROR = re.compile(
    r"(?:Error|ERROR|\nerror): (?![Tt]erraform exited|Process completed)|Error applying plan|error\(s\) occurred"
    r"|[:=] ?[45]\d\d:? (?:Bad Request|Unauthorized|Forbidden|Conflict|Validation|Unprocessable|Internal)"
)
_SETTLED = phrase(r"apply complete!|import successful|(?:terraform|tofu) import\b")
_PLANNED = re.compile(r'will be updated|must be replaced|will perform the following|(?:~|-/\+) resource "')


def judge_plans(plans: Plans, output: Output, prose: Callable[[], str], *, has_errors: bool) -> list[Report]:
    """The plan's reports, most telling first, with `recurring` and `occasion` set."""
    reports = sorted(plans.planned, key=lambda report: (report.is_data_source, not report.changes))
    if plans.fails_test:
        return [replace(report, recurring=True, in_test=True) for report in reports or [Report(NON_EMPTY_PLAN)]]
    if has_errors or not (reports or plans.drifted):
        return [replace(report, occasion="error") for report in reports]
    words = said.NOT_A_COMPLAINT.removed_from(prose())
    title = words.partition("\n")[0]
    occasion = _occasion(words, title, output)
    is_said = _is_said(words, title, occasion)
    if not reports or (_has_changes(plans.drifted) and not _has_changes(reports)):
        return [replace(report, recurring=is_said, occasion=occasion, drifted=True) for report in plans.drifted]
    is_unprompted = occasion is None and (_follows_apply_or_import(output) or _is_called_unprompted(words, title))
    has_updates = any(report.operation in ("update", "replace") for report in reports)

    def recurs(report: Report) -> bool:
        if report.operation in ("create", "delete"):
            return is_said and not has_updates
        if (report.operation == "read" and not has_updates) or (report.operation == "replace" and not report.changes):
            return is_said
        return is_said or is_unprompted

    return [replace(report, recurring=recurs(report), occasion=occasion) for report in reports]


def _occasion(words: str, title: str, output: Output) -> Occasion | None:
    if said.REQUEST.is_in(words) or said.TITLE_OF_REQUEST.is_in(title):
        return "request"
    if _ERROR.search(output.text) or said.OTHER_COMPLAINT.is_in(words) or said.TITLE_OF_FAILURE.is_in(title):
        return "error"
    return "edit" if said.EDIT.is_in(words) else None


def _is_said(words: str, title: str, occasion: Occasion | None) -> bool:
    if occasion is None:
        return said.says_it_recurs(words)
    if occasion == "edit":  # which accounts for one plan, and not for every plan
        return said.says_it_recurs(title) or said.PERPETUAL.is_in(words) or said.ON_EACH_RUN.is_in(words)
    # "It fails every time" is about the error. Only the title can show that the diff is the complaint.
    is_about_it = not (said.TITLE_OF_FAILURE.is_in(title) or said.TITLE_OF_REQUEST.is_in(title))
    return said.PERPETUAL.is_in(title) or (is_about_it and said.says_it_recurs(title))


def _is_called_unprompted(words: str, title: str) -> bool:
    told = (said.UNPROMPTED, said.EACH_TIME_IN_OTHER_SCRIPTS, said.ALTERNATION, said.OUTSIDE_WRITER, said.AFTER_IMPORT)
    return any(phrases.is_in(words) for phrases in told) or said.TITLE_OF_DIFF.is_in(title)


def _has_changes(reports: list[Report]) -> bool:
    return any(report.changes for report in reports)


def _follows_apply_or_import(output: Output) -> bool:
    settled = _SETTLED.search(output.folded)
    return settled is not None and _PLANNED.search(output.folded, settled.end()) is not None
