"""The body of a resource in a rendered plan (0.12 and later), as a tree.

Brackets give the structure, since pastes lose their indentation.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto

from bot.terraform.limits import GAP, MAX_NESTING, Budget
from bot.terraform.plans.heredocs import heredoc_sides, heredoc_span, sign_column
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
    OPAQUE = auto()  # a value in no known form, whose names may be anyone's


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
    sensitivity_changed: bool = False
    closed: bool = False
    is_sensitive: bool = False  # Terraform hides what is in it
    is_shortened: bool = False  # the reporter left some of it out
    hides_elements: bool = False  # Terraform leaves out those that do not change
    has_remark: bool = False  # a comment of the reporter's, which may stand for what they removed
    is_orphan: bool = False
    column: int = 0  # of its sign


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
    rf"(?:(?P<sign>[~+!]|-(?!\d))\s*+)?(?:(?:(?P<name>[A-Za-z_][\w-]*+)|(?P<key>{QUOTED}))\s*+=(?![=>])\s*+"
    rf"|(?P<block>[A-Za-z_][\w-]*+)\s*+(?:(?P<label>{QUOTED})\s*+)?(?=\{{))?"
)
# `{`, `[`, `jsonencode(` or `<<-EOT`, with no more than a comment after it.
_OPENER = re.compile(r"(\{(?!\})|\[(?!\])|jsonencode\((?!\{\}|\[\])|<<)(?:(?<=<<)-?~?\w++)?\s*+(?:#|$)")
# A string, a number, a constant, or a string that is cut off.
_SCALAR = re.compile(rf"({QUOTED})|({NUMBER})(?![\w.-])|({'|'.join(map(re.escape, _CONSTANTS))})|\"(.*)")
_ARROW = re.compile(r"\s*+(?:# forces replacement\s*+)?(?:->|→)\s*+")
_CLOSER = re.compile(r"[}\])]")
_RETYPED = re.compile(r"-> ([{\[])(?: ++#[\w ]*+)?$")  # `"a" -> [`
_LEFT_OPEN = re.compile(r"[{\[(](?: ++#[\w ]*+)?$")
# `...` or `<snip>`.
_ELISION = re.compile(r"[.…<(\[]{0,2}(?:\.\.\.|…|snip)")
_STRAY_LINES = 3  # in a row: wrapped values and the reporter's remarks
_AFTER_BODY = ("```", "Plan:", "Changes to Outputs", GAP)
_INDENT = 4  # for each level
_TOP_COLUMN = 6  # of the sign of a resource's own attribute


def read_body(lines: list[str], start: int, end: int, budget: Budget, *, has_header: bool) -> tuple[Node, int]:
    """Read entries until the resource closes or the text stops being a plan. Return the next line's number too."""
    root = Node(Shape.BLOCK, "~", column=max(sign_column(lines[start - 1], "~"), 2) if has_header else 0)
    stack, number, stray, remark = [root], start, 0, ""
    while number < end and stack and stray <= _STRAY_LINES and budget.allows(len(stack), MAX_NESTING):
        line, parent = lines[number].strip(), stack[-1]
        if line.startswith(_AFTER_BODY):
            break
        number += 1
        if parent.shape is Shape.LIST and parent.sign == "+" and line.startswith('- "'):
            line = f"+{line[1:]}"  # a new list has nothing to remove
        if line == "EOT" or line.startswith("EOT "):  # its opening was left out, so the lines so far are its text
            parent.children.clear()
        elif closer := _CLOSER.match(line):
            _leave(stack, line, closer, has_header=has_header)
        elif node := _entry(line, in_list=parent.shape in (Shape.LIST, Shape.JSON, Shape.OPAQUE)):
            node.column = sign_column(lines[number - 1], node.sign)
            node.sensitivity_changed = "sensitive" in remark and "value is unchanged" in remark
            stray, remark = 0, ""
            if isinstance(node.name, str) and _lost_its_parent(node, parent, is_fragment=not parent.column):
                node.name, node.is_orphan = Key(node.name, is_bare=True), True
            parent.children.append(node)
            if node.shape is Shape.HEREDOC:
                number = _read_heredoc(node, lines, number - 1, end)
            elif node.shape is not Shape.SCALAR and not node.closed:
                stack.append(node)
        elif line.startswith(("#", "//")):
            parent.hides_elements |= "unchanged element" in line
            parent.has_remark |= not line.startswith("# (") or "unchanged" not in line
            remark = f"{remark[-200:]} {line.lstrip('# ')}"
            parent.is_sensitive |= "in this block is (or was)" in line or "will not be displayed" in line
        elif line:
            parent.is_shortened = True
            stray += not _ELISION.match(line)
    return root, number


