"""Stops where a call has given nil: with an error, or as many clients do for an object that they cannot find."""

import re
from itertools import takewhile

from bot.provider.go.syntax import Spot, field_text, parameters
from bot.provider.patches.code import child, children, inside, parent, uses, value_of
from bot.provider.patches.complaint import Complaint
from bot.provider.patches.splices import Splice, lines_after, nested
from bot.provider.patches.template import Proposal, Template

_SDK_DIAG = "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
_CALLED = re.compile(r"\b(?:[A-Z]\w*+\.)?\w++$")  # `Images.Get` in `client.Images.Get`
_REPORTS = re.compile(r"\w+\.(?:Diagnostics\.AddError|State\.RemoveResource)\(")
_RESPONSES = tuple(f"*resource.{name}Response" for name in ("Create", "Read", "Update", "Delete"))


def _guard_result(complaint: Complaint) -> Proposal | None:
    hazards = complaint.crash.hazards_of("dereference") if complaint.crash else []
    if complaint.cause != "nil-dereference" or len(hazards) != 1 or not (origin := hazards[0].origin):
        return None
    pointer, names, call = hazards[0].at, field_text(origin.node, "left").split(", "), value_of(origin)
    is_result = names[0] == pointer.text and call.node.type == "call_expression"
    # Under a further condition, nil may be harmless on the other paths.
    if not (is_result and origin.node.type == "short_var_declaration" and parent(origin) == parent(pointer.statement)):
        return None
    between = [one for one in children(parent(origin)) if origin.line < one.line <= pointer.line]
    checks = list(takewhile(lambda one: _checks(one, names[-1]), between)) if names[1:] else [origin]
    # Where the call's error goes unchecked, that is the fault. Code that looks at the result first may allow nil.
    first = next((use for one in between for use in uses(pointer.text, one)), None)
    if not checks or first != pointer or checks[-1].holds(pointer):
        return None
    if names[1:] and not _leaves(checks[-1]):
        return Proposal([_leaving_on_error(checks[-1], names[-1])])
    called = _CALLED.search(field_text(call.node, "function"))
    leaving = called and _leaving(origin, "Errorf", f'"{called[0]} returned no result"')
    return Proposal([lines_after(checks[-1], f"if {pointer.text} == nil {nested(leaving)}")]) if leaving else None


def _checks(statement: Spot, error: str) -> bool:
    condition = child(statement, "condition") if statement.node.type == "if_statement" else None
    return condition is not None and bool(uses(error, condition))


def _last_in(branch: Spot) -> Spot | None:
    blocks = inside(child(branch, "consequence") or branch, "statement_list")
    return children(blocks[0])[-1] if blocks else None


def _leaves(branch: Spot) -> bool:
    last = _last_in(branch)
    return last is not None and last.node.type in ("return_statement", "continue_statement", "break_statement")


def _leaving_on_error(branch: Spot, error: str) -> Splice | None:
    """The branch for an error carries on, with the nil that came with the error."""
    last = _last_in(branch)
    if not last or field_text(branch.node, "condition") != f"{error} != nil" or child(branch, "alternative"):
        return None
    result = field_text((branch.function or branch).node, "result")
    if not result and _REPORTS.match(last.text):
        return lines_after(last, "return")
    leaving = f"return {error}" if result == "error" else _leaving(branch, "FromErr", error)
    return lines_after(last, leaving) if leaving else None


def _leaving(at: Spot, maker: str, reason: str) -> str | None:
    """How the function around it fails, if it is one of the resource's operations. `maker` is SDKv2's function."""
    function = (at.function or at).node
    result, detail = field_text(function, "result"), f"{reason}.Error()" if maker == "FromErr" else reason
    if result == "diag.Diagnostics" and at.file.imports.get("diag") == _SDK_DIAG:
        return f"return diag.{maker}({reason})"
    for name, declared in parameters(function.child_by_field_name("parameters")):
        if not result and field_text(declared, "type") in _RESPONSES and name not in ("", "_"):
            return f'{name}.Diagnostics.AddError("Unexpected API response", {detail})\nreturn'
    return None


GUARD_RESULT = Template(
    name="guard-result",
    kinds=("nil-check",),
    words="stops the operation when the call gives no result. A read should remove the object from state only if that "
    "means that it is gone",
    propose=_guard_result,
    trials=r"""
    nil_result: &nil_result
      provider: sdkv2
      flaw:
        'func resourceThingCreate.*\n': |
          func findTier(name string) (*client.Thing, error) {
          if name == "none" {
          return nil, nil
          }
          return &client.Thing{Name: name}, nil
          }

          \g<0>tier, err := findTier(d.Get("tier").(string))
          if err != nil {
          return diag.FromErr(err)
          }
          d.Set("tier", tier.Name)
      before: [edit: {gold: none}]
      seen_in: crash
      shows: nil pointer dereference
      then: [apply fails: findTier returned no result, edit: {none: gold}]
      after: [api has: {tier: gold}]
    swallowed_error:
      provider: sdkv2
      flaw:
        '(?s)if err != nil && err.*?return diag.FromErr\(err\)': |-
          if err != nil {
          if err == client.ErrNotFound {
          d.SetId("")
          return nil
          }
      before: [apply, api gets: {color: 7}]
      seen_in: crash
      shows: nil pointer dereference
      then: [apply fails: cannot unmarshal number, api gets: {color: red}]
      after: [api loses it, apply, api has: {color: green}]
    nil_result_in_framework:
      <<: *nil_result
      provider: framework
      flaw:
        '(?s)(func \(r \*thingResource\) Create.*?)\trequest, diags': |-
          func findTier(name string) (*client.Thing, error) {
          if name == "none" {
          return nil, nil
          }
          return &client.Thing{Name: name}, nil
          }

          \1tier, err := findTier(data.Tier.ValueString())
          if err != nil {
          resp.Diagnostics.AddError("Unable to find the tier", err.Error())
          return
          }
          data.Tier = types.StringValue(tier.Name)
          request, diags
    """,
)
