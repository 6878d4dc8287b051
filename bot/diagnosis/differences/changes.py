"""What a report's changes show together: which are worth diagnosing, and which belong to one another."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from decimal import Decimal

from bot.diagnosis.differences.comparison import EQUIVALENT, Difference, compare, identity, kind_of, leaves
from bot.diagnosis.differences.spelling import instant
from bot.terraform.errors.import_differences import IMPORT_MISMATCH
from bot.terraform.plans.resources import NON_EMPTY_PLAN
from bot.terraform.report import Change, Key, Reason, Report
from bot.terraform.values import Bool, Hidden, Items, Members, Null, Number, Text, Unknown, Value

_ZEROS: dict[Value, Value] = {Text("0"): Number(Decimal(0)), Text("false"): Bool(False)}


def telling_changes(
    report: Report, lines: tuple[Change, ...], is_configured: Callable[[str], object]
) -> tuple[Change, ...]:
    """At least one, so that rules can speak about a report without detail."""
    changes = lines or (Change(Reason.UNSTATED),)
    if report.signature == NON_EMPTY_PLAN:
        causes = (
            _causes_of_replacement(changes)
            if report.operation == "replace" or any(map(forces_by_itself, changes))
            else _causes_of_update(changes, is_configured)
        )
        return tuple(map(_with_zeros_unless_respelled, causes))
    return tuple(map(_with_zeros, changes)) if report.signature == IMPORT_MISMATCH else changes


def is_concrete(change: Change) -> bool:
    return change.reason is Reason.VALUE_CHANGED and kind_of(change.expected) != "unknown"


def forces_by_itself(change: Change) -> bool:
    """Old plans mark `id` too, whatever forces the replacement."""
    return change.forces_replacement and (is_concrete(change) or change.path.dotted != "id")


def takes_out(line: Change) -> bool:
    """Whether a line of a plan removes a value, or some of its entries."""
    return line.expected == Null() or compare(line.expected, line.actual).entries == "added"


def is_cut_off(change: Change) -> bool:
    return any(isinstance(side, Text | Items | Members) and side.cut_off for side in (change.expected, change.actual))


def is_unseen(change: Change) -> bool:
    return kind_of(change.expected) == kind_of(change.actual) == "hidden"


def with_likely_unknowns(lines: tuple[Change, ...], tells_of_unknowns: Callable[[], bool]) -> tuple[Change, ...]:
    """Two kinds of line may be "known after apply" without showing it."""
    unknown_objects = {line.path.steps[:-1] for line in lines if line.expected == Unknown()}

    def is_unknown(line: Change) -> bool:
        if isinstance(line.expected, Hidden) and line.expected.sensitive:  # printed alike, whether known or not
            return line.path.steps[:-1] in unknown_objects and len(line.path.steps) > 1
        # A value that turns unknown is first removed line by line, and the arrow comes only after that.
        if not is_cut_off(line) or any(kind_of(leaf) in ("value", "zero") for leaf in leaves(line.expected)):
            return False
        return bool(unknown_objects) or (len(lines) == 1 and tells_of_unknowns())

    return tuple(replace(line, expected=Unknown()) if is_unknown(line) else line for line in lines)


def _causes_of_update(lines: tuple[Change, ...], is_configured: Callable[[str], object]) -> tuple[Change, ...]:
    """Any real change turns the computed attributes unknown."""
    concrete = tuple(filter(is_concrete, lines))
    if not all(map(_is_illegible, concrete)):
        return concrete
    unknown = tuple(line for line in lines if not is_concrete(line))
    return tuple(line for line in unknown if is_configured(line.path.dotted) or _is_timestamp(line)) or unknown or lines


def _causes_of_replacement(lines: tuple[Change, ...]) -> tuple[Change, ...]:
    """A replacement turns the computed attributes unknown, and clears the unset ones."""
    forcing = tuple(filter(forces_by_itself, lines))
    others = tuple(line for line in lines if is_concrete(line) and line.expected != Null() and not is_unseen(line))
    if forcing:
        return tuple(filter(is_concrete, forcing)) or tuple(filter(_is_respelled, others)) or forcing
    return others or (Change(Reason.UNSTATED),)


def _is_illegible(change: Change) -> bool:
    """Cut off or masked by the reporter, rather than hidden by Terraform."""
    return kind_of(change.expected) == "hidden" and change.expected != Hidden(sensitive=True)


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


def changes_nothing(change: Change, difference: Difference, configures: Callable[[str], bool | None]) -> bool:
    """Nothing, that is, which the configuration asks for."""
    expected = kind_of(change.expected)
    if change.actual == Null() and expected in ("value", "zero") and difference.kind not in ("moved", "order"):
        return configures(change.path.dotted) is False
    if difference.kind in EQUIVALENT:  # shortening a text also looks like "completed"
        return difference.detail != "completed" and (difference.proven or difference.kind in ("format", "masked"))
    is_readded = expected == "value" and identity(change.expected) == identity(change.actual)
    return change.sensitivity_changed or (is_readded and not isinstance(change.expected, Text))
