"""What the provider's source shows about the attribute in an error. Each answer is None where it does not say."""

from bot.diagnosis.symptom import Symptom
from bot.terraform.values import Bool, Null, Number, Text

_STATE_MODIFIERS = frozenset({"UseStateForUnknown", "UseNonNullStateForUnknown"})


def keeps_state(symptom: Symptom) -> bool | None:
    """Whether it, an object around it or a member of it has one of the framework's two modifiers that copy state."""
    source = symptom.within.source
    members = (
        (one for path, one in source.attributes.items() if path.startswith(f"{symptom.attribute}.")) if source else ()
    )
    names = symptom.plan_modifiers.union(*(one.plan_modifiers for one in members))
    return True if not names.isdisjoint(_STATE_MODIFIERS) else False if symptom.declaration else None


def is_planned_from_state(symptom: Symptom) -> bool | None:
    """A value that is configured, or has a default, is planned from that. Another needs code that copies the state."""
    declared, trace = symptom.declaration, symptom.trace
    if symptom.configured or (declared and (declared.has_default or not declared.computed)):
        return False
    if declared is None:
        return None
    is_copied = symptom.within.sdk == "sdkv2" or keeps_state(symptom) or (trace.has_plan_logic if trace else None)
    is_left_out = symptom.configured is False or not declared.optional or isinstance(symptom.change.expected, Null)
    return is_copied if is_left_out or not is_copied else None


def is_planned_as_default(symptom: Symptom) -> bool | None:
    declared = symptom.declaration
    if declared is None or (declared.has_default and declared.default is None):
        return None
    match symptom.change.expected:
        case Text(text):
            return declared.default == f'"{text}"'
        case Bool(value) | Number(value):
            return declared.default == str(value).lower()
    return False


def prefers_blank_defaults(symptom: Symptom) -> bool:
    """Whether most of the resource's defaults are "", 0 or a collection: its authors' way to keep null out of plans."""
    source = symptom.within.source
    defaults = [one for one in source.attributes.values() if one.has_default] if source else []
    blank = [one for one in defaults if one.default in ('""', "0") or one.type in ("list", "set", "map")]
    return symptom.within.sdk == "framework" and 2 * len(blank) > len(defaults)


def is_sent_on_update(symptom: Symptom) -> bool | None:
    """None where a change replaces the object, so that no update has it to send."""
    is_replaced = symptom.declaration is not None and symptom.declaration.forces_replacement
    return symptom.trace.sent_on_update if symptom.trace and not is_replaced else None


def is_sent(symptom: Symptom) -> bool | None:
    """By the operation that failed. Where that is not known, both must agree."""
    trace = symptom.trace
    if trace is None:
        return None
    is_replaced = symptom.declaration is not None and symptom.declaration.forces_replacement
    if symptom.report.operation in ("create", "replace") or is_replaced:
        return trace.sent_on_create
    if symptom.report.operation == "update" or trace.sent_on_create == trace.sent_on_update:
        return trace.sent_on_update
    return None
