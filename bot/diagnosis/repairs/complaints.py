"""An error as the provider's source is asked about it: which operation failed, and what kind of value went wrong."""

from bot.diagnosis.differences.comparison import kind_of
from bot.diagnosis.symptoms.symptom import Symptom
from bot.provider.go.values import State
from bot.provider.model import Operation, ResourceSource, Store
from bot.provider.patches.complaint import WRITES, Complaint, Respelling
from bot.terraform.errors.consistency import INCONSISTENT_RESULT
from bot.terraform.report import Reason
from bot.terraform.values import Text

_STATES: dict[str, State] = {"null": "nil", "empty": "blank", "zero": "blank", "value": "filled", "unknown": "unknown"}
_BY_REASON: dict[object, State] = {
    Reason.UNKNOWN_AFTER_APPLY: "unknown",
    Reason.UNKNOWN_INTO_GO_TYPE: "unknown",
    Reason.NULL_INTO_GO_TYPE: "nil",
}


def complaint_of(symptom: Symptom, cause: str, source: ResourceSource) -> Complaint:
    change, panic = symptom.change, symptom.report.panic
    expected, actual = (_STATES.get(kind_of(value)) for value in (change.expected, change.actual))
    return Complaint(
        source,
        symptom.attribute,
        cause,
        failed_operations(symptom),
        expected,
        "nil" if panic and (panic.assertion or "").startswith("nil") else _BY_REASON.get(change.reason, actual),
        _respelling(symptom),
        is_new_object=_is_new_object(symptom),
        is_import=symptom.report.signature == "import-mismatch",
        go_type=change.go_type,
    )


def failed_operations(symptom: Symptom) -> tuple[Operation, ...]:
    """Those whose result Terraform can have refused. A diff in a plan shows what the read stored."""
    report = symptom.report
    if symptom.within.is_plan or report.signature == "import-mismatch":
        return ("read",)
    if report.operation in ("create", "replace", "update"):
        return ("update",) if report.operation == "update" else ("create",)
    if report.signature not in (INCONSISTENT_RESULT, "invalid-result"):
        return ("create", "update", "read")
    return tuple(one for one in WRITES if _can_have_failed(symptom, one)) or WRITES


def saved_by(symptom: Symptom, operation: Operation) -> list[Store]:
    """Not the null of a create that leaves without saving, which gives another error."""
    stores = symptom.handling(operation).stores
    is_new = operation == "create" and "." not in symptom.attribute and any(one.kept for one in stores)
    return [one for one in stores if one.trail or one.source != "constant" or not is_new]


def _can_have_failed(symptom: Symptom, operation: Operation) -> bool:
    """One that saves the plan as it is gives no other value, and one that stores a known value leaves none unknown."""
    stores = saved_by(symptom, operation)
    if symptom.change.reason == Reason.UNKNOWN_AFTER_APPLY:
        return not stores or any("unknown" in one.may for one in stores)
    return not stores or not all(one.keeps_plan for one in stores)


def _is_new_object(symptom: Symptom) -> bool:
    report = symptom.report
    return report.in_first_step or (not symptom.within.is_plan and report.operation in ("create", "replace"))


def _respelling(symptom: Symptom) -> Respelling | None:
    one, other = symptom.change.expected, symptom.change.actual
    if not (isinstance(one, Text) and isinstance(other, Text) and one.value and other.value):
        return None
    if one.cut_off or other.cut_off or one.value == other.value:
        return None
    if one.value.lower() == other.value.lower():
        return "case"
    return "space" if one.value.strip() == other.value.strip() else None
