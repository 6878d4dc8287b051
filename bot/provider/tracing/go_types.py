"""Structs, and the type of a Go expression as far as declarations in the files read give it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from bot.provider.go import GoExpression, GoFile, GoName, Program
from bot.provider.go_nodes import ancestors, arguments, child_text, declaration_of, holds, parts
from bot.terraform.syntax.trees import text_of

FOREIGN = GoName("", "")  # a type of the language, or of another module

_MAX_DEPTH = 6
_TAG = re.compile(r'\b(?:tfsdk|tfschema):"(\w+)')
_CONTAINERS = re.compile(r"^(?:\*|\.\.\.|\[\w*\]|map\[\w+\])*")
_SCOPES = (
    "block", "if_statement", "for_statement", "expression_switch_statement", "type_switch_statement", "expression_case",
    "type_case", "default_case", "func_literal", "function_declaration", "method_declaration",
)  # fmt: skip
_TYPED = ("parameter_declaration", "variadic_parameter_declaration", "var_spec", "const_spec")
_DEFINING = ("short_var_declaration", "range_clause", "type_switch_statement")


@dataclass(frozen=True, slots=True)
class StructField:
    owner: GoName
    name: str  # empty for an embedded type
    type: str  # as written
    attribute: str | None  # by its tag
    at: GoExpression


class GoTypes:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._fields = {name: list(_fields_of(name, body)) for name, body in program.types.items()}
        self.tagged = [field for fields in self._fields.values() for field in fields if field.attribute]
        self._definitions: dict[tuple[str, int, str], list[Node]] = {}

    def named(self, file: GoFile, written: str) -> GoName:
        """Pointers, slices and maps count as the type that they hold."""
        return self._program.name_in(file, _CONTAINERS.sub("", written)) or FOREIGN

    def with_embedded(self, name: GoName) -> list[GoName]:
        found = [name]
        for one in found:
            embedded = (self.named(field.at.file, field.type) for field in self._fields.get(one, ()) if not field.name)
            found += [other for other in embedded if other not in found and other != FOREIGN]
        return found

    def fields(self, name: GoName) -> list[StructField]:
        return [field for one in self.with_embedded(name) for field in self._fields.get(one, ()) if field.name]

    def field(self, name: GoName | None, called: str) -> StructField | None:
        return next((field for field in self.fields(name) if field.name == called), None) if name else None

    def attributes(self, name: GoName) -> set[str]:
        return {field.attribute for field in self.fields(name) if field.attribute}

    def is_model(self, name: GoName | None) -> bool | None:
        """Whether it holds Terraform's values. None for a type that was not read."""
        if name == FOREIGN:
            return False
        return bool(self.attributes(name)) if name in self._fields else None

    def definition(self, identifier: GoExpression) -> Node | None:
        """The name in the statement or parameter list that declares a local variable."""
        top, name = declaration_of(identifier.node), text_of(identifier.node)
        key = (identifier.file.path, top.start_byte, name)
        if key not in self._definitions:
            self._definitions[key] = list(filter(_is_defined_here, identifier.file.uses(name, top)))
        for defined in reversed(self._definitions[key]):
            scope = next((outer for outer in ancestors(defined) if outer.type in _SCOPES), None)
            is_own_value = holds(_definer(defined).child_by_field_name("right"), identifier.node)
            if defined.start_byte <= identifier.node.start_byte and holds(scope, identifier.node) and not is_own_value:
                return defined
        return None

    def written_type(self, identifier: GoExpression) -> str:
        """Of a local variable, where its declaration spells it out."""
        defined = self.definition(identifier)
        if defined is None:
            return ""
        value = initial_value(defined)
        if value and value.type == "call_expression" and child_text(value, "function") in ("make", "new"):
            return text_of(next(iter(arguments(value)), None))
        return child_text(_definer(defined), "type") or (child_text(value, "type") if value else "")

    def of(self, expression: GoExpression, depth: int = 0) -> GoName | None:
        node = expression.node
        inner = node.child_by_field_name("operand")
        if depth > _MAX_DEPTH:
            return None
        if node.type == "identifier":
            return self._of_variable(expression, depth)
        if node.type in ("composite_literal", "type_assertion_expression"):
            return self.named(expression.file, child_text(node, "type"))
        if node.type == "literal_value":  # its type is left out inside a slice or a map
            outer = next((one for one in ancestors(node) if one.type == "composite_literal"), None)
            return outer and self.of(expression.at(outer), depth + 1)
        if node.type == "selector_expression" and inner:
            owner = self.of(expression.at(inner), depth + 1)
            field = self.field(owner, child_text(node, "field"))
            return self.named(field.at.file, field.type) if field else FOREIGN if owner == FOREIGN else None
        if node.type == "call_expression":
            return self._of_result(expression)
        if node.type in ("index_expression", "unary_expression", "parenthesized_expression"):
            return self.of(expression.at(inner or parts(node)[0]), depth + 1)
        return None

    def _of_variable(self, identifier: GoExpression, depth: int) -> GoName | None:
        if written := self.written_type(identifier):
            return self.named(identifier.file, written)
        defined = self.definition(identifier)
        value = defined and initial_value(defined)
        return self.of(identifier.at(value), depth + 1) if value else None

    def _of_result(self, call: GoExpression) -> GoName | None:
        name = self._program.name_in(call.file, child_text(call.node, "function"))
        function = self._program.functions.get(name) if name else None
        result = function.node.child_by_field_name("result") if function else None
        if function is None or result is None:
            return None
        first = (
            parts(result)[0].child_by_field_name("type")
            if result.type == "parameter_list" and parts(result)
            else result
        )
        return self.named(function.file, text_of(first))


def initial_value(defined: Node) -> Node | None:
    """What a variable starts as: for the first of several results the call, and in a loop the collection."""
    definer = _definer(defined)
    right = definer.child_by_field_name("right") or definer.child_by_field_name("value")
    if right is None or right.type != "expression_list":
        return right
    names = parts(definer.child_by_field_name("left")) or definer.children_by_field_name("name")
    return next((value for name, value in zip(names, parts(right), strict=False) if name == defined), None)


def _definer(name: Node) -> Node:
    parent = name.parent or name
    return (parent.parent or parent) if parent.type == "expression_list" else parent


def _is_defined_here(name: Node) -> bool:
    definer = _definer(name)
    if definer.type in _TYPED:
        return name.parent == definer
    left = definer.child_by_field_name("left") or definer.child_by_field_name("alias")
    return definer.type in _DEFINING and name.parent == left


def _fields_of(owner: GoName, body: GoExpression) -> Iterator[StructField]:
    if body.node.type != "struct_type":
        yield StructField(owner, "", text_of(body.node), None, body)  # `type A B` has the fields of B
        return
    for node in parts(next(iter(parts(body.node)), None)):
        tag = _TAG.search(child_text(node, "tag"))
        yield StructField(owner, child_text(node, "name"), child_text(node, "type"), tag and tag[1], body.at(node))
