"""Links from a finding into the provider's source."""

from dataclasses import dataclass

from bot.diagnosis.finding import Finding
from bot.provider.declaration import ResourceSource
from bot.provider.knowledge import ProviderKnowledge


@dataclass(frozen=True, slots=True)
class Place:
    """A file or a line in the provider's source."""

    subject: str
    path: str
    line: int | None
    url: str | None


def places_of(finding: Finding, knowledge: ProviderKnowledge) -> list[Place]:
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
