"""How a comment names and links a place in the provider's source."""

from dataclasses import dataclass

from bot.diagnosis.finding import Finding
from bot.diagnosis.ranking import SourcePlace
from bot.provider.knowledge import ProviderKnowledge
from bot.triage.markup import code

_ROLES = {
    "resource": "the resource's file",
    "upstream": "the resource that supplies the value",
    "schema": "the schema entry of {it}",
    "modifier": "the plan modifier that copies the state into {it}",
    "default": "the default of {it}",
    "model": "the Go type of {it}",
    "response": "where the API's answer is mapped to {it}",
    "request": "where the request is built from {it}",
    "plan": "the provider's own code that plans {it}",
    "conversion": "where a Terraform value is converted to that Go type",
    "removal": "where the object is dropped from state",
    "read-back": "where the create ends",
    "panic": "the line that panicked",
    "suspect": "a risky line in the function that panicked, which has changed since the trace",
    "function": "a function in the trace, which has changed since",
    "origin": "where a value on that line comes from",
    "caller": "the call that led there",
}
_HELPERS = {"response": "a helper that maps the API's answer to {it}", "request": "a helper that sends {it}"}
_GAPS = {
    "response": "where other attributes are read back, but not {it}",
    "request": "where the {operation} sends other attributes, but not {it}",
}


@dataclass(frozen=True, slots=True)
class ShownPlace:
    label: str
    url: str | None
    role: str  # as Markdown


def link_to(place: SourcePlace, knowledge: ProviderKnowledge) -> str | None:
    anchor = f"#L{place.line}" if place.line else ""
    return knowledge.source_url and f"{knowledge.source_url}/{place.path}{anchor}"


def places_of(finding: Finding, knowledge: ProviderKnowledge) -> list[ShownPlace]:
    def shown(place: SourcePlace) -> ShownPlace:
        roles = _GAPS if place.is_gap else _HELPERS if place.in_helper else _ROLES
        it = code(place.attribute) if place.attribute else "the value"
        role = roles.get(place.role, _ROLES[place.role]).format(it=it, operation=place.operation)
        if place.role in ("panic", "caller") and not knowledge.at_release:
            role += ", unless the file has changed since the reporter's release"
        return ShownPlace(f"{place.path}:{place.line}" if place.line else place.path, link_to(place, knowledge), role)

    return list(map(shown, finding.repair.places))
