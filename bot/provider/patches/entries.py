"""Templates that change how an attribute is planned, in its entry of the schema."""

import re

from packaging.version import Version

from bot.provider.go.syntax import Spot, parts
from bot.provider.model import Entry
from bot.provider.patches.splices import Splice, indent_of, replaced, with_fields
from bot.provider.patches.template import WRITES, Complaint, Proposal, Template, is_plain, value_kind
from bot.provider.sdks.framework_values import FRAMEWORK

_SCHEMA = f"{FRAMEWORK}/resource/schema"
_FIRST_NON_NULL = Version("1.17.0")
_BLANKS = {"String": '""', "Bool": "false", "Int32": "0", "Int64": "0", "Float64": "0"}


def _own_entry(complaint: Complaint) -> Entry | None:
    """One that no other attribute shares, and that nothing changes after its literal."""
    entry = complaint.declared and complaint.declared.entry
    is_own = entry and entry.literal and not entry.is_shared and all(map(entry.literal.holds, entry.fields.values()))
    # A helper's literal may serve other resources too.
    return entry if entry and entry.literal and is_own and entry.key.holds(entry.literal) else None


def _flagged(entry: Entry, **fields: str) -> list[Splice | None]:
    """Sets fields, whether or not the entry has them."""
    present = {name: entry.fields[name] for name in fields if name in entry.fields}
    changed: list[Splice | None] = [replaced(at.at(parts(at.node)[-1]), fields[name]) for name, at in present.items()]
    missing = {name: value for name, value in fields.items() if name not in present}
    packages = {
        f"{_SCHEMA}/{name}" for value in missing.values() for name in re.findall(r"(\w+(?:default|modifier))\.", value)
    }
    beside = entry.fields.get("Computed") or entry.fields["Optional"]
    return changed + (with_fields(beside, missing, *sorted(packages)) if missing else [])


def _unknown_as_null(complaint: Complaint) -> list[Splice | None] | None:
    """The edits after which create and update do with an unknown value what they did with null."""
    stores = complaint.stores(*WRITES)
    if value_kind(complaint) is None or any(one.source == "unclear" or "unknown" in one.may for one in stores):
        return None
    readings = [one for one in complaint.source.readings(complaint.attribute, *WRITES) if one.origin.root == "plan"]
    splices: list[Splice | None] = []
    for reading in readings:
        is_alike = (
            reading.method.startswith("Value") and not reading.method.endswith("Pointer") and "nil" in reading.may
        )
        if "unknown" not in reading.may or is_alike or reading.method in ("IsNull", "IsUnknown"):
            continue
        guards = [one.at for one in readings if one.method == "IsNull" and _guards(one.at, reading.at)]
        if not guards:
            return None
        splices.append(
            replaced(guards[0], f"{guards[0].text} && !{guards[0].text.removesuffix('IsNull()')}IsUnknown()")
        )
    is_followed = all(complaint.source.handling(one, complaint.attribute).sent is not None for one in WRITES)
    return splices if is_followed else None


def _guards(test: Spot, use: Spot) -> bool:
    """`if !value.IsNull() { use }`"""
    branch = test.within("if_statement")
    condition = branch and branch.node.child_by_field_name("condition")
    body = branch and branch.node.child_by_field_name("consequence")
    return bool(condition and body and test.at(condition).text == f"!{test.text}" and test.at(body).holds(use))


def _add_computed(complaint: Complaint) -> Proposal | None:
    declared, entry, sdk = complaint.declared, _own_entry(complaint), complaint.source.sdk
    if not (declared and entry and sdk and is_plain(complaint, sdk)) or complaint.expected != "nil":
        return None
    if not declared.optional or declared.computed or declared.has_default:
        return None
    if not any(one.source == "answer" for one in complaint.culprits):
        return None
    # In an older object the value may be one whose removal was never sent, and `Computed` would hide that.
    is_servers = complaint.cause == "server-default" and complaint.is_new_object
    if sdk == "sdkv2":
        change = "when it is left out, an update sends the API's own value back"
        return Proposal(_flagged(entry, Computed="true"), change) if is_servers and complaint.in_plan else None
    guards = _unknown_as_null(complaint) if is_servers or complaint.actual == "blank" else None
    return None if guards is None or declared.is_block else Proposal([*_flagged(entry, Computed="true"), *guards])


