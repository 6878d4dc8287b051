"""Making code do with an unknown value what it does with null."""

from bot.provider.go.syntax import Spot, field_text
from bot.provider.model import Reading
from bot.provider.patches.code import child, parent
from bot.provider.patches.complaint import WRITES, Complaint
from bot.provider.patches.conditions import is_plain_getter, planned_readings, value_kind
from bot.provider.patches.splices import Splice, replaced


def unknown_as_null(complaint: Complaint) -> list[Splice | None] | None:
    """The edits after which it may be planned as unknown: none is sent as a value, and none stays in state."""
    source, attribute = complaint.source, complaint.attribute
    # The create of a computed attribute meets unknown values already, and so does the code that it shares.
    is_computed = source.attributes[attribute].computed
    operations = WRITES[1:] if is_computed else WRITES
    proven = {one.at for one in source.readings(attribute, "create") if is_computed}
    if value_kind(complaint) is None or any(source.handling(one, attribute).sent is None for one in operations):
        return None
    stores = complaint.stores(*operations)
    if any(one.source == "unclear" for one in stores):
        return None
    if any("unknown" in one.may for one in stores) and not (is_computed and _is_stored_as_on_create(complaint)):
        return None
    readings = [one for one in planned_readings(complaint) if "unknown" in one.may and one.at not in proven]
    tests = dict.fromkeys(one.at for one in readings if one.method == "IsNull" and not _is_paired(one.at))
    guarded = list(filter(None, map(block_unless_null, tests)))
    if len(guarded) < len(tests):
        return None
    unsafe = (one for one in readings if not _is_indifferent(one))
    return list(map(also_unknown, tests)) if all(any(at.holds(one.at) for at in guarded) for one in unsafe) else None


def _is_stored_as_on_create(complaint: Complaint) -> bool:
    """By the very same assignments, which each create shows to be enough for an unknown value."""
    created, updated = ({one.mapping.at for one in stores if one.mapping} for stores in map(complaint.stores, WRITES))
    return bool(created) and created == updated


def _is_indifferent(reading: Reading) -> bool:
    return reading.method in ("IsNull", "IsUnknown") or (is_plain_getter(reading) and "nil" in reading.may)


def _is_paired(test: Spot) -> bool:
    condition = field_text(test.statement.node, "condition")
    null, unknown = test.text, _unknown_test(test)
    pairs = (f"{null} || {unknown}", f"{unknown} || {null}", f"!{null} && !{unknown}", f"!{unknown} && !{null}")
    return any(pair in condition for pair in pairs)


def block_unless_null(test: Spot) -> Spot | None:
    """The block of `if !value.IsNull() { … }`."""
    branch = test.within("if_statement")
    if branch and field_text(branch.node, "condition") == f"!{test.text}":
        return child(branch, "consequence")
    return None


def also_unknown(test: Spot) -> Splice | None:
    """Widens `value.IsNull()` or `!value.IsNull()`, which is a whole condition."""
    operator = "&& !" if parent(test).text == f"!{test.text}" else "|| "
    return replaced(test, f"{test.text} {operator}{_unknown_test(test)}")


def _unknown_test(test: Spot) -> str:
    return test.text.removesuffix("IsNull()") + "IsUnknown()"
