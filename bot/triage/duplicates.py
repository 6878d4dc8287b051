"""Duplicate, possible regression or related: a verdict on the state of things when the issue was filed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from bot.diagnosis.finding import UNDETERMINED
from bot.diagnosis.identity.fingerprints import Fingerprint
from bot.diagnosis.identity.matching import Ground, MatchStrength, ground_of
from bot.diagnosis.symptoms.citations import Stance
from bot.terraform.privacy.attributes import ShownAttribute
from bot.triage.fixed import FixStatus
from bot.triage.history import Entry, History
from bot.triage.issue import Issue

MAX_RELATED = 3

_NO_CITATIONS: Mapping[int, Stance] = {}


@dataclass(frozen=True, slots=True)
class Match:
    """An earlier report, with the closest pair of errors between it and this issue."""

    entry: Entry
    ground: Ground
    ours: Fingerprint
    theirs: Fingerprint
    was_open: bool  # when this issue was filed
    repeats: frozenset[str | None]  # the causes of this issue that it shows too
    through: int | None = None  # the report that matched, where `entry` is the root of its chain

    @property
    def attribute(self) -> ShownAttribute | None:
        return self.ours.shown or self.theirs.shown


@dataclass(frozen=True, slots=True)
class Verdict:
    duplicate: Match | None = None
    regression: Match | None = None
    related: tuple[Match, ...] = ()
    # The same bug was closed as completed, but the reporter lacks the fix. It is the one related report.
    fixed: Match | None = None
    fix: FixStatus | None = None  # of the claimed report
    rests_on: tuple[int, ...] = ()  # the reports of this issue's other errors, without which nothing would be claimed
    # Open reports that would be the original, but for being duplicates of a closed one. A person may have undone that.
    passed_over: tuple[int, ...] = ()

    @property
    def claimed(self) -> Match | None:
        """The report that the comment calls the same bug."""
        return self.duplicate or self.regression or self.fixed

    @property
    def cited(self) -> list[int]:
        """Every report that the comment names, the earliest first."""
        matches = filter(None, (self.claimed, *self.related))
        return sorted({number for match in matches for number in (match.entry.number, match.through) if number})

    def with_fix(self, status: FixStatus) -> "Verdict":
        """`judge` calls every repeat of a completed report a regression. The releases say whether it is one."""
        if self.regression is None or status.stage == "regression":
            return replace(self, fix=status)
        return replace(self, regression=None, related=(self.regression,), fixed=self.regression, fix=status)

    def as_stated(self, status: FixStatus) -> "Verdict":
        """After a maintainer's word on the fix. A report on a release that has it repeats no open issue."""
        if (match := self.claimed) is None:
            return self
        if self.duplicate and status.stage != "regression":
            return replace(self, fix=status)
        return replace(self, duplicate=None, fixed=None, related=(), regression=match).with_fix(status)


def judge(
    issue: Issue,
    fingerprints: Sequence[Fingerprint],
    history: History,
    *,
    claim_withdrawn: bool = False,
    cited: Mapping[int, Stance] = _NO_CITATIONS,
) -> Verdict:
    matches: dict[int, Match] = {}
    same: list[Match] = []
    roots: list[Match] = []
    for entries in _candidates(issue, fingerprints, history, cited):
        unseen = (entry for entry in entries if entry.number not in matches and _precedes(entry, issue))
        found = (_match(entry, issue, fingerprints, cited.get(entry.number)) for entry in unseen)
        matches |= {match.entry.number: match for match in found if match}
        same = [] if claim_withdrawn else _same_bug(list(matches.values()), fingerprints, cited)
        roots = _roots(same, issue, history)
        # An open report that is surely the same bug spares reading its many neighbours.
        if any(match.was_open and match.ground.strength is MatchStrength.CERTAIN for match in roots):
            break

    if still_open := [match for match in roots if match.was_open]:
        return Verdict(duplicate=still_open[0], rests_on=_other_reports(still_open[0], same))
    passed_over = tuple(sorted(match.entry.number for match in same if match.was_open))
    if fixed := [match for match in roots if match.entry.resolution == "completed"]:
        last = max(fixed, key=lambda match: match.entry.closed_at or issue.created_at)
        return Verdict(regression=last, rests_on=_other_reports(last, same), passed_over=passed_over)
    named = {match.entry.number for match in (*roots, *same)}
    others = [match for match in matches.values() if match.entry.number not in named]
    if claim_withdrawn:  # a person has said that these are not the same bug
        others = [match for match in others if match.ground.strength < MatchStrength.PROBABLE]
    others.sort(key=lambda m: (m.entry.number not in cited, -m.ground.strength, not m.was_open, m.entry.number))
    return Verdict(related=(*roots, *others)[:MAX_RELATED], passed_over=passed_over)


