"""The way from a name or a call in Go source to the value that it stands for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from tree_sitter import Node

from bot.provider.go_nodes import (
    FUNCTIONS,
    arguments,
    elements,
    enclosing_functions,
    is_merge,
    parameters,
    parts,
    receiver_type,
    value_assigned_to,
)
from bot.terraform.syntax.trees import parse_go, text_of

_WRAPPERS = ("literal_element", "parenthesized_expression")
_MAX_HOPS = 24


@dataclass(frozen=True, slots=True)
class GoFile:
    path: str
    content: bytes
    root: Node

    @classmethod
    def parse(cls, path: str, content: bytes) -> "GoFile":
        return cls(path, content, parse_go(content))

    def uses(self, name: str, scope: Node) -> Iterator[Node]:
        """Searching the bytes is far quicker than walking the tree."""
        word = re.compile(rb"\b%s\b" % re.escape(name.encode()))
        for match in word.finditer(self.content, scope.start_byte, scope.end_byte):
            node = scope.descendant_for_byte_range(*match.span())
            if node and node.type in ("identifier", "return"):
                yield node


@dataclass(frozen=True, slots=True)
class GoExpression:
    node: Node
    file: GoFile
    arguments: Mapping[str, "GoExpression"] = field(default_factory=dict)  # of the call that led into its function

    def at(self, node: Node) -> "GoExpression":
        return GoExpression(node, self.file, self.arguments)

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1

    def pairs(self) -> list[tuple["GoExpression", "GoExpression"]]:
        """The keys and values of a struct or map literal."""
        keyed = (parts(element) for element in elements(self.node) if element.type == "keyed_element")
        return [(self.at(pair[0]), self.at(pair[-1])) for pair in keyed]

    def fields(self) -> dict[str, "GoExpression"]:
        return {text_of(key.node): value for key, value in self.pairs()}


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    scope: GoExpression


@dataclass(frozen=True, slots=True)
class Trail:
    value: GoExpression  # as far as it could be followed
    variables: tuple[Variable, ...]  # that held it on the way, and through which code may have changed it


class Package:
    """The few files of a Go package that were read."""

    def __init__(self, files: list[GoFile]) -> None:
        self.functions: dict[str, GoExpression] = {}  # a method is under Type.Name
        self._values: dict[str, GoExpression] = {}
        self._names = {
            text_of(node).split()[-1] for file in files for node in file.root.children if node.type == "package_clause"
        }
        for file in reversed(files):
            for node in file.root.named_children:
                if node.type in FUNCTIONS:
                    name = ".".join(filter(None, (receiver_type(node), text_of(node.child_by_field_name("name")))))
                    self.functions[name] = GoExpression(node, file)
                elif node.type in ("var_declaration", "const_declaration"):
                    self._values |= {name: GoExpression(value, file) for name, value in _declared(node)}

    def follow(self, expression: GoExpression) -> Trail:
        variables: list[Variable] = []
        for _ in range(_MAX_HOPS):
            following = self._step(expression, variables)
            if following is None:
                break
            expression = following
        return Trail(expression, tuple(variables))

    def string(self, expression: GoExpression) -> str | None:
        node = self.follow(expression).value.node
        return text_of(node)[1:-1] if node.type.endswith("string_literal") else None

    def _step(self, expression: GoExpression, variables: list[Variable]) -> GoExpression | None:
        node = expression.node
        if node.type in _WRAPPERS or (node.type == "unary_expression" and text_of(node.child(0)) in "&*"):
            return expression.at(parts(node)[-1]) if parts(node) else None
        if node.type == "identifier":
            return self._named(expression, variables)
        if node.type == "call_expression":
            return self._called(expression)
        if node.type in FUNCTIONS:
            return _returned(expression)
        return None

    def _named(self, expression: GoExpression, variables: list[Variable]) -> GoExpression | None:
        name = text_of(expression.node)
        for function in enclosing_functions(expression.node):
            values = [value for use in expression.file.uses(name, function) if (value := _assigned(use))]
            if values or name in parameters(function):
                variables.append(Variable(name, expression.at(function)))
                if name in parameters(function):
                    return None if values else expression.arguments.get(name)
                return expression.at(values[0]) if len(values) == 1 else None
        if value_of_package := self._values.get(name):
            variables.append(Variable(name, value_of_package.at(value_of_package.file.root)))
            return value_of_package
        return self.functions.get(name)

    def _called(self, call: GoExpression) -> GoExpression | None:
        callee = call.node.child_by_field_name("function")
        if callee is None or is_merge(call.node):
            return None
        if callee.type == "func_literal":
            return call.at(callee)
        owner, _, name = text_of(callee).rpartition(".")
        if owner and owner not in self._names:
            methods = (node for node in enclosing_functions(call.node) if owner in parameters(node, "receiver"))
            name = f"{next(map(receiver_type, methods), '')}.{name}"
        function = self.functions.get(name)
        if function is None:
            return None
        passed = dict(zip(parameters(function.node), map(call.at, arguments(call.node)), strict=False))
        return GoExpression(function.node, function.file, passed)


def _assigned(use: Node) -> Node | None:
    if use.parent and use.parent.type in ("var_spec", "const_spec"):
        return dict(_declared(use.parent)).get(text_of(use))
    return value_assigned_to(use)


def _declared(node: Node) -> Iterator[tuple[str, Node]]:
    if node.type in ("var_spec", "const_spec"):
        names = map(text_of, node.children_by_field_name("name"))
        yield from zip(names, parts(node.child_by_field_name("value")), strict=False)
    else:
        for child in parts(node):
            yield from _declared(child)


def _returned(function: GoExpression) -> GoExpression | None:
    """None where the function has several results to choose from."""
    keywords = function.file.uses("return", function.node)
    own = [parts(keyword.parent) for keyword in keywords if next(enclosing_functions(keyword), None) == function.node]
    values = [parts(results[0])[0] for results in own if results and parts(results[0])]
    same = len({text_of(value) for value in values}) == 1
    return function.at(values[0]) if same else None
