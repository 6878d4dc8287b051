"""Templates that guard against a nil or an unknown value."""

import re

from tree_sitter import Node

from bot.provider.go import GoExpression
from bot.provider.go_nodes import (
    ancestors,
    child_text,
    conditions_around,
    declaration_of,
    descendants,
    holds,
    line_of,
    parameters,
    parts,
    statement_of,
    statements_in,
)
from bot.provider.patching.splices import Edit, also_unknown, edit, extended, indent_of, lines_before, replaced
from bot.provider.trace import Splice, Template
from bot.provider.tracing.go_types import GoTypes
from bot.terraform.syntax.trees import text_of

_KINDS = "String|Bool|Int32|Int64|Float32|Float64"
_SETS_STATE = re.compile(r'(?:_ = )?(\w+\.Set)\(("\w+"), .*\)')
_SETS_CHECKED = re.compile(r'if err :?= \w+\.Set\("\w+", .*\); err != nil \{')
_SETS_MEMBER = re.compile(r'\w+\["\w+"\] = .*')
_SETS_MODEL = re.compile(rf"([\w.]+) = types\.({_KINDS})Value\(.*\)")


def crash_edits(function: GoExpression, line: int, types: GoTypes, *, is_exact: bool) -> dict[Template, Edit]:
    """`is_exact`: the trace is known to be of this very code."""
    found: dict[Template, Splice | None] = {
        "guard-nil": _nil_guard(function, line, types, is_exact=is_exact),
        "guard-nil-element": _element_guard(function, line),
    }
    return {template: edit(function.file, [splice]) for template, splice in found.items() if splice}


def unknown_guard(call: GoExpression, value: str) -> Edit | None:
    """Extend the one check for null that protects a conversion. A validator may have none."""
    calls = descendants(declaration_of(call.node), "call_expression")
    tests = [one for one in calls if text_of(one) == f"{value}.IsNull()"]
    if len(tests) != 1:
        return None if tests else _validator_guard(call, value)
    is_negated = tests[0].parent is not None and tests[0].parent.type == "unary_expression"
    splice = also_unknown(tests[0]) if _protects(tests[0], call.node, when_true=is_negated) else None
    return edit(call.file, [splice]) if splice else None


def _validator_guard(call: GoExpression, value: str) -> Edit | None:
    """Terraform validates again once the value is known, so the check is only put off."""
    function = declaration_of(call.node)
    first = call.at(statements_in(function.child_by_field_name("body"))[0])
    request, _, field = value.partition(".")
    is_validator = child_text(function, "name").startswith("Validate") and not child_text(function, "result")
    indent = indent_of(first)
    if not (is_validator and field == "ConfigValue" and request in parameters(function) and indent):
        return None
    return edit(call.file, [lines_before(first, f"if {value}.IsUnknown() {{\n\treturn\n}}", indent)])


def _protects(test: Node, guarded: Node, *, when_true: bool) -> bool:
    """The node runs only if the test holds, or else only after a return that the test brings about."""
    check = statement_of(test)
    if when_true:
        return any(outer == check and holding for outer, holding in conditions_around(guarded))
    last = statements_in(check.child_by_field_name("consequence"))[-1:]
    leaves = any(one.type in ("return_statement", "continue_statement") for one in last)
    return leaves and check.end_byte < guarded.start_byte and holds(check.parent, guarded)


def _element_guard(function: GoExpression, line: int) -> Splice | None:
    """SDKv2 gives a block whose members are all unset as one nil element."""
    asserted = [one for one in descendants(function.node, "type_assertion_expression") if line_of(one) == line]
    element = re.fullmatch(r"(\w+)\[0\]", child_text(asserted[0], "operand")) if len(asserted) == 1 else None
    if element is None or f"{element[0]} == nil" in text_of(function.node):
        return None
    for test in descendants(function.node, "binary_expression"):
        bound = text_of(test).removeprefix(f"len({element[1]}) ")
        if bound in ("== 0", "< 1") and _protects(test, asserted[0], when_true=False):
            return extended(test, "||", f"{element[0]} == nil")
        if bound in ("> 0", "!= 0", "== 1") and _protects(test, asserted[0], when_true=True):
            return extended(test, "&&", f"{element[0]} != nil")
    return None


def _nil_guard(function: GoExpression, line: int, types: GoTypes, *, is_exact: bool) -> Splice | None:
    """Only where state is written: to skip a line that builds a request would drop the user's setting."""
    pointer = _only_pointer(function, line, types, is_exact=is_exact)
    statement = statement_of(pointer) if pointer else None
    indent = indent_of(function.at(statement)) if statement else None
    if pointer is None or statement is None or indent is None:
        return None
    name, lines = text_of(pointer), text_of(statement).replace("\r", "").split("\n")
    member = next((one for one in ancestors(pointer) if one.type == "literal_element"), None)
    if member and (value := re.fullmatch(rf"types\.({_KINDS})Value\(\*{re.escape(name)}\)", text_of(member))):
        return replaced(member, f"types.{value[1]}PointerValue({name})")
    if model := _SETS_MODEL.fullmatch(lines[0]):
        if lines[0].endswith(f"Value(*{name})"):
            return replaced(statement, f"{model[1]} = types.{model[2]}PointerValue({name})")
        otherwise = f"{model[1]} = types.{model[2]}Null()"
    elif state := _SETS_STATE.fullmatch(lines[0]):
        otherwise = f"{lines[0][: state.start(1)]}{state[1]}({state[2]}, nil)"
    elif _SETS_CHECKED.fullmatch(lines[0]) or (_SETS_MEMBER.fullmatch(lines[0]) and len(lines) == 1):
        otherwise = ""
    else:
        return None
    body = "\n\t".join(lines)
    ending = f" else {{\n{indent}\t{otherwise}\n{indent}}}" if otherwise else ""
    return replaced(statement, f"if {name} != nil {{\n{indent}\t{body}\n{indent}}}{ending}")


def _only_pointer(function: GoExpression, line: int, types: GoTypes, *, is_exact: bool) -> Node | None:
    """`x.Field`, if nothing else on the line can be nil: `x` itself has been through an earlier line."""
    selectors = [one for one in descendants(function.node, "selector_expression") if parts(one)[0].type == "identifier"]
    here = [one for one in selectors if line_of(one) == line and types.definition(function.at(parts(one)[0]))]
    pointers = []
    for selector in here:
        base, outer = parts(selector)[0], selector.parent
        earlier = (one for one in selectors if line_of(one) < line and text_of(parts(one)[0]) == text_of(base))
        is_proven = any(holds(statement_of(one).parent, selector) for one in earlier)
        if not is_proven and not _is_given(function.at(base), types):
            return None
        if outer and outer.type == "unary_expression" and text_of(outer).startswith("*"):
            pointers.append(selector)
        elif outer and outer.type == "selector_expression":
            field = types.field(types.of(function.at(base)), child_text(selector, "field"))
            is_last = outer.parent is not None and outer.parent.type not in ("selector_expression", "unary_expression")
            if not (is_last and (field.type.startswith("*") if field else is_exact)):
                return None
            pointers.append(selector)
    return pointers[0] if len({text_of(one) for one in pointers}) == 1 else None


def _is_given(variable: GoExpression, types: GoTypes) -> bool:
    """SDKv2's own data, or a model: neither is ever nil."""
    return "ResourceData" in types.written_type(variable) or bool(types.is_model(types.of(variable)))
