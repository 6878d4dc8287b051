"""Multi-line strings in a plan. Their text may hold anything: another `EOT`, a fence, or lines like a plan's."""

import re
from typing import NamedTuple

from bot.terraform.limits import GAP
from bot.terraform.values import Text

# `~ script = <<-EOT`, or `+ <<-EOT` in a list.
OPENING = re.compile(r'\s*+(?:([-+~!])\s*+)?(?:(?:[\w-]++|"[^"]*+")\s*+=\s*+)?<<[-~]?EOT\s*+(?:#|$)')
_TERMINATOR = re.compile(r"EOT(?=$|,| ->| #)")
_INNER_OPENING = re.compile(r"<<[-~]? ?['\"]?EOT\b")
_AFTER_PLAN = re.compile(rf"```|Plan: \d|# \S++ (?:will|must) be |{GAP}$")


class Span(NamedTuple):
    stop: int  # the line after the text
    is_closed: bool  # that line is the terminator


def heredoc_span(lines: list[str], opening: int, end: int) -> Span:
    """Terraform indents the text deeper than its terminator. Only where a paste has lost that, EOTs are counted."""
    first = next((number for number in range(opening + 1, end) if lines[number].strip()), end)
    if first == end or _indent(lines[first]) <= sign_column(lines[opening], "~"):
        return _counted(lines, opening + 1, end)
    depth = _indent(lines[first])
    if _TERMINATOR.match(lines[first].strip()):  # the text was removed, or it starts with that word
        depth = _indent(lines[opening]) + 3
    for number in range(first, end):
        if _indent(lines[number]) < depth:
            line = lines[number].strip()
            if _TERMINATOR.match(line) or _AFTER_PLAN.match(line):
                return Span(number, line.startswith("EOT"))
    return Span(end, False)


def _counted(lines: list[str], start: int, end: int) -> Span:
    """The last EOT that could be the terminator, before anything opens another heredoc."""
    inner, terminator = 0, None
    for number in range(start, end):
        line = lines[number].strip()
        if _AFTER_PLAN.match(line) or (terminator is not None and OPENING.match(line)):
            end = number
            break
        if _TERMINATOR.match(line):
            inner, terminator = (inner - 1, terminator) if inner else (0, number)
        elif not line.startswith("-") and _INNER_OPENING.search(line):
            inner += 1
    return Span(end, False) if terminator is None else Span(terminator, True)


def heredoc_sides(lines: list[str], opening: int, span: Span, sign: str) -> tuple[Text, Text]:
    """The text before the change, and after it."""
    body = lines[opening + 1 : span.stop]
    # A changed line has its sign two columns after the start of EOT. Any deeper, a dash is the text's own.
    column = sign_column(lines[opening], sign) + 4
    body = [f"{line[1 : column + 1]}{line[0]}{line[column + 1 :]}" if _has_moved_sign(line) else line for line in body]
    if any(line[:column].strip() for line in body):
        column = 0
        body = [line.strip() for line in body]
    signs = [line[column] if sign == "~" and line[column : column + 2].rstrip() in ("+", "-") else "" for line in body]
    texts = [line[column + 2 :] if own or column else line for own, line in zip(signs, body, strict=True)]

    def side(without: str) -> Text:
        kept = (text for own, text in zip(signs, texts, strict=True) if own != without)
        return Text("".join(f"{text}\n" for text in kept), cut_off=not span.is_closed, rewrapped=column == 0)

    return side("+"), side("-")


def sign_column(line: str, sign: str) -> int:
    """Where Terraform printed the line's sign, or would have."""
    return _indent(line) - (2 if _has_moved_sign(line) or not sign else 0)


def _indent(line: str) -> int:
    return len(line) - len((line[1:] if _has_moved_sign(line) else line).lstrip())


def _has_moved_sign(line: str) -> bool:
    """People move signs to the first column, where a `diff` fence colours them."""
    return line.startswith(("+    ", "-    ", "~    ", "!    "))