def _other_reports(claimed: Match, same: list[Match]) -> tuple[int, ...]:
    """One for each cause that the claimed report does not show."""
    by_cause = {cause: match.entry.number for match in same for cause in match.repeats - claimed.repeats}
    return tuple(sorted(set(by_cause.values())))


def _candidates(
    issue: Issue, fingerprints: Sequence[Fingerprint], history: History, cited: Mapping[int, Stance]
) -> Iterator[list[Entry]]:
    """The closest first. Each list is read only if those before it settle nothing."""
    if not fingerprints:
        return
    named = list(filter(None, map(history.entry, cited)))
    yield named + history.candidates({key for one in fingerprints for key in one.exact_keys}, issue)
    yield history.candidates({key for one in fingerprints for key in one.bug_keys}, issue)
    yield history.candidates({key for one in fingerprints for key in one.wider_keys}, issue)


def _precedes(entry: Entry, issue: Issue) -> bool:
    """A transferred issue keeps its date and gets a new number, so both must agree."""
    return entry.number < issue.number and entry.created_at <= issue.created_at


def _match(entry: Entry, issue: Issue, fingerprints: Sequence[Fingerprint], stance: Stance | None) -> Match | None:
    pairs = [(_ground(ours, theirs, stance), ours, theirs) for ours in fingerprints for theirs in entry.fingerprints]
    if not pairs:
        return None
    ground, ours, theirs = max(pairs, key=lambda pair: pair[0].strength)
    if ground is Ground.NOTHING:
        return None
    repeats = frozenset(one.cause for found, one, _ in pairs if found.strength >= MatchStrength.PROBABLE)
    return Match(entry, ground, ours, theirs, entry.was_open(issue.created_at), repeats)


def _ground(ours: Fingerprint, theirs: Fingerprint, stance: Stance | None) -> Ground:
    """The reporter's word makes up for evidence that is missing, never for evidence that differs."""
    ground = ground_of(ours, theirs)
    if stance == "same" and ground.strength in (MatchStrength.UNPROVEN, MatchStrength.PROBABLE):
        return Ground.CITED_AS_SAME
    if stance and ground is Ground.NOTHING and ours.fault == theirs.fault:
        return Ground.CITED
    return ground


def _same_bug(matches: list[Match], fingerprints: Sequence[Fingerprint], cited: Mapping[int, Stance]) -> list[Match]:
    allowed = [match for match in matches if cited.get(match.entry.number) != "different"]
    same = [match for match in allowed if match.ground.strength is MatchStrength.CERTAIN]
    probable = [match for match in allowed if match.ground.strength is MatchStrength.PROBABLE]
    if probable and not _has_several_bugs(probable, matches):
        same += probable
    repeated = {cause for match in same for cause in match.repeats}
    return same if _causes(fingerprints) <= repeated else []


def _has_several_bugs(probable: list[Match], matches: list[Match]) -> bool:
    """Then a report that hides its values, its path or its trace could be any of them."""
    ours = {match.ours for match in probable}
    if any(match.ground.strength is MatchStrength.DIFFERING and match.ours in ours for match in matches):
        return True
    return any(
        one.ours == other.ours and ground_of(one.theirs, other.theirs).strength < MatchStrength.UNPROVEN
        for one, other in combinations(probable, 2)
    )


def _causes(fingerprints: Sequence[Fingerprint]) -> set[str | None]:
    """Each of these must have been reported before, or the label would bury the one that is new."""
    return {
        one.cause
        for one in fingerprints
        if one.signature == fingerprints[0].signature and one.grouping != "related" and one.cause != UNDETERMINED
    }


def _roots(matches: list[Match], issue: Issue, history: History) -> list[Match]:
    """Each match moved to the root of its chain of duplicates, earliest first."""
    roots = {match.entry.number: match for match in matches if match.entry.original is None}
    known = {match.entry.number: match.entry for match in matches}
    for match in matches:
        entry, seen = match.entry, {match.entry.number}
        while entry.original is not None and entry.original not in seen:
            original = known.get(entry.original) or history.entry(entry.original)
            if original is None or not _precedes(original, issue):
                break
            entry = known[original.number] = original
            seen.add(entry.number)
        if entry.original == issue.number:
            continue  # a maintainer made this issue the original: pointing back would close a cycle
        was_open = entry.was_open(issue.created_at)
        abandoned = not was_open and entry.resolution != "completed"
        if entry is match.entry or (abandoned and (match.was_open or match.entry.resolution == "completed")):
            roots[match.entry.number] = match
        else:
            roots.setdefault(entry.number, replace(match, entry=entry, was_open=was_open, through=match.entry.number))
    return [roots[number] for number in sorted(roots)]
