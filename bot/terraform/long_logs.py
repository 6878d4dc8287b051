"""Cuts a long log down to the parts that a reader could use, wherever in it they are."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from bot.terraform.evidence.secrets import holds_secret
from bot.terraform.families import MARKS
from bot.terraform.limits import GAP, LONG_LOG, MAX_CHARACTERS, MAX_LOOSE_LINES

_PIECE = 4096  # characters; a piece ends with a line, unless the line is longer
_OVERLAP = 200  # so that a phrase is found across two pieces
_BEFORE, _AFTER = 1, 6  # pieces around a mark: a message's headline, and its values or its stack trace
_ENDS = 8  # pieces at each end, which hold the command, the versions and the verdict
_CONFIGURATION = -1  # stands beside the numbers of the families' marks
# Lines that count however far from the error they are: a failed test, what was to be done, and versions.
_LOOSE = re.compile(
    r'--- FAIL: |"Action": ?"fail"|(?:FAIL|ok  )\t|: (?:Creating|Modifying|Destroying)\.\.\.| complete after '
    r"| to destroy\.|Terraform v(?:\d|ersion: )|OpenTofu v(?:\d|ersion: )|\+ provider "
)
# Near these stands what a failed test or package said, which need not be an error of any family.
_FAILURE = re.compile(r"FAIL(?:: |\t|\\t)|Step \d++/\d++ error")
_TEST_BANNERS = ("=== RUN ", "=== CONT ", "=== NAME ", "--- PASS: ", "--- SKIP: ", "--- FAIL: ")
_LONGEST_LOOSE_LINE = 400


@dataclass(frozen=True, slots=True)
class Excerpt:
    text: str
    partial: bool = False  # some of what was left out may have mattered


def cut_down(log: str, room: int = MAX_CHARACTERS) -> Excerpt:
    """About `room` characters of the log at most, in time linear in its size. A short log is returned whole."""
    if len(log) <= min(LONG_LOG, room):
        return Excerpt(log)
    spans = list(_pieces(log))
    texts = (log[start : end + _OVERLAP] for start, end in spans)
    marks = [_marks_in(text) for text in texts]
    kept, partial = _choose(marks, room // _PIECE)
    if "FAIL" in log:
        failed = (at for at, (start, end) in enumerate(spans) if _FAILURE.search(log, start, end + _OVERLAP))
        wanted = sorted({near for at in failed for near in (at - 1, at, at + 1)} - kept)
        spare = max(room // _PIECE - len(kept), 0)
        kept, partial = kept | set(wanted[:spare]), partial or len(wanted) > spare
    if holds_secret(log):  # so that the reporter is still warned
        first = next((at for at, (start, end) in enumerate(spans) if holds_secret(log[start : end + _PIECE])), 0)
        kept |= {first, first + 1}
    parts, loose_lines = [], 0
    for is_kept, group in groupby(range(len(spans)), kept.__contains__):
        numbers = list(group)
        start, end = spans[numbers[0]][0], spans[numbers[-1]][1]
        if is_kept:
            parts.append(log[start:end])
            continue
        lines = _loose_lines(log, start, end, MAX_LOOSE_LINES - loose_lines)
        loose_lines += len(lines)
        parts.append("\n".join(["", GAP, *lines, ""]))
    return Excerpt("".join(parts), partial or loose_lines >= MAX_LOOSE_LINES)


def _marks_in(piece: str) -> list[int]:
    has_configuration = 'resource "' in piece or 'data "' in piece
    return [*MARKS.found_in(piece), *[_CONFIGURATION] * has_configuration]


def _pieces(log: str) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(log):
        end = log.rfind("\n", start + _PIECE // 2, start + _PIECE) + 1 or min(start + _PIECE, len(log))
        yield start, end
        start = end


def _choose(marks: list[list[int]], room: int) -> tuple[set[int], bool]:
    """The pieces to keep, and whether a marked one found no room.

    The rarest marks go first, so that a warning on every page does not crowd out the one error.
    """
    count = len(marks)
    ends = min(_ENDS, room // 4, count)
    kept = {*range(ends), *range(count - ends, count)}
    frequency = Counter(mark for found in marks for mark in found)
    marked = [at for at in range(count) if marks[at]]
    for at in sorted(marked, key=lambda at: (min(frequency[mark] for mark in marks[at]), -at)):
        around = set(range(max(0, at - _BEFORE), min(count, at + _AFTER + 1))) - kept
        if len(kept) + len(around) > room:
            return kept, True
        kept |= around
    return kept, False


def _loose_lines(log: str, start: int, end: int, room: int) -> list[str]:
    """Of a part that is left out. The last says which test prints what follows."""
    places = [found.start() for found in islice(_LOOSE.finditer(log, start, end), max(room, 0))]
    banner = max(log.rfind(banner, start, end) for banner in _TEST_BANNERS)
    return [_line_at(log, place) for place in sorted({*places, banner} - {-1})]


def _line_at(log: str, place: int) -> str:
    before = log[max(0, place - _LONGEST_LOOSE_LINE) : place].rpartition("\n")[2]
    return before + log[place : place + _LONGEST_LOOSE_LINE].partition("\n")[0]
