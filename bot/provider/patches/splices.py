"""Small changes to the text around a node of a Go syntax tree."""

import re
from dataclasses import dataclass

from bot.provider.go.syntax import GoFile, Spot, field_text, parts


@dataclass(frozen=True, slots=True)
class Splice:
    file: GoFile
    start: int  # in bytes
    end: int
    text: str
    imports: tuple[str, ...] = ()  # that the new text needs


def indent_of(at: Spot) -> str | None:
    """None where something else stands before the node on its line."""
    start = at.file.content.rfind(b"\n", 0, at.node.start_byte) + 1
    before = at.file.content[start : at.node.start_byte]
    return None if before.strip() else before.decode()


def lines_before(at: Spot, text: str, *imports: str) -> Splice | None:
    if (indent := indent_of(at)) is None:
        return None
    start = at.node.start_byte - len(indent)
    return Splice(at.file, start, start, _indented(text, indent), imports)


def lines_after(at: Spot, text: str, *imports: str) -> Splice | None:
    """None unless the node has its lines to itself, but for a comma and a comment."""
    rest = re.compile(rb",?[ \t]*(?://.*)?\r?\n").match(at.file.content, at.node.end_byte)
    indent = indent_of(at)
    return Splice(at.file, rest.end(), rest.end(), _indented(text, indent), imports) if rest and indent else None


def replaced(at: Spot, text: str, *imports: str) -> Splice:
    return Splice(at.file, at.node.start_byte, at.node.end_byte, text, imports)


def with_fields(beside: Spot, fields: dict[str, str], *imports: str) -> list[Splice | None]:
    """Adds fields to a literal after one that it has, aligned as gofmt aligns them."""
    literal = beside.node.parent
    if literal is None or beside.node.type != "keyed_element":
        return [None]
    if indent_of(beside) is None or lines_after(beside, "") is None:
        is_inline = not any("\n" in value for value in fields.values())
        added = "".join(f", {name}: {value}" for name, value in fields.items())
        return [replaced(beside, beside.text + added, *imports) if is_inline else None]
    elements = [beside.at(one) for one in parts(literal)]
    position = elements.index(beside) + 1
    rows: list[tuple[Spot | None, str, str]] = [
        (one, field_text(one.node, "key"), field_text(one.node, "value")) for one in elements
    ]
    rows[position:position] = [(None, name, value) for name, value in fields.items()]
    widths = _widths(rows, beside)
    lines = (f"{f'{key}:':<{width}} {value}," for (at, key, value), width in zip(rows, widths, strict=True) if not at)
    splices = [lines_after(beside, "\n".join(lines), *imports)]
    for (at, key, _), width, before in zip(
        filter(lambda row: row[0], rows),
        [w for row, w in zip(rows, widths, strict=True) if row[0]],
        _widths([row for row in rows if row[0]], beside),
        strict=True,
    ):
        if at and width != before:
            splices.append(Splice(at.file, at.node.start_byte, parts(at.node)[-1].start_byte, f"{f'{key}:':<{width}} "))
    return splices


def _widths(rows: list[tuple[Spot | None, str, str]], beside: Spot) -> list[int]:
    """Values line up in each run of one-line fields. A blank line, or a field of several lines, ends a run."""
    runs: list[list[int]] = []
    was_long, end = True, 0
    for at, key, value in rows:
        gap = beside.file.content[end : at.node.start_byte] if at else b""
        if was_long or "\n" in value or re.search(rb"\n\s*\n", gap):
            runs.append([])
        runs[-1].append(len(key) + 1)
        was_long, end = "\n" in value, at.node.end_byte if at else end
    return [max(run) for run in runs for _ in run]


def _indented(text: str, indent: str) -> str:
    return "".join(f"{indent}{line}\n" for line in text.split("\n"))
