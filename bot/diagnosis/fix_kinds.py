"""The kinds of fix that suit an error, in the order in which maintainers choose them.

The cause gives the candidates. The direction of the change and the provider's source, where it was read, order them.
"""

from collections.abc import Callable, Iterable
from typing import Literal

from bot.diagnosis.comparison import kind_of
from bot.diagnosis.source_facts import (
    is_default_overruled,
    is_planned_from_state,
    is_read_back,
    is_sent_on_update,
    is_unknown_only_on_update,
    keeps_state,
    prefers_blank_defaults,
)
from bot.diagnosis.symptom import Symptom
from bot.provider.model import Sdk
from bot.terraform.errors.consistency import INVALID_PLAN
from bot.terraform.report import Key, Reason
from bot.terraform.values import Bool, Items, Text

FixKind = Literal[
    "keep-prior-value", "normalize-response", "send-in-request", "plan-logic", "add-computed", "remove-computed",
    "map-field", "add-default", "remove-default", "nil-check", "unknown-guard", "model-type", "custom-type",
    "typed-null", "null-for-empty-in-flatten", "empty-for-null-in-flatten", "retry-after-write",
    "add-use-state-for-unknown", "remove-use-state-for-unknown", "use-non-null-state", "list-to-set", "reject-input",
    "diff-suppress", "other",
]  # fmt: skip

MAX_KINDS = 4

_Kinds = list[FixKind]
_ONLY_IN: dict[FixKind, str] = {
    "diff-suppress": "sdkv2",
    "custom-type": "framework",
    "model-type": "framework",
    "typed-null": "framework",
    "add-use-state-for-unknown": "framework",
    "remove-use-state-for-unknown": "framework",
    "use-non-null-state": "framework",
}


def fix_kinds(cause: str, symptom: Symptom, of_rule: Iterable[FixKind] = ()) -> tuple[FixKind, ...]:
    """`of_rule` are those that the rule's own fixes name. They serve a cause that is not listed here."""
    usual = _BY_CAUSE.get(cause, [])
    kinds = [*(usual(symptom) if callable(usual) else usual), *of_rule]
    return tuple(dict.fromkeys(kind for kind in kinds if is_possible(kind, symptom)))[:MAX_KINDS]


def is_possible(kind: FixKind, symptom: Symptom, sdk: Sdk | None = None) -> bool:
    """False where it is done already, or there is nothing to remove. `sdk` is the one that the fix is written for."""
    declared = symptom.declaration
    if kind in _ONLY_IN and symptom.within.sdk not in (None, _ONLY_IN[kind]):
        return False
    if kind == "add-computed" and not _can_be_computed(symptom, sdk or symptom.within.sdk):
        return False
    if declared is None:
        return True
    if kind == "use-non-null-state" or (kind == "remove-use-state-for-unknown" and not symptom.planned_by):
        return keeps_state(symptom) is not False
    possible: dict[FixKind, bool] = {
        "add-computed": not (declared.computed or declared.required or declared.has_default),
        "remove-computed": declared.computed,
        "add-default": not (declared.has_default or declared.required) and declared.optional,
        "remove-default": declared.has_default,
        "add-use-state-for-unknown": declared.computed and "UseStateForUnknown" not in declared.plan_modifiers,
        "list-to-set": declared.type == "list",
        "send-in-request": declared.is_configurable or declared.is_block,
    }
    return possible.get(kind, True)


def _can_be_computed(symptom: Symptom, sdk: Sdk | None) -> bool:
    """A framework block has no such flag, and on a map it would not excuse one key."""
    is_key = any(isinstance(step, Key) and not step.is_bare for step in symptom.change.path.steps[-1:])
    # From SDKv2, Terraform tolerates an invalid plan.
    is_framework = sdk == "framework" or symptom.report.signature == INVALID_PLAN
    return not is_key and not (symptom.is_block and is_framework)


def _by_values(symptom: Symptom) -> _Kinds:
    """For the causes that only say which way the value went."""
    is_blank = {kind_of(symptom.change.expected), kind_of(symptom.change.actual)} <= {"null", "empty", "zero"}
    is_computed = symptom.declaration is not None and symptom.declaration.computed
    customary: _Kinds = (
        ["add-default", "keep-prior-value"] if is_blank and not is_computed and prefers_blank_defaults(symptom) else []
    )
    return [*customary, *_by_direction(symptom)]


