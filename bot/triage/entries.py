"""An issue's place in the history: the earlier reports of its bug, and its own index entry."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.diagnosis.identity.fingerprints import Fingerprint, fingerprints_of
from bot.diagnosis.identity.matching import MatchStrength
from bot.triage.case import Aside, Case
from bot.triage.duplicates import Verdict, judge
from bot.triage.failed_reads import has_lost_a_log, unknown_reports
from bot.triage.fixed import release_of_fix, stated_status, status_of
from bot.triage.guidance import Guidance
from bot.triage.history import Entry, FixRelease, History, Lead, MemoryHistory, resolution_of
from bot.triage.issue import Closure
from bot.triage.releases import ReleaseNews, is_still_unchanged, release_news


@dataclass(frozen=True, slots=True)
class Assessment:
    fingerprints: tuple[Fingerprint, ...]
    verdict: Verdict
    news: ReleaseNews
    named_original: int | None = None  # by a maintainer, in a comment or in closing the issue
    closure: Closure | None = None
    kept: Entry | None = None  # the entry before, whose findings stay since their log cannot be read now
    unknown_reports: frozenset[int] = frozenset()  # which the standing comment cites, and the history cannot tell of
    unsaid_original: int | None = None  # the bot's own, where the named one is a later report of this same bug

    @property
    def same_bug(self) -> list[int]:
        """The earlier reports of the same bug, also where they are closed and so only related."""
        verdict = self.verdict
        certain = (match for match in verdict.related if match.ground.strength is MatchStrength.CERTAIN)
        matches = filter(None, (verdict.claimed, *certain))
        numbers = (number for match in matches for number in (match.entry.number, match.through))
        return list(dict.fromkeys(filter(None, (self.named_original, self.unsaid_original, *numbers))))

    @property
    def unexplained_closings(self) -> list[Entry]:
        """The earlier reports of the same bug whose fix, or whose original, only the tracker can tell."""
        verdict = self.verdict
        matches = [verdict.claimed] if verdict.claimed else verdict.related
        same = (match.entry for match in matches if match.ground.strength >= MatchStrength.PROBABLE)
        return [entry for entry in same if entry.closure is None and entry.resolution in ("completed", "duplicate")]


_UNRELATED = Assessment((), Verdict(), ReleaseNews())  # as most issues are


def assess(case: Case, history: History) -> Assessment:
    issue, case = case.issue, replace(case, diagnosis=case.unaided) if case.unaided else case
    if not (
        case.findings or case.missing_logs or case.corrections.marked_original or issue.state_reason == "duplicate"
    ):
        return _UNRELATED
    may_have_kept = case.missing_logs or (issue.closed_at and (case.findings or issue.state_reason == "duplicate"))
    before = history.entry(issue.number) if may_have_kept else None
    closure = case.closure or (before.closure if before and before.closed_at == issue.closed_at else None)
    named = case.corrections.marked_original or (closure.duplicate_of if closure else None)
    news = release_news(case.firm_findings, case.versions, case.knowledge)
    kept = before if before and before.lead and has_lost_a_log(case, before) else None
    fingerprints = kept.fingerprints if kept else fingerprints_of(case.firm_findings)
    if not kept and case.may_read_more_logs and has_lost_a_log(case, None):
        fingerprints = ()  # what is left may show another bug, and later reports must not be judged by that
    verdict = judge(
        issue,
        fingerprints or fingerprints_of(case.findings),  # a guess can find related reports, for /explain
        history,
        claim_withdrawn=case.claim_withdrawn,
        cited=case.cited,
    )
    unsaid = None
    if verdict.claimed and named and named != verdict.claimed.entry.number:  # a maintainer has named another original
        if (theirs := history.entry(named)) and theirs.original == issue.number:
            unsaid = verdict.claimed.entry.number
        verdict = Verdict()
    if verdict.regression and not all(one.is_for_the_provider for one in case.findings[:1]):
        verdict = Verdict(related=(verdict.regression,))
    if verdict.regression:
        original = verdict.regression.entry
        status = status_of(original.version, _fix_of(original, case, news, history), case.versions)
        is_refuted = status.stage != "regression" and is_still_unchanged(case.firm_findings)
        verdict = Verdict(related=(verdict.regression,)) if is_refuted else verdict.with_fix(status)
    return Assessment(fingerprints, verdict, news, named, closure, kept, unknown_reports(case, history), unsaid)


def as_stated(assessment: Assessment, case: Case) -> Assessment:
    """For the comment and the labels. The index keeps the links as they were, since it may be built without threads."""
    status = stated_status(case)
    return replace(assessment, verdict=assessment.verdict.as_stated(status)) if status else assessment


def _fix_of(original: Entry, case: Case, news: ReleaseNews, history: History) -> FixRelease | None:
    """Once known it is remembered, so that a changelog that cannot be read today changes no verdict."""
    if case.knowledge.changelog.releases:
        return release_of_fix(original, case.knowledge.changelog, news, case.versions)
    before = history.entry(case.issue.number)
    return before.fix if before and original.number in (before.awaits_fix_of, before.regression_of) else None


def kinship(aside: Aside, case: Case, assessment: Assessment) -> Literal["same", "unsure", "different"]:
    """Whether someone else's output would count as a duplicate of this issue."""
    issue, history = case.issue, MemoryHistory()
    history.add(Entry(issue.number, issue.created_at, issue.updated_at, fingerprints=assessment.fingerprints))
    theirs = fingerprints_of(aside.diagnosis.findings)
    verdict = judge(replace(issue, number=issue.number + 1), theirs, history)
    if verdict.duplicate:
        return "same"
    is_shown = all(any(one.is_located for one in side) for side in (theirs, assessment.fingerprints))
    may_be_same = any(match.ground.strength >= MatchStrength.UNPROVEN for match in verdict.related)
    return "different" if is_shown and not may_be_same else "unsure"


