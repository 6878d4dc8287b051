"""The traits of an error: the parts by which two reports are compared. They hold no pasted value or key."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from hashlib import blake2b
from itertools import pairwise

from bot.diagnosis.differences.comparison import kind_of
from bot.diagnosis.symptoms.hints import attribute_hints, hints_at
from bot.diagnosis.symptoms.symptom import Symptom
from bot.terraform.privacy.attributes import ShownAttribute
from bot.terraform.report import Key, Operation, Panic, Path, Reason, Steps
from bot.terraform.values import Bool, Items, Members, Number, Text, Value

TRAITS_FORMAT = 6  # raise it when the same paste would give other traits, so that stored ones are rebuilt

SUSPECTED = "possibly-respelled"  # where the paste only suggests it
UNRELATED_NUMBERS = "changed/number/unrelated"

_CHANGE_OF_REASON: dict[str, str] = {
    Reason.ELEMENT_VANISHED: "elements/fewer",
    Reason.ELEMENT_APPEARED: "elements/more",
    Reason.PLANNED_SET_ELEMENT: "elements",
    Reason.ACTUAL_SET_ELEMENT: "elements",
    Reason.WRONG_TYPE: "type",
    Reason.ACTION_CHANGED: "action",
    Reason.NOT_COMPUTED: "not-computed",
    Reason.CONFIG_MISMATCH: "config-mismatch",
    Reason.UNKNOWN_AFTER_APPLY: "unknown",
    Reason.UNKNOWN_INTO_GO_TYPE: "unknown",
    Reason.NULL_INTO_GO_TYPE: "null",
    Reason.TYPE_MISMATCH: "type",
}
_COUNTING_REASONS = (
    Reason.LENGTH_CHANGED,
    Reason.BLOCK_COUNT_CHANGED,
    Reason.BLOCK_SET_LENGTH_CHANGED,
    Reason.COUNT_MISMATCH,
)
# A provider treats all keys of these alike, so there the key does not tell two bugs apart.
_LIKE_TAGS = re.compile(
    r"(?:\w*_)?(?:tags|labels|annotations|headers|variables|vars|triggers|keepers|secrets)(?:_all|_replace)?"
    r"|api_keys|app_settings|env"
)
_UNIT_FACTORS = (60, 1000, 1024, 3600, 86400, 1000**2, 1024**2, 1000**3, 1024**3)


@dataclass(frozen=True, slots=True)
class ErrorTraits:
    """Of one error, at one attribute."""

    resource_type: str | None
    attribute: str | None = None  # for comparing: a digest of the first name, and one of the whole path
    shown: ShownAttribute | None = None
    # The kind of change, from coarse to fine, as far as the paste shows it: `respelled/case/lower-cased`.
    change: str | None = None
    operation: Operation | None = None
    vanished: bool = False
    whole_block: bool = False
    under_key: bool = False  # in a map of settings, whose keys are not compared; or somewhere in a dynamic value
    panic: Panic | None = None
    build: str | None = None  # the provider's version, where it panicked
    go_type: str | None = None
    hints: tuple[int, ...] = ()  # at the attribute: from its path, or else from the reporter's words


def traits_of(symptoms: Iterable[Symptom]) -> tuple[ErrorTraits, ...]:
    return tuple(dict.fromkeys(_traits(symptom) for symptom in symptoms if not _is_side_effect(symptom)))


def _is_side_effect(symptom: Symptom) -> bool:
    """A late replacement resets every computed attribute, whatever bug led to it."""
    late_action = Reason.ACTION_CHANGED in symptom.within.reasons and symptom.change.reason is not Reason.ACTION_CHANGED
    return late_action and symptom.difference.kind != "unrelated"


def _traits(symptom: Symptom) -> ErrorTraits:
    report, change = symptom.report, symptom.change
    vanished = change.reason is Reason.OBJECT_ABSENT and not symptom.attribute
    lacks_path = not (symptom.attribute or vanished or change.reason is Reason.PANIC or report.diagnostic)
    steps = _compared_steps(change.path) if symptom.attribute else ()
    names = [step for step in steps if isinstance(step, str)]
    hints = attribute_hints(symptom.paste.prose, report.resource_type) if lacks_path else ()
    return ErrorTraits(
        resource_type=report.resource_type,
        attribute=_digested(steps, names),
        shown=symptom.shown_attribute,
        change=_kind_of_change(symptom),
        operation=report.operation or (symptom.context.described_operation if vanished else None),
        vanished=vanished,
        whole_block=change.whole_block,
        under_key=_is_under_key(symptom, steps),
        panic=report.panic,
        build=symptom.paste.versions.provider if report.panic else None,
        go_type=change.go_type,
        hints=tuple(sorted(hints_at(".".join(names)))) if names else hints,
    )


def _compared_steps(path: Path) -> Steps:
    """As Terraform printed them, so that it makes no difference whether the provider's files could be read."""
    steps = tuple(step.text if isinstance(step, Key) and step.is_bare else step for step in path.steps)
    for count, (step, following) in enumerate(pairwise(steps), 1):
        if isinstance(step, str) and not isinstance(following, int) and len(step) < 100 and _LIKE_TAGS.fullmatch(step):
            return steps[:count]
    return steps


