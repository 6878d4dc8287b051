"""A struct must have exactly one field for each attribute."""

import re
from collections.abc import Iterator

from bot.provider.checks.check import Check, Flaw, is_chosen_by_the_user, is_reported
from bot.provider.model import Binding, ResourceSource

_KIND = re.compile(r"(String|Bool|Int\d\d|Float\d\d|Number|List|Set|Map|Object)(?:Value)?")
_RULE = "model-differs-from-schema"


def _find(source: ResourceSource) -> Iterator[Flaw]:
    for operation, run in source.runs.items():
        for binding in run.bindings:
            if binding.tags is None and not _is_of_another_kind(source, binding):
                continue
            if not (is_reported(binding.call) and is_chosen_by_the_user(source, binding.guard)):
                continue
            if binding.tags is None:
                failure = (
                    f"Each {operation} that converts `{binding.path}` fails: "
                    f"the schema gives it another type than `{binding.type.name}`."
                )
                at = binding.field.at if binding.field else binding.call
                yield Flaw(binding.path, at, failure, "Value Conversion Error", _RULE)
            if binding.tags is None or not _has_known_members(source, binding.path):
                continue
            prefix = f"{binding.path}." if binding.path else ""
            members = [path.removeprefix(prefix) for path in source.members(binding.path)]
            when = f"Each {operation} with `{binding.path}`" if binding.path else f"Each {operation}"
            for name in members:
                if name not in binding.tags:
                    failure = f"{when} fails: `{binding.type.pointee.name}` has no field for `{name}`."
                    error = "Value Conversion Error: Object defines fields not found in struct"
                    yield Flaw(prefix + name, binding.call, failure, error, _RULE)
            for name in binding.tags.keys() - set(members):
                failure = f"{when} fails: the schema has no `{name}` for this field."
                error = "Value Conversion Error: Struct defines fields not found in object"
                yield Flaw(prefix + name, binding.tags[name].at, failure, error, _RULE)


def _is_of_another_kind(source: ResourceSource, binding: Binding) -> bool:
    """A `types.List` for a set, say."""
    declared, held = source.attributes.get(binding.path), _KIND.fullmatch(binding.type.name)
    if binding.is_plain_go or binding.is_element or not (held and declared and declared.flags_known):
        return False
    return not declared.has_custom_type and declared.kind != held[1]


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
