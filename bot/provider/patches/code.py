"""Questions about how a piece of Go is written, which an edit must answer before it can compile."""

import re

from bot.provider.go.syntax import Spot, descendants, field_text, parts
from bot.provider.go.types import GoType

_DECLARATIONS = ("short_var_declaration", "range_clause", "var_spec", "const_spec", "parameter_declaration")


def child(at: Spot, field: str) -> Spot | None:
    node = at.node.child_by_field_name(field)
    return at.at(node) if node else None


def parent(at: Spot) -> Spot:
    return at.at(at.node.parent or at.node)


def children(at: Spot) -> list[Spot]:
    return [at.at(node) for node in parts(at.node)]


def inside(at: Spot, *types: str) -> list[Spot]:
    return [at.at(node) for node in descendants(at.node, *types)]


def value_of(field: Spot) -> Spot:
    """The right side of `Key: value` or of `target = value`. Any other node is its own value."""
    side = child(field, "value") or child(field, "right")
    return next(iter(children(side)), side) if side else field


def arguments(call: Spot) -> list[Spot]:
    listed = child(call, "arguments")
    return children(listed) if listed else []


def is_call_into(call: Spot, package: str) -> bool:
    qualifier = field_text(call.node, "function").rpartition(".")[0]
    return call.node.type == "call_expression" and call.file.imports.get(qualifier) == package


def outer_function(at: Spot) -> Spot:
    """Around any closures. Outside a function, the node itself."""
    return at.within("function_declaration", "method_declaration") or at


def uses(name: str, at: Spot) -> list[Spot]:
    return [one for one in inside(at, "identifier") if one.text == name]


def declared_in(at: Spot) -> set[str]:
    names = set()
    for one in inside(at, *_DECLARATIONS):
        names.update(re.findall(r"\w+", field_text(one.node, "left")))
        names.update(at.at(name).text for name in one.node.children_by_field_name("name"))
    return names


def branch_of(statement: Spot) -> Spot | None:
    """The `if` that has a block with nothing but this statement."""
    block = parent(statement)
    branch = parent(parent(block))
    return branch if branch.node.type == "if_statement" and children(block) == [statement] else None


def field_type(struct: GoType | None, name: str) -> str | None:
    """As it is written, if the repository declares the struct."""
    body = child(struct.at, "type") if struct and struct.at else None
    for field in (one for listed in (children(body) if body else ()) for one in children(listed)):
        if field.node.type == "field_declaration" and field_text(field.node, "name") == name:
            return field_text(field.node, "type")
    return None
