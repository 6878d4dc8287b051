"""A paste with its wrappings removed, in the forms that the readers search."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.terraform.limits import MAX_LINES, MAX_MESSAGES, Budget
from bot.terraform.report import Signature
from bot.terraform.unwrapping.blanking import without_values
from bot.terraform.unwrapping.cleaning import clean
from bot.terraform.unwrapping.margins import strip_margins

# `**` but not `***`, and the HTML tags that people put around output.
_MARKUP = re.compile(r"\*\*(?<!\*\*\*)(?!\*)|</?(?:pre|code|details|summary|blockquote|p|b|strong)>|<br ?/?>")
_LINE_BREAK_TAG = re.compile(r"<br ?/?>")


@dataclass(frozen=True, slots=True)
class Output:
    lines: list[str]  # without margins, but still indented
    text: str  # the lines, trimmed and joined
    folded: str  # `text` in lower case and without the user's strings, with the same offsets
    budget: Budget
    provider: str | None  # the repository's
    titled: Signature | None = None  # the error that the title names, which a reason pasted alone belongs to

    @classmethod
    def of(cls, pasted: str, budget: Budget, provider: str | None) -> "Output":
        lines = clean(pasted).replace("</summary>", "\n").split("\n")
        if "<br" in pasted:
            lines = [part for line in lines for part in (_LINE_BREAK_TAG.split(line) if "Error:" in line else [line])]
        lines = _within_limit(strip_margins(_within_limit(lines, budget), budget), budget)
        lines = [_without_markup(line) if "**" in line or "<" in line else line for line in lines]
        text = "\n".join(map(str.strip, lines))
        folded = without_values(lines, text).replace("İ", "I").lower()  # the one letter that grows in lower case
        return cls(lines, text, folded, budget, provider)

    def find(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The matches of a lower-case pattern, up to the limit."""
        for count, found in enumerate(pattern.finditer(self.folded)):
            if not self.budget.allows(count, MAX_MESSAGES):
                return
            yield found

    def line_before(self, position: int, reach: int = 600) -> str:
        return self.text[max(0, position - reach) : position].rpartition("\n")[2]


def _within_limit(lines: list[str], budget: Budget) -> list[str]:
    return lines if budget.allows(len(lines) - 1, MAX_LINES) else lines[: MAX_LINES // 2] + lines[-MAX_LINES // 2 :]


def _without_markup(line: str) -> str:
    """Drop bold and HTML around output. Between quotes, or away from a line's ends, they may belong to a value."""
    body = line.strip()
    if not body.startswith(("**", "<")) and not body.endswith(("**", ">")):
        return line
    head, quote, rest = line.partition('"')
    middle, last_quote, tail = rest.rpartition('"')
    return _MARKUP.sub("", head) + quote + middle + last_quote + _MARKUP.sub("", tail)
