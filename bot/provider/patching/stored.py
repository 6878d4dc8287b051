"""What a framework resource's writes are seen to put in state. A patch around a line that cannot err does nothing."""

import re
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from bot.provider.go import GoExpression
from bot.provider.go_nodes import (
    ancestors,
    arguments,
    child_text,
    declaration_of,
    descendants,
    parts,
    value_assigned_to,
)
from bot.provider.trace import Stored
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.go_types import initial_value
from bot.provider.tracing.uses import Use
from bot.terraform.syntax.trees import text_of

_MAX_HOPS = 2  # through variables and helpers
_MAX_RETURNS = 4
_MAKES = re.compile(r"(?:types\.|basetypes\.New)[A-Z][a-z]+\d*(Null|PointerValue|ValueFrom|ValueMust|Value)")
_BLANK = re.compile(r'""|false|0|nil|(?:\[\]|map\[string\])[\w.]+\{\}')
# `int64(*answer.Size)`, but no helper, which may put something else in place of a blank
_PASSED_ON = re.compile(r"(?:(?:string|bool|int\d*|float\d\d)\()?\*?(?!true\b)[A-Za-z_][\w.]*(?:\(\))?\)?")
_NIL_TEST = re.compile(r"([\w.()]+) [!=]= nil")
_PRESENCE_TEST = re.compile(r"!?(?:ok|[\w.]+\.Has[A-Z]\w*\(\))")
_FAILURE_TEST = re.compile(r"\berr\b|\.HasError\(\)|\.StatusCode\b")
_CASES = ("expression_case", "type_case", "default_case")


def stored_by(writes: Iterable[Use], code: ResourceCode) -> frozenset[tuple[str, Stored]]:
    """Each operation, with what it can store."""
    found: set[tuple[str, Stored]] = set()
    for use in writes:
        kinds: set[Stored] = {"value", *_blanks(use.at.at(use.value), code)} if use.value else set()
        found.update((operation, kind) for operation in use.operations for kind in kinds)
    return frozenset(found)


def _blanks(value: GoExpression, code: ResourceCode, hops: int = 0) -> set[Stored]:
    node = value.node
    if node.type in ("assignment_statement", "short_var_declaration"):  # the first of several results
        node = next(iter(parts(node.child_by_field_name("right"))), node)
    elif node.type == "literal_element":
        node = next(iter(parts(node)), node)
    made = _MAKES.fullmatch(child_text(node, "function"))
    if made and made[1] == "Null":
        return {"null"}
    if made and arguments(node):
        given = value.at(arguments(node)[-1])
        if made[1] in ("Value", "ValueMust") and _BLANK.fullmatch(text_of(given.node)):
            return {"blank"}
        return _of_constructor(made[1], given, code) & _let_through(node, node)
    found: set[Stored] = set()
    for origin in _origins(value.at(node), code) if hops < _MAX_HOPS else ():
        found |= _blanks(origin, code, hops + 1) & _let_through(
            node, origin.node if node.type == "identifier" else node
        )
    return found


def _of_constructor(kind: str, given: GoExpression, code: ResourceCode) -> set[Stored]:
    if not _PASSED_ON.fullmatch(text_of(given.node)):
        return set()
    if kind in ("Value", "ValueMust"):
        return {"blank"}
    defined = code.types.definition(given) if given.node.type == "identifier" else None
    if kind == "ValueFrom" and defined and defined.parent and defined.parent.type != "parameter_declaration":
        first = initial_value(defined)  # a collection that is built here starts as nil, or else as empty
        return {"null"} if first is None else {"blank"} if text_of(first).startswith(("make(", "[]", "map[")) else set()
    return {"null", "blank"} if re.fullmatch(r"[\w.]+", text_of(given.node)) else {"blank"}


def _origins(value: GoExpression, code: ResourceCode) -> list[GoExpression]:
    """What a variable that is set once was given, or what a helper of the provider's own returns."""
    if value.node.type == "identifier":
        defined = code.types.definition(value)
        first = initial_value(defined) if defined else None
        writes = [
            use for use in value.file.uses(text_of(value.node), declaration_of(value.node)) if value_assigned_to(use)
        ]
        return [value.at(first)] if first and writes in ([], [defined]) else []
    helper = code.program.callee(value) if value.node.type == "call_expression" else None
    if helper is None:
        return []
    results = [parts(one)[0] for one in descendants(helper.node, "return_statement") if parts(one)]
    return [helper.at(parts(one)[0]) for one in results[:_MAX_RETURNS] if parts(one)]


def _let_through(node: Node, value: Node) -> set[Stored]:
    """What still reaches the node. A test that is not understood may keep both out."""
    kinds: set[Stored] = {"null", "blank"}
    for condition in _conditions_before(node):
        for test in map(str.strip, re.split(r"&&|\|\|", condition)):
            if _FAILURE_TEST.search(test):
                continue
            nil = _NIL_TEST.fullmatch(test)
            if not (nil or _PRESENCE_TEST.fullmatch(test)):
                return set()
            if not nil or re.search(rf"(?<![\w.]){re.escape(nil[1])}(?![\w.])", text_of(value)):
                kinds.discard("null")
    return kinds


def _conditions_before(node: Node) -> Iterator[str]:
    """Of the branches that it lies in, and of the earlier ones that leave."""
    inner = node
    for outer in ancestors(node):
        if outer.type == "if_statement" or outer.type in _CASES:
            yield child_text(outer, "condition")
        for earlier in parts(outer) if outer.type == "statement_list" else ():
            if earlier.end_byte <= inner.start_byte and any(
                descendants(earlier, "return_statement", "continue_statement")
            ):
                yield child_text(earlier, "condition")
        inner = outer
