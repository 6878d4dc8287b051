"""One parsed Go file, and a place in it."""

import re
from collections.abc import Iterator
from functools import cached_property
from posixpath import dirname
from typing import NamedTuple

from tree_sitter import Node

from bot.terraform.syntax.trees import parse_go, text_of

NEW = "neW"

_NEW = re.compile(rb"(?<![\w.])(?<!func )(?<!\) )new\((?!\[|map\[|struct\b|chan\b|func\b|interface\b)")
_VERSION = re.compile(r"[/.]v\d+$")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


class GoFile:
    def __init__(self, path: str, content: bytes) -> None:
        self.path, self.content = path, content
        self.package = package_of(path)

    @cached_property
    def root(self) -> Node:
        return parsed(self.content)

    @cached_property
    def imports(self) -> dict[str, str]:
        """Each path, by the name that the file uses for it."""
        found = {}
        for declaration in self.root.named_children:
            for spec in descendants(declaration, "import_spec") if declaration.type == "import_declaration" else ():
                path, alias = string_of(spec.child_by_field_name("path")), field_text(spec, "name")
                usual = _VERSION.sub("", path).rpartition("/")[2].removeprefix("go-").removesuffix("-go")
                found[f".{path}" if alias == "." else alias or usual] = path
        return found

    @cached_property
    def declarations(self) -> dict[str, Node]:
        """Functions, types, constants and variables by their names, and methods as `Type.Method`."""
        found = {}
        for node in self.root.named_children:
            if node.type == "method_declaration":
                found[f"{receiver_type(node)}.{field_text(node, 'name')}"] = node
            elif node.type != "import_declaration":
                for spec in [node] if node.type == "function_declaration" else specs_of(node):
                    found.update((text_of(name), spec) for name in spec.children_by_field_name("name"))
        return found


class Spot(NamedTuple):
    file: GoFile
    node: Node

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1

    @property
    def text(self) -> str:
        return self.file.content[self.node.start_byte : self.node.end_byte].decode(errors="replace")

    def at(self, node: Node) -> "Spot":
        return Spot(self.file, node)

    def within(self, *types: str) -> "Spot | None":
        """The closest node of one of these types that holds it, or is it."""
        return next((self.at(one) for one in (self.node, *ancestors(self.node)) if one.type in types), None)

    @property
    def statement(self) -> "Spot":
        holders = (self.node, *ancestors(self.node))
        return next((self.at(one) for one in holders if one.parent and one.parent.type == "statement_list"), self)

    @property
    def function(self) -> "Spot | None":
        return self.within("function_declaration", "method_declaration", "func_literal")

    def holds(self, other: "Spot") -> bool:
        is_inside = self.node.start_byte <= other.node.start_byte and other.node.end_byte <= self.node.end_byte
        return self.file is other.file and is_inside


def package_of(path: str) -> str:
    return f"./{dirname(path)}"


def parsed(content: bytes) -> Node:
    """Since Go 1.26 `new` takes a value too, which the grammar refuses. Under another name it is a plain call."""
    return parse_go(_NEW.sub(f"{NEW}(".encode(), content))


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def field_text(node: Node, name: str) -> str:
    return text_of(node.child_by_field_name(name))


def ancestors(node: Node) -> Iterator[Node]:
    outer = node.parent
    while outer:
        yield outer
        outer = outer.parent


def descendants(node: Node, *types: str) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        one = waiting.pop()
        if one.type in types:
            yield one
        waiting.extend(reversed(one.named_children))


def specs_of(declaration: Node) -> list[Node]:
    """The single declarations in `var`, `const` or `type`, with or without parentheses."""
    return [spec for one in parts(declaration) for spec in (parts(one) if one.type == "var_spec_list" else [one])]


def receiver_type(method: Node) -> str:
    receiver = method.child_by_field_name("receiver")
    return text_of(next(descendants(receiver, "type_identifier"), None)) if receiver else ""


def parameters(holder: Node | None) -> list[tuple[str, Node]]:
    """The name and the declaration of each entry in a list of parameters or results. The name may be empty."""
    return [
        (name, declared)
        for declared in parts(holder)
        for name in [text_of(one) for one in declared.children_by_field_name("name")] or [""]
    ]


def string_of(literal: Node | None) -> str:
    text = text_of(literal)
    return text[1:-1] if text[:1] == "`" else re.sub(r"\\(.)", lambda one: _ESCAPES.get(one[1], one[1]), text[1:-1])
