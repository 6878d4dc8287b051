"""The new type must decode the old JSON. A list reads as a set, a map as an object, and a number as a string."""

from collections.abc import Iterator

from bot.provider.checks.changes.change import ChangeCheck, takes_state_as_it_is
from bot.provider.checks.check import Flaw, entry_of
from bot.provider.model import ResourceSource, SchemaType
from bot.provider.names import parents_of

_JSON: dict[SchemaType | None, str] = {
    "string": "scalar", "number": "scalar", "bool": "scalar",
    "list": "array", "set": "array", "map": "object", "object": "object",
}  # fmt: skip


def _find(before: ResourceSource, after: ResourceSource) -> Iterator[Flaw]:
    for path, new in after.attributes.items() if takes_state_as_it_is(before, after) else ():
        old = before.attributes.get(path)
        if not (old and _cannot_decode(old.type, new.type) and _can_hold_a_value(before, path)):
            continue
        if all(_is_same_holder(before, after, holder) for holder in parents_of(path)):
            failure = (
                f"State that holds `{path}` can no longer be read: "
                f"its type changed from {old.type} to {new.type}, and no upgrader converts it."
            )
            is_framework = after.sdk == "framework"
            error = "Unable to Read Previously Saved State" if is_framework else "Each plan fails to decode the state"
            yield Flaw(path, entry_of(new), failure, error, "state-type-changed")


def _cannot_decode(old: SchemaType | None, new: SchemaType | None) -> bool:
    """Between the other scalars it depends on the value: `"5"` reads as a number."""
    return (old in _JSON and new in _JSON and _JSON[old] != _JSON[new]) or (old, new) == ("bool", "number")


def _can_hold_a_value(source: ResourceSource, path: str) -> bool:
    """A null decodes as any type."""
    declared = source.attributes[path]
    if declared.entry and "WriteOnly" in declared.entry.fields:
        return False
    return declared.is_configurable or declared.is_block or bool(source.handling("read", path).is_from_answer)


def _is_same_holder(before: ResourceSource, after: ResourceSource, path: str) -> bool:
    old, new = before.attributes[path].collection, after.attributes[path].collection
    is_known = before.attributes[path].flags_known and after.attributes[path].flags_known
    return is_known and (old == new or {old, new} == {"list", "set"})


CHECK = ChangeCheck(id="type-changed", title="An attribute's type changed, and no upgrader converts it", find=_find)
