"""A failed read takes nothing away. Where the standing comment rests on what cannot be read now, it stays."""

import re
from collections.abc import Iterable, Iterator

from bot.diagnosis.finding import UNDETERMINED
from bot.triage.case import Case
from bot.triage.duplicates import Verdict
from bot.triage.footprint import FOLD, QUOTED_NOTE
from bot.triage.history import Entry, History

_PROVIDER_FILES = frozenset({"source", "changelog"})
_MISSING = "no"
_CITATION = re.compile(r"(?<![\w/&\\])#(\d{1,9})\b")


def what_was_read(case: Case) -> frozenset[str]:
    """For the stamp: a digest of each log, how many links gave none, and which provider's files were read whole."""
    known = case.knowledge
    files = {"source": known.sources or known.crash or known.documented, "changelog": known.changelog.releases}
    whole = (name for name, found in files.items() if found and name not in known.unread)
    missing = (f"{_MISSING}{count + 1}" for count in range(case.missing_logs))
    return frozenset(whole).union(missing, *(logs.digests for logs in case.logs))


def has_lost_a_log(case: Case, before: Entry | None) -> bool:
    standing = case.standing
    if not case.missing_logs or case.corrections.retracted:
        return False
    if standing.shows_findings and standing.rests_on is not None:
        # Beside a link that never worked, a log may simply have been edited or unlinked.
        fails_anew = f"{_MISSING}{case.missing_logs}" not in standing.rests_on
        return fails_anew and bool(standing.rests_on - _PROVIDER_FILES - what_was_read(case))
    # No stamp tells, so it goes by whether the log may yet be read, or there is less to say now.
    lead = before and before.lead
    if case.may_read_more_logs or not case.firm_findings:
        return bool(standing.shows_findings or standing.own_labels or lead)
    had_cause = lead.cause != UNDETERMINED if lead else standing.shows_findings
    return had_cause and case.firm_findings[0].cause == UNDETERMINED


def unknown_reports(case: Case, history: History) -> frozenset[int]:
    """Of the issues that the standing comment cites, those whose bugs the history does not show just now."""

    def is_unknown(entry: Entry | None) -> bool:
        return (entry is not None and entry.log_unread) or not (history.is_whole or (entry and entry.fingerprints))

    cited = _cited_in(case.standing.words)
    if not cited and case.config.labels.claims & case.standing.own_labels:
        return frozenset() if history.is_whole else frozenset({0})  # a label alone names no issue
    return frozenset(number for number in cited if is_unknown(history.entry(number)))


def would_take_away(case: Case, text: str | None, labels: Iterable[str], unknown: frozenset[int]) -> bool:
    """Whether the new comment and labels may say less than those that stand, only because something was not read."""
    standing = case.standing
    if case.corrections.retracted:
        return False
    rested_on = _PROVIDER_FILES if standing.rests_on is None else standing.rests_on
    if has_lost_a_log(case, None) or (standing.shows_findings and rested_on & case.knowledge.unread):
        return True
    loses_a_label = bool(case.config.labels.claims & standing.own_labels - set(map(str.lower, labels)))
    loses_a_report = bool(unknown - _cited_in(text)) if text else bool(unknown) and loses_a_label
    return loses_a_report and bool(case.firm_findings) and not case.claim_withdrawn


def labels_that_stay(case: Case, verdict: Verdict) -> Iterator[str]:
    withdrawn = case.config.labels.claims if case.claim_withdrawn else frozenset()
    if case.stated_fix and not verdict.regression:
        withdrawn |= {(case.config.labels.regression or "").lower()}
    return (label for label in case.issue.labels if label.lower() in case.standing.own_labels - withdrawn)


def _cited_in(comment: str) -> set[int]:
    visible = QUOTED_NOTE.sub("", comment.partition(FOLD)[0])
    return set(map(int, _CITATION.findall(visible)))
