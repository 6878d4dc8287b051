"""Looks into the Go values that a provider gives Terraform for an object."""

import re
from collections.abc import Iterator

from bot.provider.go.machine import Machine
from bot.provider.go.memory import attribute_name
from bot.provider.go.types import Field
from bot.provider.go.values import ANY, ELEMENT, EXTRA, FILLED, KNOWN, NIL, Case, Thing, Value, joined, narrowed

_COLLECTION = re.compile(r"(?:List|Set|Map|Object)(?:Value)?")


def is_untyped(thing: Thing) -> bool:
    """Go's zero for a `types.List` or the like, which has no element type."""
    is_zero = thing.is_built and not thing.cells and not (thing.made and thing.made.node.type == "call_expression")
    return is_zero and thing.type is not None and _COLLECTION.fullmatch(thing.type.name) is not None


def untyped_fields(machine: Machine, structs: Value) -> Iterator[Field]:
    """Those that are so in each of the structs."""
    things = machine.holders(structs)
    is_followed = things and all(one.is_built and not one.is_lent and one.type == things[0].type for one in things)
    for declared in machine.types.fields(things[0].type).values() if is_followed else ():
        is_frameworks = declared.type and "/terraform-plugin-framework/" in declared.type.package
        if is_frameworks and all(is_untyped(case.thing) for case in machine.field(structs, declared.name)):
            yield declared


def unwrapped(machine: Machine, value: Value) -> Value:
    """A custom type is the framework's value that it embeds."""

    def inner(case: Case) -> Value:
        fields = machine.types.fields(case.thing.type).values() if case.thing.is_built else ()
        for declared in fields:
            if declared.is_embedded and declared.type and declared.type.package.endswith("basetypes"):
                embedded = machine.field((case,), declared.name)
                return tuple(one._replace(trail=one.trail[:-1] + case.trail) for one in embedded)
        # Generated types keep their null in a field of their own.
        return (case._replace(may=KNOWN),) if fields and machine.types.method(case.thing.type, "IsNull") else (case,)

    return joined(map(inner, value)) if any(case.thing.type and case.thing.type.at for case in value) else value


def member(machine: Machine, holder: Value, name: str) -> Value:
    """An attribute of an object, in a struct, a map or one of Terraform's values."""
    present = narrowed(unwrapped(machine, machine.pointees(holder)), ANY - NIL)
    found = joined(_member(machine, thing, name) for thing in machine.holders(present))
    return machine.capped(unwrapped(machine, found))


def _member(machine: Machine, holder: Thing, name: str) -> Value:
    value = (Case(holder, FILLED),)
    for *_, declared in machine.types.routes(holder.type):
        if attribute_name(declared) == name:
            return machine.field(value, declared.name)
    if not _is_keyed(machine, holder):
        return machine.new(ANY)
    # What was put under a key that is made at run time may be this one.
    unnamed = (holder.cells[key].value for key in (ELEMENT, EXTRA) if key in holder.cells)
    return joined([machine.field(value, f'"{name}'), *map(machine.derived, filter(None, unnamed))])


def _is_keyed(machine: Machine, holder: Thing) -> bool:
    if holder.origin:
        return not holder.origin.is_remote
    shape = machine.types.underlying(holder.type)
    return holder.is_built and (shape is None or shape.kind == "map" or not holder.cells)
