"""Go source as syntax trees, and the way from a name or a call to the value that it stands for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import tree_sitter_go
from tree_sitter import Language, Node, Parser

_GO = Language(tree_sitter_go.language())
_FUNCTIONS = ("function_declaration", "method_declaration", "func_literal")
_WRAPPERS = ("literal_element", "parenthesized_expression")
_MERGES = re.compile(r"merge|combine|union|concat", re.IGNORECASE)
_MAX_HOPS = 24


@dataclass(frozen=True, slots=True)
class GoFile:
    path: str
    content: bytes
    root: Node

    @classmethod
    def parse(cls, path: str, content: bytes) -> "GoFile":
        return cls(path, content, Parser(_GO).parse(content).root_node)

    def uses(self, name: str, scope: Node) -> Iterator[Node]:
        """Searching the bytes is far quicker than walking the tree."""
        word = re.compile(rb"\b%s\b" % re.escape(name.encode()))
        for match in word.finditer(self.content, scope.start_byte, scope.end_byte):
            node = scope.descendant_for_byte_range(*match.span())
            if node and node.type in ("identifier", "return"):
                yield node


@dataclass(frozen=True, slots=True)
class Expression:
    node: Node
    file: GoFile
    arguments: Mapping[str, "Expression"] = field(default_factory=dict)  # of the call that led into its function

    def at(self, node: Node) -> "Expression":
        return Expression(node, self.file, self.arguments)

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1

    def pairs(self) -> list[tuple["Expression", "Expression"]]:
        """The keys and values of a struct or map literal."""
        keyed = (parts(element) for element in elements(self.node) if element.type == "keyed_element")
        return [(self.at(pair[0]), self.at(pair[-1])) for pair in keyed]

    def fields(self) -> dict[str, "Expression"]:
        return {text(key.node): value for key, value in self.pairs()}


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    scope: Expression


@dataclass(frozen=True, slots=True)
class Trail:
    value: Expression  # as far as it could be followed
    variables: tuple[Variable, ...]  # that held it on the way, and through which code may have changed it


class Package:
    """The few files of a Go package that were read."""

    def __init__(self, files: list[GoFile]) -> None:
        self.functions: dict[str, Expression] = {}  # a method is under Type.Name
        self._values: dict[str, Expression] = {}
        self._names = {
            text(node).split()[-1] for file in files for node in file.root.children if node.type == "package_clause"
        }
        for file in reversed(files):
            for node in file.root.named_children:
                if node.type in _FUNCTIONS:
                    name = ".".join(filter(None, (receiver_type(node), text(node.child_by_field_name("name")))))
                    self.functions[name] = Expression(node, file)
                elif node.type in ("var_declaration", "const_declaration"):
                    self._values |= {name: Expression(value, file) for name, value in _declared(node)}

    def follow(self, expression: Expression) -> Trail:
        variables: list[Variable] = []
        for _ in range(_MAX_HOPS):
            following = self._step(expression, variables)
            if following is None:
                break
            expression = following
        return Trail(expression, tuple(variables))

    def string(self, expression: Expression) -> str | None:
        node = self.follow(expression).value.node
        return text(node)[1:-1] if node.type.endswith("string_literal") else None

    def _step(self, expression: Expression, variables: list[Variable]) -> Expression | None:
        node = expression.node
        if node.type in _WRAPPERS or (node.type == "unary_expression" and text(node.child(0)) in "&*"):
            return expression.at(parts(node)[-1]) if parts(node) else None
        if node.type == "identifier":
            return self._named(expression, variables)
        if node.type == "call_expression":
            return self._called(expression)
        if node.type in _FUNCTIONS:
            return _returned(expression)
        return None

    def _named(self, expression: Expression, variables: list[Variable]) -> Expression | None:
        name = text(expression.node)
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

    def _called(self, call: Expression) -> Expression | None:
        callee = call.node.child_by_field_name("function")
        if callee is None or is_merge(call.node):
            return None
        if callee.type == "func_literal":
            return call.at(callee)
        owner, _, name = text(callee).rpartition(".")
        if owner and owner not in self._names:
            methods = (node for node in enclosing_functions(call.node) if owner in parameters(node, "receiver"))
            name = f"{next(map(receiver_type, methods), '')}.{name}"
        function = self.functions.get(name)
        if function is None:
            return None
        passed = dict(zip(parameters(function.node), map(call.at, arguments(call.node)), strict=False))
        return Expression(function.node, function.file, passed)


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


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
    match = re.match(r"[&*]?(?:\w+\.)*(\w+)", text(node))
    return match[1] if match else ""


def enclosing_functions(node: Node) -> Iterator[Node]:
    while node.parent is not None:
        node = node.parent
        if node.type in _FUNCTIONS:
            yield node


def parameters(function: Node, of: str = "parameters") -> list[str]:
    declarations = parts(function.child_by_field_name(of))
    return [text(name) for declaration in declarations for name in declaration.children_by_field_name("name")]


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


def _assigned(use: Node) -> Node | None:
    if use.parent and use.parent.type in ("var_spec", "const_spec"):
        return dict(_declared(use.parent)).get(text(use))
    return value_assigned_to(use)


def _declared(node: Node) -> Iterator[tuple[str, Node]]:
    if node.type in ("var_spec", "const_spec"):
        names = map(text, node.children_by_field_name("name"))
        yield from zip(names, parts(node.child_by_field_name("value")), strict=False)
    else:
        for child in parts(node):
            yield from _declared(child)


def _returned(function: Expression) -> Expression | None:
    """None where the function has several results to choose from."""
    keywords = function.file.uses("return", function.node)
    own = [parts(keyword.parent) for keyword in keywords if next(enclosing_functions(keyword), None) == function.node]
    values = [parts(results[0])[0] for results in own if results and parts(results[0])]
    same = len({text(value) for value in values}) == 1
    return function.at(values[0]) if same else None
