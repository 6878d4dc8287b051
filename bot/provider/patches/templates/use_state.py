"""Adds, removes or replaces `UseStateForUnknown`."""

from packaging.version import Version

from bot.provider.go.syntax import Spot
from bot.provider.model import STATE_MODIFIERS, Declaration, Entry
from bot.provider.patches.code import value_of
from bot.provider.patches.complaint import STORING, Complaint
from bot.provider.patches.conditions import is_plain, is_planned_by_schema, value_kind
from bot.provider.patches.entries import SCHEMA, own_entry
from bot.provider.patches.splices import Splice, has_own_lines, lines_before, nested, removed, replaced, with_fields
from bot.provider.patches.template import Proposal, Template
from bot.provider.patches.unknowns import unknown_as_null

_FIRST_WITH_NON_NULL = Version("1.17.0")


def _add_use_state(complaint: Complaint) -> Proposal | None:
    """Not in a nested object: one that is new has no state, and would be planned with null."""
    source, attribute = complaint.source, complaint.attribute
    declared, entry, kind = complaint.declared, own_entry(complaint), value_kind(complaint)
    if not (declared and entry and kind and declared.computed) or declared.has_default or complaint.holders:
        return None
    if not STATE_MODIFIERS.isdisjoint(entry.modifiers):
        return None
    if not (is_planned_by_schema(source, attribute) and _survives_updates(complaint, declared)):
        return None
    # An error after a create has no state to take the value from.
    if not complaint.in_plan and any("unknown" in one.may for one in complaint.stores("create")):
        return None
    is_sent = source.handling("update", attribute).sent is not False
    change = "where the value was unknown, an update can send the one in state" if is_sent else None
    return Proposal([_with_modifier(entry, kind)], change)


def _survives_updates(complaint: Complaint, declared: Declaration) -> bool:
    """An update that gives it another value would now fail."""
    stores = [one for one in complaint.stores("update") if not one.kept]
    if "RequiresReplace" in declared.plan_modifiers:  # which declares that the API cannot change it
        return all(one.source == "answer" or one.may == {"nil"} for one in stores)
    if complaint.attribute != "id" or declared.is_configurable:
        return bool(complaint.stores("update")) and not stores
    # The API's own id stays, unless it is a copy of something that an update can change, such as a name.
    source = complaint.source
    mutable = [path for path, one in source.attributes.items() if one.is_configurable and not one.forces_replacement]
    others = (one for path in mutable for name in STORING for one in source.handling(name, path).stores)
    fields = {one.answer.path for one in others if one.answer}
    return all(one.answer and one.answer.path not in fields for one in stores)


def _with_modifier(entry: Entry, kind: str) -> Splice | None:
    """It goes first, so that `RequiresReplace` sees the value from state."""
    package = f"{kind.lower()}planmodifier"
    modifier, path = f"{package}.UseStateForUnknown()", f"{SCHEMA}/{package}"
    if "PlanModifiers" not in entry.fields:
        listed = f"[]planmodifier.{kind}" + nested(f"{modifier},")
        last = max(entry.fields.values(), key=lambda at: at.node.start_byte)
        return with_fields(last, {"PlanModifiers": listed}, f"{SCHEMA}/planmodifier", path)
    first = next(iter(entry.modifiers.values()), None)
    if not (first and value_of(entry.fields["PlanModifiers"]).holds(first)):
        return None
    if has_own_lines(first):
        return lines_before(first, f"{modifier},", path)
    return replaced(first, f"{modifier}, {first.text}", path)


