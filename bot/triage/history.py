"""The index of a repository's issues: its entries, what a lookup must offer, and a copy that lives in memory."""

import re
from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from heapq import nsmallest
from itertools import islice
from typing import Literal, Protocol

from bot.diagnosis.finding import Owner
from bot.diagnosis.identity.fingerprints import Fingerprint
from bot.diagnosis.identity.unknown_errors import UnknownError
from bot.terraform.privacy.attributes import ShownAttribute
from bot.terraform.report import Signature
from bot.triage.footprint import ModelChoice
from bot.triage.guidance import NO_GUIDANCE, Guidance
from bot.triage.issue import Closure, Issue

# A lookup reads this many open and this many closed issues for each key, however large the repository.
CANDIDATES_PER_KEY = 8

_STALE = re.compile("stale", re.IGNORECASE)
_EXEMPT = re.compile(r"(?<![a-z])(?:not?|non|never|anti|exempt|ignore|skip|un)(?:[^a-z]|stale|$)", re.IGNORECASE)

Resolution = Literal["completed", "not planned", "stale", "duplicate"]


@dataclass(frozen=True, slots=True)
class Lead:
    """The leading finding, as the summary needs it."""

    signature: Signature
    cause: str
    rule: str
    owner: Owner
    resource_type: str | None = None
    attribute: str | None = None  # with `is_inside`, the parts of `shown_attribute`
    provider_version: str | None = None
    is_inside: bool = False

    @property
    def shown_attribute(self) -> ShownAttribute | None:
        return ShownAttribute(self.attribute, self.is_inside) if self.attribute else None


@dataclass(frozen=True, slots=True)
class FixRelease:
    """The release that has a fix."""

    version: str | None  # None: the fix is newer than every release
    url: str | None = None
    is_sure: bool = False  # rather than inferred from dates or words
    is_by_date: bool = False  # only the first after the fix landed: earlier ones lack it, but this one may too

    @property
    def named(self) -> str | None:
        """The version, if there is evidence enough to name it."""
        return None if self.is_by_date else self.version


@dataclass(frozen=True, slots=True)
class Entry:
    """Metadata, fingerprints and a note, never a report's text. Stored as JSON: give any new field a default."""

    number: int
    created_at: datetime
    updated_at: datetime
    closed_at: datetime | None = None
    resolution: Resolution | None = None
    lead: Lead | None = None
    unknown_error: UnknownError | None = None
    fingerprints: tuple[Fingerprint, ...] = ()
    duplicate_of: int | None = None
    regression_of: int | None = None
    is_regression: bool | None = None  # of the report that it follows, by a maintainer's word on the fix
    labelled_duplicate: bool = False
    awaits_fix_of: int | None = None  # a completed report of the bug, whose fix the reporter's version lacks
    repeats: int | None = None  # a closed report of the bug, where nothing is claimed of it
    fix: FixRelease | None = None  # of the report that it awaits, or of the one that regressed
    closure: Closure | None = None  # what closed this issue, once something has needed to know
    guidance: Guidance = NO_GUIDANCE  # what maintainers said on this issue
    corrected_rule: str | None = None  # the bot's choice, where a command overruled it
    model_choice: ModelChoice | None = None
    thread_unread: bool = False  # it has comments that were not read, and may hold corrections
    log_unread: bool = False  # its bug may be in a linked log that could not be read

    @property
    def keys(self) -> set[str]:
        keys = {key for fingerprint in self.fingerprints for key in fingerprint.keys}
        if earlier := self.follows:
            keys |= {f"after:{earlier}", *([f"said:{earlier}"] if self.guidance or self.thread_unread else [])}
        return keys

    @property
    def follower_keys(self) -> set[str]:
        """Those of the later reports of the same bug."""
        earlier = (self.number, self.original, self.regression_of)
        return self.bug_keys | {f"after:{number}" for number in earlier if number}

    @property
    def bug_keys(self) -> set[str]:
        return {key for fingerprint in self.fingerprints for key in fingerprint.bug_keys}

    @property
    def original(self) -> int | None:
        """The earlier report that stands for the bug. A regression stands for itself."""
        return self.duplicate_of or self.awaits_fix_of

    @property
    def follows(self) -> int | None:
        """The next report in its chain, along which maintainers' words are carried."""
        return self.original or self.regression_of or self.repeats

    @property
    def regresses(self) -> int | None:
        """The report whose fix it shows to have failed."""
        if self.is_regression is None:
            return self.regression_of
        return self.follows if self.is_regression else None

    @property
    def duplicates(self) -> int | None:
        return None if self.is_regression else self.duplicate_of

    @property
    def version(self) -> str | None:
        """The provider's, as reported."""
        return self.lead.provider_version if self.lead else None

    def was_open(self, when: datetime) -> bool:
        return self.closed_at is None or self.closed_at > when


