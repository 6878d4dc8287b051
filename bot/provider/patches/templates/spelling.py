"""Treats two spellings of a string as the same."""

from functools import partial

from bot.provider.patches.code import value_of
from bot.provider.patches.complaint import Complaint, Respelling
from bot.provider.patches.conditions import value_kind
from bot.provider.patches.entries import own_entry
from bot.provider.patches.priors import keeping
from bot.provider.patches.splices import nested, with_fields
from bot.provider.patches.template import Proposal, Template

_SAME = {"case": "strings.EqualFold({}, {})", "space": "strings.TrimSpace({}) == strings.TrimSpace({})"}
_DIFFERENCE = {"case": "letter case", "space": "outer whitespace"}
_RIVALS = {"DiffSuppressFunc", "DiffSuppressOnRefresh", "StateFunc"}


def _ignore(respelling: Respelling, complaint: Complaint) -> Proposal | None:
    declared = complaint.declared
    if not (declared and declared.type == "string" and complaint.respelling == respelling):
        return None
    # If an update does not send it, what came back may be the old value, and a patch would hide that.
    if not (declared.forces_replacement or complaint.source.handling("update", complaint.attribute).sent):
        return None
    if complaint.source.sdk == "sdkv2":
        return _suppressing(complaint, respelling)
    same = _SAME[respelling].format("{prior}.ValueString()", "{new}.ValueString()")
    test = "!{prior}.IsNull() && !{prior}.IsUnknown() && " + same
    return keeping(complaint, test, "strings") if value_kind(complaint) else None


def _suppressing(complaint: Complaint, respelling: Respelling) -> Proposal | None:
    """Only for a plan, since a suppressed diff does not act on the result of an apply."""
    entry = own_entry(complaint)
    if (
        not (entry and complaint.in_plan)
        or _RIVALS & entry.fields.keys()
        or complaint.source.is_in_set(complaint.attribute)
    ):
        return None
    last = max(entry.fields.values(), key=lambda at: at.node.start_byte)
    data = f"*{value_of(entry.fields['Type']).text.partition('.')[0]}.ResourceData"
    if data.encode() not in last.file.content:
        return None
    # The SDK passes "" for a value that is absent or not yet known, and neither is a matter of spelling.
    body = 'return before != "" && after != "" && ' + _SAME[respelling].format("before", "after")
    suppressor = f"func(_, before, after string, _ {data}) bool {nested(body)}"
    added = with_fields(last, {"DiffSuppressFunc": suppressor, "DiffSuppressOnRefresh": "true"}, "strings")
    return Proposal([added], f"an edit that changes only the {_DIFFERENCE[respelling]} is no longer sent")


IGNORE_CASE = Template(
    name="ignore-case",
    kinds=("keep-prior-value", "diff-suppress"),
    words="treats values that differ only in letter case as the same. Use it only if the API does too",
    propose=partial(_ignore, "case"),
    trials="""
    case: &case
      provider: framework
      before: [edit: {north: North}]
      shows: '.region: was cty.StringVal("North")'
      after: [api gets: {region: south}, apply, api has: {region: north}]
      removal: [edit: {region = "north": ""}, apply, api has: {region: null}]
    new_model_case: {<<: *case, provider: constructor}
    case_diff:
      <<: *case
      provider: sdkv2
      seen_in: plan
      shows: '"north" -> "North"'
      after:
        - api gets: {region: south}
        - apply
        - api has: {region: north}
        # A value that is not yet known is not mistaken for the absent one.
        - edit: {region = "North": "# no region"}
        - apply
        - write: {region.tf: 'resource "terraform_data" "region" { input = "West" }'}
        - edit: {"# no region": region = terraform_data.region.output}
        - apply
        - api has: {region: west}
    """,
)
IGNORE_SPACE = Template(
    name="ignore-space",
    kinds=("keep-prior-value", "diff-suppress"),
    words="treats values that differ only in outer whitespace as the same. Use it only if the API does too",
    propose=partial(_ignore, "space"),
    trials="""
    whitespace: &whitespace
      provider: framework
      before: [edit: {'"run"': '"run "'}]
      shows: '.script: was cty.StringVal("run ")'
      after: [api gets: {script: stop}, apply, api has: {script: run}]
      removal: [edit: {script = "run": ""}, apply, api has: {script: null}]
    whitespace_diff: {<<: *whitespace, provider: sdkv2, seen_in: plan, shows: '"run" -> "run "'}
    """,
)