def schema_paths(block: Node, prefix: str = "") -> Iterator[str]:
    """The dotted paths that the plan shows to be the schema's: only a schema names a block, and what is right in it."""
    for node in block.children:
        # Where lines were left out, one of them may have opened a value. A fragment may start inside one.
        depth = node.column - block.column
        is_right_in_it = depth == _INDENT if block.is_shortened else depth < 2 * _INDENT
        if isinstance(node.name, str) and (node.shape is Shape.BLOCK or (is_right_in_it and (prefix or block.column))):
            yield prefix + node.name
        if isinstance(node.name, str) and node.shape is Shape.BLOCK:
            yield from schema_paths(node, f"{prefix}{node.name}.")


def _leave(stack: list[Node], line: str, closer: re.Match[str], *, has_header: bool) -> None:
    """Only its own bracket ends a document. Were another to, the keys after it would pass for attributes."""
    innermost = stack[-1]
    if closer[0] == ")":
        document = next((node for node in reversed(stack) if node.shape is Shape.JSON), None)
        if innermost.shape is Shape.OPAQUE:
            document = innermost
        elif not document:  # its opening was left out, so the names so far are the user's
            innermost.children.clear()
        while document and not document.closed:
            _close(stack.pop(), line, closer.end())
    elif innermost.shape is not Shape.JSON and (len(stack) > 1 or has_header):
        _close(stack.pop(), line, closer.end())
    if _LEFT_OPEN.search(line):  # as in `} -> [`, when the type changes
        stack.append(Node(Shape.OPAQUE))


def _lost_its_parent(node: Node, parent: Node, *, is_fragment: bool) -> bool:
    """Whether it is indented like a part of something that the paste leaves out, which may be a document."""
    if node.shape is Shape.BLOCK:  # no value holds one
        return False
    if parent.children and (sibling := parent.children[-1]).column > 0:
        return node.column >= sibling.column + (0 if sibling.is_orphan else _INDENT)
    if is_fragment:
        return parent.name is None and node.column > _TOP_COLUMN and (node.column - _TOP_COLUMN) % _INDENT == 0
    return parent.is_shortened and node.column >= parent.column + 2 * _INDENT


def _entry(line: str, *, in_list: bool) -> Node | None:
    entry = _ENTRY.match(line)
    if not entry:
        return None
    name = Key(unescape(entry["key"][1:-1])) if entry["key"] else entry["name"] or entry["block"]
    sign = "~" if entry["sign"] == "!" else entry["sign"] or ""
    node = Node(Shape.SCALAR, sign, name, forces_replacement="# forces replacement" in line)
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
    if not (is_legible or sign) and '" ->' in line and line.partition("->")[0].count('"') % 2:
        return None  # the end of a wrapped string, such as `password=abc" -> "`
    if retyped := _RETYPED.search(line):
        node.shape, node.after = _OPENERS[retyped[1]], None
    elif _LEFT_OPEN.search(line):
        node.shape, node.after = Shape.OPAQUE, Hidden()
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


def _read_heredoc(node: Node, lines: list[str], opening: int, end: int) -> int:
    span = heredoc_span(lines, opening, end)
    if span.is_closed:
        _close(node, lines[span.stop].strip(), len("EOT"))
    before, after = heredoc_sides(lines, opening, span, node.sign)
    is_edited = node.sign == "~" and node.closed and node.after is None
    node.whitespace_only = is_edited and before == after  # the difference is a line end, which is not shown
    node.before = Null() if node.sign == "+" else before
    node.after = node.after or (Null() if node.sign == "-" else after)
    return span.stop + span.is_closed
