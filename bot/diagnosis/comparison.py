"""How two values differ, in terms that repeat neither of them."""

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from bot.diagnosis.masks import with_uniform_masks
from bot.diagnosis.spelling import likely_respelling, respelling
from bot.terraform.values import Bool, Hidden, Items, Members, Null, Number, Text, Unknown, Value

ValueKind = Literal["null", "empty", "zero", "value", "unknown", "hidden"]
DifferenceKind = Literal[
    "null-vs-empty", "case", "whitespace", "json", "format", "precision", "order",
    "elements", "presence", "unrelated", "unknown", "hidden",
]  # fmt: skip

# Each detail, as the end of "the two values differ …".
DETAILS = {
    "lower-cased": "only in letter case (the API uses lower case)",
    "upper-cased": "only in letter case (the API uses upper case)",
    "mixed-case": "only in letter case",
    "trimmed": "only in outer whitespace, which the API removed",
    "padded": "only in outer whitespace, which the API added",
    "line-ends": "only in their line endings",
    "spacing": "only in whitespace",
    "compact-json": "only in JSON spacing or key order",
    "json-layout": "only in JSON spacing or key order",
    "json-unread": "as JSON text, though the paste does not show both documents in full",
    "json-keys": "in which keys the JSON holds",
    "trailing-mark": "only by a trailing dot or slash",
    "quantity": "only in how the same amount is written",
    "duration": "only in how the same duration is written",
    "instant": "only in how the same moment is written",
    "address": "only in how the same IP address is written",
    "qualified": "only by a prefix or suffix, as a name does from its full path",
    "punctuation": "only in punctuation",
    "float": "only in their last digits",
    "rounded": "in that one is the other rounded",
}

_FLOAT32_ERROR = Decimal("1.2e-7")


@dataclass(frozen=True, slots=True)
class Difference:
    kind: DifferenceKind
    detail: str | None = None  # a key of DETAILS
    proven: bool = True  # false where the paste only suggests it


def kind_of(value: Value) -> ValueKind:
    match value:
        case Null():
            return "null"
        case Unknown():
            return "unknown"
        case Hidden() | Text("", cut_off=True) | Items((), cut_off=True):
            return "hidden"
        case Bool(False) | Number(0):
            return "zero"
        case Text("") | Items(()):
            return "empty"
        case Members(members, is_map, cut_off) if not members or not is_map:
            if all(kind_of(member) in ("null", "empty") for member in members.values()):
                return "hidden" if cut_off else "empty"
    return "value"


def identity(value: Value) -> Hashable:
    """Equal for values that read the same, however they were wrapped or masked."""
    match value:
        case Text(text):
            return with_uniform_masks(text)
        case Items(items):
            return tuple(map(identity, items))
        case Members(members):
            return frozenset((with_uniform_masks(name), identity(member)) for name, member in members.items())
    return value


def compare(expected: Value, actual: Value) -> Difference:
    kinds = {kind_of(expected), kind_of(actual)}
    if "unknown" in kinds:
        return Difference("unknown")
    if "hidden" in kinds:
        return Difference("hidden")
    if kinds <= {"null", "empty", "zero"}:
        return Difference("null-vs-empty")
    if kinds & {"null", "empty"}:
        return Difference("presence")
    match expected, actual:
        case Text() as one, Text() as other:
            return _compare_texts(one, other)
        case Number(one), Number(other):
            return _compare_numbers(one, other)
        case Items() as one, Items() as other:
            return _compare_items(one, other)
        case Members() as one, Members() as other:
            return _compare_members(one, other)
    return Difference("unrelated")


def _compare_texts(expected: Text, actual: Text) -> Difference:
    one, other = expected.value, actual.value
    if expected.cut_off or actual.cut_off:
        return _compare_documents(one, other) or Difference("hidden")
    if one == other:
        # Wrapping swallows runs of spaces, and pasting line ends. Without either, the reporter has masked both alike.
        lost_spaces = expected.rewrapped or actual.rewrapped or "\n" in one
        return Difference("whitespace", "spacing", proven=False) if lost_spaces else Difference("hidden")
    if identity(expected) == identity(actual):
        return Difference("hidden")
    return (
        _compare_ends(one, other)
        or _compare_case(one, other)
        or _compare_documents(one, other)
        or _compare_spellings(one, other)
    )


