"""How two parsed JSON documents differ."""

import json
import re
from typing import Literal

from bot.diagnosis.differences.masks import is_stars
from bot.diagnosis.differences.spelling import likely_respelling, respelling

# added, missing: the actual document has more, or fewer, keys or items than the expected one.
JsonChange = Literal["value", "added", "missing", "order", "type", "case", "blank", "masked", "respelled"]

_BLANKS: tuple[object, ...] = (None, "", [], {})
_MAX_SORTED_DEPTH = 4  # each level of lists writes out all that is below it


def looks_like_json(text: str) -> bool:
    return re.match(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])', text) is not None


def json_changes(expected: object, actual: object) -> set[JsonChange]:
    found: set[JsonChange] = set()
    pending = [(expected, actual, 0)]
    while pending:
        one, other, lists_above = pending.pop()
        if isinstance(one, dict) and isinstance(other, dict):
            if any(one.get(key) is other.get(key) for key in one.keys() ^ other.keys()):
                found.add("blank")
            pending += [(one.get(key), other.get(key), lists_above) for key in one.keys() | other.keys()]
        elif isinstance(one, list) and isinstance(other, list):
            if len(one) != len(other):
                found.add("added" if len(other) > len(one) else "missing")
            elif lists_above < _MAX_SORTED_DEPTH and _is_reordered(one, other):
                found.add("order")
            else:
                pending += [(*pair, lists_above + 1) for pair in zip(one, other, strict=True)]
        elif one != other or isinstance(one, bool) != isinstance(other, bool):  # to Python, 1 equals true
            found.add(_leaf_change(one, other))
    return found


def _is_reordered(expected: list[object], actual: list[object]) -> bool:
    ones, others = ([json.dumps(item, sort_keys=True) for item in side] for side in (expected, actual))
    return ones != others and sorted(ones) == sorted(others)


def _leaf_change(expected: object, actual: object) -> JsonChange:
    if expected in _BLANKS:
        return "blank" if actual in _BLANKS else "added"
    if actual in _BLANKS:
        return "missing"
    if [expected] == actual or expected == [actual]:
        return "type"
    if str(expected).lower() == str(actual).lower():
        return "case" if type(expected) is type(actual) else "type"
    if isinstance(actual, str) and is_stars(actual):
        return "masked"
    # Policies take one string in place of a list of one.
    one, other = (side[0] if isinstance(side, list) and len(side) == 1 else side for side in (expected, actual))
    if isinstance(one, str) and isinstance(other, str) and (respelling(one, other) or likely_respelling(one, other)):
        return "respelled"
    return "value"
