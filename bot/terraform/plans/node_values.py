"""The value that a node of a plan has before the change, or after it."""

import json
from typing import Literal

from bot.terraform.plans.tree import Node, Shape
from bot.terraform.report import SCHEMA_NAME, Key
from bot.terraform.values import Bool, Hidden, Items, Members, Null, Number, Text, Unknown, Value

Side = Literal["before", "after"]
_ABSENT = {"before": "+", "after": "-"}
# Stands on both sides for the elements that the plan leaves out, where one side would otherwise look empty.
_UNCHANGED = Text("(unchanged elements)")


def value_of(node: Node, side: Side, *, in_document: bool = False) -> Value:
    stated = node.before if side == "before" else node.after
    if stated is not None:
        return stated
    if node.sign == _ABSENT[side]:
        return Null()
    if node.is_sensitive:
        return Hidden(sensitive=True)
    children = [child for child in node.children if child.sign != _ABSENT[side]]
    if node.shape is Shape.LIST:
        items = tuple(value_of(child, side, in_document=in_document) for child in children)
        if node.hides_elements and len({child.sign for child in node.children}) < 2:
            return Items((*items, _UNCHANGED), cut_off=not node.closed or node.is_shortened)
        return Items(items, cut_off=_is_cut_off(node, children))
    if node.shape in (Shape.JSON, Shape.OPAQUE):
        document = value_of(children[0], side, in_document=True) if children else Members({})
        # A document inside another stays a tree, since each level of quoting would double its size.
        return document if in_document or document == Unknown() else Text(_json(document), cut_off=not node.closed)
    return _members(node, children, side, in_document)


def _members(node: Node, children: list[Node], side: Side, in_document: bool) -> Members:
    members: dict[str, Value] = {}
    blocks: dict[str, list[Value]] = {}
    for child in children:
        name = child.name.text if isinstance(child.name, Key) else child.name or ""
        if child.shape is Shape.BLOCK:
            blocks.setdefault(name, []).append(value_of(child, side, in_document=in_document))
        else:
            members[name] = value_of(child, side, in_document=in_document)
    members |= {name: Items(tuple(values)) for name, values in blocks.items()}
    is_map = any(not isinstance(child.name, str) or not SCHEMA_NAME.fullmatch(child.name) for child in node.children)
    return Members(members, is_map, cut_off=_is_cut_off(node, children))


def _is_cut_off(node: Node, shown: list[Node]) -> bool:
    """With nothing shown, a comment tells hidden from empty."""
    is_hidden = not shown and (node.hides_elements or node.has_remark)
    return is_hidden or not node.closed or node.is_shortened


def _json(value: Value) -> str:
    """The document as far as the plan shows it: what the plan hides as unchanged is missing from both sides."""
    match value:
        case Members(members):
            return "{" + ",".join(f"{json.dumps(name)}:{_json(member)}" for name, member in members.items()) + "}"
        case Items(items):
            return "[" + ",".join(map(_json, items)) + "]"
        case Text(plain) | Bool(plain):
            return json.dumps(plain)
        case Number(number):
            return str(number)
        case Hidden() | Unknown():
            return '"?"'
        case _:
            return "null"
