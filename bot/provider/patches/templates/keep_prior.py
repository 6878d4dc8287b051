"""Keeps the planned or prior value where the API's answer is empty."""

import re
from functools import partial

from bot.provider.go.syntax import field_text
from bot.provider.go.types import GoType
from bot.provider.model import Store
from bot.provider.patches.code import (
    arguments,
    branch_of,
    child,
    children,
    is_call_into,
    outer_function,
    parent,
    value_of,
)
from bot.provider.patches.complaint import Complaint
from bot.provider.patches.conditions import COLLECTIONS, TYPES, is_always_sent, value_kind
from bot.provider.patches.priors import Span, keeping
from bot.provider.patches.splices import Splice, has_own_lines, nested, prefixed, removed, replaced
from bot.provider.patches.template import Proposal, Template

_NUMBERS = ("Int32", "Int64", "Float32", "Float64")
_BOTH_EMPTY = {
    "String": '!{prior}.IsUnknown() && {prior}.ValueString() == "" && {new}.ValueString() == ""',
    "Bool": "{prior}.IsNull() && !{new}.ValueBool()",
    **{kind: f"{{prior}}.IsNull() && {{new}}.Value{kind}() == 0" for kind in _NUMBERS},
    **dict.fromkeys(COLLECTIONS, "!{prior}.IsUnknown() && len({prior}.Elements()) == 0 && len({new}.Elements()) == 0"),
}
_IS_FILLED = {"String": '{} != ""', "Bool": "{}", **dict.fromkeys(_NUMBERS, "{} != 0")}
_PLAIN_VALUE = re.compile(r"\w+\.[A-Z][a-z]+\d*Value\((\*?[\w.]+(?:\(\))?)\)")
_FIELD = re.compile(r"(\w+)(?:\.\w+(?:\(\))?)+")
_NULL = re.compile(r"\w+\.\w+Null\(.*\)")


def _keep_empty(complaint: Complaint) -> Proposal | None:
    kind = value_kind(complaint)
    if not (complaint.declared and kind and kind in _BOTH_EMPTY):
        return _keep_empty_slice(complaint)
    match complaint.expected, complaint.actual:
        case "nil", "blank" if not complaint.declared.computed:
            pass
        case "blank", "nil" if kind in ("String", *COLLECTIONS):  # a `false` or a 0 that was dropped is not in force
            pass
        case _:
            return None
    skipping = partial(_skipping, complaint, kind)
    return keeping(complaint, _BOTH_EMPTY[kind], shortcut=skipping, is_equivalence=kind in ("String", *COLLECTIONS))


def _keep_empty_slice(complaint: Complaint) -> Proposal | None:
    """A Go slice or map in the model is nil for null."""
    held_as = [one.type for one in complaint.source.fields.get(complaint.attribute, ())]
    declared = complaint.declared
    if not (declared and all(map(_is_slice_or_map, held_as))) or declared.is_block:
        return None
    if declared.computed and complaint.expected == "nil":  # then the plan is at fault
        return None
    is_suited = {complaint.expected, complaint.actual} == {"nil", "blank"}
    return keeping(complaint, "len({prior}) == 0 && len({new}) == 0", is_equivalence=True) if is_suited else None


def _is_slice_or_map(of: GoType | None) -> bool:
    """Under its own name, or under one that the provider has given it."""
    named = field_text(of.at.node, "type") if of and of.at else ""
    return of is not None and (of.kind in ("slice", "map") or named.startswith(("[]", "map[")))


def _skipping(complaint: Complaint, kind: str, span: Span) -> Splice | None:
    """Where one assignment does the harm, it is enough to skip it."""
    assignment, target = span.start, span.target
    if span.prior or assignment != span.end or not assignment.text.startswith(f"{target} = "):
        return None
    value = value_of(assignment)
    if not (is_call_into(value, TYPES) and has_own_lines(assignment)):
        return None
    if complaint.expected == "nil" and kind in _IS_FILLED and (plain := _PLAIN_VALUE.fullmatch(value.text)):
        test = f"{_IS_FILLED[kind].format(plain[1])} || !{target}.IsNull()"
    elif complaint.expected == "blank" and _NULL.fullmatch(value.text):
        is_filled = f'{target}.ValueString() != ""' if kind == "String" else f"len({target}.Elements()) > 0"
        test = f"{target}.IsUnknown() || {is_filled}"
    else:
        return None
    branch, block = branch_of(assignment), parent(parent(assignment))
    if branch and child(branch, "alternative") == block and len(children(block)) == 1:
        return prefixed(block, f"if {test} ")
    return replaced(assignment, f"if {test} {nested(assignment.text)}")


