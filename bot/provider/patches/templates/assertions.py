"""Checks a type assertion that has panicked."""

import re

from bot.provider.go.syntax import Spot, field_text
from bot.provider.patches.code import child, children, outer_function, parent, uses, value_of
from bot.provider.patches.complaint import Complaint
from bot.provider.patches.splices import Splice, removed, replaced
from bot.provider.patches.template import Proposal, Template


def _failed_assertion(complaint: Complaint, about: str) -> Spot | None:
    crash = complaint.crash
    hazards = crash.hazards_of("assertion") if crash and complaint.cause == "type-assertion" else []
    return hazards[0].at if len(hazards) == 1 and hazards[0].about == about else None


def _variable_of(statement: Spot) -> str | None:
    name = field_text(statement.node, "left")
    return name if statement.node.type == "short_var_declaration" and name.isidentifier() else None


def _guard_nil_element(complaint: Complaint) -> Proposal | None:
    """An empty block is read as a nil map, and so still counts. The code must expect each key to be missing."""
    assertion = _failed_assertion(complaint, "element")
    if not (assertion and complaint.actual == "nil" and field_text(assertion.node, "type").startswith("map[string]")):
        return None
    statement = assertion.statement
    if not (block := _variable_of(statement)) or value_of(statement) != assertion:
        return None
    checked = re.compile(rf"\w+, \w+ := {block}\[[^\]]+\](?:\.\([^()]+\))?")
    lookups = (use.within("short_var_declaration") for use in uses(block, parent(statement)))
    if not all(one and (one == statement or checked.fullmatch(one.text)) for one in lookups):
        return None
    return Proposal([replaced(statement, f"{block}, _ := {assertion.text}")])


GUARD_NIL_ELEMENT = Template(
    name="guard-nil-element",
    kinds=("nil-check",),
    words="reads a block without arguments as one whose arguments are all unset",
    propose=_guard_nil_element,
    trials="""
    empty_block:
      provider: sdkv2
      before: [edit: {'settings { mode = "fast" }': "settings {}"}]
      seen_in: crash
      shows: interface {} is nil, not map[string]interface {}
      after: [api has: {settings: {mode: ""}}]
      removal: [edit: {'settings { mode = "fast" }': ""}, apply, api has: {settings: null}]
    """,
)


def _check_error(complaint: Complaint) -> Proposal | None:
    """An error of another type then takes the same way as one with another code."""
    assertion = _failed_assertion(complaint, "error")
    if not assertion or outer_function(assertion).text.count(assertion.text) > 1:  # the panic would only move
        return None
    statement = assertion.statement
    if branch := assertion.within("if_statement"):
        condition = child(branch, "condition")
        if condition and condition.holds(assertion):
            return Proposal([_checked(complaint, branch, condition.text, assertion)])
    # `code := err.(*Error).Code`, for the condition that follows and for nothing else
    name = _variable_of(statement)
    _, *later = (one for one in children(parent(statement)) if one.line >= statement.line)
    if not (name and later) or sum(len(uses(name, one)) for one in later) != 1:
        return None
    test = re.sub(rf"^{name}\b", lambda _: value_of(statement).text, field_text(later[0].node, "condition"))
    return Proposal([removed(statement), _checked(complaint, later[0], test, assertion)])


def _checked(complaint: Complaint, branch: Spot, test: str, assertion: Spot) -> Splice | None:
    """Makes `test`, one comparison of the asserted error, the branch's condition."""
    condition, error = child(branch, "condition"), field_text(assertion.node, "operand")
    if not condition or child(branch, "initializer") or uses("ok", branch) or uses("apiErr", branch):
        return None
    comparison = rf"({re.escape(error)} != nil && )?{re.escape(assertion.text)}([\w.()]+ (==|!=) [\w.\"-]+)"
    if not (found := re.fullmatch(comparison, test)):
        return None
    # No error at all must not count as one with another code.
    if found[3] == "!=" and (found[1] or complaint.actual == "nil"):
        return None
    check = "ok &&" if found[3] == "==" else "!ok ||"
    return replaced(condition, f"apiErr, ok := {assertion.text}; {check} apiErr{found[2]}")


CHECK_ERROR = Template(
    name="check-error",
    kinds=("nil-check",),
    words="handles an error of another type as it handles one with another code",
    propose=_check_error,
    trials="""
    other_error:
      provider: sdkv2
      before: [apply, api gets: {color: 7}]
      seen_in: crash
      shows: "*client.Error"
      then: [apply fails: cannot unmarshal number, api gets: {color: red}]
      after: [api loses it, apply, api has: {color: green}]
    """,
)
