"""The weekly summary: one screen of decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, time, timedelta
from functools import cached_property
from typing import get_args

from bot.diagnosis.finding import UNDETERMINED, is_for_the_provider
from bot.diagnosis.identity.unknown_errors import UnknownError
from bot.terraform.errors.other import OTHER_ERROR
from bot.triage.clusters import Cluster, clusters_of
from bot.triage.config import Weekday
from bot.triage.drafts import draft_own_rule, draft_rule
from bot.triage.history import Entry, Lead
from bot.triage.markup import code, render

WEEK = timedelta(weeks=1)
SUMMARY_TIME = time(8, tzinfo=UTC)
CHART_WEEKS = 8
FEEDBACK_WEEKS = 4  # reactions come late, so the record looks further back than the week
ROWS = 5
REPEATS = 3  # of an error that the bot does not know, before it offers a rule


@dataclass(frozen=True, slots=True)
class Reception:
    """How people took what the bot did on one issue."""

    commented: bool = False
    thumbs_down: int = 0
    labels_removed: int = 0
    corrected: bool = False  # by a command


@dataclass(frozen=True, slots=True)
class Feedback:
    """What only the threads show; a file of issues has none of it."""

    unanswered: Sequence[Entry] = ()
    reception: Mapping[int, Reception] = field(default_factory=dict)  # by issue number


def last_due(day: Weekday, now: datetime) -> datetime:
    """The latest moment, up to now, at which a week ended."""
    today = datetime.combine(now.date(), SUMMARY_TIME)
    due = today - timedelta(days=(today.weekday() - get_args(Weekday).index(day)) % 7)
    return due if due <= now else due - WEEK


class Week:
    """A repository's issues as they stood when a week ended."""

    def __init__(self, entries: Iterable[Entry], until: datetime) -> None:
        self.until = until
        self.since = until - WEEK
        self._entries = sorted((e for e in entries if e.created_at < until), key=lambda e: (e.created_at, e.number))
        self._diagnosed = [(entry, entry.lead) for entry in self._entries if entry.lead]
        self._open = [(entry, lead) for entry, lead in self._diagnosed if entry.was_open(until)]
        self.seen = self.new(self._entries)
        self.diagnosed = self.new(entry for entry, _ in self._diagnosed)

    def new(self, entries: Iterable[Entry], weeks: int = 1) -> list[Entry]:
        return [entry for entry in entries if entry.created_at >= self.until - weeks * WEEK]

    @property
    def regressions(self) -> list[Entry]:
        return [entry for entry, _ in reversed(self._open) if entry.regresses]

    @property
    def provider_bugs(self) -> list[Cluster]:
        """The fastest-growing, then the largest, of those with a report that is open or new."""
        alive = [
            cluster
            for cluster in clusters_of(self._entries, smallest=1)
            if is_for_the_provider(cluster.lead.signature, cluster.lead.owner) and cluster.lead.cause != UNDETERMINED
            if self.new(cluster.entries) or any(entry.was_open(self.until) for entry in cluster.entries)
        ]
        growing = sorted((c for c in alive if self.new(c.entries)), key=lambda c: -len(self.new(c.entries)))
        # Two rows are kept for the largest, however many small ones grew.
        chosen = {
            cluster.entries[0].number: cluster for cluster in (*growing[: ROWS - 2], *alive[:2], *growing, *alive)
        }
        return list(chosen.values())[:ROWS]

    @property
    def open_duplicates(self) -> list[Entry]:
        return [entry for entry in reversed(self._entries) if entry.labelled_duplicate and entry.was_open(self.until)]

    def owned_by(self, owner: str) -> list[Entry]:
        return [entry for entry, lead in reversed(self._open) if lead.owner == owner and not entry.labelled_duplicate]

    @property
    def answered_by_own_rules(self) -> list[Entry]:
        return [entry for entry in self.owned_by("unknown") if entry.lead and entry.lead.signature == OTHER_ERROR]

    @property
    def awaiting_reply(self) -> list[Entry]:
        """Those to check for a maintainer's reply, oldest first."""
        return [entry for entry, lead in self._open if lead.cause != UNDETERMINED and not entry.labelled_duplicate]

    @property
    def recently_judged(self) -> list[Entry]:
        """Those to check for their reception, newest first."""
        return self.new((e for e in reversed(self._entries) if e.lead or e.corrected_rule), FEEDBACK_WEEKS)

    @property
    def unexplained(self) -> list[tuple[Lead, list[Entry]]]:
        groups: defaultdict[tuple[str, str | None], list[Entry]] = defaultdict(list)
        for entry, lead in reversed(self._diagnosed):
            if lead.cause == UNDETERMINED and (entry.was_open(self.until) or entry.created_at >= self.since):
                groups[lead.signature, lead.resource_type].append(entry)
        ranked = sorted(groups.values(), key=len, reverse=True)
        return [(group[0].lead, group) for group in ranked if group[0].lead]

    @cached_property
    def repeated_errors(self) -> list[tuple[UnknownError, list[Entry]]]:
        """Other errors than the bot knows, which keep coming. Each has its newest report first."""
        groups: defaultdict[UnknownError, list[Entry]] = defaultdict(list)
        for entry in reversed(self._entries):
            if entry.unknown_error:
                groups[entry.unknown_error].append(entry)
        alive = (one for one in groups.items() if len(one[1]) >= REPEATS and self.new(one[1], FEEDBACK_WEEKS))
        return sorted(alive, key=lambda one: (not self.new(one[1]), -len(one[1])))[:ROWS]

    @property
    def has_news(self) -> bool:
        return bool(self.diagnosed or any(self.new(entries) for _, entries in self.repeated_errors))

    @property
    def chart(self) -> dict[datetime, int]:
        """Diagnosed reports by the end of their week."""
        ages = Counter((self.until - entry.created_at - timedelta.resolution) // WEEK for entry, _ in self._diagnosed)
        return {self.until - age * WEEK: ages[age] for age in reversed(range(CHART_WEEKS))}


def render_summary(week: Week, feedback: Feedback | None) -> str:
    reception = feedback.reception if feedback else {}
    by_rule: defaultdict[str, list[Reception]] = defaultdict(list)
    for entry in week.recently_judged:
        taken = replace(reception.get(entry.number, Reception()), corrected=entry.corrected_rule is not None)
        if taken != Reception() and (rule := entry.corrected_rule or (entry.lead and entry.lead.rule)):
            by_rule[rule].append(taken)
    record = sorted(
        by_rule.items(),
        key=lambda row: (-sum(r.thumbs_down + r.labels_removed + r.corrected for r in row[1]), -len(row[1])),
    )
    return render(
        "summary.md.j2",
        week=week,
        last_day=week.until - timedelta.resolution,
        feedback=feedback,
        comments=sum(reception.get(entry.number, Reception()).commented for entry in week.diagnosed),
        record=record,
        drafts=[
            *(draft_rule(lead, entries) for lead, entries in week.unexplained[:ROWS] if len(entries) > 1),
            *(draft_own_rule(error, entries) for error, entries in week.repeated_errors),
        ],
        rules=Counter(entry.lead.rule for entry in week.diagnosed if entry.lead).most_common(ROWS),
        feedback_weeks=FEEDBACK_WEEKS,
        rows=ROWS,
    )


def render_config_fault(fault: str, *, has_last_good: bool) -> str:
    meanwhile = "The last good settings hold" if has_last_good else "The bot stays quiet"
    return f"The settings file is broken: {code(fault)}\n\n{meanwhile} until it passes `tf-triage config check`."


def render_nudge(week: Week) -> str | None:
    """The short comment that notifies watchers. Only this week's news earns one, so that nothing nags."""
    quick = [
        *week.open_duplicates,
        *week.owned_by("configuration"),
        *week.owned_by("core"),
        *week.answered_by_own_rules,
    ]
    counts = {"possible regression": len(week.new(week.regressions)), "quick decision": len(week.new(quick))}
    parts = [f"{count} {name}{'s' * (count > 1)}" for name, count in counts.items() if count]
    return f"New this week: {' and '.join(parts)}. The summary above has them." if parts else None
