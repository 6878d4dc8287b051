"""Templates that change how a framework resource maps the API's answer to state."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from bot.provider.go import GoExpression, GoName
from bot.provider.go_nodes import ancestors, call_of, child_text, declaration_of, holds, parts, statement_of
from bot.provider.patching.priors import has_prior, prior_model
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
from bot.provider.tracing.uses import Use
from bot.terraform.syntax.trees import text_of

MAX_FUNCTIONS = 3
MAX_LINES = 30  # from a function's first write of the attribute to its last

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


@dataclass(frozen=True, slots=True)
class _Overwrite:
    """Statements after which a model has the API's value."""

    start: GoExpression
    end: GoExpression
    target: str  # `model.Field`
    prior: str | None = None  # `plan.Field`; None where the target itself has the prior value until `start`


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
    mapping = [writes for writes in by_function.values() if not all(_copies_prior(use, code) for use in writes)]
    by_mapping = [_in_place(writes, code) or _by_constructor(writes, code) for writes in mapping]
    overwrites = [one for some in by_mapping for one in some]
    if len(kinds) != 1 or not all(by_mapping) or len(overwrites) > MAX_FUNCTIONS:
        return
    kind = kinds.pop()
    is_secret = _SECRET.search(path) and tracer.handling.handles(path, "request", "create")
    for template, conditions in _CONDITIONS.items():
        if kind in conditions and (is_secret or template != "keep-secret"):
            yield template, tuple(one for overwrite in overwrites for one in _keeping(overwrite, conditions[kind]))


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


def _copies_prior(use: Use, code: ResourceCode) -> bool:
    """`state.Field = plan.Field`"""
    if use.value is None or use.value.type != "selector_expression":
        return False
    model, field = parts(use.value)
    return text_of(field) == text_of(use.at.node) and has_prior(use.at.at(model), code)


def _in_place(writes: list[Use], code: ResourceCode) -> list[_Overwrite]:
    """A function's writes, if their target has the prior value.

    A function that reads the prior value already has its own idea of when to keep it.
    """
    first, target = writes[0].at, writes[0].selector
    if target is None or not all(use.value and text_of(use.selector) == text_of(target) for use in writes):
        return []
    if any(statement_of(use.at.node).type != "assignment_statement" for use in writes):
        return []
    block = next(
        one for one in ancestors(first.node) if one.type == "statement_list" and holds(one, writes[-1].at.node)
    )
    start, end = (next(one for one in parts(block) if holds(one, use.at.node)) for use in (writes[0], writes[-1]))
    is_tidy = end.end_point[0] - start.start_point[0] <= MAX_LINES and indent_of(first.at(start)) is not None
    is_free = f"prior{text_of(first.node)}" not in text_of(declaration_of(target))
    if is_tidy and is_free and may_edit(first) and has_prior(first.at(parts(target)[0]), code):
        return [_Overwrite(first.at(start), first.at(end), text_of(target))]
    return []


def _by_constructor(writes: list[Use], code: ResourceCode) -> list[_Overwrite]:
    """Each `result := newModel(answer)`, if the function makes the resource's whole model anew."""
    function, model = writes[0].at.at(declaration_of(writes[0].at.node)), writes[0].struct
    result = re.match(r"\(?(?:\w+ )?([\w.]+)[,)]?", child_text(function.node, "result"))  # a pointer could be nil
    if not (model and result and code.types.named(function.file, result[1]) == model):
        return []
    if not code.types.attributes(model) >= set(code.children("")):
        return []
    callers = [one for one in code.calls.callers(function) if code.calls.operations_at(one) - {"delete"}]
    found = [_after_call(caller, text_of(writes[0].at.node), model, code) for caller in callers]
    return [*filter(None, found)] if all(found) else []


def _after_call(caller: GoExpression, field: str, model: GoName, code: ResourceCode) -> _Overwrite | None:
    statement = caller.at(statement_of(caller.node))
    left, right = (parts(statement.node.child_by_field_name(side)) for side in ("left", "right"))
    if right != [call_of(caller.node)] or not left or left[0].type != "identifier" or not may_edit(caller):
        return None
    name, later = text_of(left[0]), caller.file.content[statement.node.end_byte : declaration_of(caller.node).end_byte]
    is_saved = re.search(rf"\.State\.Set\(\w+, &?{name}\)".encode(), later)
    prior = prior_model(statement, model, code) if is_saved and indent_of(statement) is not None else None
    if prior is None or f"prior{field}" in text_of(declaration_of(caller.node)):
        return None
    return _Overwrite(statement, statement, f"{name}.{field}", None if prior == name else f"{prior}.{field}")


def _keeping(overwrite: _Overwrite, condition: str) -> Edit:
    new, indent = overwrite.target, indent_of(overwrite.start) or ""
    prior = overwrite.prior or f"prior{new.rpartition('.')[2]}"
    saving = [] if overwrite.prior else [lines_before(overwrite.start, f"{prior} := {new}", indent)]
    restore = f"if {condition.format(prior=prior, new=new)} {{\n\t{new} = {prior}\n}}"
    splices = [*saving, lines_after(overwrite.end, restore, indent)]
    return edit(overwrite.start.file, splices, *(["strings"] if "strings." in condition else []))
