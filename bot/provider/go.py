"""The way from a name or a call in Go source to the value that it stands for."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from posixpath import dirname

from tree_sitter import Node

from bot.provider.go_nodes import (
    FUNCTIONS,
    arguments,
    child_text,
    elements,
    enclosing_functions,
    is_merge,
    line_of,
    parameters,
    parts,
    receiver_type,
    value_assigned_to,
)
from bot.terraform.syntax.trees import parse_go, text_of

_WRAPPERS = ("literal_element", "parenthesized_expression")
_MAX_HOPS = 24
_MAJOR_VERSION = re.compile(r"/v\d+$")
_EMPTY_LITERAL = re.compile(r"\(?&?([\w.]+)\{\}\)?")  # `Queue{}` in `Queue{}.Schema()`
_PREDECLARED = re.compile(
    r"_|append|cap|clear|close|copy|delete|len|make|max|min|new|panic|print(?:ln)?|recover"
    r"|any|bool|byte|error|float\d\d|u?int\d*|rune|string"
)


@dataclass(frozen=True, slots=True)
class GoName:
    """A name that is declared at the top level of a package."""

    directory: str
    name: str  # a method is Type.Name, or .Name where its type is not known


@dataclass(frozen=True, slots=True, eq=False)
class GoFile:
    path: str
    content: bytes
    root: Node
    package: str
    imports: Mapping[str, str]  # import paths, by the name that the file uses

    @classmethod
    def parse(cls, path: str, content: bytes) -> "GoFile":
        root = parse_go(content)
        package = next((text_of(node).split()[-1] for node in root.children if node.type == "package_clause"), "")
        return cls(path, content, root, package, dict(map(imported, import_specs(root))))

    @property
    def directory(self) -> str:
        return dirname(self.path)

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
        return line_of(self.node)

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


class Program:
    """The few files of a provider that were read, from any of its packages."""

    def __init__(self, files: list[GoFile], directories: Set[str] = frozenset()) -> None:
        """`directories` are all that hold Go files in the repository."""
        self.files = files
        self.functions: dict[GoName, GoExpression] = {}
        self.values: dict[GoName, GoExpression] = {}
        self.types: dict[GoName, GoExpression] = {}
        self.unread: dict[GoName, None] = {}  # the provider's own names that `follow` met, and no file here declares
        self._directories = directories | {file.directory for file in files}
        self._packages = {file.package: file.directory for file in reversed(files)}
        for file in reversed(files):
            for node in file.root.named_children:
                self._declare(node, file)

    def _declare(self, node: Node, file: GoFile) -> None:
        if node.type in FUNCTIONS:
            name = ".".join(filter(None, (receiver_type(node), text_of(node.child_by_field_name("name")))))
            self.functions[GoName(file.directory, name)] = GoExpression(node, file)
        elif node.type in ("var_declaration", "const_declaration"):
            self.values |= {GoName(file.directory, name): GoExpression(value, file) for name, value in _declared(node)}
        elif node.type == "type_declaration":
            for spec in filter(parts, parts(node)):
                name = text_of(spec.child_by_field_name("name"))
                self.types[GoName(file.directory, name)] = GoExpression(parts(spec)[-1], file)

    def name_in(self, file: GoFile, written: str) -> GoName | None:
        """What `Name` or `pkg.Name` means in a file. None for the language's names, and for other modules'."""
        qualifier, _, name = written.partition("[")[0].rpartition(".")
        if not qualifier:
            return None if _PREDECLARED.fullmatch(name) else GoName(file.directory, name)
        if qualifier in file.imports:
            directory = own_directory(file.imports[qualifier], self._directories)
        else:  # a package may be named otherwise than its directory
            directory = self._packages.get(qualifier) if qualifier != file.package else None
        return None if directory is None else GoName(directory, name)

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
        if node.type == "selector_expression":
            return self._of_package(self.name_in(expression.file, text_of(node)), variables)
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
        return self._of_package(self.name_in(expression.file, name), variables)

    def _of_package(self, name: GoName | None, variables: list[Variable]) -> GoExpression | None:
        if name and (value := self.values.get(name)):
            variables.append(Variable(name.name, value.at(value.file.root)))
            return value
        return self._function(name)

    def _function(self, name: GoName | None) -> GoExpression | None:
        if name and not any(name in declared for declared in (self.functions, self.values, self.types)):
            self.unread[name] = None
        return self.functions.get(name) if name else None

    def _called(self, call: GoExpression) -> GoExpression | None:
        callee = call.node.child_by_field_name("function")
        if callee is None or self.merges(call):
            return None
        if callee.type == "func_literal":
            return call.at(callee)
        if callee.type == "selector_expression" and child_text(callee, "field").startswith("With"):
            return call.at(parts(callee)[0])  # an option, which gives back what it was called on
        function = self.callee(call)
        if function is None:
            return None
        passed = dict(zip(parameters(function.node), map(call.at, arguments(call.node)), strict=False))
        return GoExpression(function.node, function.file, passed)

    def callee(self, call: GoExpression) -> GoExpression | None:
        callee = child_text(call.node, "function")
        owner, _, method = callee.rpartition(".")
        receivers = (node for node in enclosing_functions(call.node) if owner in parameters(node, "receiver"))
        literal = _EMPTY_LITERAL.fullmatch(owner)
        if written := next(map(receiver_type, receivers), literal and literal[1]):
            named = self.name_in(call.file, written)
            return self._function(named and GoName(named.directory, f"{named.name}.{method}"))
        return self._function(self.name_in(call.file, callee))

    def merges(self, call: GoExpression) -> bool:
        """By its name; or else it takes several maps, loops to make one, and sets no field."""
        if call.node.type != "call_expression" or is_merge(call.node):
            return is_merge(call.node)
        function = self.callee(call)
        if function is None or not child_text(function.node, "result").startswith("map["):
            return False
        taken = parts(function.node.child_by_field_name("parameters"))
        are_maps = all(child_text(one, "type").startswith("map[") for one in taken)
        are_several = len(parameters(function.node)) > 1 or any(one.type.startswith("variadic") for one in taken)
        body = child_text(function.node, "body")
        return are_maps and are_several and " range " in body and not re.search(r"\.[A-Z]\w* = ", body)


def own_directory(import_path: str, directories: Set[str]) -> str | None:
    """The repository's directory that an import path ends in. An API's client may end in the same single word."""
    steps = import_path.split("/")
    for start in range(1, len(steps)):
        module, directory = "/".join(steps[:start]), "/".join(steps[start:])
        is_own = "/" in directory or steps[start] == "internal" or re.search("terraform|provider", module)
        if directory in directories and is_own and "/terraform-plugin-" not in module:
            return directory
    return None


def import_specs(root: Node) -> Iterator[Node]:
    for declaration in root.named_children:
        if declaration.type == "import_declaration":
            for node in parts(declaration):
                yield from parts(node) if node.type == "import_spec_list" else [node]


def imported(spec: Node) -> tuple[str, str]:
    """The name that an import gives its package, and the package's path."""
    path = text_of(spec.child_by_field_name("path")).strip('"')
    return text_of(spec.child_by_field_name("name")) or _MAJOR_VERSION.sub("", path).rpartition("/")[2], path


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
