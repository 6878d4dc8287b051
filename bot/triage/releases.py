"""What the provider's changelog says about a diagnosis, seen from the reporter's version."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.diagnosis.finding import Finding
from bot.provider.changelog.fixes import FixEntry, split_by_version
from bot.provider.knowledge import ProviderKnowledge


@dataclass(frozen=True, slots=True)
class ReleaseNews:
    """The newest matching fix of each kind."""

    later: FixEntry | None = None  # the reporter lacks it
    included: FixEntry | None = None  # the reporter has it, and still sees the fault
    unplaced: FixEntry | None = None  # the reporter gave no version


def is_for_the_provider(finding: Finding) -> bool:
    """No provider release mends a configuration or Terraform itself."""
    return finding.owner not in ("configuration", "core")


def release_news(findings: Sequence[Finding], version: str | None, knowledge: ProviderKnowledge) -> ReleaseNews:
    if not findings:
        return ReleaseNews()
    finding = findings[0]
    if finding.resource_type is None or not is_for_the_provider(finding):
        return ReleaseNews()
    vanished = any(site.vanished for site in finding.sites)
    fixes = knowledge.fixes(finding.resource_type, finding.attributes, finding.signature, vanished=vanished)
    timeline = split_by_version(fixes, version)
    return ReleaseNews(*(next(iter(found), None) for found in (timeline.later, timeline.included, timeline.unplaced)))
