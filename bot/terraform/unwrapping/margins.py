"""Remove whatever stands before Terraform's own text on each line.

No CI system or logger is known by name. A landmark shows where Terraform's text starts on one line; as much of what
precedes it as the neighbouring lines share, numbers aside, is the margin.
"""

import re
from itertools import takewhile

from bot.terraform.limits import MAX_MARGINS, Budget

_WIDEST_MARGIN = 240
_NEIGHBOURS = (1, 2, 3, -1)

# Every branch starts with a plain character, which lets the search skip ahead quickly.
_CHANGED = r"(?:resource \"|data \"|[\w\"-]++ ++[={]|[a-z]\w*+\.[\w-])"
_LANDMARK = re.compile(
    r"│|╷|Error: |Warning: |When (?:applying|expanding) |After (?:the apply|applying) |Provider (?:\"|produced)"
    r"|This is a bug in "
    r"|Terraform (?:will|used|detected|Version:) |OpenTofu (?:will|used) |An unexpected error |Mismatch reason: "
    r"|panic: |goroutine \d|=== [A-Z]|--- FAIL|Step \d|ImportStateVerify |\((?:map\[string|string\) \(len)"
    r"|map\[string\]string|The following problems |DIFF:|UPDATE:|CREATE:|DESTROY|# \S++ (?:will|must|has) |cty\.[A-Z]"
    rf"|-(?:/\+)? {_CHANGED}|\+(?:/-)? {_CHANGED}|~ {_CHANGED}|<= data"
)
_TOKEN = re.compile(r"[^\W_]++|\S")
_OPENINGS = frozenset('"-+~.`*')
_NUMBER = "0"  # stands for any word with a digit in it: a time, a line number, an id
_DIGIT = re.compile(r"\d")
_QUOTE_MARKS = re.compile(r"(?:[ \t]*+>(?!=))++ ?")
# The side of an error's box: `│ `, or `| ` where it was retyped.
_BAR = re.compile(r"[ \t]*+(?:[│╷╵](?:[ \t]*+[│╷╵])*+|\|) ?")
_INNER_BAR = re.compile(r"[│╷╵] ?")
_INNER_PIPE = re.compile(r"(?<!\S)\|(?: |$)")
_JOINED_WITH_PIPES = re.compile(r"\| ++(?:When (?:applying|expanding)|Provider \"|This is a bug in|After the apply)")
_MESSAGE_OPENINGS = ("│", "╷", "Error: ", "When ", "Provider ", "This is", "panic: ")


def strip_margins(lines: list[str], budget: Budget) -> list[str]:
    lines = _without_backticks(_strip_shared(_without_line_numbers(lines), _QUOTE_MARKS, ">"))
    stripped = _strip_learned(lines, budget)
    if stripped != lines:  # there may be a second margin, as when a tool logs inside a CI job
        stripped = _strip_learned(stripped, budget)
        stripped = _strip_shared(stripped, _QUOTE_MARKS, ">")
    stripped = _strip_shared(stripped, _BAR, "│╷╵|")
    return [part for line in stripped for part in (_unjoined(line) if "│" in line or "|" in line else (line,))]


def _unjoined(line: str) -> list[str]:
    """A box that was pasted on one line has a bar wherever it had a line break."""
    if "│" in line:
        return _INNER_BAR.split(line)
    return _INNER_PIPE.split(line) if "|" in line and _JOINED_WITH_PIPES.search(line) else [line]


def _without_line_numbers(lines: list[str]) -> list[str]:
    """Copied from a CI job's web page, each line's number is a line of its own."""
    numbers = {at: int(line) for at, line in enumerate(lines) if len(line) < 8 and line.isdecimal()}
    counting = {
        at
        for at, number in numbers.items()
        if any(numbers.get(at + lines_away * step) == number + step for lines_away in (1, 2) for step in (1, -1))
    }
    return [line for at, line in enumerate(lines) if at not in counting] if counting else lines


def _without_backticks(lines: list[str]) -> list[str]:
    """Some people make each line a code span."""
    return [
        line[1:-1] if line[:1] == "`" == line[-1] and line.count("`") == 2 and " " in line else line for line in lines
    ]


def _strip_shared(lines: list[str], mark: re.Pattern[str], signs: str) -> list[str]:
    """Remove a mark from lines whose neighbour has it too. Alone, it may be a word in a wrapped string."""
    found = {
        number: here.end()
        for number, line in enumerate(lines)
        if line.lstrip()[:1] in signs and (here := mark.match(line))
    }
    stripped = list(lines)
    for number, end in found.items():
        if number - 1 in found or number + 1 in found or number - 2 in found or number + 2 in found:
            stripped[number] = lines[number][end:]
    return stripped


def _strip_learned(lines: list[str], budget: Budget) -> list[str]:
    stripped = list(lines)
    patterns: dict[tuple[str, ...], re.Pattern[str]] = {}
    for number, line in enumerate(stripped):
        landmark = _LANDMARK.search(line, 0, _WIDEST_MARGIN) if line and line is lines[number] else None
        if not landmark or not line[: landmark.start()].strip(" \t>|"):
            continue
        margin = _shared_margin(stripped, number, landmark.start())
        if not margin or (margin not in patterns and not budget.allows(len(patterns), MAX_MARGINS)):
            continue
        if margin not in patterns:
            patterns[margin] = _pattern(margin)
        _strip_run(stripped, lines, range(number - 1, -1, -1), patterns[margin])
        _strip_run(stripped, lines, range(number, len(lines)), patterns[margin])
    return stripped


def _shape(text: str) -> list[str]:
    return [_NUMBER if _DIGIT.search(token) else token for token in _TOKEN.findall(text)]


def _shared_margin(lines: list[str], number: int, landmark: int) -> tuple[str, ...]:
    shape = _shape(lines[number][:landmark])
    shared = [
        sum(1 for _ in takewhile(bool, map(str.__eq__, shape, _shape(lines[number + offset][: landmark + 20]))))
        for offset in _NEIGHBOURS
        if 0 <= number + offset < len(lines)
    ]
    length = max(shared, default=0)
    if length < len(shape):
        # Something of the line's own stands before the landmark, so more neighbours must agree, and on more than the
        # quote or sign that wrapped values and diffs start with anyway.
        length = length if sum(count >= length for count in shared) >= min(3, len(shared)) else 0
        while length and shape[length - 1] in _OPENINGS:
            length -= 1
    is_plan_comment = shape[:length] == ["#"] and not lines[number].startswith(_MESSAGE_OPENINGS, landmark)
    is_terraforms = length and (shape[0] in _OPENINGS or is_plan_comment)
    return () if is_terraforms else tuple(shape[:length])


def _pattern(margin: tuple[str, ...]) -> re.Pattern[str]:
    """Matches the margin, or a line that holds only the start of it: loggers shorten their blank lines."""
    tokens = [r"(?=[^\W_]*\d)[^\W_]++" if token == _NUMBER else re.escape(token) for token in margin]
    return re.compile(rf"[ \t]*+{tokens[0]}" + "".join(rf"[ \t]*+(?:{token}|$)" for token in tokens[1:]) + " ?")


def _strip_run(lines: list[str], originals: list[str], numbers: range, margin: re.Pattern[str]) -> None:
    """Strip lines until three in a row lack the margin, so that a stray one does not end it."""
    last = numbers.start
    for number in numbers:
        if lines[number] is originals[number] and (found := margin.match(lines[number])):
            lines[number] = lines[number][found.end() :]
            last = number
        elif abs(number - last) >= 3:
            break
