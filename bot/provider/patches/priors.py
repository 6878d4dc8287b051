"""Templates that keep the planned or prior value where the API's answer means the same."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.provider.go.syntax import Spot, ancestors, descendants, parts
from bot.provider.go.values import NIL, Write
from bot.provider.model import Operation, Save, Store
from bot.provider.patches.splices import Splice, indent_of, lines_after, lines_before, replaced, with_fields
from bot.provider.patches.template import WRITES, Complaint, Proposal, Template, is_plain, takes_changes, value_kind

MAX_SPANS = 4
MAX_LINES = 30  # from a function's first write of the attribute to its last

_LEAVES = ("return_statement", "break_statement", "continue_statement", "func_literal")
_NUMBERS = ("Int32", "Int64", "Float64")
_IS_KNOWN = "!{prior}.IsNull() && !{prior}.IsUnknown()"
_BOTH_EMPTY = {
    "String": '!{prior}.IsUnknown() && {prior}.ValueString() == "" && {new}.ValueString() == ""',
    "Bool": "{prior}.IsNull() && !{new}.ValueBool()",
    **{kind: f"{{prior}}.IsNull() && {{new}}.Value{kind}() == 0" for kind in _NUMBERS},
    **dict.fromkeys(
        ("List", "Set", "Map"), "!{prior}.IsUnknown() && len({prior}.Elements()) == 0 && len({new}.Elements()) == 0"
    ),
}
_IS_FILLED = {"String": '{} != ""', "Bool": "{}", **dict.fromkeys(_NUMBERS, "{} != 0")}
_PLAIN_VALUE = re.compile(r"[\w.]+ = types\.\w+?(?<!Pointer)Value\((\*?[\w.]+(?:\(\))?)\)")
_NULL = re.compile(r"[\w.]+ = types\.\w+Null\(.*\)")
_SAME_TEXT = {
    "case": "strings.EqualFold({}, {})",
    "space": "strings.TrimSpace({}) == strings.TrimSpace({})",
}
# The SDK passes "" for a value that is absent or not yet known, and neither is a matter of spelling.
_SUPPRESSOR = """\
func(_, before, after string, _ *{sdk}.ResourceData) bool {{
	return before != "" && after != "" && {same}
}}"""


class _Span(NamedTuple):
    """Statements after which a model has the API's value."""

    start: Spot
    end: Spot
    target: str  # `model.Field`
    prior: str | None = None  # `plan.Field`; None where the target itself has the prior value until `start`


def _keep_empty(complaint: Complaint) -> Proposal | None:
    declared, change = complaint.declared, (complaint.expected, complaint.actual)
    if not declared or not (change == ("blank", "nil") or (change == ("nil", "blank") and not declared.computed)):
        return None
    if change == ("blank", "nil") and declared.type in ("bool", "number"):  # a `false` that was dropped is not in force
        return None
    return _keeping(complaint, _BOTH_EMPTY)


def _keep_secret(complaint: Complaint) -> Proposal | None:
    declared = complaint.declared
    is_sent = all(complaint.source.handling(one, complaint.attribute).sent for one in WRITES)
    if (
        not (declared and declared.sensitive and is_sent)
        or complaint.actual == "filled"
        or complaint.expected in ("nil", "blank")
    ):
        return None
    can_vanish = any(one.may & {"nil", "blank"} for one in complaint.culprits)
    return _keeping(complaint, {"String": '!{prior}.IsUnknown() && {new}.ValueString() == ""'}) if can_vanish else None


def _ignore(respelling: str, complaint: Complaint) -> Proposal | None:
    declared = complaint.declared
    if complaint.respelling != respelling or not (declared and declared.entry and takes_changes(complaint)):
        return None
    if complaint.source.sdk == "framework":
        same = _SAME_TEXT[respelling].format("{prior}.ValueString()", "{new}.ValueString()")
        return _keeping(complaint, {"String": f"{_IS_KNOWN} && {same}"})
    fields, entry = declared.entry.fields, declared.entry
    has_rival = not fields.keys().isdisjoint(("DiffSuppressFunc", "DiffSuppressOnRefresh", "StateFunc"))
    is_in_set = any(complaint.source.attributes[one].type == "set" for one in complaint.holders)
    # A suppressed diff does not act on the result of an apply.
    if (
        has_rival
        or entry.is_shared
        or is_in_set
        or declared.type != "string"
        or not (complaint.in_plan and entry.literal)
    ):
        return None
    last = max(fields.values(), key=lambda at: at.node.start_byte)
    sdk = fields["Type"].text.rpartition(".")[0].rpartition(" ")[2].strip()
    if not entry.literal.holds(last) or f"*{sdk}.ResourceData".encode() not in last.file.content:
        return None
    suppressor = _SUPPRESSOR.format(sdk=sdk, same=_SAME_TEXT[respelling].format("before", "after"))
    added = with_fields(last, {"DiffSuppressFunc": suppressor, "DiffSuppressOnRefresh": "true"}, "strings")
    differing = "letter case" if respelling == "case" else "outer whitespace"
    return Proposal(added, f"an edit that changes only the {differing} is no longer sent")


