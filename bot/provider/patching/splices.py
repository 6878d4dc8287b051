"""Small changes to the text around a node of a Go syntax tree."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from bot.provider.generated import generator_of
from bot.provider.go import GoExpression, GoFile
from bot.provider.go_nodes import declaration_of
from bot.provider.trace import FileEdit, Splice

FRAMEWORK = "github.com/hashicorp/terraform-plugin-framework"

Edit = tuple[FileEdit, ...]


def may_edit(at: GoExpression) -> bool:
    """Not in a generated file, nor in a declaration that the parser could not make out."""
    generator = generator_of(at.file.content)
    return not (generator and generator.overwrites) and not declaration_of(at.node).has_error


def edit(file: GoFile, splices: Iterable[Splice], *imports: str, changes_requests: bool = False) -> Edit:
    return (FileEdit(file.path, file.content, tuple(splices), imports, changes_requests),)


def indent_of(at: GoExpression) -> str | None:
    """None where something else stands before the node on its line."""
    start = at.file.content.rfind(b"\n", 0, at.node.start_byte) + 1
    before = at.file.content[start : at.node.start_byte]
    return None if before.strip() else before.decode()


def ends_its_line(at: GoExpression, closing: str = "") -> bool:
    """Only `closing` and a comment follow it, so what is put on the next line comes right after it."""
    rest = re.compile(rb"%s[ \t]*(?://.*)?\r?\n" % re.escape(closing.encode()))
    return rest.match(at.file.content, at.node.end_byte) is not None


def indented(text: str, indent: str) -> str:
    return "".join(f"{indent}{line}\n" for line in text.split("\n"))


def lines_before(at: GoExpression, text: str, indent: str) -> Splice:
    start = at.node.start_byte - len(indent)
    return Splice(start, start, indented(text, indent))


def lines_after(at: GoExpression, text: str, indent: str) -> Splice:
    end = at.file.content.find(b"\n", at.node.end_byte) + 1
    return Splice(end, end, indented(text, indent))


def replaced(node: Node, text: str) -> Splice:
    return Splice(node.start_byte, node.end_byte, text)
