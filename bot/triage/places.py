"""How a comment names and links a place in the provider's source."""

from dataclasses import dataclass

from bot.diagnosis.finding import Finding
from bot.diagnosis.repairs.places import SourcePlace
from bot.provider.knowledge import ProviderKnowledge
from bot.triage.markup import code, prose

_ROLES = {
    "resource": "a file that implements the resource",
    "upstream": "the resource that supplies the value",
    "schema": "the schema entry of {it}",
    "modifier": "the plan modifier that copies the state into {it}",
    "default": "the default of {it}",
    "model": "the Go type of {it}",
    "response": "where {it} gets its value in state",
    "request": "where {it} goes into the request",
    "call": "a call on the API's client that is given {it}",
    "plan": "the provider's own code that plans {it}",
    "conversion": "where a Terraform value is converted to that Go type",
    "removal": "where the object is dropped from state",
    "read-back": "where the create first uses the API's client",
    "panic": "the line that panicked",
    "suspect": "a line that can panic in this way, in a function of the trace",
    "function": "a function of the trace",
    "origin": "where a value on that line comes from",
    "caller": "the call that led there",
}
_GAPS = {
    "response": "where the {operation} stores other attributes from the API's answer, but not {it}",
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
        roles = _GAPS if place.gap_in else _ROLES
        it = code(place.attribute) if place.attribute else "the value"
        role = roles.get(place.role, _ROLES[place.role]).format(it=it, operation=place.gap_in)
        if place.only_in:
            role += f", in the {place.only_in}"
        if place.is_shared:
            role += ", in a helper that others may share"
        if place.role == "panic" and knowledge.crash and not knowledge.crash.is_innermost:
            role = "the call in which it panicked"
        if place.role in ("panic", "caller") and not knowledge.at_release:
            role += ", unless the file has changed since the reporter's release"
        return linked(place, role)

    def linked(place: SourcePlace, role: str) -> ShownPlace:
        return ShownPlace(f"{place.path}:{place.line}" if place.line else place.path, link_to(place, knowledge), role)

    places = {(place.path, place.line): shown(place) for place in finding.repair.places if place.is_shown}
    if proof := finding.repair.proof:
        line, flaw = (proof.place.path, proof.place.line), f"**Flaw {code(proof.check)}:** {prose(proof.failure)}"
        places[line] = linked(proof.place, f"{places[line].role}. {flaw}" if line in places else flaw)
    return list(places.values())
