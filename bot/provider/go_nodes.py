"""The parts of one node in a Go syntax tree."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from bot.terraform.syntax.trees import text_of

FUNCTIONS = ("function_declaration", "method_declaration", "func_literal")

_MERGES = re.compile(r"merge|combine|union|concat", re.IGNORECASE)


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def is_literal(node: Node) -> bool:
    return node.type in ("composite_literal", "literal_value")


def elements(literal: Node) -> list[Node]:
    body = literal.child_by_field_name("body") if literal.type == "composite_literal" else literal
    return parts(body) if is_literal(literal) else []


def arguments(call: Node) -> list[Node]:
    return parts(call.child_by_field_name("arguments"))


def is_merge(node: Node) -> bool:
    return node.type == "call_expression" and bool(_MERGES.search(bare_name(node)))


def bare_name(node: Node) -> str:
    """`Name`, for `pkg.Name`, `pkg.Name(x)`, `&pkg.Name{}` or `pkg.Name[T]()`."""
    match = re.match(r"[&*]?(?:\w+\.)*(\w+)", text_of(node))
    return match[1] if match else ""


def enclosing_functions(node: Node) -> Iterator[Node]:
    while node.parent is not None:
        node = node.parent
        if node.type in FUNCTIONS:
            yield node


def parameters(function: Node, of: str = "parameters") -> list[str]:
    declarations = parts(function.child_by_field_name(of))
    return [text_of(name) for declaration in declarations for name in declaration.children_by_field_name("name")]


def receiver_type(function: Node) -> str:
    receivers = parts(function.child_by_field_name("receiver"))
    return bare_name(parts(receivers[0])[-1]) if receivers and parts(receivers[0]) else ""


def value_assigned_to(target: Node) -> Node | None:
    """The right side, where `target` is on the left of an assignment."""
    left = target.parent
    statement = left.parent if left else None
    if statement is None or statement.type not in ("assignment_statement", "short_var_declaration"):
        return None
    if left != statement.child_by_field_name("left"):
        return None
    values = parts(statement.child_by_field_name("right"))
    return values[parts(left).index(target)] if len(values) == len(parts(left)) else statement
