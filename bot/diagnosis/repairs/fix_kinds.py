"""The kinds of fix, and when the provider's source rules one out. Each rule says which suit it."""

from typing import Literal

from bot.diagnosis.repairs.source_facts import keeps_state
from bot.diagnosis.symptoms.symptom import Symptom
from bot.provider.model import Sdk
from bot.terraform.errors.consistency import INVALID_PLAN
from bot.terraform.report import Key

FixKind = Literal[
    "keep-prior-value", "normalize-response", "send-in-request", "plan-logic", "add-computed", "remove-computed",
    "map-field", "add-default", "remove-default", "nil-check", "unknown-guard", "model-type", "custom-type",
    "typed-null", "null-for-empty-in-flatten", "empty-for-null-in-flatten", "retry-after-write",
    "add-use-state-for-unknown", "remove-use-state-for-unknown", "use-non-null-state", "list-to-set", "reject-input",
    "diff-suppress", "other",
]  # fmt: skip

MAX_KINDS = 4

_ONLY_IN: dict[FixKind, str] = {
    "diff-suppress": "sdkv2",
    "custom-type": "framework",
    "model-type": "framework",
    "typed-null": "framework",
    "add-use-state-for-unknown": "framework",
    "remove-use-state-for-unknown": "framework",
    "use-non-null-state": "framework",
}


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
        "diff-suppress": not _is_in_set(symptom),
        "list-to-set": declared.type == "list",
        "send-in-request": declared.is_configurable or declared.is_block,
    }
    return possible.get(kind, True)


def _is_in_set(symptom: Symptom) -> bool:
    """Another spelling makes another element there, so no function is ever given the two to compare."""
    return symptom.within.source is not None and symptom.within.source.is_in_set(symptom.attribute)


def _can_be_computed(symptom: Symptom, sdk: Sdk | None) -> bool:
    """A framework block has no such flag, and on a map it would not excuse one key."""
    is_key = any(isinstance(step, Key) and not step.is_bare for step in symptom.change.path.steps[-1:])
    # From SDKv2, Terraform tolerates an invalid plan.
    is_framework = sdk == "framework" or symptom.report.signature == INVALID_PLAN
    return not is_key and not (symptom.is_block and is_framework)
