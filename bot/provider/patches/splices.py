"""Small changes to the text around a node of a Go syntax tree.

New code calls each package in its `imports` by the usual name. An edit is None where the code has no room for it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tree_sitter import Node

from bot.provider.go.syntax import GoFile, Spot
from bot.provider.patches.code import children, declared_in, inside, outer_function, parent

_REST_OF_LINE = re.compile(rb",?[ \t]*(?://.*)?\r?\n")


@dataclass(frozen=True, slots=True)
class Splice:
    file: GoFile
    start: int  # in bytes
    end: int
    text: str
    imports: tuple[str, ...] = ()  # that the file lacks


def indent_of(at: Spot) -> str:
    """Of the line on which the node starts."""
    before = _before(at)
    return before[: len(before) - len(before.lstrip())]


def has_own_lines(at: Spot) -> bool:
    """But for a comma and a comment."""
    return not _before(at).strip() and _REST_OF_LINE.match(at.file.content, at.node.end_byte) is not None


def dedented(at: Spot) -> str:
    return at.text.replace("\r", "").replace(f"\n{indent_of(at)}", "\n")


def nested(code: str) -> str:
    """In braces, on lines of its own."""
    return "{\n" + _indented(code, "\t") + "}"


def replaced(at: Spot, code: str, *imports: str) -> Splice | None:
    return _splice(at, at.node.start_byte, at.node.end_byte, _indented(code, indent_of(at)).strip(), imports)


def prefixed(at: Spot, code: str) -> Splice:
    return Splice(at.file, at.node.start_byte, at.node.start_byte, code)


def lines_before(at: Spot, code: str, *imports: str) -> Splice | None:
    """And before the comments that lead up to it."""
    if not has_own_lines(at):
        return None
    first = at.node
    while (above := _preceding(first)) and above.type == "comment" and has_own_lines(at.at(above)):
        first = above
    start, _ = _lines(at.at(first))
    return _splice(at, start, start, _indented(code, indent_of(at)), imports)


def _preceding(node: Node) -> Node | None:
    """The comment before a block's first statement is a child of the block."""
    return node.prev_named_sibling or (node.parent.prev_named_sibling if node.parent else None)


def lines_after(at: Spot, code: str, *imports: str) -> Splice | None:
    _, end = _lines(at)
    return _splice(at, end, end, _indented(code, indent_of(at)), imports) if has_own_lines(at) else None


def removed(at: Spot) -> Splice | None:
    """A statement, or an element of a literal."""
    if has_own_lines(at):
        return Splice(at.file, *_lines(at), "")
    previous = at.node.prev_named_sibling
    is_listed = previous and previous.type == at.node.type and previous.end_point[0] == at.node.start_point[0]
    return Splice(at.file, previous.end_byte, at.node.end_byte, "") if previous and is_listed else None


def with_fields(beside: Spot, fields: Mapping[str, str], *imports: str) -> Splice | None:
    """Adds fields to a literal, after one that it has. Where a line cannot hold them, each field gets its own."""
    added, literal = [f"{name}: {value}" for name, value in fields.items()], parent(beside)
    if has_own_lines(beside):
        return lines_after(beside, ",\n".join(added) + ",", *imports)
    if "\n" not in "".join([literal.text, *added]):
        return _splice(beside, beside.node.end_byte, beside.node.end_byte, ", ".join(["", *added]), imports)
    if inside(literal, "comment", "raw_string_literal"):
        return None
    elements = (text for one in children(literal) for text in (dedented(one), *(added if one == beside else ())))
    return replaced(literal, nested(",\n".join(elements) + ","), *imports)


def _splice(at: Spot, start: int, end: int, code: str, imports: Sequence[str]) -> Splice | None:
    """Calls each package as the file does. None where a variable hides that name."""
    known = {path: name for name, path in at.file.imports.items()}
    for path in imports:
        usual = path.rpartition("/")[2]
        name = known.get(path, usual)
        if name in declared_in(outer_function(at)) or not name.isidentifier():
            return None
        code = re.sub(rf"(?<![\w.]){usual}\.", f"{name}.", code)
    return Splice(at.file, start, end, code, tuple(path for path in imports if path not in known))


def _before(at: Spot) -> str:
    return at.file.content[_lines(at)[0] : at.node.start_byte].decode(errors="replace")


def _lines(at: Spot) -> tuple[int, int]:
    content = at.file.content
    return content.rfind(b"\n", 0, at.node.start_byte) + 1, content.find(b"\n", at.node.end_byte) + 1


def _indented(code: str, indent: str) -> str:
    return "".join(f"{indent}{line}\n" if line else "\n" for line in code.split("\n"))
