"""A fix's Go lines, written for the reporter's attribute, or none where they would be of the wrong type."""

import re
from collections.abc import Mapping
from typing import Literal

from bot.diagnosis.symptoms.symptom import Symptom
from bot.terraform.errors.import_differences import IMPORT_MISMATCH
from bot.terraform.report import Key
from bot.terraform.values import Bool, Items, Members, Number, Text, Value

AttributeType = Literal["string", "bool", "number", "list", "set", "map", "object"]

GO_KEY, GO_FIELD = "{go_key}", "{go_field}"

_INITIALISMS = frozenset({"api", "arn", "dns", "http", "id", "ip", "json", "ssl", "tls", "ttl", "uri", "url", "uuid"})
_GO_STRUCT = re.compile(r"\w+\.\w+")


def go_example(code: str | Mapping[AttributeType, str] | None, symptom: Symptom) -> str | None:
    if isinstance(code, Mapping):
        attribute_type = _attribute_type(symptom)
        code = next((lines for name, lines in code.items() if name == attribute_type), None)
    if code is None or not (GO_KEY in code or GO_FIELD in code):
        return code
    if _is_held_otherwise(symptom) and "tfsdk:" not in code:
        return None
    # The examples address an attribute from the top of the resource, which would be wrong for a nested one.
    shown = symptom.shown_attribute
    if shown is None or shown.is_inside or "." in shown.path:
        return None
    return code.replace(GO_KEY, shown.path).replace(GO_FIELD, _field_name(shown.path))


def _is_held_otherwise(symptom: Symptom) -> bool:
    """Than in one of the framework's own types, which the examples take the model's field to have."""
    fields = symptom.within.source.fields.get(symptom.attribute, ()) if symptom.within.source else ()
    is_plain_go = any(one.type and one.type.kind in ("slice", "map", "pointer") for one in fields)
    return is_plain_go or bool(symptom.declaration and symptom.declaration.has_custom_type)


def _field_name(attribute: str) -> str:
    words = attribute.split("_")
    return "".join(word.upper() if word in _INITIALISMS else word[:1].upper() + word[1:] for word in words)


def _attribute_type(symptom: Symptom) -> str | None:
    if symptom.declaration and symptom.declaration.collection:
        return symptom.declaration.collection
    change = symptom.change
    # An error about an element shows the element's value, not the attribute's.
    steps = change.path.steps
    last_name = max((place for place, step in enumerate(steps) if isinstance(step, str)), default=-1)
    if within := steps[last_name + 1 :]:
        return "map" if isinstance(within[0], Key) else "list"
    if change.go_type:
        is_string = change.go_type.lstrip("*") == "string"
        return "string" if is_string else "object" if _GO_STRUCT.fullmatch(change.go_type) else None
    # An import difference prints every value as a string.
    values = () if symptom.report.signature == IMPORT_MISMATCH else (change.expected, change.actual)
    return next(filter(None, (_value_type(value, in_plan=symptom.within.is_plan) for value in values)), None)


def _value_type(value: Value, *, in_plan: bool) -> AttributeType | None:
    match value:
        case Text():
            return "string"
        case Bool():
            return "bool"
        case Number():
            return "number"
        case Items(is_set=is_set) if not in_plan:  # a plan prints a list and a set alike
            return "set" if is_set else "list"
        case Members(is_map=True):
            return "map"
    return None
