"""The parts of one node in a Go syntax tree."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from bot.terraform.syntax.trees import text_of

FUNCTIONS = ("function_declaration", "method_declaration", "func_literal")

_MERGES = re.compile(r"merge|combine|union|concat|^assign$", re.IGNORECASE)


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def child_text(node: Node, field: str) -> str:
    return text_of(node.child_by_field_name(field))


def ancestors(node: Node) -> Iterator[Node]:
    """The nearest first."""
    while node.parent is not None:
        node = node.parent
        yield node


def descendants(node: Node, *types: str) -> Iterator[Node]:
    """In the order of the text, starting with the node itself."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node.type in types:
            yield node
        waiting += reversed(node.named_children)


def holds(outer: Node | None, inner: Node) -> bool:
    return outer is not None and outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def statement_of(node: Node) -> Node:
    """The smallest whole statement around a node: for a condition, its `if`."""
    while node.parent is not None and node.parent.type not in ("statement_list", "block", "source_file"):
        node = node.parent
    return node


def statements_in(block: Node | None) -> list[Node]:
    inner = parts(block)
    return parts(inner[0]) if inner and inner[0].type == "statement_list" else inner


def declaration_of(node: Node) -> Node:
    """The function, variable or type at the top level of the file that holds the node."""
    while node.parent is not None and node.parent.parent is not None:
        node = node.parent
    return node


def conditions_around(node: Node) -> Iterator[tuple[Node, bool]]:
    """Each `if` around the node, with whether the node is in the branch that runs when the condition holds."""
    for outer in ancestors(node):
        if outer.type == "if_statement":
            for branch in ("consequence", "alternative"):
                if holds(outer.child_by_field_name(branch), node):
                    yield outer, branch == "consequence"


def is_literal(node: Node) -> bool:
    return node.type in ("composite_literal", "literal_value")


def elements(literal: Node) -> list[Node]:
    body = literal.child_by_field_name("body") if literal.type == "composite_literal" else literal
    return parts(body) if is_literal(literal) else []


def arguments(call: Node) -> list[Node]:
    return parts(call.child_by_field_name("arguments"))


def call_of(name: Node) -> Node | None:
    """The call of `name(…)` or `x.name(…)`, given the name."""
    callee = name.parent if name.type == "field_identifier" else name
    call = callee.parent if callee else None
    return call if call and call.child_by_field_name("function") == callee else None


def is_merge(node: Node) -> bool:
    return node.type == "call_expression" and bool(_MERGES.search(bare_name(node)))


def bare_name(node: Node) -> str:
    """`Name`, for `pkg.Name`, `pkg.Name(x)`, `&pkg.Name{}` or `pkg.Name[T]()`."""
    match = re.match(r"[&*]?(?:\w+\.)*(\w+)", text_of(node))
    return match[1] if match else ""


def enclosing_functions(node: Node) -> Iterator[Node]:
    return (outer for outer in ancestors(node) if outer.type in FUNCTIONS)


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
