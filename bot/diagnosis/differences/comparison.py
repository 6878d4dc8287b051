"""How two values differ, in terms that repeat neither of them."""

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from bot.diagnosis.differences.json_documents import json_changes, looks_like_json
from bot.diagnosis.differences.masks import api_mask, is_secret, is_stars, with_uniform_masks
from bot.diagnosis.differences.spelling import (
    is_domain,
    is_renested,
    likely_respelling,
    respelling,
    without_api_version,
)
from bot.terraform.values import Bool, Hidden, Items, Members, Null, Number, Text, Unknown, Value

ValueKind = Literal["null", "empty", "zero", "value", "unknown", "hidden"]
DifferenceKind = Literal[
    "null-vs-empty", "case", "whitespace", "json", "format", "precision", "order",
    "elements", "presence", "unrelated", "unknown", "hidden", "masked", "quoting", "moved",
]  # fmt: skip
Entries = Literal["added", "missing", "both"]  # of the actual side, against the expected one

# The kinds in which both sides mean the same.
EQUIVALENT: frozenset[DifferenceKind] = frozenset(
    ("null-vs-empty", "case", "whitespace", "json", "format", "precision", "order", "masked", "quoting")
)

# Each detail, as the end of "the two values differ …".
DETAILS = {
    "lower-cased": "only in letter case (it comes back in lower case)",
    "upper-cased": "only in letter case (it comes back in upper case)",
    "mixed-case": "only in letter case",
    "trimmed": "only in outer whitespace, which was removed",
    "padded": "only in outer whitespace, which was added",
    "line-ends": "only in their line endings",
    "spacing": "only in whitespace",
    "compact-json": "only in JSON spacing or key order",
    "json-layout": "only in JSON spacing or key order",
    "json-unread": "as JSON text, though the paste does not show both documents in full",
    "json-keys": "in which keys the JSON holds",
    "json-spelling": "in how a value inside the JSON is written",
    "json-types": "only in the JSON type of a value, as a number does from its digits in quotes",
    "json-blanks": "only in JSON keys whose value is null or empty",
    "trailing-mark": "only by a trailing dot or slash",
    "quantity": "only in how the same amount is written",
    "duration": "only in how the same duration is written",
    "instant": "only in how the same moment is written",
    "address": "only in how the same IP address is written",
    "qualified": "only by a prefix or suffix, as a name does from its full path",
    "completed": "in that the returned one spells yours out more fully",
    "api-version": "only in the API version inside a link",
    "encoding": "only in how the same text is encoded",
    "printed": "in that one wraps the other, as when Go prints a struct or a slice",
    "release": "as a version or its alias does from the exact release",
    "layout": "only in quoting, indentation, comments or the order of their lines",
    "apex": "as `@`, an empty name and the name of the zone do",
    "synonym": "as two names for one setting do",
    "id-and-name": "in that one looks like an id and the other like a name",
    "stars": "in that the returned one has stars or a placeholder",
    "hash": "in that the returned one looks like a hash",
    "quotes-added": "only by a layer of quotes or escapes around the returned one",
    "quotes-removed": "only by a layer of quotes or escapes that the returned one lacks",
    "punctuation": "only in punctuation",
    "float": "only in their last digits",
    "rounded": "in that one is the other rounded",
}

_RECORD_NAMES = ("name", "subdomain", "record")
_DECIMAL = re.compile(r"-?\d{1,20}\.\d{1,30}")
_FLOAT32_ERROR = Decimal("1.2e-7")


@dataclass(frozen=True, slots=True)
class Difference:
    kind: DifferenceKind
    detail: str | None = None  # a key of DETAILS
    proven: bool = True  # false where the paste only suggests it
    entries: Entries | None = None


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


def leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, Items | Members):
        for part in value.items if isinstance(value, Items) else value.members.values():
            yield from leaves(part)
    else:
        yield value


