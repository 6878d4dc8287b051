"""Templates that change how a framework resource maps the API's answer to state."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from bot.decoding import decode
from bot.provider.go import GoExpression
from bot.provider.go_nodes import ancestors, arguments, call_of, declaration_of, holds, parameters, parts, statement_of
from bot.provider.patching.splices import (
    FRAMEWORK,
    Edit,
    edit,
    indent_of,
    lines_after,
    lines_before,
    may_edit,
    replaced,
)
from bot.provider.trace import Template
from bot.provider.tracing.attribute import AttributeTracer
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.go_types import initial_value
from bot.provider.tracing.uses import Use
from bot.terraform.syntax.trees import text_of

MAX_FUNCTIONS = 3
MAX_LINES = 30  # from a function's first write of the attribute to its last

_MAX_CALLS = 4
_VALUE_TYPE = re.compile(r"(?:types|basetypes)\.(String|Bool|Int32|Int64|Float64|List|Set|Map)(?:Value)?")
_NULL = re.compile(r"types\.(String|List|Set|Map)Null\((.*)\)")
_SECRET = re.compile(r"password|passphrase|secret|token|(?:api|private|access)_key|credential")
_KNOWN = "!{prior}.IsNull() && !{prior}.IsUnknown()"
_BOTH_EMPTY = "!{prior}.IsUnknown() && len({prior}.Elements()) == 0 && len({new}.Elements()) == 0"
# When the prior value is kept, by the type of the field.
_CONDITIONS: dict[Template, dict[str, str]] = {
    "keep-empty": {
        "String": '!{prior}.IsUnknown() && {prior}.ValueString() == "" && {new}.ValueString() == ""',
        "Bool": "{prior}.IsNull() && !{new}.ValueBool()",
        **{kind: f"{{prior}}.IsNull() && {{new}}.Value{kind}() == 0" for kind in ("Int32", "Int64", "Float64")},
        **dict.fromkeys(("List", "Set", "Map"), _BOTH_EMPTY),
    },
    "keep-secret": {"String": _KNOWN},
    "ignore-case": {"String": _KNOWN + " && strings.EqualFold({prior}.ValueString(), {new}.ValueString())"},
    "ignore-space": {
        "String": _KNOWN + " && strings.TrimSpace({prior}.ValueString()) == strings.TrimSpace({new}.ValueString())"
    },
}


def mapping_edits(path: str, code: ResourceCode, tracer: AttributeTracer) -> Iterator[tuple[Template, Edit]]:
    declared = code.attributes.get(path)
    if code.sdk != "framework" or (declared and declared.flags_known and not declared.is_configurable):
        return
    uses = [use for use in tracer.uses.of(path) if use.role == "response" and use.operations]
    # An Optional attribute that is left out must stay null, unless it is Computed too.
    if declared and (declared.computed or declared.required) and not declared.has_custom_type:
        yield "empty-for-null", _empty_for_null(uses)
    by_function: dict[tuple[str, int], list[Use]] = defaultdict(list)
    for use in uses:
        by_function[use.at.file.path, declaration_of(use.at.node).start_byte].append(use)
    fields = (code.types.field(use.struct, text_of(use.at.node)) for use in uses)
    kinds = {found[1] if field and (found := _VALUE_TYPE.fullmatch(field.type)) else "" for field in fields}
    spans = [span for writes in by_function.values() if (span := _span(writes, code))]
    if len(kinds) != 1 or not len(by_function) == len(spans) <= MAX_FUNCTIONS:
        return
    kind = kinds.pop()
    is_secret = _SECRET.search(path) and tracer.handling.handles(path, "request", "create")
    for template, conditions in _CONDITIONS.items():
        if kind in conditions and (is_secret or template != "keep-secret"):
            yield template, tuple(one for span in spans for one in _keeping(*span, conditions[kind]))


def _empty_for_null(uses: list[Use]) -> Edit:
    nulls = [(use, found) for use in uses if use.value and (found := _NULL.fullmatch(text_of(use.value)))]
    if len(nulls) > MAX_FUNCTIONS or not all(may_edit(use.at) for use, _ in nulls):
        return ()
    edits: Edit = ()
    for use, null in nulls:
        value, kind, element = use.value or use.at.node, null[1], null[2]
        if kind == "String":
            edits += edit(use.at.file, [replaced(value, 'types.StringValue("")')])
        else:
            empty = f"types.{kind}ValueMust({element}, {'map[string]' if kind == 'Map' else '[]'}attr.Value{{}})"
            edits += edit(use.at.file, [replaced(value, empty)], f"{FRAMEWORK}/attr")
    return edits


def _span(writes: list[Use], code: ResourceCode) -> tuple[GoExpression, GoExpression, Node] | None:
    """The first and last statement of a function's writes, and their target. None unless that has the prior value.

    A function that reads the prior value already has its own idea of when to keep it.
    """
    first, target = writes[0].at, writes[0].selector
    if target is None or not all(use.value and text_of(use.selector) == text_of(target) for use in writes):
        return None
    if any(statement_of(use.at.node).type != "assignment_statement" for use in writes):
        return None
    block = next(
        one for one in ancestors(first.node) if one.type == "statement_list" and holds(one, writes[-1].at.node)
    )
    start, end = (next(one for one in parts(block) if holds(one, use.at.node)) for use in (writes[0], writes[-1]))
    is_tidy = end.end_point[0] - start.start_point[0] <= MAX_LINES and indent_of(first.at(start)) is not None
    is_free = f"prior{text_of(first.node)}" not in text_of(declaration_of(target))
    if is_tidy and is_free and may_edit(first) and _has_prior(first.at(parts(target)[0]), code, 0):
        return first.at(start), first.at(end), target
    return None


def _keeping(start: GoExpression, end: GoExpression, target: Node, condition: str) -> Edit:
    new, prior, indent = text_of(target), f"prior{text_of(parts(target)[-1])}", indent_of(start) or ""
    restore = f"if {condition.format(prior=prior, new=new)} {{\n\t{new} = {prior}\n}}"
    splices = [lines_before(start, f"{prior} := {new}", indent), lines_after(end, restore, indent)]
    return edit(start.file, splices, *(["strings"] if "strings." in condition else []))


def _has_prior(model: GoExpression, code: ResourceCode, depth: int) -> bool:
    """Whether the model was filled from the plan, or in a read from the state, on every way that leads here."""
    while model.node.type in ("unary_expression", "parenthesized_expression"):
        model = model.at(parts(model.node)[-1])
    if model.node.type == "selector_expression":  # a nested object, which the function must not make anew
        is_made = re.search(rf"{re.escape(text_of(model.node))} ?(?:=[^=]|,)", text_of(declaration_of(model.node)))
        return not is_made and _has_prior(model.at(parts(model.node)[0]), code, depth + 1)
    defined = code.types.definition(model) if model.node.type == "identifier" else None
    if defined is None or depth > _MAX_CALLS:
        return False
    name, function = text_of(defined), model.at(declaration_of(defined))
    since = decode(model.file.content[defined.end_byte : model.node.start_byte])
    if re.search(rf"(?<![\w.]){name}(?:, \w+)* = ", since):
        return False
    if filled := re.findall(rf"\.(Plan|State|Config)\.Get\(\w+, &?{name}\)", since):
        return filled[-1] != "State" or "update" not in code.calls.operations_at(model)
    if outer := _decoded_from(model.at(defined), model.node):
        return _has_prior(outer, code, depth + 1)
    if value := initial_value(defined):
        return _has_prior(model.at(value), code, depth + 1)
    passed = [*parameters(function.node, "receiver"), *parameters(function.node)]
    callers = code.calls.callers(function)
    return name in passed and bool(callers) and all(_passes_prior(one, name, function, code, depth) for one in callers)


def _decoded_from(defined: GoExpression, use: Node) -> GoExpression | None:
    """`model`, where `model.Block.As(ctx, &name, …)` comes before the use of `name`."""
    for other in defined.file.uses(text_of(defined.node), declaration_of(use)):
        call = next((one for one in ancestors(other) if one.type == "call_expression"), None)
        callee = call.child_by_field_name("function") if call and other.end_byte < use.start_byte else None
        if callee and re.fullmatch(r"\w+\.\w+\.As", text_of(callee)):
            return defined.at(parts(parts(callee)[0])[0])
    return None


def _passes_prior(caller: GoExpression, name: str, function: GoExpression, code: ResourceCode, depth: int) -> bool:
    call = call_of(caller.node)
    if call is None:  # the provider's own wrapper runs the operation, and has decoded the model for it
        return any(root.file is caller.file and holds(root.node, caller.node) for _, root in code.calls.roots)
    given = dict(zip(parameters(function.node), arguments(call), strict=False))
    argument = given.get(name) or caller.node.prev_named_sibling
    return argument is not None and _has_prior(caller.at(argument), code, depth + 1)