def _compare_ends(one: str, other: str) -> Difference | None:
    if one.replace("\r\n", "\n") == other.replace("\r\n", "\n"):
        return Difference("whitespace", "line-ends")
    if one.strip() == other.strip():
        return Difference("whitespace", "trimmed" if len(other) < len(one) else "padded")
    return None


def _compare_case(one: str, other: str) -> Difference | None:
    if one.casefold() != other.casefold():
        return None
    return Difference("case", {one.lower(): "lower-cased", one.upper(): "upper-cased"}.get(other, "mixed-case"))


def _compare_documents(one: str, other: str) -> Difference | None:
    if not (looks_like_json(one) and looks_like_json(other)):
        return None
    try:
        first, second = json.loads(one, strict=False), json.loads(other, strict=False)
        if first == second and _agree_where_both_speak(first, second):  # to Python alone, 1 equals true
            compact = json.dumps(second, separators=(",", ":"), sort_keys=True, ensure_ascii=False)
            return Difference("json", "compact-json" if other == compact else "json-layout")
        if _agree_where_both_speak(first, second):
            return Difference("elements", "json-keys")
    except (ValueError, RecursionError):
        return Difference("json", "json-unread", proven=False)
    return Difference("unrelated")


def looks_like_json(text: str) -> bool:
    return re.match(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])', text) is not None


def _agree_where_both_speak(one: object, other: object) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return all(_agree_where_both_speak(one[key], other[key]) for key in one.keys() & other.keys())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_agree_where_both_speak, one, other))
    same = one == other and isinstance(one, bool) == isinstance(other, bool)
    return same or one is None or other is None or str(one).lower() == str(other).lower()


def _compare_spellings(one: str, other: str) -> Difference:
    if one.split() == other.split():
        return Difference("whitespace", "spacing")
    if detail := respelling(one, other):
        return Difference("format", detail)
    if "".join(one.split()) == "".join(other.split()):
        return Difference("whitespace", "spacing", proven=False)
    if any(sorted(map(str.strip, one.split(mark))) == sorted(map(str.strip, other.split(mark))) for mark in ",\n"):
        return Difference("order", proven=False)
    if detail := likely_respelling(one, other):
        return Difference("format", detail, proven=False)
    return Difference("unrelated")


def _compare_numbers(one: Decimal, other: Decimal) -> Difference:
    if not all(number.is_finite() and abs(number.adjusted()) < 300 for number in (one, other)):
        return Difference("unrelated")
    whole = one == one.to_integral_value() and other == other.to_integral_value()
    if (not whole or abs(one) > 2**53) and abs(one - other) <= abs(one) * _FLOAT32_ERROR:
        return Difference("precision", "float")
    if not whole and other and any(round(float(one), places) == float(other) for places in range(8)):
        return Difference("precision", "rounded", proven=False)
    return Difference("unrelated")


def _compare_items(expected: Items, actual: Items) -> Difference:
    if expected.cut_off or actual.cut_off:
        return Difference("hidden")
    if len(expected.items) != len(actual.items):
        return Difference("elements")
    ones, others = list(map(identity, expected.items)), list(map(identity, actual.items))
    if ones != others and Counter(ones) == Counter(others):
        return Difference("order")
    return _shared_difference(zip(expected.items, actual.items, strict=True))


def _compare_members(expected: Members, actual: Members) -> Difference:
    if expected.cut_off or actual.cut_off:
        return Difference("hidden")
    if expected.is_map and expected.members.keys() != actual.members.keys():
        return Difference("hidden" if identity(expected) == identity(actual) else "elements")
    names = expected.members | actual.members
    return _shared_difference((expected.members.get(name, Null()), actual.members.get(name, Null())) for name in names)


def _shared_difference(pairs: Iterable[tuple[Value, Value]]) -> Difference:
    """The one kind of difference among a collection's parts. Unknown parts match anything."""
    found = [compare(one, other) for one, other in pairs if identity(one) != identity(other)]
    found = [difference for difference in found if difference.kind != "unknown"]
    if not found:
        return Difference("hidden")
    return found[0] if len({difference.kind for difference in found}) == 1 else Difference("unrelated")