def compare(expected: Value, actual: Value, attribute: str = "") -> Difference:
    kinds = {kind_of(expected), kind_of(actual)}
    if "unknown" in kinds:
        return Difference("unknown")
    if isinstance(expected, Hidden) and expected.sensitive and isinstance(actual, Text) and is_stars(actual.value):
        return Difference("masked", "stars", proven=False)
    if "hidden" in kinds:
        return Difference("hidden", entries="added" if expected == Null() else "missing" if actual == Null() else None)
    if kinds <= {"null", "empty", "zero"}:
        return Difference("null-vs-empty")
    if kinds & {"null", "empty"} and _is_apex(expected, actual, attribute):
        return Difference("format", "apex", proven=False)
    if expected == Text("") and actual in (Text('""'), Text("''")):
        return Difference("quoting", "quotes-added")
    if kinds & {"null", "empty"}:
        return Difference("presence", entries="added" if kind_of(expected) in ("null", "empty") else "missing")
    match expected, actual:
        case Text() as one, Text() as other:
            return _compare_texts(one, other, attribute)
        case Number(one), Number(other):
            return _compare_numbers(one, other)
        case Items() as one, Items() as other:
            return _compare_items(one, other)
        case Members() as one, Members() as other:
            return _compare_members(one, other)
    return Difference("unrelated")


def _is_apex(one: Value, other: Value, attribute: str) -> bool:
    """A DNS record without a name of its own is `@`, or has its zone's."""
    texts = sorted(value.value for value in (one, other) if isinstance(value, Text))
    return texts[-1:] == ["@"] or (len(texts) == 2 and attribute in _RECORD_NAMES and is_domain(texts[1]))


def _compare_texts(expected: Text, actual: Text, attribute: str) -> Difference:
    one, other = expected.value, actual.value
    if expected.cut_off or actual.cut_off:
        found = _compare_documents(one, other) or _compare_beginnings(one, other)
        if not found or found.detail in ("compact-json", "json-layout"):  # the difference may be in the rest
            return Difference("hidden")
        return replace(found, proven=False)
    if one == other:
        # Wrapping swallows runs of spaces, and pasting line ends. Without either, the reporter has masked both alike.
        lost_spaces = expected.rewrapped or actual.rewrapped or "\n" in one
        return Difference("whitespace", "spacing", proven=False) if lost_spaces else Difference("hidden")
    if identity(expected) == identity(actual):
        return Difference("hidden")
    if is_secret(attribute) and one.casefold() == other.casefold():
        return Difference("unrelated")
    if one.strip() != other.strip() and not looks_like_json(one) and is_renested(one, other):
        is_sure = not (expected.rewrapped or actual.rewrapped)
        return Difference("unrelated") if is_sure else Difference("format", "layout", proven=False)
    return (
        _compare_ends(one, other)
        or _compare_case(one, other)
        or _compare_quoting(one, other)
        or _compare_documents(one, other)
        or _compare_with_mask(one, other, attribute)
        or _compare_spellings(one, other)
    )


def _compare_beginnings(one: str, other: str) -> Difference | None:
    """Of texts that are cut off."""
    if one.startswith(other) or other.startswith(one):
        return None
    shorter, longer = sorted(map(without_api_version, (one, other)), key=len)
    if longer.startswith(shorter):
        return Difference("format", "api-version")
    first, second = sorted(("".join(one.split()), "".join(other.split())), key=len)
    if second.startswith(first):
        return Difference("whitespace", "spacing")
    return _compare_case(one[: len(other)], other[: len(one)])


def _compare_quoting(one: str, other: str) -> Difference | None:
    for inner, outer, detail in ((one, other, "quotes-added"), (other, one, "quotes-removed")):
        escaped = json.dumps(inner, ensure_ascii=False)
        if outer in (f'"{inner}"', f"'{inner}'", escaped) or ('"' in inner and outer == escaped[1:-1]):
            return Difference("quoting", detail)
    return None


def _compare_with_mask(one: str, other: str, attribute: str) -> Difference | None:
    """Never proven, since reporters mask values too."""
    detail = api_mask(one, other, attribute)
    return Difference("masked", detail, proven=False) if detail else None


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
        changes = json_changes(first, second)
        compact = json.dumps(second, separators=(",", ":"), sort_keys=True, ensure_ascii=False)
    except (ValueError, RecursionError):
        return Difference("json", "json-unread", proven=False)
    if "value" in changes:
        return Difference("unrelated")
    if "masked" in changes:
        return Difference("masked", "stars", proven=False)
    if entries := _entries("added" in changes, "missing" in changes):
        return Difference("elements", "json-keys", entries=entries)
    if "respelled" in changes:
        return Difference("format", "json-spelling", proven=False)
    if "order" in changes:
        return Difference("order")
    if "case" in changes:
        return Difference("case", "mixed-case")
    if changes:
        # To some services, an empty list of who is allowed is not the same as none.
        return Difference("json", "json-types" if "type" in changes else "json-blanks", proven="blank" not in changes)
    return Difference("json", "compact-json" if other == compact else "json-layout")


