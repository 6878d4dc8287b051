"""How two parsed JSON documents differ."""

import json
import re
from collections.abc import Iterator
from typing import Literal

# added, missing: the actual document has more, or fewer, keys or items than the expected one.
JsonChange = Literal["value", "added", "missing", "order", "type", "case", "blank"]

_BLANKS: tuple[object, ...] = (None, "", [], {})


def looks_like_json(text: str) -> bool:
    return re.match(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])', text) is not None


def json_changes(expected: object, actual: object) -> Iterator[JsonChange]:
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key in expected.keys() | actual.keys():
            if (key in expected) != (key in actual) and expected.get(key) is actual.get(key) is None:
                yield "blank"
            yield from json_changes(expected.get(key), actual.get(key))
    elif isinstance(expected, list) and isinstance(actual, list):
        yield from _list_changes(expected, actual)
    elif expected != actual or isinstance(expected, bool) != isinstance(actual, bool):  # to Python, 1 equals true
        yield _leaf_change(expected, actual)


def _list_changes(expected: list[object], actual: list[object]) -> Iterator[JsonChange]:
    ones, others = ([json.dumps(item, sort_keys=True) for item in side] for side in (expected, actual))
    if len(ones) != len(others):
        yield "added" if len(others) > len(ones) else "missing"
    elif ones != others and sorted(ones) == sorted(others):
        yield "order"
    else:
        for one, other in zip(expected, actual, strict=True):
            yield from json_changes(one, other)


def _leaf_change(expected: object, actual: object) -> JsonChange:
    if expected in _BLANKS:
        return "blank" if actual in _BLANKS else "added"
    if actual in _BLANKS:
        return "missing"
    if [expected] == actual or expected == [actual]:
        return "type"
    if str(expected).lower() == str(actual).lower():
        return "case" if type(expected) is type(actual) else "type"
    return "value"
