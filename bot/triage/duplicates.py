"""Duplicate, possible regression or related: a verdict on the state of things when the issue was filed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.diagnosis.fingerprints import Fingerprint, Likeness
from bot.triage.history import Entry, History
from bot.triage.issue import Issue
from bot.triage.markup import code

MAX_RELATED = 3


@dataclass(frozen=True, slots=True)
class Match:
    entry: Entry
    likeness: Likeness
    shared: Fingerprint  # this issue's side of the closest pair
    change_seen: bool  # both reports show the kind of change, and it is the same
    was_open: bool  # when this issue was filed
    through: int | None = None  # the report that matched, where `entry` is the root of its chain

    @property
    def evidence(self) -> str:
        shared = self.shared
        if self.likeness is Likeness.SIBLING:
            return f"same error on {code(shared.attribute)}, in a sibling resource"
        if self.likeness is Likeness.NEARBY:
            return "same error and resource"
        if shared.panic:
            return "same kind of panic in the same function"
        if shared.vanished:
            return f"a {code(shared.resource_type)} vanished there too"
        if shared.grouping == "attribute":
            return f"same error on {code(shared.attribute)}, which is one bug across resources"
        if self.likeness is Likeness.SAME_BUG and self.change_seen:
            return f"same error, resource, attribute ({code(shared.attribute)}) and kind of change"
        return f"same error, resource and attribute ({code(shared.attribute)})"


@dataclass(frozen=True, slots=True)
class Verdict:
    duplicate: Match | None = None
    regression: Match | None = None
    related: tuple[Match, ...] = ()


def judge(
    issue: Issue, fingerprints: Sequence[Fingerprint], history: History, *, claim_withdrawn: bool, predates_fix: bool
) -> Verdict:
    bug_keys = {fingerprint.bug_key for fingerprint in fingerprints if fingerprint.bug_key}
    wider_keys = {key for fingerprint in fingerprints for key in fingerprint.keys} - bug_keys
    matches: dict[int, Match] = {}
    for keys in (bug_keys, wider_keys):  # an open report of the same bug spares reading its many neighbours
        matches |= {match.entry.number: match for match in _matches(issue, fingerprints, history, keys)}
        same = [match for match in matches.values() if match.likeness is Likeness.SAME_BUG]
        same = [] if claim_withdrawn else _roots(same, issue, history)
        if still_open := [match for match in same if match.was_open]:
            return Verdict(duplicate=still_open[0])

    related = [match for match in matches.values() if match.likeness < Likeness.SAME_BUG]
    fixed = [match for match in same if match.entry.resolution == "completed"]
    if fixed and not predates_fix:
        return Verdict(regression=max(fixed, key=lambda match: match.entry.closed_at or issue.created_at))
    related.sort(key=lambda m: (-m.likeness, not m.was_open, m.entry.number))
    roots = {match.entry.number for match in same}
    return Verdict(related=(*same, *(m for m in related if m.entry.number not in roots))[:MAX_RELATED])


def _matches(issue: Issue, fingerprints: Sequence[Fingerprint], history: History, keys: set[str]) -> list[Match]:
    matches = []
    for entry in history.candidates(keys, issue) if keys else ():
        pairs = ((ours.likeness(theirs), ours, theirs) for ours in fingerprints for theirs in entry.fingerprints)
        likeness, ours, theirs = max(pairs, key=lambda pair: pair[0])
        if likeness and _precedes(entry, issue):
            change_seen = ours.change is not None and ours.change == theirs.change
            matches.append(Match(entry, likeness, ours, change_seen, entry.was_open(issue.created_at)))
    return matches


def _precedes(entry: Entry, issue: Issue) -> bool:
    """A transferred issue keeps its date and gets a new number, so both must agree."""
    return entry.number < issue.number and entry.created_at <= issue.created_at


def _roots(matches: list[Match], issue: Issue, history: History) -> list[Match]:
    """Each match moved to the root of its chain of duplicates, earliest first."""
    roots = {match.entry.number: match for match in matches if match.entry.duplicate_of is None}
    known = {match.entry.number: match.entry for match in matches}
    for match in matches:
        entry, seen = match.entry, {match.entry.number}
        while entry.duplicate_of is not None and entry.duplicate_of not in seen:
            original = known.get(entry.duplicate_of) or history.entry(entry.duplicate_of)
            if original is None or not _precedes(original, issue):
                break
            entry = original
            seen.add(entry.number)
        if entry.duplicate_of == issue.number:
            continue  # a maintainer made this issue the original: pointing back would close a cycle
        was_open = entry.was_open(issue.created_at)
        abandoned = not was_open and entry.resolution != "completed"
        if entry is match.entry or (abandoned and (match.was_open or match.entry.resolution == "completed")):
            roots[match.entry.number] = match
        else:
            roots.setdefault(entry.number, replace(match, entry=entry, was_open=was_open, through=match.entry.number))
    return [roots[number] for number in sorted(roots)]
