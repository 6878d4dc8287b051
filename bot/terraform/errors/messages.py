"""Finding the errors that have a headline, the resource's address under it, and then a detail."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.terraform.syntax.addresses import Address, read_address, read_source_context
from bot.terraform.syntax.searching import up_to_next
from bot.terraform.unwrapping.output import Output

_REACH = 3000  # from a headline to the end of its detail
_ADDRESS_REACH = 700  # the lines between a headline and its detail
_SEVERITY = re.compile(r"(?:error|warning)\W{0,4}$")
_NEXT_ERROR = re.compile(r"\nerror: ")


@dataclass(frozen=True, slots=True)
class Message:
    output: Output
    start: int
    end: int
    is_printed: bool  # by Terraform, rather than named in a sentence
    earliest: int  # where its address may start: before `start`, if the headline was left out

    def find(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Searches for a lower-case pattern."""
        return pattern.search(self.output.folded, self.start, self.end)

    def address(self, named_after: re.Pattern[str]) -> Address:
        """The resource in the lines under the headline, or else the one that follows these words of the detail."""
        text = self.output.text
        warning = self.output.folded.find("\nwarning: ", self.start, self.end)  # it has an address of its own
        address = read_source_context(text, self.earliest, self.end if warning < 0 else warning)
        if address.type or not (lead := self.find(named_after)):
            return address
        return read_address(text, lead.end(), self.end, self.output.provider)


def find_messages(output: Output, headline: re.Pattern[str], detail: re.Pattern[str]) -> list[Message]:
    """`detail` holds words that only Terraform would write, so that an error is found without its headline too."""
    messages = list(_with_headlines(output, headline, detail)) or list(_without_headlines(output, detail))
    return [message for message in messages if message.is_printed] or messages


def _with_headlines(output: Output, headline: re.Pattern[str], detail: re.Pattern[str]) -> Iterator[Message]:
    for found, limit in up_to_next(list(output.find(headline)), len(output.text)):
        end = _end(output, found, limit)
        has_severity = _SEVERITY.search(output.line_before(found.start(), 20).lower())
        is_printed = has_severity or detail.search(output.folded, found.start(), end)
        yield Message(output, found.start(), end, bool(is_printed), found.end())


def _without_headlines(output: Output, detail: re.Pattern[str]) -> Iterator[Message]:
    end = 0
    for found in output.find(detail):
        if found.start() >= end:
            earliest, end = max(end, found.start() - _ADDRESS_REACH), _end(output, found, len(output.text))
            yield Message(output, found.start(), end, True, earliest)


def _end(output: Output, found: re.Match[str], limit: int) -> int:
    limit = min(limit, found.end() + _REACH)
    following = _NEXT_ERROR.search(output.folded, found.end(), limit)
    return following.start() if following else limit