def _by_direction(symptom: Symptom) -> _Kinds:
    expected, actual = kind_of(symptom.change.expected), kind_of(symptom.change.actual)
    if expected == "null" or (symptom.within.is_plan and expected == "empty" and actual == "value"):
        return _appeared(symptom)
    if expected == "empty" and actual == "null":
        if symptom.declaration and symptom.declaration.computed:  # which may be empty even when it is left out
            return ["empty-for-null-in-flatten", "keep-prior-value", "add-default"]
        return ["keep-prior-value", "empty-for-null-in-flatten", "add-default"]
    return [*_unmapped(symptom), *(_lost(symptom) if actual in ("null", "empty", "zero") else _changed(symptom))]


def _appeared(symptom: Symptom) -> _Kinds:
    """Nothing was configured, and the provider has a value."""
    declared, actual = symptom.declaration, symptom.change.actual
    if declared and declared.computed and not symptom.within.is_plan:
        return ["use-non-null-state", "add-default", "remove-use-state-for-unknown", "plan-logic", "keep-prior-value"]
    # In the framework, the read wrote that empty value, which is the same fault as an apply would report.
    if symptom.within.is_plan and not (symptom.within.sdk == "framework" and kind_of(actual) == "empty"):
        is_blank = isinstance(actual, Items) and any(kind_of(item) == "empty" for item in actual.items)
        if is_blank:
            return ["normalize-response", "null-for-empty-in-flatten"]
        return [
            "add-computed",
            "normalize-response" if kind_of(actual) == "value" else "add-default",
            "keep-prior-value",
        ]
    if kind_of(actual) == "empty":
        return ["keep-prior-value", "null-for-empty-in-flatten", "add-default"]
    if kind_of(actual) == "zero" and isinstance(actual, Bool):
        if declared and declared.forces_replacement:  # which a new default could set off
            return ["add-computed", "keep-prior-value", "add-default"]
        return ["add-default", "keep-prior-value", "add-computed"]
    return ["add-computed", "keep-prior-value", "null-for-empty-in-flatten"]


def _unmapped(symptom: Symptom) -> _Kinds:
    on_create, on_update = symptom.handling("create").sent, is_sent_on_update(symptom)
    sent = {"create": [on_create], "update": [on_update]}.get(symptom.report.operation or "", [on_create, on_update])
    # A value that state never takes from the API can be lost, but not changed.
    is_unread = is_read_back(symptom) is False and kind_of(symptom.change.actual) != "value"
    found: list[tuple[FixKind, bool]] = [
        ("send-in-request", False in sent),
        ("map-field", is_unread),
        ("remove-default", is_default_overruled(symptom)),
    ]
    return [kind for kind, holds in found if holds]


def _lost(symptom: Symptom) -> _Kinds:
    if symptom.within.is_plan:
        return ["map-field", "keep-prior-value", "send-in-request"]
    return ["keep-prior-value", *_planned_by_code(symptom), "send-in-request", "map-field"]


def _changed(symptom: Symptom) -> _Kinds:
    if symptom.difference.kind == "json":
        return _respelled(symptom)
    if symptom.within.is_plan:
        return ["normalize-response", "map-field", "diff-suppress", "keep-prior-value"]
    if is_planned_from_state(symptom):
        return _stale(symptom)
    if is_planned_from_state(symptom) is None and symptom.planned_by and not keeps_state(symptom):
        return ["plan-logic", "send-in-request", "keep-prior-value"]
    return ["keep-prior-value", *_planned_by_code(symptom), "send-in-request", "normalize-response"]


def _planned_by_code(symptom: Symptom) -> _Kinds:
    return ["plan-logic"] if symptom.planned_by else []


def _stale(symptom: Symptom) -> _Kinds:
    if kind_of(symptom.change.expected) == "null":
        return ["use-non-null-state", "remove-use-state-for-unknown", "plan-logic"]
    if symptom.planned_by and not keeps_state(symptom):
        return ["plan-logic", "remove-use-state-for-unknown"]
    return ["remove-use-state-for-unknown", "plan-logic"]