def _digested(steps: Steps, names: list[str]) -> str | None:
    """Even the first name may be a user's key, in a fragment; and that must still match a whole report."""
    if not names or names in (["id"], ["name"]):
        return next(iter(names), None)
    parts = (str(steps[0]), ".".join(names))
    return ".".join(blake2b(part.encode(errors="replace"), digest_size=8).hexdigest() for part in parts)


def _is_under_key(symptom: Symptom, steps: Steps) -> bool:
    # Only a dynamic value can change its type, and the error does not say where in it.
    is_retyped = symptom.change.reason is Reason.WRONG_TYPE and "." not in symptom.attribute
    return is_retyped or any(isinstance(step, Key) for step in steps)


def _kind_of_change(symptom: Symptom) -> str | None:
    change = symptom.change
    if change.reason in _COUNTING_REASONS:
        return _resized(change.expected, change.actual)
    return _value_change(symptom) if change.reason is Reason.VALUE_CHANGED else _CHANGE_OF_REASON.get(change.reason)


def _value_change(symptom: Symptom) -> str | None:
    expected, actual = symptom.change.expected, symptom.change.actual
    match symptom.difference.kind:
        case "hidden":
            return None
        case "unknown":
            return "unknown"
        case "elements":
            return _resized(expected, actual)
        case "null-vs-empty":
            return "null-to-empty" if kind_of(expected) == "null" else "empty-to-null"
        case "presence":
            return "lost" if kind_of(actual) in ("null", "empty") else "appeared"
        case "order":  # one error of a reordered list looks like any other changed value
            return "changed"
        case "unrelated":
            return _replaced(expected, actual)
    return f"{'respelled' if symptom.difference.proven else SUSPECTED}/{_respelling(symptom)}"


def _resized(expected: Value, actual: Value) -> str:
    before, after = _size(expected), _size(actual)
    if before is None or after is None or before == after:
        return "elements"
    return "elements/more" if after > before else "elements/fewer"


def _size(value: Value) -> Decimal | int | None:
    match value:
        case Number(count) if count.is_finite():
            return count
        case Items(items):
            return len(items)
        case Members(members):
            return len(members)
    return None


def _respelling(symptom: Symptom) -> str:
    kind, detail = symptom.difference.kind, symptom.difference.detail
    if kind in ("json", "whitespace"):  # an API that rewrites JSON also trims it
        return f"layout/{detail}" if detail in ("trimmed", "padded") else "layout"
    if kind == "precision" or detail in (None, "mixed-case"):
        return kind
    match detail, symptom.change.expected, symptom.change.actual:
        case "trailing-mark" | "qualified", Text(expected), Text(actual):
            return f"{kind}/{detail}/{'added' if len(actual) > len(expected) else 'removed'}"
    return f"{kind}/{detail}"


def _replaced(expected: Value, actual: Value) -> str:
    match _scalar(expected), _scalar(actual):
        case bool(), bool(became):
            return "changed/to-true" if became else "changed/to-false"
        case Decimal() as before, Decimal() as after:
            return _renumbered(before, after)
    return "changed"


def _scalar(value: Value) -> bool | Decimal | None:
    """Old plans and import differences print booleans and numbers as strings."""
    match value:
        case Bool(truth):
            return truth
        case Text("true" | "false" as word):
            return word == "true"
        case Number(number) if number.is_finite() and abs(number.adjusted()) < 300:
            return number
        case Text(digits) if digits.isdecimal() and len(digits) < 10:  # a longer one is an id
            return Decimal(digits)
    return None


def _renumbered(before: Decimal, after: Decimal) -> str:
    if not after or not before:
        return "changed/number/from-zero" if after else "changed/number/to-zero"
    if after == before + 1:
        return "changed/number/next"
    for factor in _UNIT_FACTORS:
        if after == before * factor or before == after * factor:
            return f"changed/number/{'times' if after > before else 'over'}-{factor}"
    return UNRELATED_NUMBERS
