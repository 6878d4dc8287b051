"""What the provider's changelog says about a diagnosis, seen from the reporter's version."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.diagnosis.finding import Finding
from bot.provider.changelog.fixes import FixEntry, split_by_version
from bot.provider.knowledge import ProviderKnowledge
from bot.terraform.report import Versions


@dataclass(frozen=True, slots=True)
class ReleaseNews:
    """The newest matching fix of each kind."""

    later: FixEntry | None = None  # the reporter lacks it
    included: FixEntry | None = None  # the reporter has it, and still sees the fault
    unplaced: FixEntry | None = None  # the reporter gave no version that tells


def is_still_unchanged(findings: Sequence[Finding]) -> bool:
    """Whether the code at fault is the same on main as in the reporter's release, so that no later one mended it."""
    return bool(findings and findings[0].repair.is_unchanged)


def release_news(findings: Sequence[Finding], versions: Versions, knowledge: ProviderKnowledge) -> ReleaseNews:
    if not findings:
        return ReleaseNews()
    finding = findings[0]
    if finding.resource_type is None or not finding.is_for_the_provider:
        return ReleaseNews()
    fixes = knowledge.fixes(finding.resource_type, finding.attributes, finding.signature)
    timeline = split_by_version(fixes, versions.provider, versions.provider_floor)
    later = () if is_still_unchanged(findings) else timeline.later
    return ReleaseNews(*(next(iter(found), None) for found in (later, timeline.included, timeline.unplaced)))
