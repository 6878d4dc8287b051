"""The body of a resource in a rendered plan (0.12 and later), as a tree.

Brackets give the structure, since pastes lose their indentation.
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto

from bot.terraform.limits import MAX_NESTING, Budget
from bot.terraform.report import Key
from bot.terraform.syntax.literals import CONSTANTS, NUMBER, QUOTED, unescape
from bot.terraform.values import Hidden, Null, Number, Text, Unknown, Value


class Shape(Enum):
    SCALAR = auto()
    BLOCK = auto()
    OBJECT = auto()
    LIST = auto()
    JSON = auto()
    HEREDOC = auto()


@dataclass(slots=True)
class Node:
    shape: Shape
    sign: str = ""  # +, -, ~ or none
    name: str | Key | None = None
    before: Value | None = None  # of a container: only where the plan spells it out, as in `} -> null`
    after: Value | None = None
    children: list["Node"] = field(default_factory=list)
    forces_replacement: bool = False
    whitespace_only: bool = False
    closed: bool = False


_OPENERS = {"{": Shape.OBJECT, "[": Shape.LIST, "jsonencode(": Shape.JSON, "<<": Shape.HEREDOC}
_CONSTANTS: dict[str, Value] = {
    **CONSTANTS,
    "(known after apply)": Unknown(),
    "(sensitive)": Hidden(sensitive=True),
    "(sensitive value)": Hidden(sensitive=True),
    "jsonencode({})": Text("{}"),
    "jsonencode([])": Text("[]"),
}

# A line up to its value: `~ size = `, `+ "key" = `, `- rule ` before a brace, or only a sign.
_ENTRY = re.compile(
    rf"(?:(?P<sign>[~+]|-(?!\d))\s*+)?(?:(?:(?P<name>[A-Za-z_][\w-]*+)|(?P<key>{QUOTED}))\s*+=(?![=>])\s*+"
    rf"|(?P<block>[A-Za-z_][\w-]*+)\s*+(?:(?P<label>{QUOTED})\s*+)?(?=\{{))?"
)
# `{`, `[`, `jsonencode(` or `<<-EOT`, with no more than a comment after it.
_OPENER = re.compile(r"(\{(?!\})|\[(?!\])|jsonencode\((?!\{\}|\[\])|<<)(?:(?<=<<)-?~?\w++)?\s*+(?:#|$)")
# A string, a number, a constant, or a string that is cut off.
_SCALAR = re.compile(rf"({QUOTED})|({NUMBER})(?![\w.-])|({'|'.join(map(re.escape, _CONSTANTS))})|\"(.*)")
_ARROW = re.compile(r"\s*+(?:# forces replacement\s*+)?(?:->|→)\s*+")
_CLOSER = re.compile(r"[}\])]")
_LEFT_OPEN = re.compile(r"[{\[(](?: ++#[\w ]*+)?$")
_HEREDOC_END = re.compile(r"EOT(?=$|,| ->| #)")
# A blank line, a comment, `...` or `<snip>`.
_ELISION = re.compile(r"#|//|$|[.…<(\[]{0,2}(?:\.\.\.|…|snip)")
_STRAY_LINES = 3  # in a row: wrapped values and the reporter's remarks


def read_body(lines: list[str], start: int, end: int, budget: Budget, *, has_header: bool) -> tuple[Node, int]:
    """Read entries until the resource closes or the text stops being a plan. Return the next line's number too."""
    stack = [Node(Shape.BLOCK, "~")]
    root, number, stray = stack[0], start, 0
    while number < end and stack and stray <= _STRAY_LINES and budget.allows(len(stack), MAX_NESTING):
        line = lines[number].strip()
        if line.startswith(("```", "Plan:", "Changes to Outputs")):
            break
        number += 1
        if closer := _CLOSER.match(line):
            if len(stack) > 1 or has_header:
                _close(stack.pop(), line, closer.end())
            elif closer[0] == ")":  # the fragment began inside a document, so the names so far are the user's
                root.children.clear()
            if _LEFT_OPEN.search(line):  # as in `} -> [`, when the type changes
                stack.append(Node(Shape.JSON))
        elif node := _entry(line, in_list=stack[-1].shape in (Shape.LIST, Shape.JSON)):
            stray = 0
            stack[-1].children.append(node)
            if node.shape is Shape.HEREDOC:
                number = _read_heredoc(node, lines, number, end)
            elif node.shape is not Shape.SCALAR and not node.closed:
                stack.append(node)
        else:
            stray += not _ELISION.match(line)
    return root, number


