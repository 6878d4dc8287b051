"""What the walk knows of a Go value: where it came from, what it can be, and which statements moved it.

The classes are not frozen, since a walk makes millions, and frozen ones are slow to make.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from bot.provider.go.syntax import Spot
from bot.provider.go.types import GoType

State = Literal["nil", "blank", "filled", "unknown"]  # blank is "", 0, false or an empty collection
States = frozenset[State]
Root = Literal["plan", "config", "state", "client", "answer"]
Constant = str | int | float | bool

NIL: States = frozenset({"nil"})
BLANK: States = frozenset({"blank"})
FILLED: States = frozenset({"filled"})
UNKNOWN: States = frozenset({"unknown"})
PRESENT = BLANK | FILLED
KNOWN = PRESENT | NIL
ANY = KNOWN | UNKNOWN

# The cells of a thing are its fields, its keys behind a quotation mark, and these.
TARGET = "*"
ELEMENT = "[]"
EXTRA = "+"  # whatever else went into it, such as a map's keys or the arguments of its methods
NAME = "@"  # the key of a `Write` that passes a constant string to a helper, or takes it from a map's keys

MAX_CASES = 24
_MAX_TRAIL = 12


class Origin(NamedTuple):
    """A part of what Terraform gave the provider, of the API's client, or of what a call on that client returned."""

    root: Root
    path: tuple[str, ...] = ()
    call: int = 0  # tells answers apart
    steers: bool = False  # the value was only tested, and chose what happened

    @property
    def is_remote(self) -> bool:
        return self.root in ("client", "answer")

    @property
    def dotted(self) -> str:
        return _dotted(self.path)

    def child(self, step: str) -> Origin:
        return Origin(self.root, (*self.path, step), self.call)


@lru_cache(1 << 14)
def _dotted(path: tuple[str, ...]) -> str:
    return ".".join(step for step in path if step != ELEMENT)


FOREIGN = Origin("client", ("?",), steers=True)  # in the taint of what code gave that was not followed
_ANSWER_TESTED = Origin("answer", ("Tested",), steers=True)


@dataclass(slots=True, eq=False)
class Cell:
    value: Value
    epoch: int = 0  # see `Paths`


@dataclass(slots=True, eq=False)
class Subject:
    """A value under test, and the cell from which it was read."""

    value: Value
    cell: Cell | None = None


@dataclass(slots=True, eq=False)
class Is:
    subject: Subject
    if_true: States
    if_false: States


@dataclass(slots=True, eq=False)
class Not:
    test: Test


@dataclass(slots=True, eq=False)
class Both:
    left: Test
    right: Test


# "changed" compares the plan with the state, and "failed" asks whether an error has been reported.
Test = Is | Not | Both | Literal["changed", "failed"]


@dataclass(slots=True, eq=False)
class Guard:
    at: Spot
    origins: frozenset[Origin]  # of it, and of those around it
    outer: Guard | None

    def __iter__(self) -> Iterator[Guard]:
        guard: Guard | None = self
        while guard:
            yield guard
            guard = guard.outer


@dataclass(slots=True, eq=False)
class Write:
    """An assignment, an element of a literal, or a return."""

    at: Spot
    guard: Guard | None
    holder: Thing | None = None  # the struct or the map that is written to
    key: str = ""
    target: Spot | None = None  # the left side of an assignment
    replaced: Value = ()
    named: Spot | None = None  # where the key is spelled out, if a helper or a loop was given it


Trail = tuple[Write, ...]
Taint = Mapping[Origin, Trail]


@dataclass(slots=True, eq=False)
class Function:
    """One of the repository's, with what it has captured; or else another module's, by its name."""

    at: Spot | None = None
    scope: Scope | None = None
    receiver: Subject | None = None
    package: str = ""
    name: str = ""


