"""Which labels an issue should have, and how one looks if the bot has to create it."""

from collections.abc import Sequence

from bot.diagnosis.finding import Finding
from bot.triage.case import Case
from bot.triage.config import Config
from bot.triage.duplicates import Verdict
from bot.triage.thread import by_author


def labels_for(case: Case, verdict: Verdict, shown: Sequence[Finding]) -> tuple[str, ...]:
    """`shown` are the findings in the comment."""
    if not case.sure_findings:
        return ()
    labels, said = case.config.labels, case.corrections
    names = [name for finding in case.sure_findings for name in labels.for_finding(finding)]
    names += resource_labels(case)
    confirmed = said.marked_original and labels.duplicate and labels.duplicate.lower() in case.standing.own_labels
    if verdict.duplicate or confirmed:
        names.append(labels.duplicate)
    if verdict.regression:
        names.append(labels.regression)
    if shown and shown[0].advice.ask and not _has_answered(case):
        names.append(labels.waiting)
    wanted = {name.lower(): name for name in names if name and name.lower() not in said.refused_labels}
    return tuple(wanted.values())


def resource_labels(case: Case) -> tuple[str, ...]:
    """These need no diagnosis."""
    said, types = case.corrections, (case.author_diagnosis or case.diagnosis).named_types
    names = () if said.retracted else case.config.labels.for_resources(types)
    return tuple({name.lower(): name for name in names if name.lower() not in said.refused_labels}.values())


def _has_answered(case: Case) -> bool:
    asked = case.standing.comments
    return bool(asked) and any(one.id > asked[0].id and by_author(case.issue, one) for one in case.thread or ())


def label_style(name: str, config: Config) -> tuple[str, str]:
    """Its colour and description."""
    labels = config.labels
    if name == labels.duplicate:
        return "cfd3d7", "The same bug was reported before"
    if name == labels.regression:
        return "d93f0b", "The same bug was closed as completed before"
    if name == labels.waiting:
        return "fbca04", "The author was asked for more"
    if name in labels.resources.values():
        return "0e8a16", "The resource in the report"
    if name in labels.causes.values():
        return "1d76db", "The likely cause of the error"
    return "7b42bc", "The kind of Terraform error in the report"
