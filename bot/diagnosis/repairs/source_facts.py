"""What the provider's source shows about the attribute in an error. Each answer is None where it does not say."""

from bot.diagnosis.differences.comparison import kind_of
from bot.diagnosis.repairs.complaints import failed_operations, saved_by
from bot.diagnosis.symptoms.symptom import Symptom
from bot.provider.go.syntax import field_text
from bot.provider.model import FIRST_TO_COPY_NULL, STATE_MODIFIERS
from bot.provider.siblings import Misreading, misread
from bot.terraform.values import Bool, Null, Number, Text


def copies_null(symptom: Symptom) -> bool | None:
    source = symptom.within.source
    return source.version >= FIRST_TO_COPY_NULL if source and source.sdk == "framework" and source.version else None


def keeps_state(symptom: Symptom) -> bool | None:
    """Whether it, an object around it or a member of it has one of the framework's two modifiers that copy state."""
    source = symptom.within.source
    members = (
        (one for path, one in source.attributes.items() if path.startswith(f"{symptom.attribute}.")) if source else ()
    )
    names = symptom.plan_modifiers.union(*(one.plan_modifiers for one in members))
    return True if not names.isdisjoint(STATE_MODIFIERS) else False if symptom.declaration else None


def rejects_empty(symptom: Symptom) -> bool | None:
    declared, source = symptom.declaration, symptom.within.source
    members = source.members(symptom.attribute) if source and declared and declared.is_block else ()
    has_required = any(source and source.attributes[one].required for one in members)
    return declared.rejects_empty or has_required if declared else None


def has_plan_logic(symptom: Symptom) -> bool | None:
    """Whether the provider's own code plans a value for it. A modifier from another module may do anything."""
    if any(store.may != {"unknown"} for store in symptom.planned_by):
        return True
    is_foreign = any(name not in STATE_MODIFIERS and "RequiresReplace" not in name for name in symptom.plan_modifiers)
    is_unclear = any(store.source == "unclear" for store in symptom.handling("plan").stores)
    return None if is_foreign or is_unclear or symptom.within.source is None else False


def is_planned_from_state(symptom: Symptom) -> bool | None:
    """A value that is configured, or has a default, is planned from that. Another needs code that copies the state."""
    declared = symptom.declaration
    if symptom.configured or (declared and (declared.has_default or not declared.computed)):
        return False
    if declared is None:
        return None
    is_copied = symptom.within.sdk == "sdkv2" or keeps_state(symptom) or has_plan_logic(symptom)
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


def is_default_overruled(symptom: Symptom) -> bool:
    """The default was planned, and the API's own field for it has another value."""
    return bool(is_planned_as_default(symptom) and not symptom.configured and is_read_back(symptom))


def prefers_blank_defaults(symptom: Symptom) -> bool:
    """Whether most of the resource's defaults are "", 0 or a collection: its authors' way to keep null out of plans."""
    source = symptom.within.source
    defaults = [one for one in source.attributes.values() if one.has_default] if source else []
    blank = [one for one in defaults if one.default in ('""', "0") or one.type in ("list", "set", "map")]
    return symptom.within.sdk == "framework" and 2 * len(blank) > len(defaults)


def _is_settable(symptom: Symptom) -> bool:
    """That any other attribute is not sent is no fault."""
    return symptom.declaration is not None and not symptom.is_read_only


def is_sent_on_update(symptom: Symptom) -> bool | None:
    """None where no update has it to send: its change replaces the object or may be refused, or it is read-only."""
    if not _is_settable(symptom):
        return None
    source, sent = symptom.within.source, symptom.handling("update").sent
    return sent or (False if source and source.leaves_out("update", symptom.attribute) else None)


def is_sent(symptom: Symptom) -> bool | None:
    """By the operation that failed. Where that is not known, both must agree."""
    if not _is_settable(symptom):
        return None
    sends = (*symptom.handling("create").sends, *symptom.handling("update").sends)
    if kind_of(symptom.change.expected) in ("zero", "empty") and not all(one.is_unconditional for one in sends):
        return None  # a test of the value, such as `d.GetOk`, may keep out just this one
    on_create, on_update = symptom.handling("create").sent, is_sent_on_update(symptom)
    is_replaced = symptom.declaration is not None and symptom.declaration.forces_replacement
    if symptom.report.operation in ("create", "replace") or is_replaced:
        return on_create
    return on_update if symptom.report.operation == "update" or on_create == on_update else None


def is_left_unsent(symptom: Symptom) -> bool:
    """By an operation that may be the one that failed."""
    on_create, on_update = symptom.handling("create").sent, is_sent_on_update(symptom)
    by_operation = {"create": [on_create], "update": [on_update]}
    return _is_settable(symptom) and False in by_operation.get(symptom.report.operation or "", [on_create, on_update])


def is_sent_as_pointer(symptom: Symptom) -> bool:
    """Then `omitempty` drops only null."""
    source = symptom.within.source
    readings = source.readings(symptom.attribute, "create", "update") if source else []
    getters = [one.method for one in readings if one.method.startswith("Value")]
    return bool(getters) and all(one.endswith("Pointer") for one in getters)


def is_answer_ignored(symptom: Symptom) -> bool:
    """Each operation that can have failed stores something that neither comes from the API nor depends on it."""
    stores = [one for name in failed_operations(symptom) for one in saved_by(symptom, name)]
    tested = (
        origin for one in stores for write in one.trail for guard in write.guard or () for origin in guard.origins
    )
    is_own = all(one.source not in ("answer", "unclear") for one in stores) and not any(one.is_remote for one in tested)
    return is_own and any(not one.keeps_plan for one in stores)


def is_read_back(symptom: Symptom) -> bool | None:
    return symptom.handling("read").is_from_answer


def misreading(symptom: Symptom) -> Misreading | None:
    source = symptom.within.source
    return misread(source, symptom.attribute, failed_operations(symptom)) if source else None


def asserted_on(symptom: Symptom) -> str | None:
    """What the line that panicked makes its one assertion about."""
    crash = symptom.crash
    wanted = _plain_type(((symptom.report.panic and symptom.report.panic.assertion) or "").rpartition("not ")[2])
    on_line = crash.hazards_of("assertion") if crash else []
    hazards = [one for one in on_line if _plain_type(field_text(one.at.node, "type")) == wanted] or on_line
    abouts = {one.about for one in hazards}
    resource = symptom.within.source or (crash and crash.resource)
    if resource and resource.attributes and len(hazards) == 1:
        readings = (one for run in resource.runs.values() for one in run.readings)
        keys = (
            one.origin.dotted
            for one in readings
            if one.at.line == hazards[0].at.line and one.at.file.path == hazards[0].at.file.path
        )
        if any(key.partition(".")[0] not in resource.attributes for key in keys):
            return "undeclared-key"
    return abouts.pop() if len(abouts) == 1 else None


def _plain_type(written: str) -> str:
    return written.replace(" ", "").replace("interface{}", "any")


def is_unknown_only_on_update(symptom: Symptom) -> bool:
    """The create gives it a value, and the update saves the plan as it is."""
    created, updated = symptom.handling("create").stores, symptom.handling("update").stores
    is_created = bool(created) and not any("unknown" in store.may for store in created)
    return is_created and bool(updated) and all(store.source == "kept" for store in updated)