def entry_of(case: Case, assessment: Assessment, bot_labels: frozenset[str]) -> Entry:
    """`bot_labels` are those that the bot is about to have on the issue, in lower case."""
    issue, verdict = case.issue, assessment.verdict
    duplicate = (case.config.labels.duplicate or "duplicate").lower()
    by_people = {label.lower() for label in issue.labels} - case.standing.own_labels
    resolution = resolution_of(issue, duplicate in by_people)
    kept, stated = assessment.kept, stated_status(case)
    return Entry(
        number=issue.number,
        created_at=issue.created_at,
        updated_at=issue.updated_at,
        closed_at=issue.closed_at,
        resolution=resolution,
        lead=kept.lead if kept else _lead(case),
        unknown_error=None if kept or case.corrections.retracted else case.diagnosis.unknown_error,
        fingerprints=assessment.fingerprints,
        duplicate_of=assessment.named_original or (verdict.duplicate.entry.number if verdict.duplicate else None),
        regression_of=verdict.regression.entry.number if verdict.regression else None,
        is_regression=stated.stage == "regression" if stated and verdict.claimed else None,
        labelled_duplicate=duplicate in by_people or duplicate in bot_labels,
        awaits_fix_of=verdict.fixed.entry.number if verdict.fixed else None,
        repeats=None if verdict.claimed or assessment.named_original else next(iter(assessment.same_bug), None),
        fix=verdict.fix.release if verdict.fix else None,
        closure=assessment.closure,
        guidance=_guidance(case, kept),
        corrected_rule=case.corrected_rule,
        model_choice=case.model_choice,
        thread_unread=case.thread is None,
        log_unread=kept.log_unread if kept else has_lost_a_log(case, None) or case.may_read_more_logs,
    )


def _guidance(case: Case, kept: Entry | None) -> Guidance:
    """A chosen rule needs the findings, and the rest does not."""
    return replace(case.guidance, choice=kept.guidance.choice) if kept else case.guidance


def _lead(case: Case) -> Lead | None:
    if not case.firm_findings:
        return None
    finding = case.firm_findings[0]
    shown = next(iter(finding.shown_attributes), None)
    return Lead(
        signature=finding.signature,
        cause=finding.cause,
        rule=finding.rule,
        owner=finding.owner,
        resource_type=finding.resource_type,
        attribute=shown.path if shown else None,
        is_inside=bool(shown and shown.is_inside),
        provider_version=case.version,
    )
