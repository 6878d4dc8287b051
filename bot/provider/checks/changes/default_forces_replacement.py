"""A default that existing state lacks is planned as a change."""

import json
from collections.abc import Iterator

from bot.provider.checks.changes.change import ChangeCheck, takes_state_as_it_is
from bot.provider.checks.check import Flaw, entry_of, is_planned_by_code
from bot.provider.go.values import NIL
from bot.provider.model import STATE_MODIFIERS, Declaration, Operation, ResourceSource


def _find(before: ResourceSource, after: ResourceSource) -> Iterator[Flaw]:
    for path, new in after.attributes.items() if takes_state_as_it_is(before, after) else ():
        if "." in path or not (new.default and _replaces_on_any_change(after, path)):
            continue
        differs_from_null = after.sdk == "framework" or json.loads(new.default)  # SDKv2 takes "", 0 and false for it
        if differs_from_null and _was_null(before, path) and _is_left_alone(after, "read", path):
            held = "null"
        elif (old := before.attributes.get(path)) and _had_another_default(old, new) and _is_read_as_is(after, path):
            held = "the old default"
        else:
            continue
        failure = (
            f"Each existing object that leaves `{path}` out is replaced: its state holds {held}, not this default."
        )
        yield Flaw(path, entry_of(new), failure, f"{path} = … # forces replacement", "new-attribute-default")


def _replaces_on_any_change(source: ResourceSource, path: str) -> bool:
    declared = source.attributes[path]
    if is_planned_by_code(source, path) or declared.has_custom_type or declared.suppresses_diff:
        return False
    if source.sdk == "framework":
        return set(declared.plan_modifiers) - STATE_MODIFIERS == {"RequiresReplace"}
    is_respelled = declared.entry is not None and "StateFunc" in declared.entry.fields
    return declared.forces_replacement and not is_respelled


def _was_null(source: ResourceSource, path: str) -> bool:
    if not (declared := source.attributes.get(path)):
        return not source.has_other_attributes
    is_plain = declared.optional and not (declared.computed or declared.has_default)
    return is_plain and _is_left_alone(source, "create", path) and _is_left_alone(source, "read", path)


def _is_left_alone(source: ResourceSource, operation: Operation, path: str) -> bool:
    stores = source.handling(operation, path).stores
    return bool(stores) and all(one.source == "kept" or (one.source == "constant" and one.may == NIL) for one in stores)


def _had_another_default(old: Declaration, new: Declaration) -> bool:
    """Had the API answered with anything but the old default, that would have replaced the object already."""
    is_comparable = old.type == new.type and old.forces_replacement and not (old.suppresses_diff or old.has_custom_type)
    if not (is_comparable and old.default and new.default):
        return False
    # SDKv2 takes `"1"` and `1` alike.
    return json.loads(old.default) != json.loads(new.default) and old.default.strip('"') != new.default.strip('"')


def _is_read_as_is(source: ResourceSource, path: str) -> bool:
    stores = source.handling("read", path).stores
    return bool(stores) and all(store.source == "kept" or store.is_copy for store in stores)


CHECK = ChangeCheck(id="default-forces-replacement", title="A new default replaces existing objects", find=_find)
