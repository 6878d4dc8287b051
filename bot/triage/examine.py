"""Diagnosing an issue's text under a repository's settings."""

from dataclasses import dataclass

from bot.diagnosis.engine import diagnose
from bot.diagnosis.finding import Diagnosis
from bot.provider.knowledge import ProviderKnowledge
from bot.triage.config import Config

MAX_FINDINGS = 3  # in one comment


@dataclass(frozen=True, slots=True)
class Examination:
    """Two looks: the first finds the resources, so that the second can use their schemas."""

    text: str
    title: str
    config: Config
    provider: str | None
    rule: str | None = None

    def diagnose(self, knowledge: ProviderKnowledge | None = None) -> Diagnosis:
        catalog = self.config.catalog
        return diagnose(
            self.text,
            catalog,
            title=self.title,
            provider=self.provider,
            sources=knowledge.sources.get if knowledge else None,
            rule=self.rule if self.rule in catalog.names else None,  # a pinned rule may have been removed since
        )

    def refine(self, first: Diagnosis, knowledge: ProviderKnowledge) -> Diagnosis:
        return self.diagnose(knowledge) if knowledge.sources else first


def resource_types(diagnosis: Diagnosis) -> list[str]:
    """Those whose source and changelog are worth reading."""
    named = (name for f in diagnosis.findings[:MAX_FINDINGS] for name in (f.resource_type, f.upstream_type))
    return list(dict.fromkeys(filter(None, named)))
