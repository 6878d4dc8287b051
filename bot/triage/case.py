"""All that a decision on one issue rests on, besides the history."""

from dataclasses import dataclass

from bot.diagnosis.finding import Diagnosis, Finding
from bot.provider.knowledge import ProviderKnowledge
from bot.triage.config import Config
from bot.triage.issue import Issue
from bot.triage.record import Record

_NOTHING_KNOWN = ProviderKnowledge()


@dataclass(frozen=True, slots=True)
class Case:
    issue: Issue
    diagnosis: Diagnosis
    config: Config
    record: Record
    provider: str | None  # the short name of the repository's own
    knowledge: ProviderKnowledge = _NOTHING_KNOWN
    # Where /explain read other people's comments too, the reporter's own error still says which bug the issue is.
    body_diagnosis: Diagnosis | None = None

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Those that identify the issue, for its labels and the index."""
        return () if self.record.retracted else (self.body_diagnosis or self.diagnosis).findings

    @property
    def firm_findings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.confidence != "low")

    @property
    def sure_findings(self) -> tuple[Finding, ...]:
        """Those that the repository wants to hear of unasked."""
        return tuple(filter(self.config.is_sure_enough, self.findings))

    @property
    def version(self) -> str | None:
        return (self.body_diagnosis or self.diagnosis).versions.provider

    @property
    def claim_withdrawn(self) -> bool:
        names = (self.config.labels.duplicate, self.config.labels.regression)
        return self.record.claim_withdrawn or any(name and name.lower() in self.record.refused_labels for name in names)
