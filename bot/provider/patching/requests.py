"""What a request makes of an attribute that becomes Computed, and so is no longer planned as null."""

import re

from bot.provider.go_nodes import child_text, conditions_around, declaration_of
from bot.provider.patching.splices import FRAMEWORK, Edit, also_unknown, edit, may_edit, replaced
from bot.provider.trace import Splice
from bot.provider.tracing.attribute import AttributeTracer
from bot.provider.tracing.uses import Use
from bot.terraform.syntax.trees import text_of

_PLAIN = re.compile(r"Value(?:String|Bool|Int32|Int64|Float32|Float64)|Elements")  # the same for null and unknown
_POINTER = re.compile(r"Value(String|Bool|Int32|Int64|Float32|Float64)Pointer")
_KNOWN_POINTER = """
// {name} is nil for a value that is left for the API to choose.
func {name}(value types.{kind}) *{go_type} {{
	if value.IsUnknown() {{
		return nil
	}}
	return value.Value{kind}Pointer()
}}
"""


def sends_null_as_zero(path: str, tracer: AttributeTracer) -> bool:
    """Whether no request tells null from the zero value, so that a default of zero changes none."""
    uses = [use for use in tracer.uses.of(path) if use.role != "response" and use.operations]
    accesses = [use.selector.parent if use.selector else None for use in uses]
    return bool(uses) and all(access and _PLAIN.fullmatch(child_text(access, "field")) for access in accesses)


def guarded_against_unknown(path: str, tracer: AttributeTracer) -> Edit | None:
    """The edits after which unknown is sent as null was. None where some use is not understood."""
    uses = [use for use in tracer.uses.of(path) if use.role in ("request", "plan") and use.operations]
    # Without a use, it is sent in a way that was not seen. A helper that is added serves one package.
    if len({use.at.file.directory for use in uses}) != 1:
        return None
    edits: Edit = ()
    for use in uses:
        one = _guard(use, path, is_first=not any(earlier.imports for earlier in edits))
        if one is None or (one and not may_edit(use.at)):
            return None
        edits += one
    return edits


def _guard(use: Use, path: str, *, is_first: bool) -> Edit | None:
    """`is_first`: no earlier use has added the helper."""
    access = use.selector.parent if use.selector else None
    if access is None or use.role == "plan":
        return None
    value, method, call, file = text_of(use.selector), child_text(access, "field"), access.parent, use.at.file
    tests = [child_text(test, "condition") for test, holds in conditions_around(use.at.node) if holds]
    if method == "IsNull" and call:
        if f"{value}.IsUnknown()" in text_of(declaration_of(call)):
            return ()
        splice = also_unknown(call)
        return edit(file, [splice]) if splice else None
    if use.only_tests:
        return () if "." not in path or method == "IsUnknown" else None  # at the top level, an update plans the state
    if _PLAIN.fullmatch(method) or any(re.search(rf"!{re.escape(value)}\.Is(?:Null|Unknown)", one) for one in tests):
        return ()
    pointer = _POINTER.fullmatch(method)
    if not (pointer and call):
        return None
    name, end = f"known{text_of(use.at.node)}Pointer", len(file.content)
    splices = [replaced(call, f"{name}({value})")]
    if not is_first:
        return edit(file, splices)
    helper = _KNOWN_POINTER.format(name=name, kind=pointer[1], go_type=pointer[1].lower())
    return edit(file, [*splices, Splice(end, end, helper)], f"{FRAMEWORK}/types")
