"""What a plan's own lines add to the signs that it comes back, on the scale of `terraform/plans/recurrence.py`."""

from typing import TYPE_CHECKING

from bot.diagnosis.changes import forces_by_itself
from bot.diagnosis.comparison import EQUIVALENT, identity, kind_of
from bot.terraform.report import RECURRENCE_THRESHOLD, Change
from bot.terraform.values import Null, Text

if TYPE_CHECKING:
    from bot.diagnosis.context import ReportContext

_NO_EDIT = 3  # nobody edits a configuration to get this line
_UNLIKELY_EDIT = 2
_POSSIBLE_EDIT = 1
_UNASKED_REPLACEMENT = 7  # no edit of one attribute is meant to make another one unknown and replace the object

_SELDOM_EDITED = ("format", "masked")  # even where the values do not prove it


def recurs(plan: "ReportContext") -> bool:
    lacking = RECURRENCE_THRESHOLD - plan.report.recurrence
    return lacking <= 0 or (lacking <= _UNASKED_REPLACEMENT and lacking <= _weight_of_lines(plan))


def _weight_of_lines(plan: "ReportContext") -> int:
    if plan.has_concrete_change:
        return min(_weight_of_line(plan, change) for change in plan.changes)
    has_source_elsewhere = plan.context.sources_of_unknowns > plan.has_concrete_line
    if not plan.unknown_count or has_source_elsewhere or plan.report.drifted:
        return 0
    if any(map(forces_by_itself, plan.changes)):
        return _UNASKED_REPLACEMENT if plan.has_concrete_line else _NO_EDIT
    return 0 if plan.forces_replacement else _NO_EDIT  # the line that forces it is not shown


def _weight_of_line(plan: "ReportContext", change: Change) -> int:
    difference, expected = plan.difference(change), kind_of(change.expected)
    if change.actual == Null() and expected in ("value", "zero") and difference.kind not in ("moved", "order"):
        otherwise = _UNLIKELY_EDIT if expected == "zero" else _POSSIBLE_EDIT
        return _NO_EDIT if plan.configures(change.path.dotted) is False else otherwise
    if difference.detail == "completed":  # shortening a text gives the same line
        return _POSSIBLE_EDIT
    if difference.kind in EQUIVALENT:
        return _NO_EDIT if difference.proven or difference.kind in _SELDOM_EDITED else _UNLIKELY_EDIT
    is_readded = expected == "value" and identity(change.expected) == identity(change.actual)
    if change.sensitivity_changed or (is_readded and not isinstance(change.expected, Text)):
        return _NO_EDIT
    if difference.entries == "added" or difference.kind == "moved":
        return _UNLIKELY_EDIT
    return _POSSIBLE_EDIT if difference.entries else 0
