"""Tells a diff that comes back from an ordinary plan, by weighing what stands around it.

The plan's own values add their weight later, in `diagnosis/recurrence.py`, where they are compared.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.terraform.plans.resources import NON_EMPTY_PLAN, Plans
from bot.terraform.prose import wording as said
from bot.terraform.report import RECURRENCE_THRESHOLD, Report
from bot.terraform.syntax.searching import phrase
from bot.terraform.unwrapping.output import Output

_ERROR = re.compile(
    r"(?:Error|ERROR|\nerror): (?![Tt]erraform exited|Process completed)|Error applying plan|error\(s\) occurred"
    r"|[:=] ?[45]\d\d:? (?:Bad Request|Unauthorized|Forbidden|Conflict|Validation|Unprocessable|Internal)"
)
_APPLIED = phrase(r"apply complete!|(?:creation|modifications) complete after")
_IMPORTED = phrase(r"terraform import\b|tofu import\b|import successful|: preparing import")
_PLANNED = re.compile(r"will be updated|must be replaced|will perform the following")

_HINT = RECURRENCE_THRESHOLD - 1  # enough beside a plan that updates something, unless a sign speaks against it
_CERTAIN = 10 * RECURRENCE_THRESHOLD


def judge_plans(plans: Plans, output: Output, prose: Callable[[], str], *, has_errors: bool) -> list[Report]:
    """The plan's reports, most telling first, with `recurrence` set."""
    reports = sorted(plans.planned, key=lambda report: (report.is_data_source, not report.changes))
    if plans.fails_test:
        reports = reports or [Report(NON_EMPTY_PLAN)]
        return [replace(report, recurrence=_CERTAIN, in_test=True) for report in reports]
    if has_errors or not (reports or plans.drifted):
        return [replace(report, recurrence=-_CERTAIN) for report in reports]  # the plan only led up to the error
    # "It fails every time" is about an error, if there is one.
    has_failed = _ERROR.search(output.text) is not None
    words = said.NOT_A_COMPLAINT.removed_from(prose())
    is_said = said.PERPETUAL.is_in(words) or (not has_failed and said.describes_recurrence(words))
    weight = _CERTAIN if is_said else _weight_of_hints(words, output, has_failed=has_failed)
    if not reports or (_has_changes(plans.drifted) and not _has_changes(reports)):
        return [replace(report, recurrence=weight - 1, drifted=True) for report in plans.drifted]
    has_updates = any(report.operation in ("update", "replace") for report in reports)

    def weight_of(report: Report) -> int:
        if report.operation in ("create", "delete"):
            return weight if is_said and not has_updates else 0
        if (report.operation == "read" and not has_updates) or (report.operation == "replace" and not report.changes):
            return weight if is_said else 0
        return weight + 1

    return [replace(report, recurrence=weight_of(report)) for report in reports]


def _has_changes(reports: list[Report]) -> bool:
    return any(report.changes for report in reports)


def _weight_of_hints(words: str, output: Output, *, has_failed: bool) -> int:
    """Each kind of sign counts once. An edit or an error needs two kinds to outweigh it."""
    tells_of_edit = said.EDIT.is_in(words) and not said.RUNS_AFTER_EDIT.is_in(words)
    # After an edit, a second run is how anyone gets to see a plan.
    runs_again = not tells_of_edit and (said.RUNS_AGAIN.is_in(words) or _follows_an_apply(output))
    returns = (said.COMES_BACK, said.COMES_BACK_IN_OTHER_SCRIPTS, said.ALTERNATION, said.OUTSIDE_WRITER)
    comes_back = any(phrases.is_in(words) for phrases in returns)
    follows_import = said.AFTER_IMPORT.is_in(words) or _IMPORTED.search(output.folded) is not None
    is_request = said.REQUEST.is_in(words)
    # Loose words count only where nothing else accounts for them.
    is_plain = not (tells_of_edit or has_failed or is_request or said.MAY_BE_ORDINARY.is_in(words))
    signs = (
        (_HINT, runs_again),
        (_HINT, not has_failed and said.EACH_RUN.is_in(words) and not said.UPON_EDIT.is_in(words)),
        (_HINT, not has_failed and comes_back),
        (_HINT, said.NO_CHANGE_WANTED.is_in(words)),
        (_HINT, not tells_of_edit and (said.AFTER_UPGRADE.is_in(words) or follows_import)),
        (-2, is_request),
        (-_HINT - 1, tells_of_edit),
        (-_HINT - 1, said.OTHER_COMPLAINT.is_in(words) and not has_failed),
        (-_HINT, has_failed),
    )
    loose = _weight_of_loose_words(words) if is_plain else int(said.BUG_TEMPLATE.is_in(words))
    return loose + sum(weight for weight, is_there in signs if is_there)


def _weight_of_loose_words(words: str) -> int:
    """Outside the title they are never enough beside a line that could be anyone's edit."""
    if said.REPETITION.is_in(words.partition("\n")[0]):
        return _HINT
    if said.REPETITION.is_in(words) or said.UNASKED.is_in(words):
        return _HINT - 1
    return said.OBJECTION.is_in(words) + said.BUG_TEMPLATE.is_in(words)


def _follows_an_apply(output: Output) -> bool:
    applied = _APPLIED.search(output.folded)
    return applied is not None and _PLANNED.search(output.folded, applied.end()) is not None
