"""Stores an empty collection where null is never planned."""

from bot.provider.model import Store
from bot.provider.patches.code import is_call_into
from bot.provider.patches.complaint import STORING, Complaint
from bot.provider.patches.conditions import COLLECTIONS, TYPES, is_plain, value_kind
from bot.provider.patches.entries import empty_collection
from bot.provider.patches.splices import Splice, lines_after, nested, replaced
from bot.provider.patches.template import Proposal, Template


def _empty_for_null(complaint: Complaint) -> Proposal | None:
    declared, kind = complaint.declared, value_kind(complaint)
    if not (declared and declared.entry and kind and kind in COLLECTIONS and is_plain(complaint)):
        return None
    default = declared.entry.fields.get("Default")
    if not (declared.computed or declared.required) or (default and "ValueMust(" not in default.text):
        return None
    if (complaint.expected, complaint.actual) != ("blank", "nil") or not any(one.mapping for one in complaint.culprits):
        return None
    nulls = [one for one in complaint.stores(*STORING) if one.trail and not one.kept and "nil" in one.may]
    return Proposal([_storing_empty(complaint, kind, store) for store in nulls])


def _storing_empty(complaint: Complaint, kind: str, store: Store) -> Splice | None:
    write, made = store.mapping, store.made
    if not (write and not write.named and (empty := empty_collection(complaint, kind, write.at))):
        return None
    value, imports = empty
    if made and write.at.holds(made) and is_call_into(made, TYPES) and f".{kind}Null(" in made.text:
        return replaced(made, value, *imports)
    if write.target is None:
        return None
    # The null comes from a nil slice, or from a helper that other attributes may need as it is.
    target = write.target.text
    return lines_after(write.at, f"if {target}.IsNull() " + nested(f"{target} = {value}"), *imports)


EMPTY_FOR_NULL = Template(
    name="empty-for-null",
    kinds=("empty-for-null-in-flatten",),
    words="stores an empty collection in place of null",
    propose=_empty_for_null,
    trials=r"""
    null_list: &tags
      provider: framework
      flaw: {'"tags": .*': '\g<0>\nComputed: true,'}
      before: [&no_tags {edit: {'["blue"]': "[]"}}]
      shows: ".tags: was cty.ListValEmpty(cty.String), but now null"
      after: [api gets: {tags: [theirs]}, apply, api has: {tags: null}]
      removal: [*no_tags, apply, api has: {tags: null}]
    nil_slice:
      <<: *tags
      flaw:
        '"tags": .*': '\g<0>\nComputed: true,'
        'len\(thing.Tags\) > 0': thing.Name != ""
    """,
)