def _entries(added: object, missing: object) -> Entries | None:
    return "both" if added and missing else "added" if added else "missing" if missing else None


def _compare_spellings(one: str, other: str) -> Difference:
    if one.split() == other.split():
        return Difference("whitespace", "spacing")
    if detail := respelling(one, other):
        return Difference("format", detail)
    if "".join(one.split()) == "".join(other.split()):
        return Difference("whitespace", "spacing", proven=False)
    if any(sorted(map(str.strip, one.split(mark))) == sorted(map(str.strip, other.split(mark))) for mark in ",;\n "):
        return Difference("order", proven=False)
    # Old plans print numbers as strings.
    if _DECIMAL.fullmatch(one) and _DECIMAL.fullmatch(other) and Decimal(one) != Decimal(other):
        return _compare_numbers(Decimal(one), Decimal(other))
    if detail := likely_respelling(one, other):
        return Difference("format", detail, proven=False)
    return Difference("unrelated")


def _compare_numbers(one: Decimal, other: Decimal) -> Difference:
    if not all(number.is_finite() and abs(number.adjusted()) < 300 for number in (one, other)):
        return Difference("unrelated")
    whole = one == one.to_integral_value() and other == other.to_integral_value()
    if (not whole or abs(one) > 2**53) and abs(one - other) <= abs(one) * _FLOAT32_ERROR:
        return Difference("precision", "float")
    is_shorter = len(f"{other:f}".partition(".")[2]) < len(f"{one:f}".partition(".")[2])  # `1.30` is no rounded `1.31`
    if is_shorter and not whole and other and any(round(float(one), places) == float(other) for places in range(8)):
        return Difference("precision", "rounded", proven=False)
    return Difference("unrelated")


def _compare_items(expected: Items, actual: Items) -> Difference:
    missing, added = _without(expected, actual), _without(actual, expected)
    if not missing and not added:
        is_same = list(map(identity, expected.items)) == list(map(identity, actual.items))
        found = Difference("hidden" if is_same else "order")
    elif len(missing) == len(added):
        found = _shared_difference(zip(missing, added, strict=True))
    else:
        found = Difference("elements", entries=_entries(added, missing))
    if not (expected.cut_off or actual.cut_off):
        return found
    # The rest of the list may make up for any entry, but not for a spelling.
    return replace(found, proven=False) if found.kind in EQUIVALENT else Difference("hidden")


def _without(items: Items, others: Items) -> list[Value]:
    """The items that have no equal among the others. Texts are sorted, since a set lists two spellings anywhere."""
    spare = Counter(map(identity, others.items))
    rest = []
    for item in items.items:
        spare[key := identity(item)] -= 1
        if spare[key] < 0:
            rest.append(item)
    return sorted(rest, key=lambda item: item.value.casefold() if isinstance(item, Text) else "")


def _compare_members(expected: Members, actual: Members) -> Difference:
    if expected.cut_off or actual.cut_off:
        return Difference("hidden")
    if expected.is_map and expected.members.keys() != actual.members.keys():
        if identity(expected) == identity(actual):
            return Difference("hidden")
        ones, others = expected.members.keys(), actual.members.keys()
        if {key.casefold() for key in ones} == {key.casefold() for key in others}:
            return Difference("case", "mixed-case")
        return Difference("elements", entries=_entries(others - ones, ones - others))
    names = expected.members | actual.members
    return _shared_difference((expected.members.get(name, Null()), actual.members.get(name, Null())) for name in names)


def _shared_difference(pairs: Iterable[tuple[Value, Value]]) -> Difference:
    """The one kind of difference among a collection's parts. Unknown parts match anything."""
    found = [compare(one, other) for one, other in pairs if identity(one) != identity(other)]
    found = [difference for difference in found if difference.kind != "unknown"]
    if not found:
        return Difference("hidden")
    kinds = {difference.kind for difference in found}
    if len(kinds) == 1:
        return found[0]
    return Difference("format", proven=False) if kinds <= EQUIVALENT else Difference("unrelated")
