"""From a diagnosed issue and its place in the history, to what should stand on it."""

from dataclasses import dataclass
from functools import partial

from bot.diagnosis.finding import Finding
from bot.triage.amending import with_peoples_words
from bot.triage.case import Case
from bot.triage.comment import render_comment
from bot.triage.duplicates import Verdict
from bot.triage.entries import Assessment, as_stated, entry_of
from bot.triage.failed_reads import labels_that_stay, what_was_read, would_take_away
from bot.triage.footprint import stamped
from bot.triage.history import Entry
from bot.triage.labels import labels_for, resource_labels


@dataclass(frozen=True, slots=True)
class Decision:
    case: Case
    entry: Entry
    verdict: Verdict
    comment: str | None = None
    shows_findings: bool = False
    labels: tuple[str, ...] = ()
    # Where these are false, what the bot wrote earlier is left as it stands.
    governs_comment: bool = False
    governs_labels: bool = False


@dataclass(frozen=True, slots=True)
class _Licence:
    """What the settings and the thread allow on this issue."""

    speaks: bool = False  # it may show its diagnosis
    governs_comment: bool = False
    adds_labels: bool = False
    governs_labels: bool = False


def decide(case: Case, for_index: Assessment) -> Decision:
    licence, standing, assessment = _licence(case), case.standing, as_stated(for_index, case)
    shown = _shown(case, assessment) if licence.speaks else ()
    # Where the bot comments, no label of its own goes on alone: it would be taken for a deleted comment's trace.
    is_silent = licence.speaks and not (shown or case.is_deleted)
    labels = labels_for(case, assessment.verdict, shown) if licence.governs_labels and not is_silent else ()
    text = render_comment(case, shown, assessment) if licence.governs_comment else None
    shows_findings = bool(shown)
    rests_on: frozenset[str] | None = what_was_read(case)
    if assessment.kept or would_take_away(case, text, labels, assessment.unknown_reports):
        labels = tuple(labels_that_stay(case, assessment.verdict))
        if standing.shows_findings and licence.speaks:
            text, shows_findings, rests_on = with_peoples_words(case), True, standing.rests_on
    if not licence.adds_labels:
        labels = tuple(label for label in labels if label.lower() in standing.own_labels)
    own_labels = standing.own_labels
    if licence.governs_labels:
        by_others = {label.lower() for label in case.issue.labels} - own_labels
        own_labels = frozenset(label.lower() for label in labels) - by_others
    if licence.adds_labels and not labels:  # they go on without a comment, and then count as anyone's
        labels = resource_labels(case)
    stamp = partial(stamped, shows_findings=shows_findings, is_deleted=case.is_deleted, rests_on=rests_on)
    return Decision(
        case=case,
        entry=entry_of(case, for_index, own_labels),
        verdict=assessment.verdict,
        comment=text and stamp(text, own_labels=sorted(own_labels), model_choice=case.model_choice),
        shows_findings=shows_findings,
        labels=labels,
        governs_comment=licence.governs_comment,
        governs_labels=licence.governs_labels,
    )


def may_speak(case: Case) -> bool:
    """Whether a diagnosis could be posted, or one that stands be changed."""
    return _licence(case).speaks and not (case.is_deleted or case.issue.locked)


def _licence(case: Case) -> _Licence:
    config, said = case.config, case.corrections
    if config.mode == "dry-run":
        return _Licence()
    unasked = case.live and not config.ignores(case.issue)
    takes_back = case.claim_withdrawn or said.retracted
    # Even where the bot no longer speaks unasked, it still takes corrections and answers questions.
    addressed = takes_back or bool(said.notice or said.note or said.fix) or case.standing.quotes_maintainer
    invited = said.asked or bool(said.note and said.note.text)
    # On the backlog, a comment that only a note brought goes with that note.
    stays = addressed and case.standing.shows_findings and case.live
    speaks = invited or (unasked and config.mode == "comment") or stays
    adds_labels = config.mode in ("comment", "label-only") and (unasked or said.asked)
    return _Licence(speaks, speaks or addressed, adds_labels, adds_labels or takes_back)


def _shown(case: Case, assessment: Assessment) -> tuple[Finding, ...]:
    if case.corrections.retracted or case.is_deleted:
        return ()
    if case.corrections.asked:
        return case.diagnosis.findings
    verdict, sure = assessment.verdict, case.sure_findings
    has_news = verdict.claimed or verdict.related or assessment.news.later or case.note or case.stated_fix
    is_empty = not has_news and all(finding.only_restates for finding in sure)
    return () if is_empty and not case.standing.shows_findings else sure  # people may have replied to one that stands
