"""The index of a repository's issues: its entries, what a lookup must offer, and a copy that lives in memory."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Literal, Protocol

from bot.diagnosis.finding import Owner
from bot.diagnosis.fingerprints import Fingerprint
from bot.terraform.report import Signature
from bot.triage.issue import Issue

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
    attribute: str | None = None
    provider_version: str | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """Metadata and fingerprints, never text. Stored as JSON: give any new field a default."""

    number: int
    created_at: datetime
    updated_at: datetime
    closed_at: datetime | None = None
    resolution: Resolution | None = None
    lead: Lead | None = None
    fingerprints: tuple[Fingerprint, ...] = ()
    duplicate_of: int | None = None
    regression_of: int | None = None
    labelled_duplicate: bool = False
    predates_fix: bool = False  # the changelog has a fix that the reporter's version lacks

    @property
    def keys(self) -> set[str]:
        return {key for fingerprint in self.fingerprints for key in fingerprint.keys}

    @property
    def bug_keys(self) -> set[str]:
        return {fingerprint.bug_key for fingerprint in self.fingerprints if fingerprint.bug_key}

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
    def entry(self, number: int) -> Entry | None: ...

    def candidates(self, keys: Collection[str], issue: Issue) -> list[Entry]:
        """For each key, of the issues numbered below this one: the first that are open, and the last to be closed."""


class MemoryHistory:
    """For replays, which add the issues oldest first."""

    def __init__(self) -> None:
        self.entries: dict[int, Entry] = {}
        self._by_key: defaultdict[str, list[Entry]] = defaultdict(list)

    def add(self, entry: Entry) -> None:
        self.entries[entry.number] = entry
        for key in entry.keys:
            self._by_key[key].append(entry)

    def entry(self, number: int) -> Entry | None:
        return self.entries.get(number)

    def candidates(self, keys: Collection[str], issue: Issue) -> list[Entry]:
        found: dict[int, Entry] = {}
        for key in keys:
            entries = [entry for entry in self._by_key.get(key, ()) if entry.number < issue.number]
            still_open = (entry for entry in entries if entry.was_open(issue.created_at))
            closed = [entry for entry in entries if not entry.was_open(issue.created_at)]
            closed.sort(key=lambda entry: entry.closed_at or entry.created_at)
            for entry in (*islice(still_open, CANDIDATES_PER_KEY), *closed[-CANDIDATES_PER_KEY:]):
                found[entry.number] = entry
        return list(found.values())
