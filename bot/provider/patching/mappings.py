"""Templates that change how a framework resource maps the API's answer to state."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from bot.provider.go import GoExpression, GoName
from bot.provider.go_nodes import (
    ancestors,
    call_of,
    child_text,
    declaration_of,
    descendants,
    holds,
    parts,
    statement_of,
)
from bot.provider.patching.priors import has_prior, prior_model
from bot.provider.patching.replacement import is_in_set, is_updated_in_place
from bot.provider.patching.splices import (
    FRAMEWORK,
    Edit,
    edit,
    ends_its_line,
    indent_of,
    lines_after,
    lines_before,
    may_edit,
)
from bot.provider.trace import Template
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.go_types import StructField
from bot.provider.tracing.uses import Use
from bot.terraform.syntax.trees import text_of

MAX_FUNCTIONS = 3
MAX_LINES = 30  # from a function's first write of the attribute to its last

_VALUE_TYPE = re.compile(r"(types|basetypes)\.(String|Bool|Int32|Int64|Float64|List|Set|Map)(?:Value)?")
_JUMPS = ("return_statement", "break_statement", "continue_statement")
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


def mapping_edits(path: str, uses: list[Use], code: ResourceCode) -> Iterator[tuple[Template, Edit]]:
    """`uses` are all that the operations make of the attribute on its way to state.

    State that was written before the patch, or by an import, differs from the configuration once more.
    """
    if code.sdk != "framework" or not is_updated_in_place(path, code) or is_in_set(path, code):
        return
    if code.attributes[path].has_custom_type or not code.attributes[path].is_configurable:
        return
    by_function: dict[tuple[str, int], list[Use]] = defaultdict(list)
    for use in uses:
        by_function[use.at.file.path, declaration_of(use.at.node).start_byte].append(use)
    kinds = {_kind_of(code.types.field(use.struct, text_of(use.at.node))) for use in uses}
    saved = "prior" + path.replace(".", "_").title().replace("_", "")  # two attributes may share a field's name
    mapping = [writes for writes in by_function.values() if not all(_copies_prior(use, code) for use in writes)]
    by_mapping = [_in_place(writes, code) or _by_constructor(writes, code) for writes in mapping]
    overwrites = [one for some in by_mapping for one in some]
    if len(kinds) != 1 or not all(by_mapping) or not 0 < len(overwrites) <= MAX_FUNCTIONS:
        return
    if not all(_has_room(one, saved) for one in overwrites):
        return
    kind = kinds.pop()
    for template, conditions in _CONDITIONS.items():
        if kind in conditions:
            yield template, tuple(one for each in overwrites for one in _keeping(each, saved, conditions[kind]))


def _kind_of(field: StructField | None) -> str:
    """Of one of the framework's own types. A provider may have a package `types` too."""
    found = _VALUE_TYPE.fullmatch(field.type) if field else None
    return found[2] if field and found and field.at.file.imports.get(found[1], "").startswith(f"{FRAMEWORK}/") else ""


def _has_room(overwrite: _Overwrite, saved: str) -> bool:
    """For lines before and after it, and for a new variable, which a `goto` may not jump over."""
    function = declaration_of(overwrite.start.node)
    is_free = saved not in text_of(function) and not any(descendants(function, "goto_statement"))
    return is_free and indent_of(overwrite.start) is not None and ends_its_line(overwrite.end)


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
    between = [one for one in parts(block) if start.start_byte <= one.start_byte <= end.start_byte]
    if end.end_point[0] - start.start_point[0] > MAX_LINES or any(map(_escapes, between)):
        return []
    if may_edit(first) and has_prior(first.at(parts(target)[0]), code):
        return [_Overwrite(first.at(start), first.at(end), text_of(target))]
    return []


def _escapes(statement: Node) -> bool:
    """The API's value could leave the function, or reach state, before the prior one is put back."""
    return any(descendants(statement, *_JUMPS, "func_literal")) or ".State.Set" in text_of(statement)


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
    prior = prior_model(statement, model, code) if is_saved else None
    if prior is None:
        return None
    return _Overwrite(statement, statement, f"{name}.{field}", None if prior == name else f"{prior}.{field}")


def _keeping(overwrite: _Overwrite, saved: str, condition: str) -> Edit:
    new, indent = overwrite.target, indent_of(overwrite.start) or ""
    prior = overwrite.prior or saved
    saving = [] if overwrite.prior else [lines_before(overwrite.start, f"{prior} := {new}", indent)]
    restore = f"if {condition.format(prior=prior, new=new)} {{\n\t{new} = {prior}\n}}"
    splices = [*saving, lines_after(overwrite.end, restore, indent)]
    return edit(overwrite.start.file, splices, *(["strings"] if "strings." in condition else []))
