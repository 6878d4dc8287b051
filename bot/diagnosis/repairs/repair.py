"""Where to mend a fault, and how: the likeliest lines, a patch, and the other attributes with the same flaw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.diagnosis.repairs.complaints import complaint_of
from bot.diagnosis.repairs.fix_kinds import FixKind
from bot.diagnosis.repairs.places import SourcePlace, best_places, crash_places
from bot.diagnosis.repairs.proofs import Proof, proof_of
from bot.diagnosis.symptoms.symptom import Symptom
from bot.provider.crashes import Crash
from bot.provider.model import ResourceSource
from bot.provider.patches.catalog import Patch, patch_for

MAX_PATCHED = 5  # attributes


@dataclass(frozen=True, slots=True)
class Repair:
    kinds: tuple[FixKind, ...] = ()  # the likeliest first, as the places are
    places: tuple[SourcePlace, ...] = ()
    patch: Patch | None = None
    proof: Proof | None = None
    siblings: tuple[str, ...] = ()  # with the proven flaw, and not in the report
    is_unchanged: bool | None = None  # on the default branch, since the reporter's release
    line_now: int | None = None  # of a panic's statement there


def repair_of(
    rule: str, cause: str, symptoms: Sequence[Symptom], kinds: tuple[FixKind, ...], *, is_providers: bool
) -> Repair:
    """The first symptom leads. The others are of the same resource type and cause."""
    lead, source = symptoms[0], symptoms[0].within.source
    if lead.report.panic and lead.crash:
        return _of_crash(cause, lead, lead.crash, kinds)
    if source is None:
        return Repair(kinds)
    complaint = complaint_of(lead, cause, source)
    if not is_providers:  # the entry is still worth a link
        return Repair(kinds, best_places(complaint, ())[:1])
    distinct = {one.attribute: one for one in reversed(symptoms) if not one.key_holder}
    today = [complaint_of(one, cause, source.current or source) for one in reversed(distinct.values())][:MAX_PATCHED]
    today.sort(key=lambda one: one.attribute != lead.attribute)
    patch = None
    for kind in kinds[:2] if not lead.key_holder else ():
        if patch := patch_for(kind, today):
            kinds = (kind, *(other for other in kinds if other != kind))
            break
    proof = None if lead.key_holder else proof_of(complaint, rule)
    siblings = tuple(path for path in (proof.siblings if proof else ()) if path not in distinct)
    return Repair(kinds, best_places(complaint, kinds), patch, proof, siblings, _is_unchanged(source, lead.attribute))


def _of_crash(cause: str, symptom: Symptom, crash: Crash, kinds: tuple[FixKind, ...]) -> Repair:
    today = crash.current or crash
    complaint = replace(complaint_of(symptom, cause, today.resource or ResourceSource("")), crash=today)
    repair = Repair(kinds, crash_places(crash, cause), patch_for("nil-check", [complaint]))
    if not (crash.current and crash.line):
        return repair
    is_same = crash.current.line is not None and crash.current.function.text == crash.function.text
    return replace(repair, is_unchanged=is_same, line_now=crash.current.line)


def _is_unchanged(source: ResourceSource, attribute: str) -> bool | None:
    if source.current is None or attribute not in source.attributes or not source.current.attributes:
        return None
    return source.code_of(attribute) == source.current.code_of(attribute)
