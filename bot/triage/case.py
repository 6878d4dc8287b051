"""All that a decision on one issue rests on, besides the history."""

from dataclasses import dataclass

from bot.diagnosis.finding import Diagnosis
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
