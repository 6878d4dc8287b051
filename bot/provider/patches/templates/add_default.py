"""Plans the empty value that the API returns for an argument that is left out."""

from bot.provider.model import Entry
from bot.provider.patches.complaint import STORING, Complaint
from bot.provider.patches.conditions import (
    COLLECTIONS,
    is_always_sent,
    is_plain,
    is_plain_getter,
    planned_readings,
    value_kind,
)
from bot.provider.patches.entries import SCHEMA, empty_collection, made_computed, own_entry
from bot.provider.patches.splices import Splice
from bot.provider.patches.template import Proposal, Template

_BLANKS = {"String": '""', "Bool": "false", "Int32": "0", "Int64": "0", "Float32": "0", "Float64": "0"}


def _add_default(complaint: Complaint) -> Proposal | None:
    declared, entry, kind = complaint.declared, own_entry(complaint), value_kind(complaint)
    if not (declared and entry and kind and is_plain(complaint)) or declared.computed or not declared.optional:
        return None
    # Inside an object that the API fills in, the default would overrule the API's value.
    if any(complaint.source.attributes[holder].computed for holder in complaint.holders):
        return None
    if (complaint.expected, complaint.actual) != ("nil", "blank") or not complaint.culprits:
        return None
    # A value that can come back as null would be the next error.
    if not is_always_sent(complaint) or any("nil" in one.may for one in complaint.stores(*STORING) if not one.kept):
        return None
    if all(one.method == "IsUnknown" or is_plain_getter(one) for one in planned_readings(complaint)):
        return Proposal(_with_default(complaint, entry, kind))
    # The request changes, and many APIs refuse "" or 0 for an argument that has a range.
    if kind not in ("Bool", *COLLECTIONS):
        return None
    blank = "`false`" if kind == "Bool" else "an empty collection"
    return Proposal(_with_default(complaint, entry, kind), f"{blank} can be sent where the argument is left out")


def _with_default(complaint: Complaint, entry: Entry, kind: str) -> list[Splice | None]:
    package = f"{kind.lower()}default"
    if kind in _BLANKS:
        return made_computed(entry, {"Default": f"{package}.Static{kind}({_BLANKS[kind]})"}, f"{SCHEMA}/{package}")
    if not (empty := empty_collection(complaint, kind, entry.key)):
        return [None]
    value, imports = empty
    return made_computed(entry, {"Default": f"{package}.StaticValue({value})"}, f"{SCHEMA}/{package}", *imports)


ADD_DEFAULT = Template(
    name="add-default",
    kinds=("add-default", "add-computed"),  # `Computed` alone would hide a removal
    words="plans the empty value that the API returns when the argument is left out",
    propose=_add_default,
    trials=r"""
    false_by_default:
      provider: framework
      before: [&no_locked {edit: {locked = true: ""}}]
      shows: ".locked: was null, but now cty.False"
      after: [api gets: {locked: true}, plan shows: true -> false, apply, api has: {locked: false}]
      removal: [*no_locked, apply, api has: {locked: false}]
    empty_list_by_default:
      provider: framework
      flaw:
        '"owner": .*': '\g<0>\nComputed: true,\nDefault: stringdefault.StaticString(""),'
        '(".*)/stringplanmodifier"': '\g<0>\n\1/stringdefault"'
        'thing.Aliases\)': append([]string{}, thing.Aliases...))
      before: [&no_aliases {edit: {'["www"]': "null"}}]
      shows: ".aliases: was null, but now cty.ListValEmpty(cty.String)"
      after: [api gets: {aliases: [theirs]}, apply, api has: {aliases: []}]
      removal: [*no_aliases, apply, api has: {aliases: []}]
    """,
)
