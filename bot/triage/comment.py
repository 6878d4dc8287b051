"""The one comment on an issue. Its wording is in `templates/`."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.diagnosis.finding import Finding
from bot.diagnosis.fingerprints import Likeness
from bot.provider.declaration import ResourceSource
from bot.provider.knowledge import ProviderKnowledge
from bot.triage.case import Case
from bot.triage.duplicates import Match, Verdict
from bot.triage.markup import code, render
from bot.triage.misfiled import foreign_type
from bot.triage.releases import ReleaseNews
from bot.triage.thread import DIAGNOSIS_MARKER

MAX_FINDINGS = 3


@dataclass(frozen=True, slots=True)
class Place:
    """A file or a line in the provider's source."""

    subject: str
    path: str
    line: int | None
    url: str | None


def render_comment(case: Case, findings: Sequence[Finding], verdict: Verdict, news: ReleaseNews) -> str | None:
    """None where there is nothing to say and nobody asked."""
    record, knowledge = case.record, case.knowledge
    if not (findings or record.asked or record.notice):
        return None
    shown = findings[:MAX_FINDINGS]
    body = render(
        "comment.md.j2",
        findings=shown,
        unshown=len(findings) - len(shown),
        diagnosis=case.diagnosis,
        verdict=verdict,
        evidence=_evidence,
        news=news,
        places=[place for finding in shown for place in _places(finding, knowledge)],
        at_release=knowledge.at_release,
        foreign_type=foreign_type(findings, case.provider, knowledge),
        local_advice=list(dict.fromkeys(a.text for a in case.config.advice if any(map(a.applies_to, shown))))[:3],
        record=record,
    )
    return f"{body}\n\n{DIAGNOSIS_MARKER}"


def _evidence(match: Match) -> str:
    shared = match.shared
    if match.likeness is Likeness.SIBLING:
        return f"same error on {code(shared.attribute)}, in a sibling resource"
    if match.likeness is Likeness.NEARBY:
        return "same error and resource"
    if shared.panic:
        return "same kind of panic in the same function"
    if shared.vanished:
        return f"a {code(shared.resource_type)} vanished there too"
    if shared.grouping == "attribute":
        return f"same error on {code(shared.attribute)}, which is one bug across resources"
    if match.likeness is Likeness.SAME_BUG and match.change_seen:
        return f"same error, resource, attribute ({code(shared.attribute)}) and kind of change"
    return f"same error, resource and attribute ({code(shared.attribute)})"


def _places(finding: Finding, knowledge: ProviderKnowledge) -> list[Place]:
    def place(subject: str, path: str, line: int | None) -> Place:
        anchor = f"#L{line}" if line else ""
        return Place(subject, path, line, knowledge.source_url and f"{knowledge.source_url}/{path}{anchor}")

    places = []
    if finding.upstream_type and (upstream := knowledge.sources.get(finding.upstream_type)):
        places.append(place(finding.upstream_type, upstream.path, None))
    if finding.resource_type and (source := knowledge.sources.get(finding.resource_type)):
        declared = list(filter(None, (_nearest_declared(name, source) for name in finding.attributes)))
        places += [place(name, source.attributes[name].path, source.attributes[name].line) for name in declared[:2]]
        if not declared:
            places.append(place(finding.resource_type, source.path, None))
    return places


def _nearest_declared(attribute: str, source: ResourceSource) -> str:
    """The attribute, or the closest block around it, whose declaration was found."""
    while attribute and attribute not in source.attributes:
        attribute = attribute.rpartition(".")[0]
    return attribute