def resolution_of(issue: Issue, labelled_duplicate: bool) -> Resolution | None:
    """Why it was closed. Stale bots and older habits close as "completed", so the labels have a say."""
    if issue.closed_at is None:
        return None
    if issue.state_reason == "duplicate" or labelled_duplicate:
        return "duplicate"
    if any(_STALE.search(label) and not _EXEMPT.search(label) for label in issue.labels):
        return "stale"
    return "not planned" if issue.state_reason == "not_planned" else "completed"


class History(Protocol):
    is_whole: bool  # every issue of the repository is indexed

    def entry(self, number: int) -> Entry | None: ...

    def add(self, entry: Entry) -> None:
        """It replaces any entry of the same number."""

    def amend(self, entry: Entry) -> None:
        """Replace an entry that has not been diagnosed anew, so that it stays as stale as it was."""

    def remove(self, number: int) -> None: ...

    def candidates(self, keys: Collection[str], issue: Issue) -> list[Entry]:
        """For each key, of the issues numbered below this one: the first that are open, and the last to be closed."""


def reports_with_guidance(numbers: Iterable[int], issue: Issue, history: History) -> list[Entry]:
    """These reports, their originals, and those of their duplicates on which a maintainer has or may have spoken."""
    found: dict[int, Entry] = {}
    for number in numbers:
        entry = history.entry(number)
        while entry and entry.number not in found and entry.number != issue.number:
            found[entry.number] = entry
            entry = history.entry(entry.follows) if entry.follows else None
    others = history.candidates([f"said:{number}" for number in found], issue)
    return list((found | {entry.number: entry for entry in sorted(others, key=lambda e: -e.number)}).values())


class MemoryHistory:
    """For runs without a database. A replay's entries know when they will be closed, and count as open until then."""

    def __init__(self) -> None:
        self.is_whole = True
        self.entries: dict[int, Entry] = {}
        self._open: defaultdict[str, list[int]] = defaultdict(list)  # by key, in order
        self._closed: defaultdict[str, list[tuple[datetime, int]]] = defaultdict(list)

    def add(self, entry: Entry) -> None:
        """It replaces any entry of the same number."""
        self.remove(entry.number)
        self.entries[entry.number] = entry
        for key in entry.keys:
            if entry.closed_at:
                insort(self._closed[key], (entry.closed_at, entry.number))
            else:
                insort(self._open[key], entry.number)

    def amend(self, entry: Entry) -> None:
        self.add(entry)

    def remove(self, number: int) -> None:
        if entry := self.entries.pop(number, None):
            for key in entry.keys:
                if entry.closed_at:
                    self._closed[key].remove((entry.closed_at, number))
                else:
                    self._open[key].remove(number)

    def entry(self, number: int) -> Entry | None:
        return self.entries.get(number)

    def candidates(self, keys: Collection[str], issue: Issue) -> list[Entry]:
        found: set[int] = set()
        for key in keys:
            closed = self._closed.get(key, [])
            filed = bisect_right(closed, issue.created_at, key=lambda closing: closing[0])
            were_open = [*self._open.get(key, [])[:CANDIDATES_PER_KEY], *(number for _, number in closed[filed:])]
            found.update(nsmallest(CANDIDATES_PER_KEY, (number for number in were_open if number < issue.number)))
            last_closed = (closed[position][1] for position in reversed(range(filed)))
            found.update(islice((number for number in last_closed if number < issue.number), CANDIDATES_PER_KEY))
        return [self.entries[number] for number in sorted(found)]
