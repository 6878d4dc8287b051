"""Calls that leave the provider: on the API's client, or into another module, whose code is not at hand.

The client is what the provider's configuration gives an operation. What a call on it returns is an answer, and may
itself be a part of the client. No name takes part, but for Go's convention on getters and setters.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.provider.go import stdlib
from bot.provider.go.functions import Functions
from bot.provider.go.syntax import Spot
from bot.provider.go.types import GoType, Types
from bot.provider.go.values import (
    ANY,
    EXTRA,
    FILLED,
    FOREIGN,
    NIL,
    Call,
    Guard,
    Is,
    Origin,
    Taint,
    Value,
    Write,
    written,
)


class Request(NamedTuple):
    """A call on the API's client."""

    at: Spot
    taint: Taint
    guard: Guard | None


class Boundary(Functions):
    def __init__(self, types: Types) -> None:
        super().__init__(types)
        self.calls_back = True  # whether another module's function runs the closures that it is given
        self.requests: list[Request] = []

    def is_remote(self, value: Value) -> bool:
        return any(thing.origin and thing.origin.is_remote for thing in self.holders(value))

    def is_client(self, value: Value) -> bool:
        return any(thing.origin and thing.origin.root == "client" for thing in self.holders(value))

    def request(self, call: Call, count: int, declared: Sequence[GoType | None] = ()) -> list[Value]:
        guards = written(self.new(), Write(call.at, self.guard))
        self.requests.append(Request(call.at, self.taint_of(*call.operands, guards), self.guard))
        serial = len(self.requests)
        self.overwrite([one.value for one in call.arguments], partial(self.given, Origin("answer", (), -serial)))
        types = [*declared, *[None] * (count - len(declared))]
        origins = [Origin("answer", (f"#{index}",) if index else (), serial) for index in range(len(types))]
        return [self.given(origin, of) for origin, of in zip(origins, types, strict=True)]

    def foreign(self, call: Call, count: int) -> list[Value]:
        """Its results, and whatever it can write to, may hold all that it was given."""
        receiver, arguments = call.receiver.value if call.receiver else (), [one.value for one in call.arguments]
        if accessed := self._accessor(call, receiver):
            return accessed
        returned = self._call_back(call) if self.calls_back else []
        is_inert = stdlib.is_inert(call.package)
        has_client = not is_inert and any(self.is_client(one) or self._may_be_client(one) for one in arguments)
        if stdlib.does_io(call.package) or self.is_remote(receiver) or has_client:
            return self.request(call, count)
        taint = self.taint_of(*call.operands, *returned)
        if not is_inert or stdlib.writes_out(call):
            self.escaped.update(taint, self.guard.origins if self.guard else ())
            taint = {**taint, FOREIGN: ()}
        if arguments and call.receiver:
            self.write(receiver, EXTRA, self.derived(*arguments), call.at)
            if call.receiver.cell and all(case.thing.is_built for case in receiver):
                self.put(call.receiver.cell, tuple(case._replace(may=case.may | FILLED) for case in receiver))
        answer = next((origin for origin in taint if origin.root == "answer" and not origin.steers), None)
        if answer and stdlib.decodes(call):
            self.overwrite(arguments, partial(self.given, Origin("answer", (), answer.call)))
        elif stdlib.decodes(call) or not is_inert:
            self.overwrite(arguments, lambda of: self.new(ANY, type=of, taint=taint))
        of = GoType("named", call.package) if is_inert else None  # so that its methods are inert too
        return [self.new(ANY, taint=taint, maker=call, made=call.at, type=of) for _ in range(count)]

    def _may_be_client(self, value: Value) -> bool:
        """The whole result of a call on the client that was given none of the resource's values."""
        origins = (thing.origin for thing in self.holders(value) if thing.origin and thing.origin.root == "answer")
        calls = (self.requests[one.call - 1] for one in origins if not one.path and 0 < one.call <= len(self.requests))
        return any(all(origin.is_remote or origin.steers for origin in call.taint) for call in calls)

    def _accessor(self, call: Call, receiver: Value) -> list[Value] | None:
        """`GetName()`, `GetNameOk()`, `HasName()` and `SetName(x)`, as generated clients have them for each field."""
        verb, name = call.name[:3], call.name[3:]
        if not (receiver and name[:1].isupper()) or self.is_client(receiver):
            return None
        if verb == "Set" and len(call.arguments) == 1:
            self.write(receiver, name, call.argument(0), call.at)
            is_plain = all(thing.is_built or thing.maker for thing in self.holders(receiver))
            if not all(thing.is_built for thing in self.holders(receiver)):  # it may be a client of its own making
                self.escaped.update(self.taint_of(call.argument(0)))
            return [receiver] if is_plain else None
        if call.arguments or verb not in ("Get", "Has"):
            return None
        found = self.read(receiver, name.removesuffix("Ok"))
        is_set = self.tested(Is(found, ANY - NIL, NIL), found.value)
        if verb == "Has":
            return [is_set]
        if name.endswith("Ok"):  # which a field that is set to null passes too
            return [found.value, self.tested(Is(found, ANY, NIL), found.value)]
        return [found.value]

    def _call_back(self, call: Call) -> list[Value]:
        """Runs the closures among the operands and in their fields, as a retry or a wait does."""
        things = [thing for operand in call.operands for thing in self.holders(operand)]
        inner = [case.thing for one in things if one.is_built for cell in one.cells.values() for case in cell.value]
        others = [one.value for one in call.arguments if not any(case.thing.function for case in one.value)]
        returned: list[Value] = []
        for function in [one.function for one in (*things, *inner) if one.function and one.function.at]:
            has_failed, self.loops = self.has_failed, self.loops + 1
            returned += self.enter_any([function], [self.derived(*others) for _ in range(4)])[:1]
            self.has_failed, self.loops = has_failed, self.loops - 1
        return returned
