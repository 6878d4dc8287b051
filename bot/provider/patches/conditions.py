"""Conditions that several templates share. One that the model does not settle is not met."""

import re

from bot.provider.model import Reading, ResourceSource
from bot.provider.names import with_parents
from bot.provider.patches.complaint import WRITES, Complaint
from bot.provider.sdks.framework_values import FRAMEWORK

TYPES = f"{FRAMEWORK}/types"
COLLECTIONS = ("List", "Set", "Map")

_PLAIN_GETTER = re.compile(r"Value(?:String|Bool|Int\d\d|Float\d\d)")


def is_updated_in_place(source: ResourceSource, attribute: str) -> bool:
    """Whether another value, in state or in the plan, can never replace the object."""
    declared = [source.attributes.get(path) for path in with_parents(attribute)]
    is_known = all(one and one.flags_known for one in declared)
    return is_known and not source.may_replace(attribute) and is_planned_by_schema(source, attribute)


def is_planned_by_schema(source: ResourceSource, attribute: str) -> bool:
    """And not by the provider's own code."""
    stores = (one for path in with_parents(attribute) for one in source.handling("plan", path).stores)
    return not source.planned_by(attribute) and all(one.source != "unclear" for one in stores)


def is_plain(complaint: Complaint) -> bool:
    """Whether a patch may change its stored or planned value without side effects."""
    if complaint.declared is None or complaint.is_import:
        return False
    source, attribute = complaint.source, complaint.attribute
    # A set tells its elements apart by all their members, so a change to one member has effects of its own.
    return is_updated_in_place(source, attribute) and not source.is_in_set(attribute)


def value_kind(complaint: Complaint) -> str | None:
    """`String` for the framework's `StringAttribute`, unless a model holds it as anything but a `types.String`."""
    declared = complaint.declared
    held_as = (one.type for one in complaint.source.fields.get(complaint.attribute, ()))
    is_own = declared and not declared.has_custom_type and all(of and of.package.startswith(TYPES) for of in held_as)
    return declared.kind if declared and is_own else None


def is_always_sent(complaint: Complaint) -> bool:
    return all(complaint.source.handling(one, complaint.attribute).sent for one in WRITES)


def planned_readings(complaint: Complaint) -> list[Reading]:
    """All that would notice another planned value."""
    readings = complaint.source.readings(complaint.attribute, "plan", *WRITES)
    return [one for one in readings if one.origin.root == "plan"]


def is_plain_getter(reading: Reading) -> bool:
    """Such as `ValueString`, which gives the same for null, unknown and empty."""
    return _PLAIN_GETTER.fullmatch(reading.method) is not None
