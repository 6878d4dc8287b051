"""Blanks out the user's strings. One may hold anything, Terraform's own phrases too, such as a saved error."""

import re

from bot.terraform.plans.heredocs import OPENING, heredoc_span
from bot.terraform.syntax.literals import QUOTED

_WHOLE_STRING = re.compile(rf"StringVal\(({QUOTED})\)")
_BLANK = "_"


def without_values(lines: list[str], text: str) -> str:
    """`text` is the lines, trimmed and joined. Its offsets stay. A value whose end is not seen stays too."""
    if "<<-EOT" in text:
        text = "\n".join(map(str.strip, _without_heredocs(lines)))
    return _WHOLE_STRING.sub(lambda found: f'StringVal("{_BLANK * (len(found[1]) - 2)}")', text)


def _without_heredocs(lines: list[str]) -> list[str]:
    kept, number = list(lines), 0
    while number < len(lines):
        start = number + 1
        span = heredoc_span(lines, number, len(lines)) if OPENING.match(lines[number]) else None
        if span and span.is_closed:
            kept[start : span.stop] = (_BLANK * len(line.strip()) for line in lines[start : span.stop])
        number = span.stop if span else start
    return kept