def _keeping(complaint: Complaint, conditions: Mapping[str, str]) -> Proposal | None:
    declared, kind = complaint.declared, value_kind(complaint)
    if not (declared and declared.is_configurable and is_plain(complaint, "framework")) or declared.has_custom_type:
        return None
    if (
        not kind
        or kind not in conditions
        or not any(one.source in ("answer", "constant") for one in complaint.culprits)
    ):
        return None
    spans: dict[_Span, None] = {}
    for operation in ("create", "read", "update"):
        stores = replace(complaint, operations=(operation,)).culprits
        found = _in_place(complaint, operation, stores) or _at_saves(complaint, operation) if stores else []
        if stores and not found:
            return None
        spans.update(dict.fromkeys(found))
    saved = "prior" + complaint.attribute.replace(".", "_").title().replace("_", "")
    for span in spans:
        function = span.start.within("function_declaration", "method_declaration") or span.start
        is_crossed = any(
            other is not span
            and other.start.file is span.start.file
            and other.start.line <= span.start.line <= other.end.node.end_point[0] + 1
            for other in spans
        )
        if saved in function.text or is_crossed or len(spans) > MAX_SPANS:
            return None
    return Proposal(
        [
            one
            for span in spans
            for one in _skipping(complaint, span, kind, conditions) or _restoring(span, saved, conditions[kind])
        ]
    )


def _is_prior(complaint: Complaint, operation: Operation, root: str, attribute: str) -> bool:
    return attribute == complaint.attribute and root == ("state" if operation == "read" else "plan")


def _in_place(complaint: Complaint, operation: Operation, stores: list[Store]) -> list[_Span]:
    """Each function's writes, if their target has the prior value before them."""
    by_target: dict[tuple[Spot | None, str], list[Write]] = defaultdict(list)
    for store in stores:
        write = next((one for one in reversed(store.trail) if one.target and one.holder), None)
        if not (write and write.target and store.mapping and write.key == store.mapping.key):
            return []
        by_target[write.at.function, write.target.text].append(write)
    spans = [_span_of([write.at for write in writes], target) for (_, target), writes in by_target.items()]
    own = {write.at for store in complaint.stores(operation) for write in store.trail if write.target}
    for write in (write for writes in by_target.values() for write in writes):
        # Code that tests the prior value has its own idea of when to keep it.
        tested = (origin for guard in write.guard or () for origin in guard.origins if not origin.is_remote)
        earlier = [case for case in write.replaced if own.isdisjoint(one.at for one in case.trail)]
        # Where a nested object had no prior value, it is made anew with null members.
        origins = [
            case.thing.origin for case in earlier if case.thing.origin or case.may != NIL or not complaint.holders
        ]
        is_prior = all(one and _is_prior(complaint, operation, one.root, one.dotted) for one in origins)
        if not is_prior or (earlier and not origins) or any(one.dotted == complaint.attribute for one in tested):
            return []
        if (
            len(origins) < len(earlier) and complaint.declared and complaint.declared.collection
        ):  # it has no element type
            return []
    return [*filter(None, spans)] if all(spans) else []


def _span_of(writes: list[Spot], target: str) -> _Span | None:
    first, last = min(writes, key=lambda at: at.line), max(writes, key=lambda at: at.line)
    block = next(
        (one for one in ancestors(first.node) if one.type == "statement_list" and first.at(one).holds(last)), None
    )
    statements = [first.at(one) for one in parts(block)]
    start, end = (next((n for n, one in enumerate(statements) if one.holds(write)), 0) for write in (first, last))
    between = statements[start : end + 1]
    # The API's value must not leave the function, or reach state, before the prior one is put back.
    if not between or any(any(descendants(one.node, *_LEAVES)) or ".State.Set" in one.text for one in between):
        return None
    variable = re.compile(rf"\b{re.escape(target.partition('.')[0])}(?:, \w+)* :=")
    is_local = any(variable.search(one.text) for one in between)
    return None if is_local or last.line - first.line > MAX_LINES else _Span(between[0], between[-1], target)


