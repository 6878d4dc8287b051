"""A repository's open issues, grouped into bugs and ranked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.diagnosis.finding import UNDETERMINED
from bot.provider.versions import parse_version
from bot.terraform.privacy.attributes import ShownAttribute
from bot.triage.clusters import Cluster, clusters_of
from bot.triage.decide import Decision
from bot.triage.fixed import release_for_open_issue
from bot.triage.guidance import newest
from bot.triage.history import Entry, FixRelease, Lead
from bot.triage.markup import render
from bot.triage.places import link_to

# A job's summary may hold 1 MiB.
MARKDOWN_BUGS = 300
MARKDOWN_MEMBERS = 20


@dataclass(frozen=True, slots=True)
class SourceLine:
    path: str
    line: int | None
    url: str | None


@dataclass(frozen=True, slots=True)
class OpenReport:
    """What the backlog needs of an open issue, besides its entry."""

    number: int
    reactions: int
    attributes: tuple[str, ...]  # whole paths, which only the terminal and JSON get
    shown_attribute: ShownAttribute | None
    function: str | None  # that panicked
    place: SourceLine | None
    fix: FixRelease | None
    may_be_labelled: bool  # as a duplicate: it lacks the label, nobody removed it, and the settings do not exempt it


@dataclass(frozen=True, slots=True)
class Bug:
    lead: Lead
    original: OpenReport  # the first that is open, unless a maintainer named another
    members: tuple[OpenReport, ...]
    completed: int | None  # an earlier report of it that was closed as completed
    fix: FixRelease | None

    @property
    def reports(self) -> tuple[OpenReport, ...]:
        return (self.original, *self.members)

    @property
    def reactions(self) -> int:
        return sum(report.reactions for report in self.reports)

    @property
    def rank(self) -> tuple[int, int, int]:
        """By open reports, and then by reactions."""
        return -len(self.members), -self.reactions, self.original.number

    @property
    def attributes(self) -> tuple[str, ...]:
        return next((report.attributes for report in self.reports if report.attributes), ())

    @property
    def shown_attribute(self) -> ShownAttribute | None:
        return next((report.shown_attribute for report in self.reports if report.shown_attribute), None)

    @property
    def function(self) -> str | None:
        return next((report.function for report in self.reports if report.function), None)

    @property
    def subjects(self) -> tuple[str, ...]:
        """What tells it from the resource's other bugs: its attributes, or the function that panicked."""
        return self.attributes or ((self.function,) if self.function else ())

    @property
    def place(self) -> SourceLine | None:
        return next((report.place for report in self.reports if report.place), None)


@dataclass(frozen=True, slots=True)
class Selection:
    resource_type: str | None = None
    cause: str | None = None
    lone: bool = False  # also the bugs with one open report and no sign of a fix

    def admits(self, bug: Bug, cluster: Cluster) -> bool:
        """A bug that spans resources, or whose reports were diagnosed differently, is found by any of them."""
        leads = [entry.lead for entry in cluster.entries if entry.lead and entry.closed_at is None] or [bug.lead]
        return (
            bool(self.lone or bug.members or bug.fix)
            and self.resource_type in (None, *(lead.resource_type for lead in leads))
            and self.cause in (None, *(lead.cause for lead in leads))
        )


class Backlog:
    """Takes one repository's decisions, oldest first, and keeps little of each."""

    def __init__(self, repository: str, url: str | None = None) -> None:
        self.repository = repository
        self.url = url  # the repository's page, for links
        self.open_issues = 0
        self._entries: list[Entry] = []
        self._open: dict[int, OpenReport] = {}

    def add(self, decision: Decision) -> None:
        entry = decision.entry
        self._entries.append(replace(entry, fingerprints=()) if entry.fingerprints else entry)
        if entry.closed_at is None:
            self.open_issues += 1
            self._open[entry.number] = _open_report(decision)

    def bugs(self, selection: Selection) -> list[Bug]:
        found = ((self._bug(cluster), cluster) for cluster in clusters_of(self._entries, smallest=1))
        chosen = (bug for bug, cluster in found if bug and selection.admits(bug, cluster))
        return sorted(chosen, key=lambda bug: bug.rank)

    def _bug(self, cluster: Cluster) -> Bug | None:
        still_open = [entry for entry in cluster.entries if entry.number in self._open]
        if not still_open:
            return None
        original, *members = reports = [self._open[entry.number] for entry in still_open]
        fix = _unrefuted_fix(reports, still_open)
        if stated := newest(entry.guidance for entry in cluster.entries).fix:
            fix = FixRelease(stated.version, stated.url, is_sure=True) if stated.version else None
            fix = None if any(entry.is_regression for entry in still_open) else fix
        return Bug(
            lead=_most_telling(still_open) or cluster.lead,
            original=original,
            members=tuple(members),
            completed=next((e.number for e in reversed(cluster.entries) if e.resolution == "completed"), None),
            fix=fix,
        )


def _open_report(decision: Decision) -> OpenReport:
    case, entry, claimed = decision.case, decision.entry, decision.verdict.claimed
    lead = next(iter(case.firm_findings), None)
    place = next(iter(lead.repair.places), None) if lead else None
    return OpenReport(
        number=entry.number,
        reactions=case.issue.reactions,
        attributes=lead.attributes if lead else (),
        shown_attribute=entry.lead.shown_attribute if entry.lead else None,
        function=next((error.panic.function for error in lead.traits if error.panic), None) if lead else None,
        place=SourceLine(place.path, place.line, link_to(place, case.knowledge)) if place else None,
        fix=release_for_open_issue(case, entry, claimed.entry if claimed else None) if lead else None,
        may_be_labelled=not (
            entry.labelled_duplicate or entry.is_regression or case.claim_withdrawn or case.config.ignores(case.issue)
        ),
    )


def _most_telling(entries: Iterable[Entry]) -> Lead | None:
    """The first report may be one whose error was cut off."""
    leads = [entry.lead for entry in entries if entry.lead]
    return max(leads, key=lambda lead: (lead.cause != UNDETERMINED, lead.resource_type is not None), default=None)


def _unrefuted_fix(reports: Iterable[OpenReport], entries: Iterable[Entry]) -> FixRelease | None:
    """A release is no fix if someone reports the bug on it, or on a later one."""
    seen_on = [version for entry in entries if (version := parse_version(entry.version))]
    fixes = {version: report.fix for report in reports if report.fix and (version := parse_version(report.fix.version))}
    return next((fixes[v] for v in sorted(fixes, reverse=True) if all(seen < v for seen in seen_on)), None)


def bug_json(repository: str, bug: Bug) -> dict[str, Any]:
    """Fields may be added, never changed or removed."""
    return {
        "repo": repository,
        "original": bug.original.number,
        "members": [member.number for member in bug.members],
        "signature": bug.lead.signature,
        "resource_type": bug.lead.resource_type,
        "attributes": list(bug.attributes),
        "cause": bug.lead.cause,
        "reactions": bug.reactions,
        "place": bug.place and {"path": bug.place.path, "line": bug.place.line},
        "completed": bug.completed,
        "possibly_fixed_in": bug.fix and bug.fix.version,
    }


def render_backlog(backlog: Backlog, bugs: Sequence[Bug]) -> str:
    return render("backlog.md.j2", backlog=backlog, bugs=bugs, most_bugs=MARKDOWN_BUGS, most_members=MARKDOWN_MEMBERS)
