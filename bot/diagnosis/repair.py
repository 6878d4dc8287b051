"""Where to mend a fault, and how: the likeliest lines, a patch, and the other attributes with the same flaw."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.diagnosis.comparison import kind_of
from bot.diagnosis.fix_kinds import FixKind, fix_kinds
from bot.diagnosis.ranking import SourcePlace, best_places, crash_places
from bot.diagnosis.symptom import Symptom
from bot.provider.patching.diffs import diff_of
from bot.provider.trace import Flaw, Template, Trace
from bot.terraform.report import Panic, Reason
from bot.terraform.values import Text

MAX_PATCH_LINES = 120

# Where a value stays after the user has taken it out, the fault is in the request. Computed would only hide that.
_REMOVAL = re.compile(r"\b(?:remov|unset|clear|delet|comment(?:ed|ing)? out)", re.IGNORECASE)
_FLAWS: dict[FixKind, Flaw] = {
    "remove-use-state-for-unknown": "volatile",
    "use-non-null-state": "null-from-state",
    "send-in-request": "not-sent",
    "map-field": "not-read-back",
    "model-type": "go-type",
}
_CRASH_TEMPLATES: dict[str, Template] = {"nil-dereference": "guard-nil", "type-assertion": "guard-nil-element"}


@dataclass(frozen=True, slots=True)
class Patch:
    template: Template
    diff: str
    attributes: tuple[str, ...] = ()  # those of the finding that it mends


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
    is_of_another_type = panic.kind == "type-assertion" and not re.match(r"nil\b", panic.assertion or "")
    template = None if is_of_another_type else _CRASH_TEMPLATES.get(panic.kind)
    diff = diff_of(crash.edits.get(template, ())) if template else None
    return replace(repair, places=crash_places(crash), patch=Patch(template, diff) if template and diff else None)


def _patch(kind: FixKind, cause: str, symptoms: Sequence[Symptom]) -> Patch | None:
    def fitting(symptom: Symptom) -> Template | None:
        edits = symptom.trace.edits if symptom.trace else {}
        return next((template for template in _templates(kind, cause, symptom) if template in edits), None)

    template = fitting(symptoms[0])
    # One value that stays unknown keeps the whole diff alive.
    if template is None or (template == "add-use-state" and not all(map(fitting, symptoms))):
        return None
    alike: Mapping[str, Trace] = {
        one.attribute: one.trace for one in symptoms if one.trace and fitting(one) == template
    }
    for traces in (alike, dict([next(iter(alike.items()))])):  # all of them, or else the first alone
        diff = diff_of(edit for trace in traces.values() for edit in trace.edits[template])
        if diff and diff.count("\n") <= MAX_PATCH_LINES:
            return Patch(template, diff, tuple(filter(None, traces)))
    return None


def _templates(kind: FixKind, cause: str, symptom: Symptom) -> list[Template]:
    """Those of a kind that would cure this very error, and not merely hide it."""
    expected, actual = kind_of(symptom.change.expected), kind_of(symptom.change.actual)
    declared, is_plan = symptom.declaration, symptom.within.is_plan
    is_unconfigured = symptom.configured is False or (declared is not None and not declared.is_configurable)
    is_filled_in = (expected == "null" or (is_plan and expected == "empty")) and actual in ("value", "zero")
    is_blank_for_null = expected == "null" and actual in ("empty", "zero") and not (declared and declared.computed)
    suits: dict[FixKind, list[tuple[Template, bool]]] = {
        "add-computed": [("add-computed", is_filled_in and not _may_be_left_over(symptom))],
        "add-default": [("add-default", expected == "null" and actual in ("zero", "empty"))],
        "keep-prior-value": [
            ("keep-empty", is_blank_for_null or (expected, actual) == ("empty", "null")),
            ("keep-secret", cause in ("sensitive-mismatch", "value-not-returned") and _is_sent_secret(symptom)),
            *_spellings(cause, symptom),
        ],
        "empty-for-null-in-flatten": [("empty-for-null", (expected, actual) == ("empty", "null"))],
        "diff-suppress": _spellings(cause, symptom),
        "use-non-null-state": [("use-non-null-state", expected == "null" and not is_plan)],
        "remove-use-state-for-unknown": [("remove-use-state", (is_unconfigured or expected == "null") and not is_plan)],
        "add-use-state-for-unknown": [("add-use-state", cause == "computed-noise")],
        "unknown-guard": [("guard-unknown", symptom.change.reason is Reason.UNKNOWN_INTO_GO_TYPE)],
    }
    return [template for template, holds in suits.get(kind, []) if holds]


def _spellings(cause: str, symptom: Symptom) -> list[tuple[Template, bool]]:
    one, other = symptom.change.expected, symptom.change.actual
    if not (isinstance(one, Text) and isinstance(other, Text)) or one.cut_off or other.cut_off:
        return []
    return [
        ("ignore-case", cause == "case-normalized" and one.value.lower() == other.value.lower()),
        ("ignore-space", cause == "whitespace-normalized" and one.value.strip() == other.value.strip()),
    ]


def _may_be_left_over(symptom: Symptom) -> bool:
    is_update = symptom.report.operation == "update" and not symptom.within.is_plan
    return is_update or symptom.configured is True or _REMOVAL.search(symptom.paste.prose) is not None


def _is_sent_secret(symptom: Symptom) -> bool:
    """If an update does not send it, keeping the planned value would claim a change that was never made."""
    declared, trace = symptom.declaration, symptom.trace
    return bool(declared and trace and not declared.computed and (trace.sent_on_update or declared.forces_replacement))


def _siblings(kinds: Sequence[FixKind], symptom: Symptom) -> tuple[str, ...]:
    # Code that maps null and empty wrongly does so for any attribute. Which ones a server fills in, code cannot show.
    flaw = _FLAWS.get(kinds[0]) if kinds else None
    if flaw is None and {kind_of(symptom.change.expected), kind_of(symptom.change.actual)} <= {"null", "empty", "zero"}:
        flaw = "mapped-alike"
    return symptom.trace.siblings.get(flaw, ()) if symptom.trace and flaw else ()
