"""Reports an error where a call has given nil, as many clients do for an object that they cannot find."""

import re
from itertools import takewhile

from bot.provider.go.syntax import Spot, field_text, parameters
from bot.provider.patches.code import children, parent, uses, value_of
from bot.provider.patches.complaint import Complaint
from bot.provider.patches.splices import lines_after, nested
from bot.provider.patches.template import Proposal, Template

_SDK_DIAG = "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
_CALLED = re.compile(r"\b(?:[A-Z]\w*+\.)?\w++$")  # `Images.Get` in `client.Images.Get`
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
    called = _CALLED.search(field_text(call.node, "function"))
    if not (called and (leaving := _leaving(origin, f'"{called[0]} returned no result"'))):
        return None
    return Proposal([lines_after(checks[-1], f"if {pointer.text} == nil {nested(leaving)}")])


def _checks(statement: Spot, error: str) -> bool:
    condition = statement.node.child_by_field_name("condition") if statement.node.type == "if_statement" else None
    return condition is not None and bool(uses(error, statement.at(condition)))


def _leaving(at: Spot, message: str) -> str | None:
    """How the function around it fails, if it is one of the resource's operations."""
    function = (at.function or at).node
    result = field_text(function, "result")
    if result == "diag.Diagnostics" and at.file.imports.get("diag") == _SDK_DIAG:
        return f"return diag.Errorf({message})"
    for name, declared in parameters(function.child_by_field_name("parameters")):
        if not result and field_text(declared, "type") in _RESPONSES and name not in ("", "_"):
            return f'{name}.Diagnostics.AddError("Unexpected empty response", {message})\nreturn'
    return None


GUARD_RESULT = Template(
    name="guard-result",
    kinds=("nil-check",),
    words="reports an error when the call gives nil. If nil means that the resource's own object is gone, a read "
    "should remove it from state instead",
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
