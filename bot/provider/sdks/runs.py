"""Turns the walk of one operation into facts about each attribute."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from typing import Literal, get_args

from bot.provider.go.boundary import Request
from bot.provider.go.machine import Machine
from bot.provider.go.memory import attribute_name
from bot.provider.go.values import ANY, FOREIGN, NIL, TARGET, Case, Origin, Trail, Value, Write, may_be, narrowed
from bot.provider.model import Declaration, Handling, Operation, Reading, Run, Send, Store
from bot.provider.names import with_parents
from bot.provider.sdks.adapter import RESULT, Adapter, Events
from bot.provider.sdks.objects import is_untyped, member, unwrapped

_INPUTS = ("plan", "config")
_UNCLEAR = Store("unclear", ANY)


class Runs(Mapping[Operation, Run]):
    """Walks each operation when it is first asked for."""

    def __init__(self, adapter: Adapter, attributes: Mapping[str, Declaration]) -> None:
        self._adapter, self._attributes = adapter, attributes
        self._walked: dict[Operation, Run] = {}

    def __getitem__(self, operation: Operation) -> Run:
        if operation not in self._walked:
            self._walked[operation] = _run_of(self._adapter, operation, self._attributes)
        return self._walked[operation]

    def __iter__(self) -> Iterator[Operation]:
        return iter(get_args(Operation))

    def __len__(self) -> int:
        return len(get_args(Operation))


def _run_of(adapter: Adapter, operation: Operation, attributes: Mapping[str, Declaration]) -> Run:
    machine, events = adapter.machine, Events()
    adapter.events, start = events, machine.restart()
    machine.attempt(lambda: adapter.perform(operation, attributes))
    machine.steps = 0
    is_lost = any(RESULT in origins for origins in (machine.escaped, *(one.taint for one in machine.requests)))
    handled = attributes if events.start or events.planned or is_lost else {}
    stores = machine.attempt(lambda: dict(_stores(adapter, handled)))
    machine.back_to(start)
    sends, doubted = _sends(machine.requests), _doubted(machine, attributes)
    is_followed = machine.is_complete and events.start is not None

    def handling(path: str) -> Handling:
        is_doubted = not is_followed or not doubted.isdisjoint([path, ".", *(f"{one}." for one in with_parents(path))])
        stored = (stores or {}).get(path, ()) + ((_UNCLEAR,) if is_lost or not machine.is_complete else ())
        return Handling(True if path in sends else None if is_doubted else False, tuple(sends.get(path, ())), stored)

    return Run(
        events.start,
        {path: handling(path) for path in handled},
        tuple(one.at for one in machine.requests if any(o.root in _INPUTS and not o.steers for o in one.taint)),
        tuple(events.readings),
        tuple(events.bindings),
        tuple(_assertions(machine)),
        tuple(events.saves),
        tuple(dict.fromkeys(events.removals)),
        None if is_lost or not machine.is_complete or (events.replaces and "." in doubted) else events.replaces,
        frozenset(machine.tested_origins),
        tuple(events.untyped),
        events.fields,
        machine.has_run_out,
    )


def _assertions(machine: Machine) -> Iterator[Reading]:
    for risk in machine.risks:
        for case in risk.operand if risk.kind == "assertion" else ():
            if (origin := case.thing.origin) and not origin.is_remote:
                asserted = machine.types.of(risk.at, risk.at.node.child_by_field_name("type"))
                yield Reading(risk.at, origin, "assert", case.may, asserted)


def _sends(requests: list[Request]) -> dict[str, list[Send]]:
    """A block is sent if any of its members is."""
    found: dict[str, list[Send]] = defaultdict(list)
    for request in requests:
        for origin, trail in request.taint.items():
            if origin.root in _INPUTS and origin.dotted and not origin.steers:
                writes = [one for one in trail if one.holder and one.key.lstrip('"').isidentifier()]
                first, last = (writes[0], writes[-1]) if writes else (None, None)
                guards = filter(None, (*(one.guard for one in trail), request.guard))
                is_guarded = any(tested.dotted == origin.dotted for guard in guards for tested in guard.origins)
                for path in with_parents(origin.dotted):
                    found[path].append(Send(request.at, first, last, not is_guarded, request.guard))
    return found


def _doubted(machine: Machine, attributes: Container[str]) -> set[str]:
    """The attributes that may reach the API unseen. One that ends in a dot stands for all that is in it."""
    origins = machine.escaped.union(*(request.taint for request in machine.requests))
    inputs = [origin for origin in origins if origin.root in _INPUTS]
    tested = {path for origin in inputs for path in with_parents(origin.dotted)}
    whole = {origin.dotted for origin in inputs if not origin.steers}
    # A loop over a block's members skips a name, so what it finds may be in any of them.
    strayed = {path.rpartition(".")[0] for path in tested if "." in path and path not in attributes}
    return tested | {f"{path}." for path in whole | strayed}


def _stores(adapter: Adapter, attributes: Mapping[str, Declaration]) -> Iterator[tuple[str, tuple[Store, ...]]]:
    machine = adapter.machine
    values: dict[str, Value] = {}
    for path in attributes:  # each comes after its holder
        holder, _, name = path.rpartition(".")
        if not holder:
            values[path] = machine.current(adapter.events.result[path].value)
        elif present := narrowed(values[holder], ANY - NIL):
            is_collection = attributes[holder].collection or not attributes[holder].flags_known
            elements = unwrapped(machine, machine.elements(present)) if is_collection else ()
            values[path] = member(machine, elements if attributes[holder].collection else elements or present, name)
        else:
            values[path] = ()
        cases = values[path] + adapter.events.planned.get(path, ())
        yield path, tuple(dict.fromkeys(_store(machine, path, case) for case in cases))


def _store(machine: Machine, path: str, case: Case) -> Store:
    thing, mapping = case.thing, _mapping(machine, path, case.trail)
    if TARGET in thing.cells and not thing.made:  # a pointer is saved as what it points to
        case = case._replace(may=(case.may & NIL) | may_be(machine.pointees((case,))) or case.may)
    if thing.origin and not thing.origin.is_remote and thing.origin.dotted == path:
        return Store("kept", case.may, case.trail, kept=thing.origin, mapping=mapping)
    origins = machine.taint_of((case,))
    answers = [origin for origin in origins if origin.root == "answer" and not origin.steers]
    if answers or any(_is_field(origin) for origin in origins if thing.is_built and case.may != NIL):
        field = answers[0] if len({one.path for one in answers}) == 1 and _is_field(answers[0]) else None
        holder = machine.things.get(field._replace(path=field.path[:-1])) if field else None
        of = holder.type.pointee if holder and holder.type else None
        is_copy = all(one.thing.origin for one in machine.pointees((case,)))
        return Store("answer", case.may, case.trail, None, field, of, thing.made, mapping, is_copy)
    is_clear = all(
        one.is_built or one.origin or ((one.test or one.view) and one.taint) for one in machine.contents(case)
    )
    inputs = frozenset(origin for origin in origins if not origin.steers)
    if not is_clear or FOREIGN in origins:
        return Store("unclear", case.may, case.trail, made=thing.made, mapping=mapping, inputs=inputs)
    source: Literal["input", "constant"] = "input" if inputs else "constant"
    return Store(
        source, case.may, case.trail, made=thing.made, mapping=mapping, inputs=inputs, is_untyped=is_untyped(thing)
    )


def _is_field(origin: Origin) -> bool:
    return origin.root == "answer" and bool(origin.path) and origin.path[-1].isidentifier()


def _mapping(machine: Machine, path: str, trail: Trail) -> Write | None:
    name = path.rpartition(".")[2]
    for write in trail:
        declared = machine.types.fields(write.holder.type).get(write.key) if write.holder else None
        if write.key in (f'"{name}', "PlanValue") or (declared and attribute_name(declared) == name):
            return write
    return None
