"""Diagnosing an issue's text under a repository's settings."""

from dataclasses import dataclass, replace

from bot.diagnosis.engine import Pick, diagnose
from bot.diagnosis.finding import Diagnosis, Finding
from bot.diagnosis.repairs.places import SourcePlace
from bot.diagnosis.symptoms.disclosure import Disclosure
from bot.provider.inquiry import Inquiry, Subject
from bot.provider.knowledge import ProviderKnowledge
from bot.terraform.errors.consistency import INCONSISTENT_RESULT
from bot.terraform.errors.other import OTHER_ERROR
from bot.terraform.errors.provider_errors import VALUE_CONVERSION
from bot.terraform.evidence.frames import read_frames
from bot.triage.config import Config

MAX_FINDINGS = 3  # in one comment


@dataclass(frozen=True, slots=True)
class Examination:
    """Two looks: the first finds what to ask of the provider's repository, and the second uses the answers."""

    text: str
    title: str
    config: Config
    provider: str | None
    rule: str | None = None
    is_private: bool = False  # only the person who supplied the text reads the result
    pick: Pick | None = None
    notes_unknown_error: bool = True

    def diagnose(self, knowledge: ProviderKnowledge | None = None) -> Diagnosis:
        catalog = self.config.catalog
        return diagnose(
            self.text,
            catalog,
            title=self.title,
            provider=self.provider,
            sources=knowledge.sources.get if knowledge else None,
            crash=knowledge.crash if knowledge else None,
            rule=self.rule if self.rule and self.rule in catalog.names else None,  # it may have been removed since
            disclosure=Disclosure(knowledge.documented if knowledge else {}, self.is_private),
            names_types=bool(self.config.labels.resources),
            pick=self.pick,
            notes_unknown_error=self.notes_unknown_error,
        )

    def inquiry(self, first: Diagnosis) -> Inquiry | None:
        """None where nothing is worth reading."""
        findings = [
            one for one in first.findings[:MAX_FINDINGS] if one.signature != OTHER_ERROR or one.is_for_the_provider
        ]
        types = dict.fromkeys(name for one in findings for name in (one.resource_type, one.upstream_type) if name)
        frames = read_frames(self.text) if any(map(_is_panic, findings)) else ()
        subjects = (_subject(name, [one for one in findings if one.resource_type == name]) for name in types)
        is_worth_it = types or frames or any(one.is_firm for one in findings)  # the changelog, at least
        return Inquiry(tuple(subjects), self.provider, first.versions.provider, frames) if is_worth_it else None

    def refine(self, first: Diagnosis, knowledge: ProviderKnowledge) -> Diagnosis:
        second = self.diagnose(knowledge) if knowledge.sources or knowledge.documented or knowledge.crash else first
        return replace(second, findings=tuple(_located(finding, knowledge) for finding in second.findings))


def _subject(resource_type: str, findings: list[Finding]) -> Subject:
    # From SDKv2, Terraform tolerates a result whose attributes differ from the plan.
    is_strict = any(one.signature == INCONSISTENT_RESULT and one.attributes for one in findings)
    conversions = (one for one in findings if one.signature == VALUE_CONVERSION)
    is_conversion = any(all(fix.sdk != "sdkv2" for fix in one.advice.fixes) for one in conversions)  # not `d.Set`'s
    return Subject(resource_type, "framework" if is_conversion or is_strict else None)


def _is_panic(finding: Finding) -> bool:
    return any(error.panic for error in finding.traits)


def _located(finding: Finding, knowledge: ProviderKnowledge) -> Finding:
    """Add the places that lie outside the resource in the error."""
    repair = finding.repair
    if upstream := knowledge.sources.get(finding.upstream_type or ""):
        supplier = SourcePlace(upstream.path, None, "upstream", generator=upstream.generator)
        repair = replace(repair, places=(supplier, *repair.places[:1]))
    return replace(finding, repair=repair)