def _at_saves(complaint: Complaint, operation: Operation) -> list[_Span]:
    """Where the whole model is made anew, the prior value goes back in before it is saved."""
    names = {one.name for one in complaint.source.fields.get(complaint.attribute, ())}
    if "." in complaint.attribute or len(names) != 1:
        return []
    spans = [_at_save(complaint, operation, save, min(names)) for save in complaint.source.runs[operation].saves[-1:]]
    return [*filter(None, spans)] if len(complaint.source.runs[operation].saves) == 1 else []


def _at_save(complaint: Complaint, operation: Operation, save: Save, field: str) -> _Span | None:
    model = save.at.at(parts(save.at.node.child_by_field_name("arguments"))[-1]).text.removeprefix("&")
    if not (model.isidentifier() and save.is_present):
        return None
    priors = (
        text
        for text, origin in sorted(save.inputs.items())
        if _is_prior(complaint, operation, origin.root, origin.dotted)
    )
    if prior := next(priors, None):
        return _Span(save.at.statement, save.at.statement, f"{model}.{field}", prior)
    write = save.overwrite
    origins = [case.thing.origin for case in write.replaced if not case.trail[1:]] if write else []
    if write and write.target and write.target.text == model and len(origins) == len(write.replaced) == 1:
        is_whole = (
            origins[0] and not origins[0].path and _is_prior(complaint, operation, origins[0].root, complaint.attribute)
        )
        return _Span(write.at, write.at, f"{model}.{field}") if is_whole else None
    return None


def _skipping(complaint: Complaint, span: _Span, kind: str, conditions: Mapping[str, str]) -> list[Splice | None]:
    """Where one assignment does the harm, it is enough to skip it."""
    start, target = span.start, span.target
    if conditions is not _BOTH_EMPTY or span.prior or start != span.end or not start.text.startswith(f"{target} = "):
        return []
    if complaint.expected == "nil" and kind in _IS_FILLED and (plain := _PLAIN_VALUE.fullmatch(start.text)):
        test = f"{_IS_FILLED[kind].format(plain[1])} || !{target}.IsNull()"
    elif complaint.expected == "blank" and _NULL.fullmatch(start.text):
        is_filled = f'{target}.ValueString() != ""' if kind == "String" else f"len({target}.Elements()) > 0"
        test = f"{target}.IsUnknown() || {is_filled}"
    else:
        return []
    block = start.within("block")
    branch = block and block.node.parent
    if (
        block
        and branch
        and branch.child_by_field_name("alternative") == block.node
        and len(parts(start.node.parent)) == 1
    ):
        return [Splice(start.file, block.node.start_byte, block.node.start_byte, f"if {test} ")]
    indent = indent_of(start)
    has_room = lines_after(start, "") and "\n" not in start.text
    return [replaced(start, f"if {test} {{\n{indent}\t{start.text}\n{indent}}}") if has_room else None]


def _restoring(span: _Span, saved: str, condition: str) -> Iterator[Splice | None]:
    prior, imports = span.prior or saved, ["strings"] * ("strings." in condition)
    restore = f"if {condition.format(prior=prior, new=span.target)} {{\n\t{span.target} = {prior}\n}}"
    if span.prior:
        yield lines_before(span.start, restore, *imports)
    else:
        yield lines_before(span.start, f"{prior} := {span.target}")
        yield lines_after(span.end, restore, *imports)


KEEP_EMPTY = Template(
    "keep-empty",
    ("keep-prior-value",),
    "keeps the prior null or empty value when the API's answer is empty. Use it only if the API means the same by both",
    _keep_empty,
    trials="""@keep-empty""",
)
KEEP_SECRET = Template(
    "keep-secret",
    ("keep-prior-value",),
    "keeps the secret that was sent when the API's answer has none",
    _keep_secret,
    trials="""@keep-secret""",
)
IGNORE_CASE = Template(
    "ignore-case",
    ("keep-prior-value", "diff-suppress"),
    "treats values that differ only in letter case as the same. Use it only if the API does too",
    partial(_ignore, "case"),
    trials="""@ignore-case""",
)
IGNORE_SPACE = Template(
    "ignore-space",
    ("keep-prior-value", "diff-suppress"),
    "treats values that differ only in outer whitespace as the same. Use it only if the API does too",
    partial(_ignore, "space"),
    trials="""@ignore-space""",
)
