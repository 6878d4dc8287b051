"""Changes between two flat maps of strings, which is how old plans and import differences show a resource."""

from collections.abc import Mapping

from bot.terraform.report import Change, Reason
from bot.terraform.syntax.paths import flat_path
from bot.terraform.values import Hidden, Items, Members, Null, Text, Value

_COUNTS = (".#", ".%")
_LONGEST_LIST = 100


def flat_changes(
    expected: Mapping[str, Value], actual: Mapping[str, Value], *, has_objects: bool = True
) -> dict[str, Change]:
    """The changes, by key. A key that one side lacks is null there."""
    keys = dict.fromkeys([*expected, *actual])
    changed = [key for key in keys if expected.get(key) != actual.get(key)]
    elements = [key for key in changed if not key.endswith(_COUNTS)]
    parents = {key[:dot] for key in elements for dot in _dots(key)}
    grandparents = {key[:dot] for key in elements for dot in _dots(key)[:-1]}
    changes = {}
    for key in changed:
        wanted, got = expected.get(key, Null()), actual.get(key, Null())
        counts_blocks = key.endswith(".#") and key[:-2] in grandparents
        if key.endswith(_COUNTS):
            if key[:-2] in parents and not counts_blocks:
                continue  # its elements say more
            wanted, got = (_collection(side, is_map=key.endswith("%")) for side in (wanted, got))
        path = flat_path(key, keys, has_objects=has_objects)
        changes[key] = Change(Reason.VALUE_CHANGED, path, wanted, got, whole_block=counts_blocks)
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
