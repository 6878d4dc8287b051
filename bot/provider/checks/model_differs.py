"""A struct must have exactly one field for each attribute, of the type that the schema gives it."""

import re
from collections.abc import Iterator, Mapping

from bot.provider.checks.check import Check, Flaw, is_chosen_by_the_user, is_reported
from bot.provider.go.syntax import field_text
from bot.provider.go.types import Field
from bot.provider.model import Binding, Declaration, Operation, ResourceSource
from bot.provider.sdks.framework_values import FRAMEWORK

_KIND = re.compile(r"(String|Bool|Int\d\d|Float\d\d|Number|List|Set|Map|Object)(?:Value)?")
_RULE = "model-differs-from-schema"


def _find(source: ResourceSource) -> Iterator[Flaw]:
    for operation, run in source.runs.items():
        for binding in run.bindings:
            found = list(_differences(source, operation, binding))
            if found and is_reported(binding.call) and is_chosen_by_the_user(source, binding.guard):
                yield from found


def _differences(source: ResourceSource, operation: Operation, binding: Binding) -> Iterator[Flaw]:
    mistyped = {binding.path: (binding.type.name, binding.field)} if _is_of_another_kind(source, binding) else {}
    for name, field in (binding.tags or {}).items():
        if field.type and _lacks_custom_type(source.attributes.get(path := _joined(binding, name)), field):
            mistyped[path] = field.type.name, field
    for path, (name, held_in) in mistyped.items():
        failure = f"Each {operation} that converts `{path}` fails: the schema gives it another type than `{name}`."
        yield Flaw(path, held_in.at if held_in else binding.call, failure, "Value Conversion Error", _RULE)
    if binding.tags is not None and _has_known_members(source, binding.path):
        yield from _unmatched(source, operation, binding, binding.tags)


def _unmatched(
    source: ResourceSource, operation: Operation, binding: Binding, tags: Mapping[str, Field]
) -> Iterator[Flaw]:
    members = [path.rpartition(".")[2] for path in source.members(binding.path)]
    when = f"Each {operation} with `{binding.path}`" if binding.path else f"Each {operation}"
    for name in (name for name in members if name not in tags):
        failure = f"{when} fails: `{binding.type.pointee.name}` has no field for `{name}`."
        error = "Value Conversion Error: Object defines fields not found in struct"
        yield Flaw(_joined(binding, name), binding.call, failure, error, _RULE)
    for name in tags.keys() - set(members):
        failure = f"{when} fails: the schema has no `{name}` for this field."
        error = "Value Conversion Error: Struct defines fields not found in object"
        yield Flaw(_joined(binding, name), tags[name].at, failure, error, _RULE)


def _joined(holder: Binding, name: str) -> str:
    return f"{holder.path}.{name}".lstrip(".")


def _is_of_another_kind(source: ResourceSource, binding: Binding) -> bool:
    """A `types.List` for a set, say."""
    declared, held = source.attributes.get(binding.path), _KIND.fullmatch(binding.type.name)
    if binding.is_plain_go or binding.is_element or not (held and declared and declared.flags_known):
        return False
    return not declared.has_custom_type and declared.kind != held[1]


def _lacks_custom_type(declared: Declaration | None, field: Field) -> bool:
    """A `types.String`, or a value of the provider's own, where the schema has `jsontypes.NormalizedType`, say."""
    if not (declared and declared.custom_package and field.type):
        return False
    is_own_struct = field.type.at is not None and field_text(field.type.at.node, "type").startswith("struct")
    return field.type.package != declared.custom_package and (is_own_struct or field.type.package.startswith(FRAMEWORK))


def _has_known_members(source: ResourceSource, path: str) -> bool:
    if not path:
        return not source.has_other_attributes
    return path in source.attributes and not source.attributes[path].has_other_members


CHECK = Check(
    id="model-differs",
    title="A model and its schema have different attributes or types",
    causes=("go-type-mismatch",),
    find=_find,
)
