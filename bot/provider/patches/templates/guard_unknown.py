"""Puts a validation off, which Terraform repeats once the value is known. Elsewhere a request would lack the value."""

import re

from bot.provider.go.syntax import Spot, field_text
from bot.provider.patches.code import child, inside, parent
from bot.provider.patches.complaint import Complaint
from bot.provider.patches.splices import lines_before, nested
from bot.provider.patches.template import Proposal, Template
from bot.provider.patches.unknowns import also_unknown, block_unless_null

_ONLY_LEAVES = re.compile(r"\{\s*(?:continue|return(?: nil(?:, \w+)?)?)\s*\}")


def _guard_unknown(complaint: Complaint) -> Proposal | None:
    conversions = {(operation, one.at) for operation, one in complaint.conversions}
    if complaint.actual != "unknown" or len(conversions) != 1:
        return None
    operation, call = conversions.pop()
    value, _, method = field_text(call.node, "function").rpartition(".")
    if operation != "validate" or method not in ("ElementsAs", "As") or not call.function:
        return None
    match [one for one in inside(call.function, "call_expression") if one.text == f"{value}.IsNull()"]:
        case [test] if _skips(test, call):
            return Proposal([also_unknown(test)])
        case [] if value.endswith(".ConfigValue") and not child(call.function, "result"):
            first = inside(call.function, "statement_list")[0].node.named_children[0]
            return Proposal([lines_before(call.at(first), f"if {value}.IsUnknown() {nested('return')}")])
    return None


def _skips(test: Spot, conversion: Spot) -> bool:
    """Null merely skips the conversion. An error for a missing value would be wrong for an unknown one."""
    branch = test.statement
    if child(branch, "alternative"):
        return False
    if block := block_unless_null(test):
        return block.holds(conversion)
    is_before = branch.line < conversion.line and parent(branch).holds(conversion)
    is_whole = field_text(branch.node, "condition") == test.text
    return is_before and is_whole and _ONLY_LEAVES.fullmatch(field_text(branch.node, "consequence")) is not None


GUARD_UNKNOWN = Template(
    name="guard-unknown",
    kinds=("unknown-guard",),
    words="puts the validation off until the value is known",
    propose=_guard_unknown,
    trials="""
    unknown_in_validator:
      provider: constructor
      before: [edit: {'["www"]': 'split(",", terraform_data.names.output)'}]
      seen_in: failed plan
      shows: Received unknown value
      after:
        - edit: {'"www"': '"a,b,c"'}
        - apply fails: Too many aliases
        - edit: {'"a,b,c"': '"a,b"'}
        - apply
        - api has: {aliases: [a, b]}
      removal: [edit: {'["www"]': "[]"}, apply, api has: {aliases: []}]
    """,
)
