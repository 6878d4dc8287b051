"""Walks each branch of the code in turn, and merges what the branches leave behind.

Every change to a cell is logged, so a branch is undone in the time that it took. A cell belongs to the epoch in which
it was made, and a path knows its epochs. So a merge can tell the branches in which an object never existed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.provider.go.values import (
    ANY,
    FILLED,
    MAX_CASES,
    TARGET,
    Both,
    Case,
    Cell,
    Guard,
    Is,
    Not,
    Origin,
    States,
    Subject,
    Taint,
    Test,
    Thing,
    Trail,
    Value,
    joined,
    may_be,
    narrowed,
    only,
)

MAX_STEPS = 200_000  # in one walk, which then takes a few seconds
MAX_ALL_STEPS = 600_000  # in all the walks of one resource


class TooLongError(Exception):
    """The walk has used up its steps."""


class Arrival(NamedTuple):
    changes: dict[Cell, Value]
    has_failed: bool
    epochs: int


@dataclass(slots=True)
class Junction:
    """Where branches meet. Those that have reported an error count only if no other arrives."""

    mark: int
    has_failed: bool
    epochs: int
    label: str = ""
    arrivals: list[Arrival] = field(default_factory=list)
    failure: Arrival | None = None


class Paths:
    def __init__(self) -> None:
        self.steps = 0
        self.has_run_out = False  # of steps
        self.steps_left = MAX_ALL_STEPS
        self.is_alive = True  # false after a jump, until the next junction
        self.has_failed = False
        self.guard: Guard | None = None
        self.tested_origins: set[Origin] = set()  # by any condition
        self.loops = 0
        self.epoch = 0
        self._epochs = 1  # a bit for each
        self._lasting = 0
        self._log: list[tuple[Cell, Value]] = []
        self._known: dict[Origin, Cell] = {}

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        self.steps_left -= steps
        if self.steps > MAX_STEPS or self.steps_left < 0:
            self.has_run_out = True
            raise TooLongError

    def put(self, cell: Cell, value: Value) -> None:
        self._log.append((cell, cell.value))
        cell.value = value

    @contextmanager
    def for_good(self) -> Iterator[None]:
        """What happens within is on every path, as the making of a package's variables is."""
        mark, has_failed, loops, self.loops = len(self._log), self.has_failed, self.loops, 0
        first = self._next_epoch()
        yield
        del self._log[mark:]
        self._lasting |= (1 << self._next_epoch()) - (1 << first)
        self.has_failed, self.loops = has_failed, loops

    def fork(self, label: str = "") -> Junction:
        junction = Junction(len(self._log), self.has_failed, self._epochs, label)
        self._next_epoch()
        return junction

    def arrive(self, junction: Junction, *, fails: bool = False) -> None:
        fails = fails or self.has_failed > junction.has_failed
        if self.is_alive and not (fails and (junction.failure or junction.arrivals)):
            self.spend((len(self._log) - junction.mark) // 16)
            changes = {cell: cell.value for cell, _ in self._log[junction.mark :]}
            arrival = Arrival(changes, self.has_failed, self._epochs | self._lasting)
            if fails:
                junction.failure = arrival
            else:
                junction.arrivals.append(arrival)
        self.is_alive = False

    def back_to(self, junction: Junction) -> None:
        while len(self._log) > junction.mark:
            cell, value = self._log.pop()
            cell.value = value
        self.is_alive, self.has_failed, self._epochs = True, junction.has_failed, junction.epochs
        self._next_epoch()

    def merge(self, junction: Junction) -> None:
        if self.is_alive and not junction.arrivals and self.has_failed == junction.has_failed:
            return
        self.arrive(junction)
        self.back_to(junction)
        arrivals = junction.arrivals or ([junction.failure] if junction.failure else [])
        changed = {cell: None for arrival in arrivals for cell in arrival.changes}
        self.spend(len(changed) * len(arrivals) // 8)
        for cell, value in [(cell, self._merged(cell, arrivals)) for cell in changed]:
            if value != cell.value:
                self.put(cell, value)
        for arrival in arrivals:
            self._epochs |= arrival.epochs
        self.is_alive, self.has_failed = bool(arrivals), any(arrival.has_failed for arrival in arrivals)

    def _merged(self, cell: Cell, arrivals: list[Arrival]) -> Value:
        values = []
        for changes, _, epochs in arrivals:
            if cell in changes:
                values.append(changes[cell])
            elif cell.value and epochs >> cell.epoch & 1:
                values.append(self.current(cell.value, changes))
        return values[0] if len(values) == 1 else self.capped(joined(values))

    def capped(self, value: Value) -> Value:
        """Too many cases become one, of which only the origins are kept."""
        if len(value) <= MAX_CASES:
            return value
        kept, rest = value[: MAX_CASES // 2], value[MAX_CASES // 2 :]
        return (*kept, Case(Thing(self.epoch, taint=self.taint_of(rest)), may_be(rest)))

    def _next_epoch(self) -> int:
        self.epoch += 1
        self._epochs |= 1 << self.epoch
        return self.epoch

    def current(self, value: Value, changes: dict[Cell, Value] | None = None) -> Value:
        """Without what the conditions on this path, or on the one that made those changes, rule out."""
        if len(value) == 1 and not (value[0].thing.origin or value[0].thing.known):
            return value
        cases = []
        for case in value:
            thing = case.thing
            known = self._known.get(thing.origin) if thing.origin else thing.known
            if known is None:
                cases.append(case)
            elif may := case.may & may_be(changes.get(known, known.value) if changes else known.value):
                cases.append(case if may == case.may else Case(thing, may, case.trail))
        return tuple(cases) or value

    def assume(self, test: Test | None, truth: bool) -> bool:
        """Go on as if the test gave that result. False if it cannot."""
        self.spend()
        match test:
            case Is(subject, if_true, if_false):
                return self._narrow(subject, if_true if truth else if_false)
            case Not(inner):
                return self.assume(inner, not truth)
            case Both(left, right) if truth:
                return self.assume(left, True) and self.assume(right, True)
            case Both(left, right):
                junction = self.fork()
                for side in (left, right):
                    self.back_to(junction)
                    self.is_alive = self.assume(side, False)
                    self.arrive(junction)
                self.merge(junction)
                is_possible, self.is_alive = self.is_alive, True
                return is_possible
            case "failed" if truth:
                self.has_failed = True
        return True

    def _narrow(self, subject: Subject, states: States) -> bool:
        left = narrowed(self.current(subject.value), states)
        if not left:
            # A loop's body is walked once, so what is impossible now may happen in a later round.
            return not subject.value or (self.loops > 0 and not all(case.thing.origin for case in subject.value))
        if thing := only(subject.value):
            if may_be((known := self._knowledge_of(thing)).value) != may_be(left):
                self.put(known, (Case(_NO_THING, may_be(left)),))
            if thing.view and (states == FILLED or "filled" not in states):
                return self._narrow(thing.view, FILLED if states == FILLED else ANY - FILLED)
        elif subject.cell and {case.thing for case in subject.cell.value} >= {case.thing for case in left}:
            self.put(subject.cell, left)
        return True

    def _knowledge_of(self, thing: Thing) -> Cell:
        if thing.origin:
            return self._known.setdefault(thing.origin, Cell(_NOTHING_KNOWN))
        thing.known = thing.known or Cell(_NOTHING_KNOWN, thing.epoch)
        return thing.known

    def taint_of(self, *values: Value, is_deep: bool = True) -> Taint:
        """The origins of all that is in these values, each with the statements that put it there."""
        found: dict[Origin, Trail] = {}
        seen: set[Thing | Guard] = set()
        waiting = [case for value in values for case in value]
        while waiting:
            thing, _, trail = waiting.pop()
            self.spend(1 + len(thing.taint) // 16)
            for write in trail:
                if (guard := write.guard) and guard not in seen:
                    seen.add(guard)
                    self.spend(len(guard.origins) // 16)
                    found.update(dict.fromkeys(guard.origins, ()))
            if thing in seen:
                continue
            seen.add(thing)
            if thing.origin:
                found.setdefault(thing.origin, trail)
            for origin, earlier in thing.taint.items():
                if origin not in found:
                    found[origin] = earlier[:8] + trail
            if is_deep and (thing.items or thing.cells):
                waiting.extend(case for item in thing.items or () for case in item)
                for key, cell in thing.cells.items():  # but not the parts of an origin that were merely read
                    held = (case for case in cell.value if case.trail or case.thing.cells or not thing.origin)
                    waiting.extend(case._replace(trail=case.trail + trail) if key == TARGET else case for case in held)
        return found


_NO_THING = Thing()
_NOTHING_KNOWN = (Case(_NO_THING, ANY),)
