"""Go's own types cannot be unknown, and most cannot be null."""

import re
from collections.abc import Iterator

from bot.provider.checks.check import Check, Flaw, is_planned_by_code, is_reported, reachable
from bot.provider.go.values import ELEMENT
from bot.provider.model import Binding, Declaration, Operation, ResourceSource

_TAKES_OPTIONS = re.compile(r"\.\s*(?:Elements)?As\(")
_STRICT_OPTIONS = re.compile(r"(?:\bfalse|ObjectAsOptions\{(?:\s*\w+: +false,?)*\s*\}),?\s*\)$")


def _find(source: ResourceSource) -> Iterator[Flaw]:
    known = dict(reachable(source))
    for operation in ("create", "update", "validate", "plan"):
        for binding in source.runs[operation].bindings:
            declared = known.get(binding.path)
            if not (declared and binding.is_plain_go and binding.root in ("plan", "config") and _can_fail(binding)):
                continue
            at = binding.field.at if binding.field else binding.call
            if how := _way_to_unknown(source, operation, binding, declared):
                failure = f"{how} fails: the value is then unknown, and this Go type cannot hold that."
                error = "Value Conversion Error: Received unknown value"
                yield Flaw(binding.path, at, failure, error, "unknown-into-go-type")
            elif _can_be_null(binding, declared) and not _is_tested_for_null(source, operation, binding):
                failure = (
                    f"Leaving `{binding.path}` out fails: the value is then null, and this Go type cannot hold that."
                )
                yield Flaw(
                    binding.path, at, failure, "Value Conversion Error: Received null value", "null-into-go-type"
                )


def _can_fail(binding: Binding) -> bool:
    """Nothing tolerates the value, or waits until the whole configuration is known."""
    call = binding.call
    is_strict = _STRICT_OPTIONS.search(call.text) or not _TAKES_OPTIONS.search(call.text)
    return is_reported(call) and bool(is_strict) and "IsFullyKnown" not in (call.function or call).text


def _way_to_unknown(
    source: ResourceSource, operation: Operation, binding: Binding, declared: Declaration
) -> str | None:
    path = binding.path
    if "unknown" not in binding.may:
        return None
    if binding.is_element:
        tests = (one for one in source.readings(path, operation) if one.method == "IsUnknown")
        is_open = operation in ("validate", "plan") and not any(ELEMENT in one.origin.path[-1:] for one in tests)
        is_scalar = binding.type.pointee.is_basic and declared.is_configurable
        return f"Taking an element of `{path}` from another resource's result" if is_open and is_scalar else None
    if operation in ("validate", "plan") and declared.is_configurable:
        return f"Setting `{path}` from another resource's result"
    is_open = declared.computed and not declared.has_default and not is_planned_by_code(source, path)
    if is_open and binding.root == "plan" and operation == "create":
        return f"Creating the resource without `{path}`" if declared.optional else "Creating the resource"
    return None


def _is_tested_for_null(source: ResourceSource, operation: Operation, binding: Binding) -> bool:
    """The result may reach the conversion in a way that the model does not follow."""
    return any(one.method == "IsNull" for one in source.readings(binding.path, operation))


def _can_be_null(binding: Binding, declared: Declaration) -> bool:
    is_left_out = (declared.optional or (declared.is_block and declared.type == "object")) and not declared.computed
    holds_null = binding.type.kind == "pointer" or declared.collection is not None
    is_validated = declared.entry is None or "Validators" in declared.entry.fields
    return is_left_out and "nil" in binding.may and not (holds_null or binding.is_element or is_validated)


CHECK = Check(
    id="plain-go-type",
    title="A value that can be unknown or null goes into a plain Go type",
    causes=("go-type-mismatch",),
    find=_find,
)
