"""Recognises the lines that open a resource in a plan, and those that show a change."""

import re
from collections.abc import Iterator
from itertools import islice

from bot.terraform.limits import MAX_LINES
from bot.terraform.plans.flat import FLAT_ENTRY
from bot.terraform.plans.heredocs import OPENING, heredoc_span
from bot.terraform.syntax.addresses import read_address
from bot.terraform.syntax.literals import QUOTED
from bot.terraform.unwrapping.output import Output

_SIGN = r"-/\+|\+/-|<=|[-+~]"
_ADDRESS = rf"[a-z][\w-]*+(?:[^\s\":]++|{QUOTED})++"
_NAME = rf"(?:[a-z_]\w*+|{QUOTED})"

# `# acme_queue.main will be updated in-place`
COMMENT = re.compile(
    rf"(?:# ?)?({_ADDRESS})(?: \([^()]*+\))?:? (will be (?:updated|created|destroyed|read|replaced)|must be replaced"
    r"|is tainted|has (?:been )?(?:changed|deleted)|Plan to [a-z]++)(?= in-place| during apply|, |\W*+$)"
)
# `~ resource "acme_queue" "main" {`
HEADER = re.compile(rf'({_SIGN}|!)?\s*+(resource|data) "([\w-]++)" "([^"]*+)"\s*+\{{')
# `-/+ acme_queue.main (new resource required)`, or an old test's `UPDATE: acme_queue.main`
FLAT_HEADER = re.compile(
    rf"(?:({_SIGN}) ++|(UPDATE|CREATE|DESTROY(?:/CREATE)?): )({_ADDRESS})"
    r"((?: \((?:tainted|new resource required)\))*+)$"
)
# `acme_queue.main: Modifying... (ID: q-1)`, after which 0.11 lists the changes again
FLAT_PROGRESS = re.compile(rf"({_ADDRESS}): Modifying\.\.\.")
# `~ size = …`, `+ rule {` or `- size = 1 -> null`; but not `+ size = 1`, which any diff of a file may hold.
CHANGED_ENTRY = re.compile(
    rf"[~!]\s*+{_NAME}\s*+[={{]"
    r"|[-+]\s++[a-z_]\w*+\s*+(?:\{(?:$| # forces)"
    r"|= (?:[\[{]$|jsonencode\(|.*(?:->|\(known after|# forces replacement)))"
)
# `+ size = 1`, indented as in a plan.
ADDED_ENTRY = re.compile(r" {6,}+\+ [a-z_]\w*+ *+[={]")
# One whole line of a plan, quoted in a sentence.
_PLAIN_VALUE = r'(?:"[^"\n]{0,300}+"|[\w.]{1,40}+|\([a-z ]{1,20}\))'
QUOTED_ENTRY = re.compile(
    rf"(?<![^\s`\"'(])[-+~] [a-z_]\w*+ ++= {_PLAIN_VALUE} -> {_PLAIN_VALUE}(?: # forces replacement)?"
)

_ONLY_IN_PLANS = re.compile(r"^#|in-place$|during apply$|: Plan to")
_COLOURED_UPDATE = re.compile(r"^!( *+)~")  # CI tools add the `!`, so that a `diff` fence colours the line
_FENCE = re.compile(r"\s*+`++\w*+\s*+")
# Two lines of a plan on one: `in-place ~ resource "`, `{ ~ size =`, or `"a" size: "1" => "`.
_JOINED = re.compile(
    r'(?:in-place|replaced|during apply) ++\S{1,3} (?:resource|data) "'
    r'|[{\[] ++(?:[-+~] \w++ ++[={]|\w++ ++= "[^"]*+" ++[#~])'
    r'|[\w"] ++[\w.#%~]++: ++"(?:[^"\\]|\\.){0,2000}+" => "'
)
# Group 1 is how a line of a plan starts. The last branch skips strings, so that none is split.
_LINE_START = re.compile(
    rf'(?<=\s)((?:(?:{_SIGN}) )?(?:(?:resource|data) "[^"]*+" "[^"]*+"|{_NAME} ++(?:=(?!>)|\{{))'
    rf'|(?:{_SIGN}) (?=["{{a-z])|# [^fw]|[}}\])]|Plan: |[\w.#%~]++: ++(?=["<])|UPDATE: |DESTROY/CREATE: |EOT)'
    r'|"(?:[^"\\]++|\\.)*+"?'
)


def plan_lines(output: Output) -> list[str]:
    """The lines, without the backticks of inline code, and broken up again where a plan was pasted on one."""
    lines = [_without_backticks(line) if "`" in line else line for line in output.lines]
    lines = [_COLOURED_UPDATE.sub(r" \1~", line) if line.startswith("!") else line for line in lines]
    if any(len(line) > 80 and ("{" in line or "=>" in line) for line in lines):
        parts = (part for line in lines for part in (_unjoined(line) if len(line) > 80 else [line]))
        lines = list(islice(parts, MAX_LINES + 1))
    return lines if output.budget.allows(len(lines) - 1, MAX_LINES) else lines[:-1]


def _without_backticks(line: str) -> str:
    """An indented line keeps them: in a heredoc they are the text's own, and its indentation tells where that ends."""
    is_code = line.startswith(("`", " `")) or (line.rstrip().endswith("`") and line.count("`") in (1, 3))
    return line.strip().strip("`") if is_code and not _FENCE.fullmatch(line) else line


def _unjoined(line: str) -> Iterator[str]:
    start = 0
    if ("{" in line or "=>" in line) and _JOINED.search(line):
        for found in _LINE_START.finditer(line):
            if found[1]:
                yield line[start : found.start()]
                start = found.start()
    yield line[start:]


def outside_heredocs(lines: list[str]) -> Iterator[int]:
    """The numbers of the lines that are not the text of a plan's heredoc."""
    number, in_plan = 0, False
    while number < len(lines):
        line = lines[number]
        yield number
        in_plan = (in_plan or ("resource " in line and _is_changed(line))) and not line.startswith("```")
        opening = OPENING.match(line) if "<<" in line else None
        if opening and (in_plan or opening[1]):
            number = heredoc_span(lines, number, len(lines)).stop
        else:
            number += 1


def _is_changed(line: str) -> bool:
    header = HEADER.match(line.strip())
    return bool(header and header[1])


def header_at(lines: list[str], number: int) -> re.Match[str] | None:
    """A match of one of the four patterns above; but not for a configuration, a sentence or a list item."""
    line = lines[number].strip()
    if "." not in line and '" "' not in line:
        return None
    if found := HEADER.match(line):
        return found if found[1] or _shows_change(lines[number + 1 : number + 30]) else None
    if found := COMMENT.match(line):
        return found if _ONLY_IN_PLANS.search(line) else None
    if (found := FLAT_HEADER.match(line)) and "_" in (read_address(found[3]).type or ""):
        has_entries = any(FLAT_ENTRY.match(entry.strip()) for entry in lines[number + 1 : number + 3])
        return found if has_entries or found[1] not in ("+", "-") else None
    if (found := FLAT_PROGRESS.match(line)) and number + 1 < len(lines):
        return found if "=>" in lines[number + 1] and FLAT_ENTRY.match(lines[number + 1].strip()) else None
    return None


def _shows_change(body: list[str]) -> bool:
    for line in map(str.lstrip, body):
        if line.startswith(("}", "```", "resource ", "data ")):
            break
        if CHANGED_ENTRY.match(line):
            return True
    return False