ADD_USE_STATE = Template(
    name="add-use-state",
    kinds=("add-use-state-for-unknown",),
    words="plans the value from the old state. Use it only if the API never changes it in an update",
    propose=_add_use_state,
    trials=r"""
    not_stored:
      provider: framework
      flaw:
        'PlanModifiers: .*\s+.*UseStateForUnknown.*\s+\},': ""
        '\tdata.ID = .*\n': ""
        '(?s)(\) Create\(.*?)(\tresp.Diagnostics.Append\(flatten)': '\1data.ID = types.StringValue(thing.ID)\n\2'
        'GetThing\(data.ID': GetThing(data.Name
      before: [apply, edit: {gold: silver}]
      shows: still indicated an unknown value for lab_thing.main.id
      after: [edit: {name = "main": name = "other"}, apply destroys, state has: {id: other}]
    unknown_replaces:
      provider: framework
      flaw:
        '"zone": .*': |
          \g<0>
          Computed: true,
          PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
      before: [edit: {zone = "west": "# no zone"}, apply, edit: {gold: silver}]
      prose: Whenever I change the tier, every apply replaces the resource.
      seen_in: first plan
      shows: "(known after apply) # forces replacement"
      after: [edit: {"# no zone": zone = "west"}, apply destroys, api has: {zone: west}]
    """,
)


def _stale_modifier(complaint: Complaint) -> Spot | None:
    """Its `UseStateForUnknown`, where an update stores the API's value and can do with an unknown one in the plan."""
    is_stored = complaint.source.handling("update", complaint.attribute).is_from_answer
    return _own_modifier(complaint) if is_stored and unknown_as_null(complaint) == [] else None


def _own_modifier(complaint: Complaint) -> Spot | None:
    entry = own_entry(complaint)
    modifier = entry.modifiers.get("UseStateForUnknown") if entry else None
    return modifier if entry and modifier and entry.key.holds(modifier) and is_plain(complaint) else None


def _remove_use_state(complaint: Complaint) -> Proposal | None:
    declared, modifier = complaint.declared, _stale_modifier(complaint)
    if not (declared and declared.entry and modifier) or declared.is_configurable or len(declared.plan_modifiers) > 1:
        return None
    # One that is sent, as a version or an etag is, would be missing from the request.
    if complaint.cause != "stale-computed" or complaint.source.handling("update", complaint.attribute).sent:
        return None
    return Proposal([removed(declared.entry.fields["PlanModifiers"])])


REMOVE_USE_STATE = Template(
    name="remove-use-state",
    kinds=("remove-use-state-for-unknown",),
    words="plans the value as unknown on each update, since the update stores the API's new one",
    propose=_remove_use_state,
    trials=r"""
    stale_value:
      provider: framework
      flaw: {'"endpoint": .*': '\g<0>\nPlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},'}
      before: [apply, edit: {gold: private}]
      shows: '.endpoint: was cty.StringVal("main.example.org")'
      after: [edit: {private: gold}, apply, state has: {endpoint: main.example.org}]
    """,
)


def _use_non_null_state(complaint: Complaint) -> Proposal | None:
    update, version = complaint.source.handling("update", complaint.attribute), complaint.source.version
    # Then each update with a planned null fails today, so an unknown value in its place cannot do worse.
    modifier = _own_modifier(complaint) if update.always_stores_answer else _stale_modifier(complaint)
    if not (modifier and version and version >= _FIRST_WITH_NON_NULL) or complaint.expected != "nil":
        return None
    if complaint.in_plan:
        return None
    return Proposal([replaced(modifier, modifier.text.replace("UseStateForUnknown", "UseNonNullStateForUnknown"))])


USE_NON_NULL_STATE = Template(
    name="use-non-null-state",
    kinds=("use-non-null-state",),
    words="no longer plans a null from the old state",
    propose=_use_non_null_state,
    trials=r"""
    null_from_state:
      provider: framework
      flaw:
        '"endpoint": .*': '\g<0>\nPlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},'
        'StringValue\(\*thing.Endpoint': StringPointerValue(thing.Endpoint
      before: [edit: {gold: archive}, apply, edit: {archive: gold}]
      shows: '.endpoint: was null, but now cty.StringVal("main.example.org")'
      after: [state has: {endpoint: main.example.org}]
    """,
)