def _entry(line: str, *, in_list: bool) -> Node | None:
    entry = _ENTRY.match(line)
    if not entry:
        return None
    name = Key(unescape(entry["key"][1:-1])) if entry["key"] else entry["name"] or entry["block"]
    node = Node(Shape.SCALAR, entry["sign"] or "", name, forces_replacement="# forces replacement" in line)
    opener = _OPENER.match(line, entry.end())
    if entry["block"]:
        node.shape, node.closed = Shape.BLOCK, not opener
        return node if opener or line.startswith("{}", entry.end()) else None
    if name is None and not in_list and not (opener and opener[1] == "{"):
        return None
    if opener:
        node.shape, node.whitespace_only = _OPENERS[opener[1]], "# whitespace changes" in line
        return node
    is_legible = _read_scalars(node, line, entry.end())
    if _LEFT_OPEN.search(line):  # a value in no known form, whose names may be anyone's
        node.shape, node.after = Shape.JSON, Hidden()
    return node if is_legible or name is not None else None


def _read_scalars(node: Node, line: str, position: int) -> bool:
    """Read `VALUE` or `VALUE -> VALUE`, and say whether the first was legible."""
    first = _SCALAR.match(line, position)
    value = _scalar(first)
    arrow = _ARROW.match(line, first.end()) if first else _ARROW.search(line[position : position + 500])
    if arrow:
        rest = arrow.end() if first else position + arrow.end()
        node.before, node.after = value, _scalar(_SCALAR.match(line, rest))
        node.sign = node.sign or "~"
    elif node.sign == "~":
        node.before, node.after = (Hidden(), value) if value == Unknown() else (value, _unseen_like(value))
    else:
        node.before, node.after = (Null() if node.sign == "+" else value), (Null() if node.sign == "-" else value)
    return first is not None


def _unseen_like(value: Value) -> Value:
    return value if isinstance(value, Hidden) else Hidden()


def _scalar(found: re.Match[str] | None) -> Value:
    if not found:
        return Hidden()
    quoted, number, constant, unfinished = found.groups()
    if quoted:
        return Text(unescape(quoted[1:-1]))
    if number:
        return Number(Decimal(number))
    return _CONSTANTS[constant] if constant else Text(unescape(unfinished), cut_off=True)


def _close(node: Node, line: str, position: int) -> None:
    node.closed = True
    node.forces_replacement |= "# forces replacement" in line
    if arrow := _ARROW.match(line, position):
        node.after = _scalar(_SCALAR.match(line, arrow.end()))


def _read_heredoc(node: Node, lines: list[str], start: int, end: int) -> int:
    stop = start
    while stop < end and not _HEREDOC_END.match(last := lines[stop].strip()) and not last.startswith("```"):
        stop += 1
    body = lines[start:stop]
    if stop < end and _HEREDOC_END.match(last := lines[stop].strip()):
        _close(node, last, len("EOT"))
    # A changed line has its sign two columns after the start of EOT. Any deeper, a dash is the text's own.
    opening = lines[start - 1]
    column = len(opening) - len(opening.lstrip()) + (4 if node.sign else 2)
    if any(line[:column].strip() for line in body):
        column = 0
        body = [line.strip() for line in body]
    signs = [
        line[column] if node.sign == "~" and line[column : column + 2].rstrip() in ("+", "-") else "" for line in body
    ]
    texts = [line[column + 2 :] if sign or column else line for sign, line in zip(signs, body, strict=True)]

    def side(without: str) -> Text:
        kept = (text for sign, text in zip(signs, texts, strict=True) if sign != without)
        return Text("".join(f"{text}\n" for text in kept), cut_off=not node.closed, rewrapped=column == 0)

    is_edited = node.sign == "~" and node.closed and node.after is None
    node.whitespace_only = is_edited and side("+") == side("-")  # the difference is a line end, which is not shown
    node.before = Null() if node.sign == "+" else side("+")
    node.after = node.after or (Null() if node.sign == "-" else side("-"))
    return stop + node.closed
