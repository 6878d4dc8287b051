"""Changes between two flat maps of strings, which is how old plans and import differences show a resource."""

from collections.abc import Mapping

from bot.terraform.paths import flat_path
from bot.terraform.report import Change, Reason
from bot.terraform.values import Hidden, Items, Members, Null, Text, Value

_COUNTS = (".#", ".%")
_LONGEST_LIST = 100


def flat_changes(expected: Mapping[str, Value], actual: Mapping[str, Value]) -> dict[str, Change]:
    """The changes, by key. A key that one side lacks is null there."""
    keys = dict.fromkeys([*expected, *actual])
    changed = [key for key in keys if expected.get(key) != actual.get(key)]
    parents = {key[:dot] for key in changed if not key.endswith(_COUNTS) for dot in _dots(key)}
    changes = {}
    for key in changed:
        sides = [side.get(key, Null()) for side in (expected, actual)]
        if key.endswith(_COUNTS):
            # A count says nothing more than its elements do, unless the list is there on one side only.
            if key[:-2] in parents and (key.endswith("%") or Null() not in sides):
                continue
            sides = [_collection(side, is_map=key.endswith("%")) for side in sides]
        changes[key] = Change(Reason.VALUE_CHANGED, flat_path(key, keys), sides[0], sides[1])
    return changes


def _dots(key: str) -> list[int]:
    return [number for number, character in enumerate(key) if character == "."]


def _collection(count: Value, *, is_map: bool) -> Value:
    if not isinstance(count, Text):
        return count
    if not count.value.isdecimal() or len(count.value) > 9:
        return Null() if count.value == "" else Hidden()
    size = int(count.value)
    if is_map:
        return Members({}, is_map=True, cut_off=size > 0)
    return Items((Hidden(),) * min(size, _LONGEST_LIST), cut_off=size > _LONGEST_LIST)
