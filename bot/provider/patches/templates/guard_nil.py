"""Stores null for a nil pointer in the answer. A line that builds a request is never skipped: that drops a setting."""

import re
from itertools import product

from bot.provider.crashes import Crash
from bot.provider.go.syntax import Spot, field_text, parameters
from bot.provider.go.values import NIL, Write, may_be
from bot.provider.model import ResourceSource
from bot.provider.patches.code import arguments, child, children, inside, is_call_into, outer_function, uses, value_of
from bot.provider.patches.complaint import STORING, Complaint
from bot.provider.patches.conditions import TYPES, is_updated_in_place
from bot.provider.patches.splices import Splice, has_own_lines, lines_before, nested, replaced
from bot.provider.patches.template import Proposal, Template

_SCALAR = re.compile(r"(\w+\.(?:String|Bool|Int32|Int64|Float32|Float64))Value")


def _guard_nil(complaint: Complaint) -> Proposal | None:
    source, crash = complaint.source, complaint.crash
    if not (crash and crash.line and crash.is_innermost and complaint.cause == "nil-dereference"):
        return None
    hazards = crash.hazards_of("dereference")
    if not hazards:
        return Proposal([_returning_nil(source, crash)])
    pointer = hazards[0].at
    writes = {path: write for path, write in _mappings(source) if write.at.holds(pointer) and not source.members(path)}
    match list(writes.items()):
        case [(attribute, write)] if len(hazards) == 1 and is_updated_in_place(source, attribute):
            return Proposal([_storing_null(write, pointer.text)]) if _is_culprit(pointer) else None
    return None


def _mappings(source: ResourceSource) -> list[tuple[str, Write]]:
    return [
        (path, store.mapping)
        for path, operation in product(source.attributes, STORING)
        for store in source.handling(operation, path).stores
        if store.mapping and store.source == "answer" and not store.mapping.named  # which other attributes share
    ]


def _returning_nil(source: ResourceSource, crash: Crash) -> Splice | None:
    """A function that flattens a nil struct into a list of blocks then gives none."""
    function, blocks = crash.function, inside(crash.function, "statement_list")
    declared = parameters(function.node.child_by_field_name("parameters"))
    gives_list = field_text(function.node, "result").startswith("[]")
    if not (blocks and gives_list) or len(declared) != 1 or child(function, "receiver"):
        return None
    name, node = declared[0]
    first = next(iter(uses(name, blocks[0])), None)
    if not (field_text(node, "type").startswith("*") and first and first.line == crash.line):
        return None
    called = field_text(function.node, "name")
    stored = [path for path, write in _mappings(source) if field_text(_stored_value(write).node, "function") == called]
    if not (stored and all(is_updated_in_place(source, path) for path in stored)):
        return None
    return lines_before(children(blocks[0])[0], f"if {name} == nil {nested('return nil')}")


def _stored_value(write: Write) -> Spot:
    given = arguments(write.at)
    return given[-1] if given else value_of(write.at)


def _is_culprit(pointer: Spot) -> bool:
    """It is a field that nothing has checked, and the panic would not merely move to a later use."""
    function, name = outer_function(pointer), re.escape(pointer.text)
    code, (start, end) = pointer.file.content, pointer.node.byte_range
    before = code[function.node.start_byte : start].decode(errors="replace")
    after = code[end : function.node.end_byte].decode(errors="replace")
    if pointer.node.type != "selector_expression" or re.search(rf"\b{name} [!=]= nil", before):
        return False
    if re.search(rf"\*{name}\b|\b{name}\.", after):
        return False
    # Unless earlier code has used the holder, that may be the nil, which a caller passed.
    is_holder_present = f"{field_text(pointer.node, 'operand')}." in before
    return is_holder_present and (before.endswith("*") or re.match(r"\.\w+[)\r\n]", after) is not None)


def _storing_null(write: Write, pointer: str) -> Splice | None:
    """Null is stored, and the line not merely skipped, or state would keep a value that the API has lost."""
    is_set = write.at.node.type == "call_expression"  # `d.Set("note", …)`
    value = _stored_value(write)
    scalar = _SCALAR.fullmatch(field_text(value.node, "function")) if is_call_into(value, TYPES) else None
    if scalar and value.text == f"{scalar[0]}(*{pointer})":
        return replaced(value, f"{scalar[1]}PointerValue({pointer})")
    if is_set and value.text == f"*{pointer}":
        return replaced(value, pointer)  # the SDK follows a pointer that is not nil
    statement = write.at.statement
    if not has_own_lines(statement) or "\n" in statement.text or len(inside(statement, "expression_list")) > 2:
        return None
    guarded = f"if {pointer} != nil {nested(statement.text)}"
    if write.target and may_be(write.replaced) == NIL and statement.text == f"{write.target.text} = {value.text}":
        return replaced(statement, guarded)  # into a new map or struct
    if statement.text.removeprefix("_ = ") != write.at.text or not (scalar or is_set):
        return None
    null = f"{scalar[1]}Null()" if scalar else "nil"
    return replaced(statement, f"{guarded} else {nested(statement.text.replace(value.text, null))}")


GUARD_NIL = Template(
    name="guard-nil",
    kinds=("nil-check",),
    words="stores null when the pointer is nil",
    propose=_guard_nil,
    trials=r"""
    nil_pointer: &endpoint
      provider: framework
      before: [&archive {edit: {gold: archive}}]
      seen_in: crash
      shows: nil pointer dereference
      after: [state has: {endpoint: null}]
      removal: [*archive, apply, state has: {endpoint: null}]
    new_model_nil_pointer: {<<: *endpoint, provider: constructor}
    nil_pointer_in_set:
      <<: *endpoint
      provider: sdkv2
      after: [edit: {archive: gold}, apply, apply: -refresh-only, state has: {endpoint: main.example.org}]
      removal: [*archive, apply, state has: {endpoint: ""}]
    nil_struct:
      provider: sdkv2
      flaw: {'if settings == nil \{\s+return nil\s+\}\n': ""}
      before: [&no_settings {edit: {'settings { mode = "fast" }': ""}}]
      seen_in: crash
      shows: nil pointer dereference
      after: [api gets: {settings: {mode: slow}}, apply, api has: {settings: null}]
      removal: [*no_settings, apply, state has: {settings: []}]
    """,
)
