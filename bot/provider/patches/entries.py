"""Edits to an attribute's entry in the schema."""

import re

from bot.provider.go.syntax import Spot, field_text
from bot.provider.model import Entry
from bot.provider.patches.code import value_of
from bot.provider.patches.complaint import Complaint
from bot.provider.patches.conditions import TYPES
from bot.provider.patches.splices import Splice, replaced, with_fields
from bot.provider.sdks.framework_values import FRAMEWORK

SCHEMA = f"{FRAMEWORK}/resource/schema"

_ATTR = f"{FRAMEWORK}/attr"
_SCALAR_TYPE = re.compile(r"(\w+)\.(\w+Type)")


def own_entry(complaint: Complaint) -> Entry | None:
    """One that is written beside its name, since a helper may serve other resources, and that nothing changes later."""
    entry = complaint.declared.entry if complaint.declared else None
    if not (entry and entry.literal) or entry.is_shared:
        return None
    return entry if entry.key.holds(entry.literal) and all(map(entry.literal.holds, entry.fields.values())) else None


def made_computed(entry: Entry, more: dict[str, str], *imports: str) -> list[Splice | None]:
    """Sets `Computed` on an optional attribute, and adds other fields after it."""
    if more.keys() & entry.fields.keys():
        return [None]
    if (computed := entry.fields.get("Computed")) is None:
        return [with_fields(entry.fields["Optional"], {"Computed": "true", **more}, *imports)]
    return [replaced(value_of(computed), "true"), *([with_fields(computed, more, *imports)] if more else [])]


def empty_collection(complaint: Complaint, kind: str, at: Spot) -> tuple[str, tuple[str, ...]] | None:
    """The code for the attribute's empty value in that file, and its imports. Only for elements that are scalars."""
    entry = complaint.declared.entry if complaint.declared else None
    field = entry.fields.get("ElementType") if entry else None
    element = _SCALAR_TYPE.fullmatch(field_text(field.node, "value")) if field else None
    if not (field and element and field.file.imports.get(element[1]) == TYPES):
        return None
    if _ATTR not in at.file.imports.values():
        return f"types.{kind}ValueMust(types.{element[2]}, nil)", (TYPES,)
    elements = "map[string]attr.Value{}" if kind == "Map" else "[]attr.Value{}"
    return f"types.{kind}ValueMust(types.{element[2]}, {elements})", (TYPES, _ATTR)
