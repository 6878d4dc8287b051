"""Whether another value in state could make Terraform replace the object."""

from bot.provider.names import with_parents
from bot.provider.tracing.code import ResourceCode

_NEVER_REPLACE = {"UseStateForUnknown", "UseNonNullStateForUnknown"}


def is_updated_in_place(path: str, code: ResourceCode) -> bool:
    """The provider's own modifiers, ModifyPlan and CustomizeDiff may all ask for a replacement."""
    declared = (code.attributes.get(one) for one in with_parents(path))
    return not code.calls.reached.get("plan") and all(
        one and one.flags_known and not one.forces_replacement and set(one.plan_modifiers) <= _NEVER_REPLACE
        for one in declared
    )


def is_in_set(path: str, code: ResourceCode) -> bool:
    """A set tells its elements apart by all their members, so a change to one member has effects of its own."""
    return any(code.attributes[parent].type == "set" for parent in with_parents(path)[:-1])
