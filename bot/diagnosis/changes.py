"""Which of a report's changes are worth diagnosing."""

from dataclasses import replace
from decimal import Decimal

from bot.diagnosis.comparison import kind_of
from bot.terraform.errors.import_differences import IMPORT_MISMATCH
from bot.terraform.plans.resources import NON_EMPTY_PLAN
from bot.terraform.report import Change, Reason, Report
from bot.terraform.values import Bool, Number, Text, Value

_ZEROS: dict[Value, Value] = {Text("0"): Number(Decimal(0)), Text("false"): Bool(False)}


def telling_changes(report: Report) -> tuple[Change, ...]:
    """At least one, so that rules can speak about a report without detail."""
    changes = report.changes or (Change(Reason.UNSTATED),)
    if report.signature == NON_EMPTY_PLAN:
        return _causes_among(changes)
    if report.signature == IMPORT_MISMATCH:
        return tuple(replace(one, expected=_typed(one.expected), actual=_typed(one.actual)) for one in changes)
    return changes


def is_concrete(change: Change) -> bool:
    return change.reason is Reason.VALUE_CHANGED and kind_of(change.expected) != "unknown"


def _causes_among(lines: tuple[Change, ...]) -> tuple[Change, ...]:
    """Any real change turns the computed attributes unknown, and a replacement also clears the unset ones."""
    forcing = tuple(line for line in lines if line.forces_replacement)
    others = tuple(line for line in lines if is_concrete(line) and (not forcing or kind_of(line.expected) != "null"))
    return tuple(filter(is_concrete, forcing)) or others or forcing or lines


def _typed(value: Value) -> Value:
    """An import difference prints every value as a string."""
    return _ZEROS.get(value, value) if isinstance(value, Text) else value
