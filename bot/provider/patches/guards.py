"""Templates that guard against a nil, an unknown value, or a value of another type."""

import re

from bot.provider.go.syntax import Spot, ancestors, descendants, field_text, parts
from bot.provider.model import Operation
from bot.provider.patches.splices import Splice, indent_of, lines_before, replaced
from bot.provider.patches.template import Complaint, Proposal, Template, is_updated_in_place

_FOLLOWS = r"(?:(?:string|bool|int\d*|float\d\d)\()?\*[\w.]+\)?"  # `int64(*answer.Size)`
_SETS_STATE = re.compile(rf'(\w+\.Set\("\w+"), {_FOLLOWS}\)')
_MAKES_VALUE = re.compile(rf"(\w+)\.(String|Bool|Int32|Int64|Float32|Float64)Value\({_FOLLOWS}\)")
_OPERATIONS: tuple[Operation, ...] = ("create", "read", "update")


def _guard_nil(complaint: Complaint) -> Proposal | None:
    """Only where an attribute is stored: to skip a line that builds a request would drop the user's setting."""
    hazards = (
        complaint.crash.hazards_of("dereference") if complaint.crash and complaint.cause == "nil-dereference" else []
    )
    if len(hazards) != 1:
        return None
    pointer, source = hazards[0].at, complaint.source
    calls = (pointer.at(one) for one in ancestors(pointer.node) if one.type == "call_expression")
    store = next((one for one in calls if _SETS_STATE.fullmatch(one.text) or _MAKES_VALUE.fullmatch(one.text)), None)
    stored = [
        path
        for path in source.attributes
        if any(
            one.mapping and one.mapping.at.holds(pointer) and not source.members(path)
            for name in _OPERATIONS
            for one in source.handling(name, path).stores
        )
    ]
    if not (store and stored and all(is_updated_in_place(source, path) for path in stored)):
        return None
    return Proposal([_storing_null(store, pointer.text)])


def _storing_null(store: Spot, pointer: str) -> Splice | None:
    """Null is stored, and the line not merely skipped, or state would keep a value that the API has lost."""
    text, statement = store.text, store.statement
    sets, makes = _SETS_STATE.fullmatch(text), _MAKES_VALUE.fullmatch(text)
    if sets and text == f"{sets[1]}, *{pointer})":
        return replaced(store, f"{sets[1]}, {pointer})")  # the SDK follows a pointer that is not nil
    if makes and text == f"{makes[1]}.{makes[2]}Value(*{pointer})":
        return replaced(store, f"{makes[1]}.{makes[2]}PointerValue({pointer})")
    whole, indent = statement.text, indent_of(statement)
    if indent is None or not re.fullmatch(rf"(?:[\w.]+ = )?{re.escape(text)}", whole):
        return None
    null = f"{makes[1]}.{makes[2]}Null()" if makes else f"{sets[1] if sets else ''}, nil)"
    lines = (f"if {pointer} != nil {{", f"\t{whole}", "} else {", f"\t{whole.replace(text, null)}", "}")
    return replaced(statement, f"\n{indent}".join(lines))


def _only_assertion(complaint: Complaint, about: str) -> Spot | None:
    hazards = complaint.crash.hazards_of("assertion") if complaint.crash and complaint.cause == "type-assertion" else []
    return hazards[0].at if len(hazards) == 1 and hazards[0].about == about else None


def _guard_nil_element(complaint: Complaint) -> Proposal | None:
    """An empty block is read as an empty map, and so still counts. Each of its keys must be looked at with care."""
    assertion = _only_assertion(complaint, "element")
    found = assertion and re.fullmatch(rf"(\w+) := {re.escape(assertion.text)}", assertion.statement.text)
    if (
        not (assertion and found and assertion.function and complaint.actual == "nil")
        or ".(map[string]" not in assertion.text
    ):
        return None
    for node in descendants(assertion.function.node, "identifier"):
        use = assertion.at(node)
        if use.text == found[1] and not assertion.statement.holds(use):
            checked = rf"\w+, \w+ := {found[1]}\[[^\]]+\](?:\.\(.+\))?"
            holder = use.within("short_var_declaration")
            if not (holder and re.fullmatch(checked, holder.text)):
                return None
    return Proposal([replaced(assertion.statement, f"{found[1]}, _ := {assertion.text}")])


