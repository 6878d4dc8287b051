"""Noticing a report that belongs in another provider's tracker."""

from collections.abc import Sequence

from bot.diagnosis.finding import Finding
from bot.provider.knowledge import ProviderKnowledge
from bot.provider.names import named_after
from bot.terraform.errors.consistency import INCONSISTENT_FINAL_PLAN


def foreign_type(findings: Sequence[Finding], provider: str | None, knowledge: ProviderKnowledge) -> str | None:
    """The leading resource type, if every finding is another provider's own fault."""
    if findings and all(_is_foreign(finding, provider, knowledge) for finding in findings):
        return findings[0].resource_type
    return None


def _is_foreign(finding: Finding, provider: str | None, knowledge: ProviderKnowledge) -> bool:
    # A value that changes between plan and apply may be this provider's, whichever resource the error names.
    unsure_plan = finding.signature == INCONSISTENT_FINAL_PLAN and finding.confidence != "high"
    if finding.resource_type is None or finding.owner != "provider" or finding.upstream_type or unsure_plan:
        return False
    if knowledge.prefixes or finding.resource_type in knowledge.sources:
        return knowledge.is_foreign(finding.resource_type)
    # Without the repository's files: a provider's address carries its repository's name.
    blamed = finding.blamed_provider
    return bool(provider and blamed and blamed != provider and not named_after(finding.resource_type, provider))
