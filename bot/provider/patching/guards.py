"""Templates that guard against a nil or an unknown value."""

import re

from tree_sitter import Node

from bot.decoding import decode
from bot.provider.go import GoExpression
from bot.provider.go_nodes import (
    ancestors,
    child_text,
    declaration_of,
    descendants,
    holds,
    line_of,
    parameters,
    parts,
    statement_of,
    statements_in,
    value_assigned_to,
)
from bot.provider.patching.replacement import is_updated_in_place
from bot.provider.patching.splices import FRAMEWORK, Edit, edit, indent_of, lines_before, may_edit, replaced
from bot.provider.trace import Splice
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.go_types import GoTypes
from bot.terraform.syntax.trees import text_of

_FOLLOWS = r"(?:(?:string|bool|int\d*|float\d\d)\()?\*\w+\.\w+\)?"  # `int64(*answer.Size)`
_SETS_STATE = re.compile(rf'(?P<target>(?P<data>\w+)\.Set\("(?P<key>\w+)"), {_FOLLOWS}\)')
_MAKES_VALUE = re.compile(rf"types\.(String|Bool|Int32|Int64|Float32|Float64)Value\({_FOLLOWS}\)")


def unknown_guard(call: GoExpression, value: str, code: ResourceCode) -> Edit | None:
    """Only in validation, which Terraform repeats once the value is known. Elsewhere a request would lack the value."""
    calls = descendants(declaration_of(call.node), "call_expression")
    tests = [one for one in calls if text_of(one) == f"{value}.IsNull()"]
    if len(tests) > 1 or code.calls.operations_at(call) - {"validate"} or not (may_edit(call) and code.runs(call)):
        return None
    if not tests:
        return _validator_guard(call, value)
    splice = _also_unknown(tests[0], call.node, value)
    return edit(call.file, [splice]) if splice else None


def _validator_guard(call: GoExpression, value: str) -> Edit | None:
    function = declaration_of(call.node)
    request, _, field = value.partition(".")
    is_validator = child_text(function, "name").startswith("Validate") and not child_text(function, "result")
    if not (is_validator and field == "ConfigValue" and request in parameters(function)):
        return None
    first = call.at(statements_in(function.child_by_field_name("body"))[0])
    indent = indent_of(first)
    return (
        edit(call.file, [lines_before(first, f"if {value}.IsUnknown() {{\n\treturn\n}}", indent)]) if indent else None
    )


def _also_unknown(test: Node, conversion: Node, value: str) -> Splice | None:
    """Only where null merely skips the conversion. An error for a missing value would be wrong for an unknown one."""
    check = statement_of(test)
    condition, body = check.child_by_field_name("condition"), check.child_by_field_name("consequence")
    if condition is None or check.child_by_field_name("alternative"):
        return None
    if text_of(condition) == f"!{value}.IsNull()" and holds(body, conversion):
        return Splice(test.end_byte, test.end_byte, f" && !{value}.IsUnknown()")
    only_leaves = [re.fullmatch(r"continue|return(?: nil(?:, \w+)?)?", text_of(one)) for one in statements_in(body)]
    is_before = check.end_byte < conversion.start_byte and holds(check.parent, conversion)
    if condition == test and is_before and only_leaves and all(only_leaves):
        return Splice(test.end_byte, test.end_byte, f" || {value}.IsUnknown()")
    return None


def nil_guard(function: GoExpression, line: int) -> Edit | None:
    """Only where an attribute is stored: to skip a line that builds a request would drop the user's setting."""
    code = ResourceCode("", [function.file], set())
    pointer = _only_pointer(function, line, code.types) if may_edit(function) else None
    store = next((one for one in ancestors(pointer) if _is_store(one)), None) if pointer else None
    if pointer is None or store is None:
        return None
    paths = _stored_attributes(function.at(store), code)
    before = decode(function.file.content[function.node.start_byte : pointer.start_byte])
    is_checked = re.search(rf"{re.escape(text_of(pointer))} [!=]= nil", before)
    if is_checked or not paths or not all(is_updated_in_place(path, code) for path in paths):
        return None
    splice = _storing_null(function.at(store), text_of(pointer))
    return edit(function.file, [splice]) if splice else None


def _is_store(node: Node) -> bool:
    is_call = node.type == "call_expression"
    return is_call and any(pattern.fullmatch(text_of(node)) for pattern in (_SETS_STATE, _MAKES_VALUE))


def _stored_attributes(store: GoExpression, code: ResourceCode) -> list[str]:
    """Those that the call may be for. Query strings have a `Set` too, and any struct may hold a `types.String`."""
    if sets := _SETS_STATE.fullmatch(text_of(store.node)):
        data, declared = store.at(parts(parts(store.node)[0])[0]), code.attributes.get(sets["key"])
        is_single = declared and declared.type in ("string", "bool", "number")
        return [sets["key"]] if is_single and code.types.written_type(data).endswith(".ResourceData") else []
    if store.file.imports.get("types") != f"{FRAMEWORK}/types":
        return []
    outer = store.node.parent.parent if store.node.parent else None
    if outer and outer.type == "keyed_element" and outer.parent:
        holder, name = outer.parent, parts(outer)[0]
    elif (target := _target_of(store.node)) and target.type == "selector_expression":
        holder, name = parts(target)[0], parts(target)[-1]
    else:
        return []
    field = code.types.field(code.types.of(store.at(holder)), text_of(name))
    return code.namesakes(field.attribute or "") if field else []


def _target_of(value: Node) -> Node | None:
    targets = parts(statement_of(value).child_by_field_name("left"))
    return targets[0] if len(targets) == 1 and value_assigned_to(targets[0]) == value else None


def _storing_null(store: GoExpression, pointer: str) -> Splice | None:
    """Null is stored, and the line not merely skipped, or state would keep a value that the API has lost."""
    text, statement = text_of(store.node), statement_of(store.node)
    sets, makes = _SETS_STATE.fullmatch(text), _MAKES_VALUE.fullmatch(text)
    if sets and text == f"{sets['target']}, *{pointer})":
        return replaced(store.node, f"{sets['target']}, {pointer})")  # the SDK follows a pointer that is not nil
    if makes and text == f"types.{makes[1]}Value(*{pointer})":
        return replaced(store.node, f"types.{makes[1]}PointerValue({pointer})")
    whole, indent = text_of(statement), indent_of(store.at(statement))
    if indent is None or not (whole in (text, f"_ = {text}") or _target_of(store.node)):
        return None
    null = f"{sets['target']}, nil)" if sets else f"types.{makes[1] if makes else ''}Null()"
    lines = (f"if {pointer} != nil {{", f"\t{whole}", "} else {", f"\t{whole.replace(text, null)}", "}")
    return replaced(statement, f"\n{indent}".join(lines))


def _only_pointer(function: GoExpression, line: int, types: GoTypes) -> Node | None:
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
        elif outer and outer.type == "selector_expression":  # a second step, which may be nil too
            return None
    return pointers[0] if len(pointers) == 1 else None


def _is_given(variable: GoExpression, types: GoTypes) -> bool:
    """SDKv2's own data, or a model: neither is ever nil."""
    return "ResourceData" in types.written_type(variable) or bool(types.is_model(types.of(variable)))
