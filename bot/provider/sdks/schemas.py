"""The declarations of a resource. The schema is a value like any other, so helpers, merges and later edits count."""

import json
from collections import Counter, deque
from dataclasses import replace

from bot.provider.go.machine import Machine
from bot.provider.go.memory import ABSENT
from bot.provider.go.syntax import Spot
from bot.provider.go.values import ELEMENT, EXTRA, NIL, Value, constant_of, only
from bot.provider.model import Declaration, Entry
from bot.provider.sdks.adapter import Adapter

MAX_DEPTH = 8
MAX_ATTRIBUTES = 10_000  # helpers that call one another describe schemas of any size


def read_schema(adapter: Adapter) -> tuple[dict[str, Declaration], bool]:
    """The attributes, and whether there may be others at the top level."""
    machine = adapter.machine
    found: dict[str, Declaration] = {}
    whole: set[str] = set()
    maps = adapter.schemas()
    escaped = [(holder, True) for holder in maps]
    waiting = deque([("", escaped)])  # level by level, so that a limit costs only the deepest
    machine.steps = 0
    while waiting and len(found) < MAX_ATTRIBUTES:
        holder, maps_in_it = waiting.popleft()
        members = _members(machine, maps_in_it)
        if members and all(_is_whole(one) and is_certain for one, is_certain in maps_in_it):
            whole.add(holder)
        for name, (value, is_certain) in members.items():
            path = f"{holder}.{name}".lstrip(".")
            if not (entry := _entry(machine, name, value)):
                whole.discard(holder)
                continue
            place = Declaration(entry.key.file.path, entry.key.line, flags_known=False, entry=entry)
            literal = only(machine.pointees(value))
            is_plain = is_certain and literal and literal.is_built and EXTRA not in literal.cells
            found[path] = (is_plain and adapter.declared(place, value)) or place
            adapter.entries[path] = value
            if path.count(".") + 1 < MAX_DEPTH:
                waiting.append((path, [(inner, is_certain) for inner in adapter.nested(value)]))
    uses = Counter(one.entry.literal for one in found.values() if one.entry)
    for path, one in found.items():
        entry = one.entry and one.entry._replace(is_shared=uses[one.entry.literal] > 1)
        found[path] = replace(one, entry=entry, has_other_members=path not in whole)
    return found, "" not in whole


def literal_of(value: Value) -> str | None:
    constant = constant_of(value)
    return None if constant is None else json.dumps(constant, ensure_ascii=False)


def _is_whole(attributes: Value) -> bool:
    """Every key of the map is known."""
    return all(
        thing.is_built
        and not thing.is_lent
        and not any(thing.cells[key].value for key in thing.cells.keys() & {ELEMENT, EXTRA})
        for thing in (case.thing for case in attributes if case.may != NIL)
    )


def _members(machine: Machine, maps: list[tuple[Value, bool]]) -> dict[str, tuple[Value, bool]]:
    """Each attribute, and whether nothing that was not followed can have changed it."""
    found: dict[str, tuple[Value, bool]] = {}
    seen = set()
    for holder, is_certain in maps:
        for thing in machine.holders(holder):
            if thing in seen:
                continue
            seen.add(thing)
            if thing.maker:  # another module's function, which was given the attributes
                maps += [(operand, False) for operand in thing.maker.operands]
            for name, value in machine.entries(thing).items() if thing.is_built else ():
                present = tuple(case for case in value if case.thing is not ABSENT)
                is_new = name not in found or only(found[name][0]) is only(present)
                if name.isidentifier():
                    found[name] = (present, is_certain and not thing.is_lent) if is_new else (found[name][0], False)
    return found


def _entry(machine: Machine, name: str, value: Value) -> Entry | None:
    key = next((write.named or write.at for case in value for write in case.trail if write.key == f'"{name}'), None)
    thing = next(iter(machine.holders(value)), None)
    if not (key and thing):
        return None
    fields: dict[str, Spot] = {}
    for field, cell in thing.cells.items():
        fields.update((field, write.at) for case in cell.value for write in case.trail if write.key == field)
    return Entry(key, thing.made if thing.is_built else None, fields)
