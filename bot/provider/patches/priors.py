"""Where the planned or prior value is at hand while the API's answer is stored, and how to keep it there."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from bot.provider.go.syntax import Spot, ancestors, field_text
from bot.provider.go.values import NIL, PRESENT, Case, Origin, Write
from bot.provider.model import Operation, Save, Store
from bot.provider.patches.code import arguments, child, children, declared_in, inside, outer_function, parent, uses
from bot.provider.patches.complaint import STORING, Complaint
from bot.provider.patches.conditions import COLLECTIONS, is_plain, value_kind
from bot.provider.patches.splices import Splice, lines_after, lines_before, nested
from bot.provider.patches.template import Proposal

MAX_SPANS = 4
MAX_LINES = 30  # from a function's first write of the attribute to its last

_JUMPS = ("return_statement", "break_statement", "continue_statement", "func_literal")


class Span(NamedTuple):
    """Statements after which a model has the API's value."""

    start: Spot
    end: Spot
    target: str  # `model.Field`
    prior: str | None = None  # `plan.Field`; None where the target itself has the prior value until `start`


def keeping(
    complaint: Complaint,
    test: str,
    *imports: str,
    shortcut: Callable[[Span], Splice | None] = lambda _: None,
    is_equivalence: bool = False,
) -> Proposal | None:
    """Keeps the prior value where `test`, Go about `{prior}` and `{new}`, holds. `shortcut` may say that better.

    Where the test is an equivalence, keeping a wrong prior value does no harm if the right one is tried afterwards.
    """
    if not (complaint.declared and complaint.declared.is_configurable and is_plain(complaint)):
        return None
    if not (fields := complaint.source.fields.get(complaint.attribute)):
        return None
    holder = complaint.attribute.rpartition(".")[0]
    saved = "prior" + re.sub("[._]", "", holder.title()) + fields[0].name
    splices: list[Splice | None] = []
    for span in _spans(complaint, is_equivalence):
        if short := shortcut(span):
            splices.append(short)
            continue
        prior = span.prior or saved
        restore = f"if {test.format(prior=prior, new=span.target)} " + nested(f"{span.target} = {prior}")
        if span.prior:
            splices.append(lines_before(span.start, restore, *imports))
        elif uses(saved, outer_function(span.start)):
            return None
        else:
            splices += [lines_before(span.start, f"{saved} := {span.target}"), lines_after(span.end, restore, *imports)]
    return Proposal(splices)


def _spans(complaint: Complaint, is_equivalence: bool) -> list[Span]:
    """For each operation that can store what the error shows. Empty unless all of them have the prior value."""
    culprits = {one: list(filter(_is_traced, replace(complaint, operations=(one,)).culprits)) for one in STORING}
    if not any(culprits[one] for one in complaint.operations):
        return []
    in_place = {one: _in_place(complaint, one, stores) for one, stores in culprits.items() if stores}
    # An edit in a shared function also acts for a caller whose model lacks the prior value.
    writes = [write for one, spans in in_place.items() if not spans for s in culprits[one] for write in s.trail]
    lacking = [] if is_equivalence and _replace_typed_values(complaint, writes) else [write.at for write in writes]
    spans: dict[Span, None] = {}
    for operation, found in in_place.items():
        if not found or any(_covers(span, at) for span in found for at in lacking):
            found = _at_saves(complaint, operation)
        if not found:
            return []
        spans.update(dict.fromkeys(found))
    widest = [one for one in spans if not any(_encloses(other, one) for other in spans)]
    is_crossed = any(_covers(one, other.start) for one, other in permutations(widest, 2))
    return [] if is_crossed or len(widest) > MAX_SPANS else widest


def _replace_typed_values(complaint: Complaint, writes: list[Write]) -> bool:
    """A new model's `types.List` has no element type, and cannot be saved."""
    replaced = (case for write in writes if write.holder for case in write.replaced)
    return value_kind(complaint) not in COLLECTIONS or all(case.thing.origin for case in replaced)


def _is_traced(store: Store) -> bool:
    """Not where a test of the answer comes after the value was made, since the model does not apply it to that."""
    if store.source not in ("answer", "constant") or not store.trail:
        return False
    later = set((store.mapping and store.mapping.guard) or ()) - set(store.trail[0].guard or ())
    return not any(origin.root == "answer" for guard in later for origin in guard.origins)


def _covers(span: Span, at: Spot) -> bool:
    return at.file is span.start.file and span.start.node.start_byte <= at.node.start_byte < span.end.node.end_byte


def _encloses(span: Span, other: Span) -> bool:
    is_within = _covers(span, other.start) and _covers(span, other.end)
    return is_within and span != other and (span.target, span.prior) == (other.target, other.prior)


def _is_prior(complaint: Complaint, operation: Operation, origin: Origin | None) -> bool:
    root = "state" if operation == "read" else "plan"
    return origin is not None and (origin.root, origin.dotted) == (root, complaint.attribute)


