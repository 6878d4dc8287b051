"""From a diagnosed issue to what should stand on it. The server, a dry run and `replay` all decide here."""

from dataclasses import dataclass

from bot.diagnosis.finding import Diagnosis, Finding
from bot.diagnosis.fingerprints import fingerprints_of
from bot.triage.case import Case
from bot.triage.comment import render_comment
from bot.triage.config import Config
from bot.triage.duplicates import Verdict, judge
from bot.triage.history import Entry, Gist, History, resolution_of
from bot.triage.record import Record
from bot.triage.releases import release_news


@dataclass(frozen=True, slots=True)
class Decision:
    entry: Entry
    verdict: Verdict
    comment: str | None = None
    labels: tuple[str, ...] = ()
    # Where these are false, what the bot wrote earlier is left as it stands.
    governs_comment: bool = False
    governs_labels: bool = False


def decide(case: Case, history: History) -> Decision:
    issue, config, record = case.issue, case.config, case.record
    findings = () if record.retracted else case.diagnosis.findings
    firm = tuple(finding for finding in findings if finding.confidence != "low")
    sure = tuple(finding for finding in firm if config.is_sure_enough(finding))

    fingerprints = fingerprints_of(firm)
    news = release_news(firm, case.diagnosis.versions.provider, case.knowledge)
    claim_labels = {name.lower() for name in (config.labels.duplicate, config.labels.regression) if name}
    verdict = judge(
        issue,
        fingerprints if firm else fingerprints_of(findings),  # a guess can find related reports, for /explain
        history,
        claim_withdrawn=record.claim_withdrawn or bool(claim_labels & record.refused_labels),
        lacks_known_fix=news.later is not None,
    )

    unasked = record.live and not config.ignores(issue)
    corrected = record.retracted or record.claim_withdrawn
    amends_comment = record.claim_withdrawn and record.live and record.comment_id is not None
    speaks = record.asked or amends_comment or (unasked and config.mode == "comment")
    governs_comment = config.mode != "dry-run" and (speaks or corrected or record.last_command_id > 0)
    governs_labels = config.mode in ("comment", "label-only") and (unasked or record.asked)

    comment = None
    if governs_comment:
        shown = findings if record.asked else sure if speaks else ()
        comment = render_comment(case, shown, verdict, news)
    labels = _labels(sure, verdict, config, record) if governs_labels else ()

    duplicate_label = (config.labels.duplicate or "duplicate").lower()
    on_issue = {label.lower() for label in issue.labels}
    if governs_labels or corrected:
        on_issue = on_issue - record.own_labels | {label.lower() for label in labels}
    entry = Entry(
        number=issue.number,
        created_at=issue.created_at,
        updated_at=issue.updated_at,
        closed_at=issue.closed_at,
        resolution=resolution_of(issue, duplicate_label in on_issue),
        gist=_gist(firm[0], case.diagnosis) if firm else None,
        fingerprints=fingerprints,
        duplicate_of=record.marked_original or (verdict.duplicate.entry.number if verdict.duplicate else None),
        regression_of=verdict.regression.entry.number if verdict.regression else None,
        labelled_duplicate=duplicate_label in on_issue,
    )
    retracts_labels = record.retracted and config.mode != "dry-run"
    return Decision(entry, verdict, comment, labels, governs_comment, governs_labels or retracts_labels)


def _labels(findings: tuple[Finding, ...], verdict: Verdict, config: Config, record: Record) -> tuple[str, ...]:
    if not findings:
        return ()
    names = [config.labels.for_signature(finding.signature) for finding in findings]
    if verdict.duplicate:
        names.append(config.labels.duplicate)
    if verdict.regression:
        names.append(config.labels.regression)
    return tuple(dict.fromkeys(name for name in names if name and name.lower() not in record.refused_labels))


def _gist(finding: Finding, diagnosis: Diagnosis) -> Gist:
    return Gist(
        signature=finding.signature,
        cause=finding.cause,
        rule=finding.rule,
        owner=finding.owner,
        resource_type=finding.resource_type,
        attribute=next(iter(finding.attributes), None),
        provider_version=diagnosis.versions.provider,
    )