def _add_default(complaint: Complaint) -> Proposal | None:
    declared, entry, kind = complaint.declared, _own_entry(complaint), value_kind(complaint)
    if not (declared and entry and is_plain(complaint, "framework")) or kind not in _BLANKS or declared.has_custom_type:
        return None
    if (complaint.expected, complaint.actual) != ("nil", "blank") or not declared.optional or declared.has_default:
        return None
    # A default passes no validator, and a value that can come back as null would now be the error.
    stores = complaint.stores("create", "read", "update")
    if declared.computed or any(
        one.source == "unclear" or (one.source != "kept" and "nil" in one.may) for one in stores
    ):
        return None
    handlings = [complaint.source.handling(one, complaint.attribute) for one in WRITES]
    if not complaint.culprits or not all(one.sent for one in handlings):
        return None
    is_sent_already = all(
        send.is_unconditional and not (send.write and "nil" in send.write.may)
        for one in handlings
        for send in one.sends
    )
    default = f"{kind.lower()}default.Static{kind}({_BLANKS[kind]})"
    change = None if is_sent_already else f"`{_BLANKS[kind]}` is sent where the argument is left out"
    return Proposal(_flagged(entry, Computed="true", Default=default), change)


def _state_modifier(complaint: Complaint) -> Spot | None:
    """Its `UseStateForUnknown`, where the operations can do with an unknown value in its place."""
    declared, entry = complaint.declared, _own_entry(complaint)
    if not (declared and entry and is_plain(complaint, "framework")) or complaint.cause != "stale-computed":
        return None
    is_stored = any(one.source == "answer" for one in complaint.stores("update"))
    return entry.modifiers.get("UseStateForUnknown") if is_stored and _unknown_as_null(complaint) == [] else None


def _use_non_null_state(complaint: Complaint) -> Proposal | None:
    modifier, version = _state_modifier(complaint), complaint.source.version
    if not (modifier and version and version >= _FIRST_NON_NULL and complaint.expected == "nil"):
        return None
    return Proposal([replaced(modifier, modifier.text.replace("UseStateForUnknown", "UseNonNullStateForUnknown"))])


def _remove_use_state(complaint: Complaint) -> Proposal | None:
    declared, modifier = complaint.declared, _state_modifier(complaint)
    if not (declared and declared.entry and modifier) or declared.is_configurable or len(declared.plan_modifiers) > 1:
        return None
    if complaint.source.handling("update", complaint.attribute).sent is not False:  # it would now be sent as unknown
        return None
    field = declared.entry.fields["PlanModifiers"]
    line = re.compile(rb",[ \t]*\r?\n").match(field.file.content, field.node.end_byte)
    if not (line and (indent := indent_of(field))):
        return None
    return Proposal([Splice(field.file, field.node.start_byte - len(indent), line.end(), "")])


def _add_use_state(complaint: Complaint) -> Proposal | None:
    declared, entry, kind = complaint.declared, _own_entry(complaint), value_kind(complaint)
    if not (declared and entry and kind and is_plain(complaint, "framework")) or complaint.holders:
        return None
    if complaint.actual != "unknown" and complaint.expected != "unknown":
        return None
    if declared.is_configurable or not declared.computed or "PlanModifiers" in entry.fields:
        return None
    # An update that may give it another value would now fail. The API's own id is the one value that never changes.
    stores = complaint.stores("update")
    is_id = complaint.attribute == "id" and all(one.source == "kept" or one.answer for one in stores)
    if not stores or not (is_id or all(one.kept and one.kept.root == "state" for one in stores)):
        return None
    modifiers = f"[]planmodifier.{kind}{{\n\t{kind.lower()}planmodifier.UseStateForUnknown(),\n}}"
    added = with_fields(
        entry.fields["Computed"],
        {"PlanModifiers": modifiers},
        f"{_SCHEMA}/planmodifier",
        f"{_SCHEMA}/{kind.lower()}planmodifier",
    )
    return Proposal(added)


ADD_COMPUTED = Template(
    "add-computed",
    ("add-computed",),
    "lets the API choose the value when the argument is left out",
    _add_computed,
    trials="""@add-computed""",
)
ADD_DEFAULT = Template(
    "add-default",
    ("add-default",),
    "plans the empty value that the API returns when the argument is left out",
    _add_default,
    trials="""@add-default""",
)
USE_NON_NULL_STATE = Template(
    "use-non-null-state",
    ("use-non-null-state",),
    "no longer plans a null from the old state",
    _use_non_null_state,
    trials="""@use-non-null-state""",
)
REMOVE_USE_STATE = Template(
    "remove-use-state",
    ("remove-use-state-for-unknown",),
    "plans the value as unknown on each update, since the update stores the API's new one",
    _remove_use_state,
    trials="""@remove-use-state""",
)
ADD_USE_STATE = Template(
    "add-use-state",
    ("add-use-state-for-unknown",),
    "plans the value from the old state, since an update does not change it",
    _add_use_state,
    trials="""@add-use-state""",
)