def _respelled(symptom: Symptom) -> _Kinds:
    if symptom.within.sdk == "sdkv2" or (symptom.within.is_plan and symptom.within.sdk is None):
        return ["diff-suppress", "normalize-response", "keep-prior-value"]
    if symptom.difference.kind == "json":
        return ["custom-type", "normalize-response", "keep-prior-value"]
    return ["keep-prior-value", "custom-type", "normalize-response", "reject-input"]


def _hidden(symptom: Symptom) -> _Kinds:
    declared = symptom.declaration
    if declared and declared.type != "string" and keeps_state(symptom):
        return ["use-non-null-state", "keep-prior-value", "remove-use-state-for-unknown"]
    if declared and not declared.is_configurable and declared.computed:
        return _stale(symptom)
    return ["keep-prior-value", "custom-type" if declared and declared.has_custom_type else "map-field"]


def _elements(symptom: Symptom) -> _Kinds:
    reason = symptom.change.reason
    if isinstance(symptom.change.actual, Text) and symptom.difference.detail == "json-keys":
        return _respelled(symptom)
    if symptom.within.is_plan:
        return ["normalize-response", "map-field", "keep-prior-value", "add-computed"]
    if reason is Reason.ELEMENT_APPEARED:
        return ["normalize-response", "keep-prior-value"]
    if reason is Reason.PLANNED_SET_ELEMENT and symptom.planned_by:
        return ["keep-prior-value", "plan-logic", "normalize-response"]
    return [*_unmapped(symptom), "keep-prior-value", "normalize-response", "add-computed"]


def _unknown(symptom: Symptom) -> _Kinds:
    if is_unknown_only_on_update(symptom):
        return ["add-use-state-for-unknown", "map-field"]
    return [*_planned_by_code(symptom), "map-field", "unknown-guard", "add-use-state-for-unknown", "remove-computed"]


def _noisy(symptom: Symptom) -> _Kinds:
    if symptom.within.sdk == "sdkv2":  # which plans a Computed value as unknown for as long as state has none
        return ["map-field", "empty-for-null-in-flatten", "plan-logic"]
    return ["add-use-state-for-unknown", "plan-logic"]


def _unconvertible(symptom: Symptom) -> _Kinds:
    if symptom.change.reason is Reason.UNKNOWN_INTO_GO_TYPE:
        return ["model-type", "unknown-guard"]
    if symptom.change.reason is Reason.NULL_INTO_GO_TYPE:
        return ["model-type", "nil-check"]
    return (
        ["model-type", "typed-null"]
        if symptom.change.go_type or not symptom.attribute
        else ["typed-null", "model-type"]
    )


_BY_CAUSE: dict[str, _Kinds | Callable[[Symptom], _Kinds]] = {
    **dict.fromkeys(("null-vs-empty", "server-default", "value-not-returned", "value-overridden"), _by_values),
    **dict.fromkeys(("case-normalized", "whitespace-normalized", "json-normalized", "format-normalized"), _respelled),
    **dict.fromkeys(("elements-changed", "set-element-mismatch"), _elements),
    **{cause: ["nil-check"] for cause in ("nil-dereference", "type-assertion", "index-out-of-range", "nil-map-write")},
    "value-double-quoted": ["normalize-response", "send-in-request"],
    "number-precision": ["normalize-response", "keep-prior-value", "model-type"],
    "order-changed": ["list-to-set", "keep-prior-value", "normalize-response"],
    "stale-computed": _stale,
    "sensitive-mismatch": _hidden,
    "unknown-after-apply": _unknown,
    "go-type-mismatch": _unconvertible,
    "object-vanished": ["retry-after-write", "other"],
    "computed-noise": _noisy,
    "unknown-forces-replacement": _noisy,
    "update-ignored": ["send-in-request", "plan-logic"],
    "new-attribute-default": ["map-field", "remove-default"],
    "not-computed": ["add-computed", "remove-default", "plan-logic"],
    "config-overridden": ["plan-logic", "custom-type"],
    "unknown-planned-as-empty": ["unknown-guard", "plan-logic"],
    "dynamic-type-changed": ["keep-prior-value", "custom-type"],
    "import-incomplete": ["map-field", "add-default"],
    "default-tags": ["plan-logic"],
}