def _in_place(complaint: Complaint, operation: Operation, stores: list[Store]) -> list[Span]:
    """Each function's assignments to the field, if it has the prior value before the first of them."""
    writes = [next((one for one in reversed(store.trail) if one.target and one.holder), None) for store in stores]
    by_target: dict[tuple[Spot | None, str], list[Spot]] = defaultdict(list)
    earlier: list[Case] = []
    fields = {one.name for one in complaint.source.fields[complaint.attribute]}
    for write in writes:  # which grows by the assignments that these overwrite
        if not (write and write.target and write.key in fields) or _weighs_prior(complaint, write):
            return []
        by_target[write.at.function, write.target.text].append(write.at)
        for case in write.replaced:
            if case.thing.origin or not case.trail:
                earlier.append(case)
            elif case.trail[-1] not in writes:
                writes.append(case.trail[-1])
    spans = [_span_of(assignments, target) for (_, target), assignments in by_target.items()]
    return list(filter(None, spans)) if all(spans) and _are_prior(complaint, operation, earlier) else []


def _weighs_prior(complaint: Complaint, write: Write) -> bool:
    """Such code has its own idea of when to keep it."""
    tested = (origin for guard in write.guard or () for origin in guard.origins)
    return any(origin.dotted == complaint.attribute and not origin.is_remote for origin in tested)


def _are_prior(complaint: Complaint, operation: Operation, cases: list[Case]) -> bool:
    priors = [case for case in cases if _is_prior(complaint, operation, case.thing.origin)]
    # An object that had no prior value is made anew with null members, but a null collection needs an element type.
    can_be_new = bool(complaint.holders) and not complaint.source.attributes[complaint.attribute].collection

    def is_harmless(case: Case) -> bool:
        if case.thing.origin is None:
            return can_be_new and case.may == NIL
        return _is_prior(complaint, "read", case.thing.origin) and any(_overlays(complaint, one) for one in priors)

    return bool(priors) and all(case in priors or is_harmless(case) for case in cases)


def _overlays(complaint: Complaint, planned: Case) -> bool:
    """An update copies the plan over the old state, which stays only where the plan agrees or leaves it open."""
    guards = [guard for write in planned.trail for guard in write.guard or ()]
    tested = {origin.dotted for guard in guards for origin in guard.origins}
    needed = PRESENT if complaint.source.attributes[complaint.attribute].computed else PRESENT | NIL
    return tested == {complaint.attribute} and needed <= planned.may


def _span_of(assignments: list[Spot], target: str) -> Span | None:
    first, last = min(assignments, key=lambda at: at.line), max(assignments, key=lambda at: at.line)
    blocks = (first.at(one) for one in ancestors(first.node) if one.type == "statement_list")
    block = next((one for one in blocks if one.holds(last)), None)
    if block is None or last.line - first.line > MAX_LINES:
        return None
    start, end = (next(one for one in children(block) if one.holds(at)) for at in (first, last))
    span = Span(start, end, target)
    return span if all(_can_be_enclosed(one, target) for one in children(block) if _covers(span, one)) else None


def _can_be_enclosed(statement: Spot, target: str) -> bool:
    """The API's value does not get away from it, and the target is the same field before and after it."""
    if inside(statement, *_JUMPS) or ".State.Set" in statement.text:
        return False
    steps = re.split(r"(?=[.\[])", target)
    holders = "|".join(re.escape("".join(steps[:count])) for count in range(1, len(steps)))
    is_rebound = re.search(rf"(?<![\w.])(?:{holders})(?: (?:=|==|!=) |\) [<>=!])", statement.text)
    return not is_rebound and declared_in(statement).isdisjoint(re.findall(r"(?<![\w.])\w+", target))


def _at_saves(complaint: Complaint, operation: Operation) -> list[Span]:
    """Where the whole model is made anew, the prior value goes back in before it is saved."""
    fields = {one.name for one in complaint.source.fields[complaint.attribute]}
    if complaint.holders or len(fields) != 1:
        return []
    run = complaint.source.runs[operation]
    if not all(_sees_fields(complaint, outer_function(save.at), run.start) for save in run.saves):
        return []
    spans = [next(_at_save(complaint, operation, save, *fields), None) for save in run.saves]
    return list(filter(None, spans)) if all(spans) else []


def _sees_fields(complaint: Complaint, function: Spot, operation: Spot | None) -> bool:
    """A function that saves the models of many resources has a type parameter or an interface in their place."""
    if child(function, "type_parameters") or "[" in field_text(function.node, "receiver"):
        return False
    structs = (one.at.within("type_spec") for one in complaint.source.fields[complaint.attribute])
    named = {one.text for one in inside(function, "type_identifier")}
    return function == operation or any(one and field_text(one.node, "name") in named for one in structs)


def _at_save(complaint: Complaint, operation: Operation, save: Save, field: str) -> Iterator[Span]:
    model = arguments(save.at)[-1].text.removeprefix("&")
    if not (model.isidentifier() and save.is_present):
        return
    target, statement, write = f"{model}.{field}", save.at.statement, save.overwrite
    for prior, origin in sorted(save.inputs.items()):
        if prior != target and _is_prior(complaint, operation, origin):
            yield Span(statement, statement, target, prior)
    if not (write and write.target and write.target.text == model and len(write.replaced) == 1):
        return
    old, block = write.replaced[0].thing, children(parent(statement))
    is_intact = field not in old.cells or not any(case.trail for case in old.cells[field].value)
    is_prior = old.origin and is_intact and _is_prior(complaint, operation, old.origin.child(complaint.attribute))
    if is_prior and write.at in block:  # up to the save, since the new model may be nil until an error is checked
        yield Span(write.at, block[block.index(statement) - 1], target)
