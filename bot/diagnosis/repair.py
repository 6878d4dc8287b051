"""Where to mend a fault, and how: the likeliest lines, a patch, and the other attributes with the same flaw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.diagnosis.complaints import complaint_of
from bot.diagnosis.fix_kinds import FixKind
from bot.diagnosis.places import SourcePlace, best_places, crash_places
from bot.diagnosis.symptom import Symptom
from bot.provider.crashes import Crash
from bot.provider.model import ResourceSource
from bot.provider.patches.catalog import Patch, patch_for
from bot.provider.patches.complaint import Complaint

MAX_PATCHED = 5  # attributes


@dataclass(frozen=True, slots=True)
class Repair:
    kinds: tuple[FixKind, ...] = ()  # the likeliest first, as the places are
    places: tuple[SourcePlace, ...] = ()
    patch: Patch | None = None
    siblings: tuple[str, ...] = ()
    is_unchanged: bool | None = None  # on the default branch, since the reporter's release
    line_now: int | None = None  # of a panic's statement there


def repair_of(cause: str, symptoms: Sequence[Symptom], kinds: tuple[FixKind, ...], *, is_providers: bool) -> Repair:
    """The first symptom leads. The others are of the same resource type and cause."""
    lead, source = symptoms[0], symptoms[0].within.source
    if lead.report.panic and lead.context.crash:
        return _of_crash(cause, lead, lead.context.crash, kinds)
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
    siblings = tuple(path for path in _siblings(complaint, kinds) if path not in distinct)
    return Repair(kinds, best_places(complaint, kinds), patch, siblings, _is_unchanged(source, lead.attribute))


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


def _siblings(complaint: Complaint, kinds: Sequence[FixKind]) -> list[str]:
    """Which attributes a server fills in, code cannot show. It does show these flaws."""
    source = complaint.source

    def is_unsent(path: str) -> bool:
        one = source.attributes[path]
        return (
            one.is_configurable
            and not source.may_replace(path)
            and source.handling("update", path).sent is False
            and source.handling("create", path).sent is True
        )

    def is_never_null(path: str) -> bool:
        one, stores = source.attributes[path], replace(complaint, attribute=path).stores(*complaint.operations)
        is_open = one.flags_known and one.optional and not one.computed and source.sdk == "framework"
        return is_open and bool(stores) and all(store.source == "answer" and "nil" not in store.may for store in stores)

    flaw: Callable[[str], bool] | None = None
    if (complaint.expected, complaint.actual) == ("nil", "blank"):
        flaw = is_never_null
    elif kinds[:1] == ("send-in-request",):
        flaw = is_unsent
    is_flawed = flaw and complaint.attribute in source.attributes and flaw(complaint.attribute)
    return [path for path in source.attributes if flaw and is_flawed and flaw(path)]
