"""Makes values, and reaches their fields, keys and elements."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.provider.go.paths import Paths
from bot.provider.go.syntax import Spot
from bot.provider.go.types import Field, GoType, Types
from bot.provider.go.values import (
    ANY,
    BLANK,
    ELEMENT,
    EXTRA,
    FILLED,
    FOREIGN,
    KNOWN,
    NIL,
    PRESENT,
    TARGET,
    Case,
    Cell,
    Constant,
    Is,
    Origin,
    States,
    Subject,
    Test,
    Thing,
    Value,
    Write,
    joined,
    may_be,
    narrowed,
    only,
    steering,
    written,
)

ABSENT = Thing(is_built=True)  # under a key that a map does not have
CLIENT = Origin("client")
_NAMING_TAGS = ("tfsdk", "tfschema")
_MAX_POINTERS = 6


class Memory(Paths):
    def __init__(self, types: Types) -> None:
        super().__init__()
        self.types = types
        self.things: dict[Origin, Thing] = {}
        self.escaped: set[Origin] = set()  # into code that could do anything with them

    def new(self, may: States = FILLED, **facts: Any) -> Value:
        return (Case(Thing(self.epoch, **facts), may),)

    def constant(self, constant: Constant, at: Spot | None = None) -> Value:
        return self.new(FILLED if constant else BLANK, constant=constant, is_built=True, made=at)

    def derived(self, *values: Value, may: States = ANY, **facts: Any) -> Value:
        return self.new(may, taint=self.taint_of(*values), **facts)

    def tested(self, test: Test | None, *values: Value) -> Value:
        """A boolean. It depends on these values, but not on what they hold."""
        taint = self.taint_of(*values, is_deep=False)
        return self.new(PRESENT, test=test, taint=dict.fromkeys(steering(taint), ()))

    def viewed(self, subject: Subject) -> Value:
        may = frozenset().union(*(FILLED if state == "filled" else BLANK for state in may_be(subject.value)))
        return self.new(may or PRESENT, view=subject, taint=self.taint_of(subject.value, is_deep=False))

    def test_of(self, subject: Subject) -> Test:
        thing = only(subject.value)
        if thing and thing.test:
            return thing.test
        if not (thing and (thing.origin or thing.view)):
            # A comparison of two values, as in a search, may choose an object whose fields are sent.
            self.escaped.update(steering(self.taint_of(subject.value, is_deep=False)))
        return Is(subject, FILLED, ANY - FILLED)

    def pointer(self, cell: Cell) -> Value:
        return self.new(cells={TARGET: cell}, is_built=True)

    def zero(self, of: GoType | None) -> Value:
        body = self.types.underlying(of)
        if body is None or body.is_basic:
            blank = {"string": "", "bool": False}.get(body.name, 0) if body else None
            return self.new(BLANK if body else NIL | BLANK, type=of, constant=blank, is_built=True)
        if body.kind == "named":  # another module's: a struct, a scalar or an interface
            return self.new(NIL if "terraform-plugin" in body.package else NIL | BLANK, type=of, is_built=True)
        items = () if body.kind == "slice" else None
        return self.new(FILLED if body.kind == "struct" else NIL, type=of, is_built=True, items=items)

    def given(self, origin: Origin, of: GoType | None = None) -> Value:
        body = self.types.underlying(of)
        may = KNOWN if origin.is_remote or origin.root == "state" else ANY
        if body and body.is_basic:
            may = PRESENT
        elif body and body.kind == "struct" and (origin.is_remote or not origin.path):
            may = FILLED  # which says nothing of an attribute, whose struct may be a custom type
        value = self.new(may, origin=origin, type=of)
        self.things[origin] = value[0].thing
        return value

    def typed(self, value: Value, of: GoType | None) -> Value:
        """A declaration tells the type of what had none."""
        body = self.types.underlying(of)
        if body and body.kind != "nilable":
            for case in value:
                if case.thing.type is None and not case.thing.is_built:
                    case.thing.type = of
                elif body.kind == "pointer" and TARGET in case.thing.cells:  # `&answer.Data`
                    for inner in case.thing.cells[TARGET].value:
                        inner.thing.type = inner.thing.type or (body.element if inner.thing.origin else None)
        return value

    def copied(self, value: Value, depth: int = 0) -> Value:
        """Go copies a struct when it is assigned or passed."""
        if depth >= _MAX_POINTERS:
            return value
        return tuple([self._copy(case, depth) if case.thing.type else case for case in value])

    def _copy(self, case: Case, depth: int) -> Case:
        thing = case.thing
        body = self.types.underlying(thing.type)
        if not body or not (body.kind == "struct" or (body.kind == "named" and thing.is_built and thing.cells)):
            return case
        self.spend(len(thing.cells) // 4)
        cells = {key: Cell(self.copied(cell.value, depth + 1), self.epoch) for key, cell in thing.cells.items()}
        return Case(replace(thing, epoch=self.epoch, cells=cells, known=None), case.may, case.trail)

    def pointees(self, value: Value, depth: int = 0) -> Value:
        """Through pointers, and through the wrappers that a library makes like them."""
        if len(value) == 1 and TARGET not in value[0].thing.cells:
            return value
        found: list[Value] = []
        for case in value:
            cell = case.thing.cells.get(TARGET) if depth <= _MAX_POINTERS else None
            found.append(self.pointees(self.current(cell.value), depth + 1) if cell and cell.value else (case,))
        return found[0] if len(found) == 1 else joined(found)

    def contents(self, case: Case) -> list[Thing]:
        """It, and all that was put into it."""
        found = {case.thing: None}
        waiting = [case.thing]
        while waiting:
            thing = waiting.pop()
            self.spend()
            inner = (*(thing.items or ()), *(cell.value for cell in thing.cells.values())) if thing.is_built else ()
            waiting += [one.thing for value in inner for one in value if one.thing not in found]
            found.update(dict.fromkeys(one.thing for value in inner for one in value))
        return list(found)

    def holders(self, value: Value) -> list[Thing]:
        """What a field or an element can be taken from."""
        cases = self.pointees(value)
        if len(cases) == 1:
            return [] if cases[0].thing is ABSENT else [cases[0].thing]
        return list({case.thing: None for case in narrowed(cases, PRESENT) or cases if case.thing is not ABSENT})

    def cells(self, value: Value, key: str) -> list[tuple[Thing, Cell]]:
        found = []
        for thing in self.holders(value):
            route = None
            if key.isidentifier() and key not in thing.cells and key not in self.types.fields(thing.type):
                route = next((one for one in self.types.routes(thing.type) if one[-1].name == key), None)
            if route and len(route) > 1:
                found += self.cells(self.cell(thing, route[0].name).value, key)
            else:
                found.append((thing, self.cell(thing, key)))
        return found

    def read(self, value: Value, key: str) -> Subject:
        if key == ELEMENT:
            return Subject(self.elements(value))
        cells = [cell for _, cell in self.cells(value, key)]
        if len(cells) == 1:
            return Subject(self.current(cells[0].value), cells[0])
        return Subject(self.capped(joined(self.current(cell.value) for cell in cells)))

    def field(self, value: Value, *keys: str) -> Value:
        for key in keys:
            value = self.read(value, key).value
        return value

    def elements(self, value: Value) -> Value:
        found: list[Value] = []
        for thing in self.holders(value):
            found += [*(thing.items or ()), self.cell(thing, ELEMENT).value]
            if thing.is_built:
                found += self.entries(thing).values()
        return self.capped(self.current(joined(found)))

    def entries(self, thing: Thing) -> dict[str, Value]:
        """Of a map, under the keys that are known."""
        self.spend(len(thing.cells) // 8)
        present = ((key, cell.value) for key, cell in thing.cells.items() if key[:1] == '"')
        return {key[1:]: value for key, value in present if any(case.thing is not ABSENT for case in value)}

    def write(
        self, value: Value, key: str, new: Value, at: Spot, target: Spot | None = None, named: Spot | None = None
    ) -> None:
        """Where the holder is one of several, each is written to: they are nearly always versions of one object."""
        cells = self.cells(value, key)
        is_any_of_many = target is not None and len(cells) > 1 and "]." in target.text  # `all[name].Field = …`
        for holder, cell in cells:
            old = self.current(cell.value)
            stored = written(new, Write(at, self.guard, holder, key, target, old, named))
            self.put(cell, self.capped(joined([old, stored])) if key in (ELEMENT, EXTRA) or is_any_of_many else stored)

    def remove(self, value: Value, key: str) -> None:
        for _, cell in self.cells(value, f'"{key}'):
            self.put(cell, (Case(ABSENT, NIL),))

    def escape(self, *values: Value) -> None:
        """The values go to code that is not followed, which may read them and write through their pointers."""
        taint = self.taint_of(*values)
        self.escaped.update(taint, self.guard.origins if self.guard else ())
        self.overwrite(values, lambda of: self.new(ANY, type=of, taint={**taint, FOREIGN: ()}))

    def overwrite(self, pointers: Sequence[Value], make: Callable[[GoType | None], Value], depth: int = 0) -> None:
        """What was in a pointer's target may stay there. If nothing was, it is meant to be filled."""
        for pointer in pointers:
            for case in pointer:
                case.thing.is_lent = True
            cells = (case.thing.cells.get(TARGET) for case in pointer if case.thing.type is None)
            for cell in dict.fromkeys(filter(None, cells)):
                of, thing = next((one.type for one in self.holders(cell.value)), None), only(cell.value)
                if thing and thing.type is None and TARGET in thing.cells and depth < _MAX_POINTERS:
                    self.overwrite([cell.value], make, depth + 1)
                    continue
                is_empty = thing and not (thing.items or any(one.value for one in thing.cells.values()))
                if thing and thing.is_built and is_empty and not thing.constant:
                    self.put(cell, make(of))
                elif self.types.fields(of) or not is_empty:  # a scalar is passed so only to tell it from nil
                    self.put(cell, self.capped(cell.value + make(of)))

    def cell(self, thing: Thing, key: str) -> Cell:
        if key not in thing.cells:
            now, self.epoch = self.epoch, thing.epoch  # it has been there all along
            cell = Cell(() if key in (TARGET, EXTRA) else self._first_value(thing, key), thing.epoch)
            self.epoch = now
            if thing is ABSENT:
                return cell
            thing.cells[key] = cell
        return thing.cells[key]

    def _first_value(self, thing: Thing, key: str) -> Value:
        declared = self.types.fields(thing.type).get(key)
        container = self.types.underlying(thing.type and thing.type.pointee)
        of = declared.type if declared else container.element if container and not key.isidentifier() else None
        if thing.role == "configured":  # a resource, whose other fields the provider fills when it starts
            is_own_struct = declared and declared.is_embedded and self.types.fields(of)
            return self.new(type=of, is_built=True, role=thing.role) if is_own_struct else self.given(CLIENT, of)
        if thing.is_built and not (key.isidentifier() and declared is None and EXTRA in thing.cells):
            return () if key == ELEMENT else (Case(ABSENT, NIL),) if key[:1] == '"' else self.zero(of)
        if thing.origin and (origin := _origin_within(thing.origin, key, declared)):
            return self.given(origin, of)
        if thing.origin and declared and not thing.origin.path:  # Terraform fills only a model's fields that have a tag
            return self.zero(of)
        extra = thing.cells[EXTRA].value if EXTRA in thing.cells else ()
        return self.new(ANY, type=of, taint=self.taint_of((Case(thing, ANY),), extra, is_deep=False))


def attribute_name(declared: Field) -> str | None:
    name = next((declared.tags[tag] for tag in _NAMING_TAGS if tag in declared.tags), "-")
    return None if name == "-" else name


def _origin_within(origin: Origin, key: str, declared: Field | None) -> Origin | None:
    if declared and declared.is_embedded:
        return origin
    if origin.is_remote or not key.isidentifier():
        return origin.child(key.removeprefix('"'))
    name = declared and attribute_name(declared)
    return origin.child(name) if name else None
