"""What code does to a schema after its literal: the reasons not to take the literal at its word."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from tree_sitter import Node

from bot.provider.go import GoExpression, Program, Variable
from bot.provider.go_nodes import (
    ancestors,
    arguments,
    parameters,
    parts,
    value_assigned_to,
)
from bot.terraform.syntax.trees import text_of

# The fields that lead from a resource, block or attribute to the attributes in it.
NESTING_FIELDS = ("Schema", "SchemaFunc", "Elem", "NestedObject", "Attributes", "Blocks")

_MAX_HELPERS = 8
_HARMLESS_FIELD = re.compile(
    r"\w*(?:Description|Version)|DeprecationMessage|Importer|Timeouts|StateUpgraders|CustomizeDiff"
    r"|(?:Create|Read|Update|Delete)\w*"
)
_DESCRIBES = re.compile(r"Descriptions?$")  # a helper that only fills in the documentation
_ACCESSES = ("selector_expression", "index_expression", "type_assertion_expression")
_BRANCHES = ("if_statement", "for_statement", "expression_switch_statement", "type_switch_statement")


@dataclass(slots=True)
class Edits:
    added: list[tuple[GoExpression, GoExpression]] = field(default_factory=list)  # s["key"] = value
    merged: list[GoExpression] = field(default_factory=list)  # r.Schema = value, or maps.Copy(s, value)
    helpers: set[int] = field(default_factory=set)  # the functions that it was followed into, by their nodes
    touched: set[str] = field(default_factory=set)  # s["key"].Computed = true, or delete(s, "key")
    opaque: bool = False  # it is looped over, handed to a function or has a field set, so anything may differ


def edits_through(variables: Iterable[Variable], program: Program) -> Edits:
    edits = Edits()
    for variable in variables:
        for use in variable.scope.file.uses(variable.name, variable.scope.node):
            _note(variable.scope.at(use), program, edits)
    return edits


def is_conditional(node: Node) -> bool:
    return any(outer.type in _BRANCHES for outer in ancestors(node))


def _note(use: GoExpression, program: Program, edits: Edits) -> None:
    access, fields, keys = _access(use.node)
    value = value_assigned_to(access)
    if keys:
        key = use.at(keys[0])
        if value and keys[0].parent == access:
            edits.added.append((key, use.at(value)))
        elif name := program.string(key):
            edits.touched.add(name)
        else:
            edits.opaque = True
    elif value and fields:
        if fields[-1] in NESTING_FIELDS:
            edits.merged.append(use.at(value))
        elif not _HARMLESS_FIELD.fullmatch(fields[-1]):
            edits.opaque = True
    elif all(name in NESTING_FIELDS for name in fields):
        _note_handover(use.at(access), program, edits)


def _note_handover(schema: GoExpression, program: Program, edits: Edits) -> None:
    parent = schema.node.parent
    if parent and parent.type == "unary_expression" and text_of(parent).startswith("&"):
        _note_handover(schema.at(parent), program, edits)
    elif parent and parent.type == "range_clause":
        edits.opaque = True
    elif parent and parent.type == "argument_list" and parent.parent:
        callee, passed = text_of(parent.parent.child_by_field_name("function")), arguments(parent.parent)
        if callee == "maps.Copy":
            edits.merged += [schema.at(source) for source in passed[1:] if source != schema.node]
        elif callee == "delete" and (name := program.string(schema.at(passed[-1]))):
            edits.touched.add(name)
        elif not (_DESCRIBES.search(callee) or program.merges(schema.at(parent.parent))):  # a merge makes a new map
            edits.opaque = True
            _note_additions(schema.at(parent.parent), schema.node, program, edits)


def _note_additions(call: GoExpression, schema: Node, program: Program, edits: Edits) -> None:
    """A helper that is handed the schema may declare the attributes that several resources share."""
    helper = program.callee(call)
    if helper is None or helper.node.id in edits.helpers or len(edits.helpers) >= _MAX_HELPERS:
        return
    edits.helpers.add(helper.node.id)
    for name, passed in zip(parameters(helper.node), arguments(call.node), strict=False):
        for use in helper.file.uses(name, helper.node) if passed == schema else ():
            _note(helper.at(use), program, edits)


def _access(node: Node) -> tuple[Node, list[str], list[Node]]:
    """The whole of `s.Schema["a"].Elem`, given `s`; then its fields and its keys."""
    fields: list[str] = []
    keys: list[Node] = []
    while (parent := node.parent) and parent.type in _ACCESSES and parent.child_by_field_name("operand") == node:
        if parent.type == "selector_expression":
            fields.append(text_of(parts(parent)[-1]))
        elif parent.type == "index_expression":
            keys.append(parts(parent)[-1])
        node = parent
    return node, fields, keys
