"""What a report's changes show together: which are worth diagnosing, and which belong to one another."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from decimal import Decimal

from bot.diagnosis.comparison import EQUIVALENT, Difference, compare, identity, kind_of, leaves
from bot.diagnosis.spelling import instant
from bot.terraform.errors.import_differences import IMPORT_MISMATCH
from bot.terraform.plans.resources import NON_EMPTY_PLAN
from bot.terraform.report import Change, Key, Reason, Report
from bot.terraform.values import Bool, Hidden, Null, Number, Text, Unknown, Value

_ZEROS: dict[Value, Value] = {Text("0"): Number(Decimal(0)), Text("false"): Bool(False)}


def telling_changes(report: Report, is_configured: Callable[[str], bool]) -> tuple[Change, ...]:
    """At least one, so that rules can speak about a report without detail."""
    changes = report.changes or (Change(Reason.UNSTATED),)
    if report.signature == NON_EMPTY_PLAN:
        return tuple(map(_with_zeros_unless_respelled, _causes_among(diff_lines(report) or changes, is_configured)))
    return tuple(map(_with_zeros, changes)) if report.signature == IMPORT_MISMATCH else changes


def is_concrete(change: Change) -> bool:
    return change.reason is Reason.VALUE_CHANGED and kind_of(change.expected) != "unknown"


def forces_by_itself(change: Change) -> bool:
    """Old plans mark `id` too, whatever forces the replacement."""
    return change.forces_replacement and (is_concrete(change) or change.path.dotted != "id")


def diff_lines(report: Report) -> tuple[Change, ...]:
    """A sensitive value is printed alike whether known or not. Among an object's unknown members, so is it."""
    unknown_objects = {line.path.steps[:-1] for line in report.changes if line.expected == Unknown()} - {()}
    return tuple(
        replace(line, expected=Unknown())
        if isinstance(line.expected, Hidden) and line.path.steps[:-1] in unknown_objects
        else line
        for line in report.changes
    )


def _causes_among(lines: tuple[Change, ...], is_configured: Callable[[str], bool]) -> tuple[Change, ...]:
    """Any real change turns the computed attributes unknown, and a replacement also clears the unset ones."""
    visible = {line.path.dotted for line in lines if is_concrete(line) and not isinstance(line.expected, Hidden)}
    # A hidden key of a map most likely shares the fault of the keys that can be seen.
    concrete = tuple(
        line
        for line in filter(is_concrete, lines)
        if not isinstance(line.expected, Hidden) or line.path.dotted not in visible
    )
    if forcing := tuple(filter(forces_by_itself, lines)):
        respelled = tuple(line for line in concrete if line.expected != Null() and _is_respelled(line))
        return tuple(filter(is_concrete, forcing)) or respelled or forcing
    return concrete or tuple(line for line in lines if is_configured(line.path.dotted) or _is_timestamp(line)) or lines


def _is_respelled(change: Change) -> bool:
    return change.whitespace_only or compare(change.expected, change.actual).kind in EQUIVALENT


def _is_timestamp(change: Change) -> bool:
    """Only a configuration can leave one key of a map unknown."""
    steps, before = change.path.steps, change.actual
    return bool(steps) and isinstance(steps[-1], Key) and isinstance(before, Text) and bool(instant(before.value))


def _with_zeros(change: Change) -> Change:
    """An import difference or an old plan prints every value as a string."""
    one, other = (_ZEROS.get(v, v) if isinstance(v, Text) else v for v in (change.expected, change.actual))
    return change if one is change.expected and other is change.actual else replace(change, expected=one, actual=other)


def _with_zeros_unless_respelled(change: Change) -> Change:
    typed = _with_zeros(change)
    return change if typed is change or _is_respelled(change) else typed


def moved_values(changes: Sequence[Change]) -> dict[str, tuple[str, str]]:
    """For each attribute that a value left or entered: where it was expected, and where it came back."""
    lost: dict[Hashable, str] = {}
    gained: dict[Hashable, str] = {}
    for change in filter(is_concrete, changes):
        expected, actual = _traceable(change.expected), _traceable(change.actual)
        if actual < expected:
            lost[expected - actual] = change.path.dotted
        elif expected < actual:
            gained[actual - expected] = change.path.dotted
    moves = ((source, gained[values]) for values, source in lost.items() if values in gained)
    return {
        attribute: (source, target)
        for source, target in moves
        if not f"{source}.".startswith(f"{target}.") and not f"{target}.".startswith(f"{source}.")
        for attribute in (source, target)
    }


def _traceable(value: Value) -> frozenset[Hashable]:
    """Flags, small numbers and masks are equal by chance."""
    found = {identity(leaf) for leaf in leaves(value) if isinstance(leaf, Text | Number)}
    return frozenset(found - {"", "***", "true", "false", "0", "1", Number(Decimal(0)), Number(Decimal(1))})


def weight_of_line(change: Change, difference: Difference) -> int:
    """How unlikely it is to be a person's edit, on the scale of `plans/recurrence.py`."""
    is_added_zero = kind_of(change.expected) == "zero" and difference.kind == "null-vs-empty"
    if difference.kind in EQUIVALENT and not is_added_zero:
        return 3 if difference.proven else 2
    is_readded = kind_of(change.expected) == "value" and identity(change.expected) == identity(change.actual)
    if change.sensitivity_changed or (is_readded and not isinstance(change.expected, Text)):
        return 3
    if difference.entries or is_added_zero or difference.kind == "moved":
        return 2 if difference.entries == "added" or difference.kind == "moved" else 1
    return 0