KEEP_EMPTY = Template(
    name="keep-empty",
    kinds=("keep-prior-value",),
    words="keeps the prior null or empty value when the API's answer is empty. Use it only if the API means the same "
    "by both",
    propose=_keep_empty,
    trials=r"""
    null_to_false:
      provider: framework
      before: [&no_public {edit: {public = true: ""}}]
      shows: ".public: was null, but now cty.False"
      after: [api gets: {public: true}, plan shows: true -> null, apply, api has: {public: false}]
      removal: [*no_public, apply, api has: {public: false}]
    null_to_empty_string: &description
      provider: framework
      before: [&no_description {edit: {description = "Reports": ""}}]
      shows: '.description: was null, but now cty.StringVal("")'
      after: [api gets: {description: Theirs}, plan shows: Theirs, apply, api has: {description: null}]
      removal: [*no_description, apply, api has: {description: null}]
    empty_string_to_null: &owner
      provider: framework
      before: [edit: {owner = "data": owner = ""}]
      shows: '.owner: was cty.StringVal(""), but now null'
      after: [edit: {owner = "": owner = "data"}, apply, api gets: {owner: null}, apply, api has: {owner: data}]
      removal: [edit: {owner = "data": ""}, apply, api has: {owner: null}]
    null_to_empty_list:
      provider: framework
      before: [&no_aliases {edit: {'["www"]': "null"}}]
      shows: ".aliases: was null, but now cty.ListValEmpty(cty.String)"
      after: [edit: {"null": "[]"}, apply, api gets: {aliases: [theirs]}, apply, api has: {aliases: []}]
      removal: [*no_aliases, apply, api has: {aliases: []}]
    empty_list_to_null:
      provider: framework
      before: [edit: {'["blue"]': "[]"}]
      shows: ".tags: was cty.ListValEmpty(cty.String), but now null"
      after: [api gets: {tags: [theirs]}, apply, api has: {tags: null}]
      removal: [edit: {'["blue"]': "null"}, apply, api has: {tags: null}]
    nested_null_to_empty:
      provider: framework
      before: [&no_mode {edit: {mode = "fast": ""}}]
      shows: ".settings.mode: was null"
      after: [api gets: {settings: {mode: fast}}, apply, api has: {settings: {mode: ""}}]
      removal: [*no_mode, apply, api has: {settings: {mode: ""}}]
    update_from_old_state:
      <<: *description
      flaw:
        '(?s)(\) Update\(.*?)\tresp.Diagnostics.Append\(flattenThing.*?State.Set\(ctx, &data\)': |-
          \1var state thingModel
          resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
          state.Settings = data.Settings
          resp.Diagnostics.Append(flattenThing(ctx, thing, &state)...)
          resp.Diagnostics.Append(resp.State.Set(ctx, &state)
    new_model_null_to_empty: {<<: *description, provider: constructor}
    new_model_empty_to_null: {<<: *owner, provider: constructor}
    """,
)


def _keep_secret(complaint: Complaint) -> Proposal | None:
    """A secret that is not sent would be lost unnoticed."""
    declared = complaint.declared
    if not (declared and declared.sensitive and declared.type == "string" and is_always_sent(complaint)):
        return None
    if complaint.expected in ("nil", "blank") or complaint.actual == "filled":
        return None
    if not any(one.may & {"nil", "blank"} for one in complaint.culprits):
        return None
    if complaint.source.sdk == "sdkv2":
        return None if complaint.holders or declared.computed else Proposal(list(map(_unset, complaint.culprits)))
    return keeping(complaint, '!{prior}.IsUnknown() && {new}.ValueString() == ""') if value_kind(complaint) else None


def _unset(store: Store) -> Splice | None:
    """SDKv2 keeps what is not set. The answer's variable must have another use, or the file would not compile."""
    call = store.mapping.at if store.mapping and not store.mapping.named and store.source == "answer" else None
    if not (call and (given := arguments(call)) and (field := _FIELD.fullmatch(given[-1].text))):
        return None
    is_used = outer_function(call).text.count(f"{field[1]}.") > 1
    return removed(call.statement) if is_used and call.statement.text.removeprefix("_ = ") == call.text else None


KEEP_SECRET = Template(
    name="keep-secret",
    kinds=("keep-prior-value",),
    words="keeps the secret that was sent when the API's answer has none. Use it only if the API leaves it out, "
    "and does not mask it",
    propose=_keep_secret,
    trials=r"""
    password: &secret
      provider: framework
      before: [&password {edit: {"# more": password = "first"}}]
      shows: ".password: inconsistent values for sensitive attribute"
      after: [edit: {first: second}, apply, api has: {password: second}]
      removal: [*password, apply, edit: {password = "first": ""}, apply, api has: {password: null}]
    password_diff:
      <<: *secret
      provider: sdkv2
      flaw:
        '"endpoint": \{': '"password": {\nType: schema.TypeString,\nOptional: true,\nSensitive: true,\n},\n\g<0>'
        'd.Set\("zone".*': '\g<0>\nd.Set("password", thing.Password)'
        'request.Settings = .*': |
          \g<0>
          if password := d.Get("password").(string); password != "" {
          request.Password = &password
          }
      seen_in: plan
      shows: (sensitive value)
    """,
)
