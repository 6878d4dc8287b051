"""Finding the errors that have a headline, the resource's address under it, and then a detail."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from bot.terraform.syntax.addresses import Address, read_address, read_source_context
from bot.terraform.syntax.searching import up_to_next
from bot.terraform.unwrapping.output import Output

_REACH = 3000  # from a headline to the end of its detail
_ADDRESS_REACH = 700  # the lines between a headline and its detail
_SEVERITY = re.compile(r"(?:error|warning)\W{0,4}$")
_SENTENCE_BEFORE = re.compile(r"[A-Za-z]{1,20} [a-z]{1,20}:? [`\"'*]{0,3}(?:Error|Warning): $")
_NEXT_ERROR = re.compile(r"\nerror: ")
# A block's header with no body, at most a line above the detail: all that was kept of the lines under the headline.
_BLOCK_ABOVE = re.compile(r'resource "([\w-]++)" "([^"\n]{0,200})"[ {:]*+\n\s*+[^\n]*+\Z')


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

    def address(self, named_after: re.Pattern[str] | None = None) -> Address:
        """The resource in the lines under the headline, or else the one that follows these words of the detail."""
        text = self.output.text
        warning = self.output.folded.find("\nwarning: ", self.start, self.end)  # it has an address of its own
        if (address := read_source_context(text, self.earliest, self.end if warning < 0 else warning)).type:
            return address
        if named_after and (lead := self.find(named_after)):
            return read_address(text, lead.end(), self.end, self.output.provider)
        if block := _BLOCK_ABOVE.search(text, self.earliest, self.start):
            return Address(block[1], block[2], instance=(block[1], block[2]))
        return Address()


def find_messages(output: Output, headline: re.Pattern[str], detail: re.Pattern[str]) -> list[Message]:
    """`detail` holds words that only Terraform would write, so that an error is found without its headline too."""
    headed = list(_with_headlines(output, headline, detail))
    printed = [message for message in headed if message.is_printed]
    return [*printed, *_without_headlines(output, detail, printed)] or headed


def _with_headlines(output: Output, headline: re.Pattern[str], detail: re.Pattern[str]) -> Iterator[Message]:
    for found, limit in up_to_next(list(_headlines(output, headline)), len(output.text)):
        end = _end(output, found, limit)
        has_own_line = _has_severity(output, found) and not _is_in_sentence(output, found)
        is_printed = has_own_line or detail.search(output.folded, found.start(), end)
        yield Message(output, found.start(), end, bool(is_printed), found.end())


def _headlines(output: Output, headline: re.Pattern[str]) -> Iterator[re.Match[str]]:
    """An error's detail may repeat the words of its headline, and that starts no new message."""
    end_of_error = 0
    for found in output.find(headline):
        if _has_severity(output, found):
            end_of_error = _end(output, found, len(output.text))
        elif found.start() < end_of_error:
            continue
        yield found


def _has_severity(output: Output, found: re.Match[str]) -> bool:
    return found[0].startswith("error:") or _SEVERITY.search(output.line_before(found.start(), 20).lower()) is not None


def _is_in_sentence(output: Output, found: re.Match[str]) -> bool:
    return _SENTENCE_BEFORE.search(output.line_before(found.start(), 60)) is not None


def _without_headlines(output: Output, detail: re.Pattern[str], headed: list[Message]) -> Iterator[Message]:
    """People cut the headline off, and a provider's log may print it after the detail."""
    starts, end = [message.start for message in headed], 0
    for found in output.find(detail):
        following = bisect_right(starts, found.start())
        end = max(end, headed[following - 1].end if following else 0)
        if found.start() >= end:
            earliest = max(end, found.start() - _ADDRESS_REACH)
            end = _end(output, found, starts[following] if following < len(starts) else len(output.text))
            yield Message(output, found.start(), end, True, earliest)


def _end(output: Output, found: re.Match[str], limit: int) -> int:
    limit = min(limit, found.end() + _REACH)
    following = _NEXT_ERROR.search(output.folded, found.end(), limit)
    return following.start() if following else limit