def _check_error(complaint: Complaint) -> Proposal | None:
    """An error of another type then takes the same way as one with another code."""
    assertion = _only_assertion(complaint, "error")
    branch = assertion and assertion.within("if_statement")
    if (
        not (assertion and branch)
        or field_text(branch.node, "initializer")
        or re.search(r"\b(?:ok|apiErr)\b", branch.text)
    ):
        return None
    condition = branch.at(branch.node.child_by_field_name("condition") or branch.node)
    found = re.fullmatch(rf"(?:\w+ != nil && )?{re.escape(assertion.text)}([\w.()]+ == [\w.\"-]+)", condition.text)
    return Proposal([replaced(condition, f"apiErr, ok := {assertion.text}; ok && apiErr{found[1]}")]) if found else None


def _guard_unknown(complaint: Complaint) -> Proposal | None:
    """Only in validation, which Terraform repeats once the value is known. Elsewhere a request would lack the value."""
    conversions = {(operation, one.at) for operation, one in complaint.conversions}
    if complaint.actual != "unknown" or len(conversions) != 1:
        return None
    operation, call = conversions.pop()
    value, _, method = field_text(call.node, "function").rpartition(".")
    if operation != "validate" or method not in ("ElementsAs", "As") or not call.function:
        return None
    calls = (call.at(one) for one in descendants(call.function.node, "call_expression"))
    match [one for one in calls if one.text == f"{value}.IsNull()"]:
        case [test]:
            return Proposal([_also_unknown(test, call, value)])
        case [] if value.endswith(".ConfigValue") and not field_text(call.function.node, "result"):
            first = call.at(parts(parts(call.function.node.child_by_field_name("body"))[0])[0])
            return Proposal([lines_before(first, f"if {value}.IsUnknown() {{\n\treturn\n}}")])
    return None


def _also_unknown(test: Spot, conversion: Spot, value: str) -> Splice | None:
    """Only where null merely skips the conversion. An error for a missing value would be wrong for an unknown one."""
    check = test.statement.node
    condition, body = field_text(check, "condition"), test.at(check.child_by_field_name("consequence") or check)
    if field_text(check, "alternative"):
        return None
    if condition == f"!{test.text}" and body.holds(conversion):
        return replaced(test, f"{test.text} && !{value}.IsUnknown()")
    only_leaves = re.fullmatch(r"\{\s*(?:continue|return(?: nil(?:, \w+)?)?)\s*\}", body.text)
    is_before = check.parent and check.end_byte < conversion.node.start_byte and test.at(check.parent).holds(conversion)
    return (
        replaced(test, f"{test.text} || {value}.IsUnknown()")
        if condition == test.text and only_leaves and is_before
        else None
    )


GUARD_NIL = Template(
    "guard-nil",
    ("nil-check",),
    "stores null when the pointer is nil",
    _guard_nil,
    trials="""@guard-nil""",
)
GUARD_NIL_ELEMENT = Template(
    "guard-nil-element",
    ("nil-check",),
    "reads a block without arguments as one whose arguments are all unset",
    _guard_nil_element,
    trials="""@guard-nil-element""",
)
CHECK_ERROR = Template(
    "check-error",
    ("nil-check",),
    "handles an error of another type as it handles one with another code",
    _check_error,
    trials="""@check-error""",
)
GUARD_UNKNOWN = Template(
    "guard-unknown",
    ("unknown-guard",),
    "puts the validation off until the value is known",
    _guard_unknown,
    trials="""@guard-unknown""",
)
