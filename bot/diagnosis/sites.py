"""An error as a Site: the part of it by which two reports are compared."""

from collections.abc import Iterable

from bot.diagnosis.comparison import kind_of
from bot.diagnosis.finding import Site
from bot.diagnosis.symptom import Symptom
from bot.terraform.report import Reason

SITE_FORMAT = 2  # raise it when the same paste would give other Sites, so that stored ones are rebuilt

_CHANGE_OF_REASON = {
    Reason.ELEMENT_VANISHED: "elements",
    Reason.ELEMENT_APPEARED: "elements",
    Reason.PLANNED_SET_ELEMENT: "elements",
    Reason.ACTUAL_SET_ELEMENT: "elements",
    Reason.LENGTH_CHANGED: "elements",
    Reason.BLOCK_COUNT_CHANGED: "elements",
    Reason.BLOCK_SET_LENGTH_CHANGED: "elements",
    Reason.WRONG_TYPE: "type",
    Reason.ACTION_CHANGED: "action",
    Reason.NOT_COMPUTED: "not-computed",
    Reason.CONFIG_MISMATCH: "config-mismatch",
    Reason.COUNT_MISMATCH: "elements",
    Reason.UNKNOWN_AFTER_APPLY: "unknown",
    Reason.UNKNOWN_INTO_GO_TYPE: "unknown",
    Reason.NULL_INTO_GO_TYPE: "null",
    Reason.TYPE_MISMATCH: "type",
}


def sites_of(symptoms: Iterable[Symptom]) -> tuple[Site, ...]:
    return tuple(dict.fromkeys(_site(symptom) for symptom in symptoms if not _is_side_effect(symptom)))


def _is_side_effect(symptom: Symptom) -> bool:
    """A late replacement resets every computed attribute, whatever bug led to it."""
    late_action = Reason.ACTION_CHANGED in symptom.within.reasons and symptom.change.reason is not Reason.ACTION_CHANGED
    return late_action and symptom.difference.kind != "unrelated"


def _site(symptom: Symptom) -> Site:
    report, change = symptom.report, symptom.change
    vanished = change.reason is Reason.OBJECT_ABSENT and not symptom.attribute
    has_values = change.reason is Reason.VALUE_CHANGED
    return Site(
        resource_type=report.resource_type,
        attribute=symptom.attribute or None,
        change=_value_change(symptom) if has_values else _CHANGE_OF_REASON.get(change.reason),
        operation=report.operation or (symptom.context.described_operation if vanished else None),
        vanished=vanished,
        whole_block=change.whole_block,
        panic=report.panic,
    )


def _value_change(symptom: Symptom) -> str | None:
    expected, actual, kind = kind_of(symptom.change.expected), kind_of(symptom.change.actual), symptom.difference.kind
    if kind == "hidden":
        return None
    if kind in ("unknown", "elements"):
        return kind
    if kind == "null-vs-empty":
        return "null-to-empty" if expected == "null" else "empty-to-null"
    if kind == "presence":
        return "lost" if actual in ("null", "empty") else "appeared"
    if kind in ("unrelated", "order"):  # one error of a reordered list looks like any other changed value
        return "changed"
    return "respelled" if symptom.difference.proven else None
