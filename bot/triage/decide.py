"""From a diagnosed issue to what should stand on it. The server, a dry run and `replay` all decide here."""

from dataclasses import dataclass, replace

from bot.diagnosis.finding import Finding
from bot.diagnosis.fingerprints import fingerprints_of
from bot.triage.case import Case
from bot.triage.comment import render_comment
from bot.triage.duplicates import Verdict, judge
from bot.triage.history import Entry, History, Lead, resolution_of
from bot.triage.labels import labels_for
from bot.triage.releases import ReleaseNews, release_news


@dataclass(frozen=True, slots=True)
class Decision:
    entry: Entry
    verdict: Verdict
    comment: str | None = None
    shows_findings: bool = False
    labels: tuple[str, ...] = ()
    # Where these are false, what the bot wrote earlier is left as it stands.
    governs_comment: bool = False
    governs_labels: bool = False


def decide(case: Case, history: History) -> Decision:
    config, record = case.config, case.record
    news = release_news(case.firm_findings, case.version, case.knowledge)
    predates_fix = _predates_fix(case, news, history)
    verdict = judge(
        case.issue,
        fingerprints_of(case.firm_findings or case.findings),  # a guess can find related reports, for /explain
        history,
        claim_withdrawn=case.claim_withdrawn,
        predates_fix=predates_fix,
    )
    claimed = verdict.duplicate or verdict.regression
    if claimed and record.marked_original not in (None, claimed.entry.number):
        verdict = Verdict()  # a maintainer has named another original

    unasked = record.live and not config.ignores(case.issue)
    # Even where the bot no longer speaks unasked, it still takes corrections and answers questions.
    addressed = case.claim_withdrawn or record.retracted or record.notice is not None
    speaks = record.asked or (unasked and config.mode == "comment") or (addressed and record.shows_findings)
    governs_comment = config.mode != "dry-run" and (speaks or addressed)
    labels_unasked = config.mode in ("comment", "label-only") and (unasked or record.asked)
    governs_labels = labels_unasked or (config.mode != "dry-run" and (record.retracted or case.claim_withdrawn))

    shown = _shown(case) if speaks and governs_comment else ()
    if case.body_diagnosis:
        news = release_news(
            tuple(f for f in shown if f.confidence != "low"), case.diagnosis.versions.provider, case.knowledge
        )
    labels = labels_for(case, verdict) if governs_labels else ()
    if not labels_unasked:
        labels = tuple(label for label in labels if label.lower() in record.own_labels)
    return Decision(
        entry=replace(_entry(case, verdict, labels if governs_labels else None), predates_fix=predates_fix),
        verdict=verdict,
        comment=render_comment(case, shown, verdict, news) if governs_comment else None,
        shows_findings=bool(shown),
        labels=labels,
        governs_comment=governs_comment,
        governs_labels=governs_labels,
    )


def _shown(case: Case) -> tuple[Finding, ...]:
    if case.record.retracted or case.record.comment_deleted:
        return ()
    return case.diagnosis.findings if case.record.asked else case.sure_findings


def _predates_fix(case: Case, news: ReleaseNews, history: History) -> bool:
    """Once known it is remembered, so that a changelog that cannot be read today changes no verdict."""
    if news.later or news.included or case.version is None or not case.firm_findings:
        return news.later is not None and news.included is None
    before = history.entry(case.issue.number)
    return bool(before and before.predates_fix and before.lead == _lead(case))


def _entry(case: Case, verdict: Verdict, labels: tuple[str, ...] | None) -> Entry:
    """`labels` are those that the bot is about to have on the issue, or None if it leaves its own as they are."""
    issue, record = case.issue, case.record
    duplicate = (case.config.labels.duplicate or "duplicate").lower()
    by_people = {label.lower() for label in issue.labels} - record.own_labels
    by_bot = record.own_labels if labels is None else {label.lower() for label in labels}
    return Entry(
        number=issue.number,
        created_at=issue.created_at,
        updated_at=issue.updated_at,
        closed_at=issue.closed_at,
        resolution=resolution_of(issue, duplicate in by_people),
        lead=_lead(case),
        fingerprints=fingerprints_of(case.firm_findings),
        duplicate_of=record.marked_original or (verdict.duplicate.entry.number if verdict.duplicate else None),
        regression_of=verdict.regression.entry.number if verdict.regression else None,
        labelled_duplicate=duplicate in by_people or duplicate in by_bot,
    )


def _lead(case: Case) -> Lead | None:
    if not case.firm_findings:
        return None
    finding = case.firm_findings[0]
    return Lead(
        signature=finding.signature,
        cause=finding.cause,
        rule=finding.rule,
        owner=finding.owner,
        resource_type=finding.resource_type,
        attribute=next(iter(finding.attributes), None),
        provider_version=case.version,
    )
