"""What an SDK must tell the analysis, and what both have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from bot.provider.go.machine import Machine
from bot.provider.go.memory import attribute_name
from bot.provider.go.syntax import Spot
from bot.provider.go.types import Field, GoType
from bot.provider.go.values import (
    ELEMENT,
    FILLED,
    NIL,
    TARGET,
    Call,
    Cell,
    Origin,
    Root,
    Value,
    joined,
    may_be,
    narrowed,
    only,
)
from bot.provider.model import Binding, Declaration, Operation, Reading, Save, Sdk
from bot.provider.sdks.bindings import bindings_in
from bot.provider.sdks.objects import member

RESULT = Origin("state", call=1)  # the taint of the object to which an operation writes
_OPAQUE = GoType("nilable")  # so that no method of the provider's is taken for the SDK's
_MAX_DEPTH = 8


@dataclass(slots=True)
class Events:
    """What one operation was seen to do."""

    result: dict[str, Cell] = field(default_factory=dict)  # each top-level attribute, in state or in the plan
    readings: list[Reading] = field(default_factory=list)
    bindings: list[Binding] = field(default_factory=list)
    saves: list[Save] = field(default_factory=list)
    removals: list[Spot] = field(default_factory=list)
    planned: dict[str, Value] = field(default_factory=dict)  # by a plan modifier, under the attribute's path
    untyped: list[tuple[Spot, Field]] = field(default_factory=list)
    fields: dict[str, dict[Spot, Field]] = field(default_factory=dict)
    replaces: bool = False
    start: Spot | None = None


class Adapter(ABC):
    sdk: ClassVar[Sdk]
    module: ClassVar[str]

    def __init__(self, machine: Machine, resource: Value) -> None:
        self.machine, self.resource = machine, resource
        self.events = Events()
        self.entries: dict[str, Value] = {}  # of the schema, by dotted path
        self.versioned = resource  # the struct that holds the schema's version

    @abstractmethod
    def schemas(self) -> list[Value]:
        """The maps of the top-level attributes."""

    @abstractmethod
    def nested(self, entry: Value) -> list[Value]:
        """The maps of an attribute's members."""

    @abstractmethod
    def declared(self, place: Declaration, entry: Value) -> Declaration | None:
        """With its flags, if all are known."""

    @abstractmethod
    def perform(self, operation: Operation, attributes: Mapping[str, Declaration]) -> None:
        """Walks an operation, and leaves what it did in `events`."""

    @abstractmethod
    def library(self, call: Call) -> list[Value] | None: ...

    def start_from(self, first: Callable[[str], Value]) -> None:
        self.events.result = {name: Cell(first(name)) for name in self.entries if "." not in name}

    def handle(self, role: str, *origins: Origin, **fields: Value) -> Value:
        """One of the SDK's objects. Code that is given it, and is not followed, has all of those origins."""
        cells = {name: Cell(value) for name, value in fields.items()}
        return self.machine.new(role=role, type=_OPAQUE, taint=dict.fromkeys(origins, ()), cells=cells)

    def role_of(self, call: Call) -> str:
        return next((one.role for one in self.machine.holders(call.receiver.value)), "") if call.receiver else ""

    def input(self, root: Root, path: tuple[str, ...], of: GoType | None = None) -> Value:
        return self.machine.current(self.machine.given(Origin(root, path), of))

    def flags(self, entry: Value, *names: str) -> dict[str, bool] | None:
        states = {name: may_be(self.machine.field(entry, name)) for name in names}
        is_known = all(may == FILLED or "filled" not in may for may in states.values())
        return {name: may == FILLED for name, may in states.items()} if is_known else None

    def has(self, entry: Value, name: str) -> bool:
        """Whether the field is given at all, if only as `false`, `""` or the empty literal of a library's type."""
        return any(case.trail and (case.may != NIL or case.thing.made) for case in self.machine.field(entry, name))

    def decode(self, source: Value, pointer: Value, call: Call) -> None:
        """Fills a Go variable from one of Terraform's values."""
        machine = self.machine
        held = only(machine.dereferenced(pointer))
        is_whole = all(case.thing.origin and not case.thing.origin.path for case in source)  # and so never null
        if is_whole and held and held.type is None and TARGET in held.cells:
            pointer = machine.dereferenced(pointer)  # `&plan`, after `plan := &model{}`
        of = next((case.thing.type for case in machine.dereferenced(pointer) if case.thing.type), None)
        filled = []
        for case in machine.pointees(source):
            if origin := case.thing.origin:
                self.events.readings.append(Reading(call.at, origin, call.name, case.may, of))
                self._note_fields(origin.dotted, of)
                self._bind(
                    Binding(call.at, origin.root, origin.dotted, of, None, case.may, ELEMENT in origin.path[-1:])
                    if of
                    else None
                )
                given = machine.given(origin, of)
                filled.append(narrowed(given, case.may if origin.path else FILLED) or given)
            elif case.thing.cells or case.thing.items:
                filled.append(machine.copied((case,)))
            elif case.may != NIL:
                filled.append(machine.derived((case,), type=of))
        if filled:
            machine.fill(pointer, joined(filled))

    def _bind(self, whole: Binding | None) -> None:
        if whole and self.sdk == "framework":
            self.events.bindings += bindings_in(
                whole._replace(guard=self.machine.guard), self.machine.types, self.entries
            )

    def _note_fields(self, holder: str, of: GoType | None) -> None:
        types = self.machine.types
        for _ in range(_MAX_DEPTH):  # through slices, maps and pointers
            of = shape.element if (shape := types.underlying(of)) and shape.element else of
        for *_, declared in types.routes(of) if holder.count(".") < _MAX_DEPTH else ():
            self.machine.spend()
            if (name := attribute_name(declared)) and (path := f"{holder}.{name}".lstrip(".")) in self.entries:
                self.events.fields.setdefault(path, {})[declared.at] = declared
                self._note_fields(path, declared.type)

    def save(self, model: Value, call: Call) -> None:
        """Writes every attribute from a struct."""
        machine = self.machine
        for thing in machine.holders(model):
            self._note_fields("", thing.type)
            self._bind(Binding(call.at, None, "", thing.type, None, FILLED) if thing.type else None)
        for name, cell in self.events.result.items():
            machine.put(cell, machine.copied(member(machine, model, name)))
        held = machine.dereferenced(model) if call.at.text.rpartition(" ")[2][:1] == "&" else model
        overwrites = {case.trail[-1] if case.trail else None for case in held}
        overwrite = overwrites.pop() if len(overwrites) == 1 else None
        self.events.saves.append(Save(call.at, dict(self._inputs_in_scope()), "nil" not in may_be(held), overwrite))

    def _inputs_in_scope(self) -> Iterator[tuple[str, Origin]]:
        machine, seen = self.machine, set[str]()
        scope = machine.frame.scope
        while True:
            for variable in scope.cells.keys() - seen:
                holder = only(machine.pointees(scope.cells[variable].value))
                is_model = holder and holder.origin and not holder.origin.is_remote and not holder.origin.path
                for *_, declared in machine.types.routes(holder.type) if holder and is_model else ():
                    value = machine.field(scope.cells[variable].value, declared.name)
                    if (thing := only(value)) and thing.origin and attribute_name(declared):
                        yield f"{variable}.{declared.name}", thing.origin
            seen |= scope.cells.keys()
            if scope.outer is None:
                return
            scope = scope.outer

    def remove(self, call: Call) -> None:
        """With no state left, the rest of this path stores nothing."""
        guard = self.machine.guard
        is_near = guard and call.at.function == guard.at.function
        self.events.removals.append(guard.at if guard and is_near else call.at)
        self.machine.has_failed = True


def functions_in(value: Value, depth: int = 0) -> Value:
    """The provider's own, also where another module's function wraps them, as `customdiff.All` does."""
    made = (one for case in value if case.thing.maker and depth < _MAX_DEPTH for one in case.thing.maker.operands)
    own = tuple(case for case in value if case.thing.function and case.thing.function.at)
    return joined([own, *(functions_in(operand, depth + 1) for operand in made)])
