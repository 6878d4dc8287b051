"""Where to mend a fault, and how: the likeliest lines, a patch, and the other attributes with the same flaw."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.diagnosis.comparison import kind_of
from bot.diagnosis.fix_kinds import FixKind, fix_kinds
from bot.diagnosis.ranking import SourcePlace, best_places, crash_places
from bot.diagnosis.symptom import Symptom
from bot.provider.patching.diffs import diff_of
from bot.provider.trace import Flaw, Stored, Template, Trace
from bot.terraform.errors.consistency import INCONSISTENT_RESULT
from bot.terraform.report import Panic, Reason
from bot.terraform.values import Text

MAX_PATCH_LINES = 120

_FLAWS: dict[FixKind, Flaw] = {
    "remove-use-state-for-unknown": "volatile",
    "use-non-null-state": "null-from-state",
    "send-in-request": "not-sent",
    "map-field": "not-read-back",
    "model-type": "go-type",
}


@dataclass(frozen=True, slots=True)
class Patch:
    template: Template
    diff: str
    attributes: tuple[str, ...] = ()  # those of the finding that it mends
    changes_requests: bool = False


@dataclass(frozen=True, slots=True)
class Repair:
    kinds: tuple[FixKind, ...] = ()  # the likeliest first, as the places are
    places: tuple[SourcePlace, ...] = ()
    patch: Patch | None = None
    siblings: tuple[str, ...] = ()


def repair_of(cause: str, symptoms: Sequence[Symptom], rule_kinds: Iterable[FixKind], *, is_providers: bool) -> Repair:
    """The first symptom leads. The others are of the same resource type and cause."""
    lead, source = symptoms[0], symptoms[0].within.source
    kinds = fix_kinds(cause, lead, rule_kinds)
    if source is None:
        return Repair(kinds)
    if not is_providers:  # the entry is still worth a link
        return Repair(kinds, best_places(source, lead, ())[:1])
    patch = None
    for kind in kinds[:2]:
        if patch := _patch(kind, cause, symptoms):
            kinds = (kind, *(other for other in kinds if other != kind))
            break
    named = {symptom.attribute for symptom in symptoms}
    siblings = tuple(path for path in _siblings(kinds, lead) if path not in named)
    return Repair(kinds, best_places(source, lead, kinds), patch, siblings)


def with_crash(repair: Repair, crash: Trace, panic: Panic) -> Repair:
    diff = diff_of(crash.edits.get("guard-nil", ())) if panic.kind == "nil-dereference" else None
    return replace(repair, places=crash_places(crash), patch=Patch("guard-nil", diff) if diff else None)


def _patch(kind: FixKind, cause: str, symptoms: Sequence[Symptom]) -> Patch | None:
    def fitting(symptom: Symptom) -> Template | None:
        edits = symptom.trace.edits if symptom.trace else {}
        return next((template for template in _templates(kind, cause, symptom) if template in edits), None)

    template = fitting(symptoms[0])
    if template is None:
        return None
    alike: Mapping[str, Trace] = {
        one.attribute: one.trace for one in symptoms if one.trace and fitting(one) == template
    }
    for traces in (alike, dict([next(iter(alike.items()))])):  # all of them, or else the first alone
        edits = [edit for trace in traces.values() for edit in trace.edits[template]]
        diff = diff_of(edits)
        if diff and diff.count("\n") <= MAX_PATCH_LINES:
            return Patch(template, diff, tuple(filter(None, traces)), any(edit.changes_requests for edit in edits))
    return None


def _templates(kind: FixKind, cause: str, symptom: Symptom) -> list[Template]:
    """Those of a kind that would cure this very error, and not merely hide it."""
    expected, actual = kind_of(symptom.change.expected), kind_of(symptom.change.actual)
    is_computed = symptom.declaration is not None and symptom.declaration.computed
    is_blank_for_null = expected == "null" and actual in ("empty", "zero") and not is_computed
    suits: dict[FixKind, list[tuple[Template, bool]]] = {
        "keep-prior-value": [
            ("keep-empty", is_blank_for_null and _is_stored("blank", symptom)),
            ("keep-empty", (expected, actual) == ("empty", "null") and _is_stored("null", symptom)),
            *(_spellings(cause, symptom) if _is_stored("value", symptom) else ()),
        ],
        # It does not act on the result of an apply.
        "diff-suppress": _spellings(cause, symptom) if symptom.within.is_plan else [],
        "unknown-guard": [("guard-unknown", symptom.change.reason is Reason.UNKNOWN_INTO_GO_TYPE)],
    }
    return [template for template, holds in suits.get(kind, []) if holds]


def _is_stored(value: Stored, symptom: Symptom) -> bool:
    """Whether the operation behind the error has a line that can store it. An import has no prior value to keep."""
    report, stores = symptom.report, symptom.trace.stores if symptom.trace else frozenset()
    if symptom.within.is_plan:
        return ("read", value) in stores
    operations = [report.operation] if report.operation in ("create", "update") else ["create", "update"]
    return report.signature == INCONSISTENT_RESULT and any((operation, value) in stores for operation in operations)


def _spellings(cause: str, symptom: Symptom) -> list[tuple[Template, bool]]:
    one, other = symptom.change.expected, symptom.change.actual
    if not (isinstance(one, Text) and isinstance(other, Text)) or one.cut_off or other.cut_off:
        return []
    if not (one.value and other.value and _takes_changes(symptom)):
        return []
    return [
        ("ignore-case", cause == "case-normalized" and one.value.lower() == other.value.lower()),
        ("ignore-space", cause == "whitespace-normalized" and one.value.strip() == other.value.strip()),
    ]


def _takes_changes(symptom: Symptom) -> bool:
    """If an update does not send it, the other spelling is the old value, and the patch would hide that."""
    declared, trace = symptom.declaration, symptom.trace
    return bool((trace and trace.sent_on_update) or (declared and declared.forces_replacement))


def _siblings(kinds: Sequence[FixKind], symptom: Symptom) -> tuple[str, ...]:
    # Code that maps null and empty wrongly does so for any attribute. Which ones a server fills in, code cannot show.
    flaw = _FLAWS.get(kinds[0]) if kinds else None
    if flaw is None and {kind_of(symptom.change.expected), kind_of(symptom.change.actual)} <= {"null", "empty", "zero"}:
        flaw = "mapped-alike"
    return symptom.trace.siblings.get(flaw, ()) if symptom.trace and flaw else ()
