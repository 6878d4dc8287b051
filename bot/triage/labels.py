"""Which labels an issue should have, and how one looks if the bot has to create it."""

from bot.triage.case import Case
from bot.triage.config import Config
from bot.triage.duplicates import Verdict


def labels_for(case: Case, verdict: Verdict) -> tuple[str, ...]:
    if not case.sure_findings:
        return ()
    labels, record = case.config.labels, case.record
    names = [labels.for_signature(finding.signature) for finding in case.sure_findings]
    confirmed = record.marked_original and labels.duplicate and labels.duplicate.lower() in record.own_labels
    if verdict.duplicate or confirmed:
        names.append(labels.duplicate)
    if verdict.regression:
        names.append(labels.regression)
    return tuple(dict.fromkeys(name for name in names if name and name.lower() not in record.refused_labels))


def label_style(name: str, config: Config) -> tuple[str, str]:
    """Its colour and description."""
    if name == config.labels.duplicate:
        return "cfd3d7", "The same bug was reported before"
    if name == config.labels.regression:
        return "d93f0b", "The same bug was closed as completed before"
    return "7b42bc", "The kind of Terraform error in the report"