@dataclass(slots=True, eq=False)
class Call:
    at: Spot
    package: str  # of the function, or of the receiver's type; empty if that is not known
    name: str
    receiver: Subject | None
    arguments: tuple[Subject, ...]

    def argument(self, index: int) -> Value:
        return self.arguments[index].value if -len(self.arguments) <= index < len(self.arguments) else ()

    @property
    def operands(self) -> list[Value]:
        return [one.value for one in (self.receiver, *self.arguments) if one]


@dataclass(slots=True, eq=False)
class Thing:
    """One object or scalar of the running program. A pointer to what an origin gives is that same thing."""

    epoch: int = 0
    type: GoType | None = None
    origin: Origin | None = None
    taint: Taint = field(default_factory=dict)  # what it was computed from
    constant: Constant | None = None
    is_built: bool = False  # by code that was walked, so what is not in its cells is zero
    is_lent: bool = False  # to code that was not followed, which may have changed a map
    cells: dict[str, Cell] = field(default_factory=dict)
    items: tuple[Value, ...] | None = None  # of a slice whose every element is known
    known: Cell | None = None  # what the conditions on this path say that it can be
    test: Test | None = None  # that a boolean stands for
    view: Subject | None = None  # it is blank unless that is filled, as a length is
    error: Value = ()  # that the call which gave it gave too
    function: Function | None = None
    made: Spot | None = None
    maker: Call | None = None  # another module's function
    role: str = ""  # by which a library knows its own objects


class Case(NamedTuple):
    thing: Thing
    may: States
    trail: Trail = ()


Value = tuple[Case, ...]  # one case for each way in which the program can get here


@dataclass(slots=True, eq=False)
class Scope:
    outer: Scope | None = None
    cells: dict[str, Cell] = field(default_factory=dict)
    types: Mapping[str, GoType] = field(default_factory=dict)

    def find(self, name: str) -> Cell | None:
        scope: Scope | None = self
        while scope and name not in scope.cells:
            scope = scope.outer
        return scope.cells[name] if scope else None

    def inner(self) -> Scope:
        return Scope(self, {}, self.types)


def steering(origins: Iterable[Origin]) -> frozenset[Origin]:
    """As the origins of a test. Which field of which answer was tested matters to nobody."""
    found = set()
    for origin in origins:
        root, path, call, steers = origin
        if steers:
            found.add(origin)
        elif not origin.is_remote:
            found.add(Origin(root, path, call, steers=True))
        elif root == "answer" and path and not path[0].startswith("#"):
            found.add(_ANSWER_TESTED)
    return frozenset(found)


def may_be(value: Value) -> States:
    return value[0].may if len(value) == 1 else frozenset().union(*(case.may for case in value))


def constant_of(value: Value) -> Constant | None:
    if len(value) == 1:
        return value[0].thing.constant
    constants = {case.thing.constant for case in value}
    return constants.pop() if len(constants) == 1 else None


def string_in(value: Value) -> str | None:
    constant = constant_of(value)
    return constant if isinstance(constant, str) else None


def named_at(key: Value) -> Spot | None:
    return next((write.at for case in key for write in case.trail if write.key == NAME), None)


def only(value: Value) -> Thing | None:
    is_one = len(value) == 1 or len({case.thing for case in value}) == 1
    return value[0].thing if is_one else None


def narrowed(value: Value, states: States) -> Value:
    if len(value) == 1 and value[0].may <= states:
        return value
    return tuple([Case(thing, left, trail) for thing, may, trail in value if (left := may & states)])


def written(value: Value, write: Write) -> Value:
    return tuple([Case(thing, may, (*trail[-_MAX_TRAIL:], write)) for thing, may, trail in value])


def joined(values: Iterable[Value]) -> Value:
    several = [value for value in values if value]
    if len(several) < 2:
        return several[0] if several else ()
    cases: dict[tuple[Thing, Trail], States] = {}
    for value in several:
        for thing, may, trail in value:
            cases[thing, trail] = cases.get((thing, trail), may) | may
    return tuple([Case(thing, may, trail) for (thing, trail), may in cases.items()])
