"""Whether a model still holds what the user planned, at some point in a framework resource's code."""

import re

from tree_sitter import Node

from bot.decoding import decode
from bot.provider.go import GoExpression, GoName
from bot.provider.go_nodes import ancestors, arguments, call_of, declaration_of, holds, parameters, parts, statement_of
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.go_types import initial_value
from bot.terraform.syntax.trees import text_of

_MAX_CALLS = 4
_DECODES = re.compile(rb"\.(Plan|State)\.Get\(\w+, &(\w+)\)")


def prior_model(statement: GoExpression, model: GoName, code: ResourceCode) -> str | None:
    """The variable of that type into which the statement's function has decoded the plan, or in a read the state."""
    function, content = declaration_of(statement.node), statement.file.content
    wanted = b"State" if code.calls.operations_at(statement) == {"read"} else b"Plan"
    for found in _DECODES.finditer(content, function.start_byte, statement.node.start_byte):
        variable = function.descendant_for_byte_range(*found.span(2))
        if found[1] != wanted or variable is None or code.types.of(statement.at(variable)) != model:
            continue
        defined = code.types.definition(statement.at(variable))
        is_replaced = re.search(
            rb"(?<![\w.])%s(?:, \w+)* :?= " % found[2], content[found.end() : statement.node.start_byte]
        )
        if defined and holds(statement_of(defined).parent, statement.node) and not is_replaced:
            return text_of(variable)
    return None


def has_prior(model: GoExpression, code: ResourceCode, depth: int = 0) -> bool:
    """Whether the model was filled from the plan, or in a read from the state, on every way that leads here."""
    while model.node.type in ("unary_expression", "parenthesized_expression"):
        model = model.at(parts(model.node)[-1])
    if model.node.type == "selector_expression":  # a nested object, which the function must not make anew
        is_made = re.search(rf"{re.escape(text_of(model.node))} ?(?:=[^=]|,)", text_of(declaration_of(model.node)))
        return not is_made and has_prior(model.at(parts(model.node)[0]), code, depth + 1)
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
        return has_prior(outer, code, depth + 1)
    if value := initial_value(defined):
        return has_prior(model.at(value), code, depth + 1)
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
    if call is None:  # it is handed to a wrapper, which may give it any model
        return False
    given = dict(zip(parameters(function.node), arguments(call), strict=False))
    argument = given.get(name) or caller.node.prev_named_sibling
    return argument is not None and has_prior(caller.at(argument), code, depth + 1)
