"""Small changes to the text around a node of a Go syntax tree."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from bot.provider.generated import generator_of
from bot.provider.go import GoExpression, GoFile
from bot.provider.go_nodes import child_text, declaration_of
from bot.provider.trace import FileEdit, Splice
from bot.terraform.syntax.trees import text_of

FRAMEWORK = "github.com/hashicorp/terraform-plugin-framework"

Edit = tuple[FileEdit, ...]


def may_edit(at: GoExpression) -> bool:
    """Not in a generated file, nor in a declaration that the parser could not make out."""
    generator = generator_of(at.file.content)
    return not (generator and generator.overwrites) and not declaration_of(at.node).has_error


def edit(file: GoFile, splices: Iterable[Splice], *imports: str) -> Edit:
    return (FileEdit(file.path, file.content, tuple(splices), imports),)


def indent_of(at: GoExpression) -> str | None:
    """None where something else stands before the node on its line."""
    start = at.file.content.rfind(b"\n", 0, at.node.start_byte) + 1
    before = at.file.content[start : at.node.start_byte]
    return None if before.strip() else before.decode()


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


def extended(test: Node, operator: str, addition: str) -> Splice | None:
    """Join a further test to one in an `if`, where the operators around it allow that without brackets."""
    outer = test.parent
    while outer and outer.type == "binary_expression" and child_text(outer, "operator") == operator:
        outer = outer.parent
    if outer is None or outer.type != "if_statement":
        return None
    return Splice(test.end_byte, test.end_byte, f" {operator} {addition}")


def also_unknown(null_test: Node) -> Splice | None:
    """Make a call of `value.IsNull()` in an `if` treat an unknown value alike."""
    unknown = re.sub(r"IsNull\(\)$", "IsUnknown()", text_of(null_test))
    outer = null_test.parent
    if outer and outer.type == "unary_expression":
        return extended(outer, "&&", f"!{unknown}")
    return extended(null_test, "||", unknown)
