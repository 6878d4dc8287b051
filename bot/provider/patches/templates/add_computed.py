"""Lets the API choose the value of an argument that is left out."""

from bot.provider.patches.complaint import Complaint
from bot.provider.patches.conditions import is_plain
from bot.provider.patches.entries import made_computed, own_entry
from bot.provider.patches.template import Proposal, Template
from bot.provider.patches.unknowns import unknown_as_null


def _add_computed(complaint: Complaint) -> Proposal | None:
    declared, entry = complaint.declared, own_entry(complaint)
    if not (declared and entry and declared.optional and is_plain(complaint)):
        return None
    if declared.computed or declared.has_default:
        return None
    # In an older object the value may be one whose removal was never sent, and `Computed` would hide that.
    if not (complaint.is_new_object and complaint.expected == "nil" and _is_apis_choice(complaint)):
        return None
    if complaint.source.sdk == "sdkv2":
        return Proposal(made_computed(entry, {}), "where it is left out, an update can send the API's own value back")
    guards = unknown_as_null(complaint)
    return None if guards is None else Proposal([*made_computed(entry, {}), *guards])


def _is_apis_choice(complaint: Complaint) -> bool:
    """An empty value may be only Go's zero, unless the code tells it from one that the answer lacks."""
    if not any(one.source == "answer" for one in complaint.culprits):
        return False
    if complaint.actual != "blank":
        return complaint.cause == "server-default"
    can_be_absent = any("nil" in one.may and one.trail and not one.kept for one in complaint.stores("read"))
    return complaint.in_plan and complaint.source.sdk == "framework" and can_be_absent


ADD_COMPUTED = Template(
    name="add-computed",
    kinds=("add-computed",),
    words="lets the API choose the value when the argument is left out. Removing the argument from a configuration "
    "then plans no change",
    propose=_add_computed,
    trials="""
    server_default: &zone
      provider: framework
      before: [&no_zone {edit: {zone = "west": "# no zone"}}]
      shows: '.zone: was null, but now cty.StringVal("east")'
      after:
        - edit: {"# no zone": zone = "west"}
        - apply
        - api gets: {zone: south}
        - apply
        - api has: {zone: west}
      # As the words say.
      removal: [*no_zone, plan is empty, state has: {zone: west}]
    server_default_diff: {<<: *zone, provider: sdkv2, seen_in: test, shows: '"east" -> null'}
    """,
)
