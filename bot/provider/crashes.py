"""From a panic's frames to the provider's own line, and to what can have gone wrong on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from posixpath import basename
from typing import Literal, NamedTuple

from bot.provider.go.expressions import Risk
from bot.provider.go.machine import Machine
from bot.provider.go.memory import CLIENT
from bot.provider.go.packages import is_own
from bot.provider.go.syntax import Spot, descendants, field_text, parameters, parts
from bot.provider.go.types import Types
from bot.provider.go.values import ANY, ELEMENT, FILLED, KNOWN, NIL, Function, Subject, Value, may_be
from bot.provider.model import ResourceSource
from bot.provider.sdks.sdkv2 import Sdkv2
from bot.terraform.evidence.frames import Frame

Operand = Literal["error", "element", "key", "undeclared-key", "answer"]

_BY_INDEX: dict[str, Operand] = {"interpreted_string_literal": "key", "int_literal": "element"}
_DATA = (".ResourceData", ".ResourceDiff")


class Hazard(NamedTuple):
    kind: str  # of `Risk`
    at: Spot
    about: Operand | None = None
    origin: Spot | None = None  # where the operand was given its value
    is_unchecked: bool = False  # it comes with an error that may be set, or from a branch that leaves it nil


@dataclass(frozen=True, slots=True)
class Crash:
    function: Spot
    line: int | None  # None if the frame's line is no longer in that function
    is_innermost: bool = True  # otherwise the line called the code that panicked
    hazards: tuple[Hazard, ...] = ()  # in the whole function
    caller: tuple[Spot, int] | None = None
    resource: ResourceSource | None = None  # whose code it is
    current: "Crash | None" = None  # the same function on the default branch, if this is at a release

    def hazards_of(self, kind: str) -> list[Hazard]:
        """On the line that panicked."""
        return [one for one in self.hazards if one.kind == kind and one.at.line == self.line and self.is_innermost]

    @property
    def code(self) -> bytes | None:
        return self.function.file.content.split(b"\n")[self.line - 1].strip() if self.line else None


def find_crash(types: Types, frames: Sequence[Frame]) -> Crash | None:
    own = list(_own_frames(types, frames))
    if not own:
        return None
    frame, function, line = own[0]
    caller = next(((at, number) for _, at, number in own[1:2] if number), None)
    is_innermost = all(
        one.package.partition("/")[0] in ("runtime", "internal") for one in frames[: frames.index(frame)]
    )
    return Crash(function, line, is_innermost, _hazards(types, function), caller)


def moved(crash: Crash, types: Types, frames: Sequence[Frame]) -> Crash | None:
    """The same function in another commit, with the line of the same statement if it is there once."""
    found = find_crash(types, frames)
    if found is None or field_text(found.function.node, "name") != field_text(crash.function.node, "name"):
        return None
    lines = enumerate(found.function.text.encode().split(b"\n"), found.function.line)
    same = [number for number, text in lines if text.strip() == crash.code]
    if crash.line and found.function.text == crash.function.text:
        same = [crash.line + found.function.line - crash.function.line]
    return Crash(found.function, same[0] if len(same) == 1 else None, found.is_innermost, found.hazards)


def _own_frames(types: Types, frames: Sequence[Frame]) -> Iterator[tuple[Frame, Spot, int | None]]:
    for frame in frames:
        package = "./" if frame.package == "main" else types.packages.of_frame(frame.package)
        if is_own(package) and (function := types.packages.declaration(package, frame.function)):
            is_inside = frame.line and function.line <= frame.line <= function.node.end_point[0] + 1
            is_same_file = basename(frame.path or "") == basename(function.file.path)
            yield frame, function, frame.line if is_inside and is_same_file else None


def _hazards(types: Types, function: Spot) -> tuple[Hazard, ...]:
    machine = Machine(types)
    adapter = Sdkv2(machine, ())
    machine.libraries.append(adapter.library)
    # A closure that is returned or stored is not called by the function around it.
    for at in (function, *map(function.at, descendants(function.node, "func_literal"))):
        if not any(at.holds(risk.at) for risk in machine.risks):
            machine.attempt(partial(_walk_alone, adapter, at))
    own = (risk for risk in machine.risks if function.holds(risk.at))
    # The provider gives each operation the client that it expects.
    risks = (risk for risk in own if risk.kind != "assertion" or not machine.is_client(risk.operand))
    return tuple({(risk.kind, risk.at): _hazard(risk) for risk in risks}.values())


def _walk_alone(adapter: Sdkv2, function: Spot) -> None:
    """With any arguments, but no nil pointer: that would show at the caller's line."""
    machine, arguments = adapter.machine, list[Value]()
    declared = [field_text(node, "type") for _, node in parameters(function.node.child_by_field_name("parameters"))]
    for position, written in enumerate(declared):
        if written.endswith(_DATA):
            arguments.append(adapter.data("plan"))
        elif written in ("any", "interface{}") and position and declared[position - 1].endswith(_DATA):
            arguments.append(machine.given(CLIENT))
        else:
            arguments.append(machine.new(FILLED if written[:1] == "*" else KNOWN))
    machine.enter_any([Function(function, receiver=Subject(machine.new()))], arguments)


def _hazard(risk: Risk) -> Hazard:
    writes = [write for case in risk.operand for write in case.trail if risk.at.function == write.at.function]
    origin = writes[-1].at if writes else None
    is_left_nil = any(case.may == NIL for case in risk.operand) and may_be(risk.operand) != ANY
    about = _about(risk) if risk.kind == "assertion" else None
    return Hazard(risk.kind, risk.at, about, origin, risk.may_have_failed or is_left_nil)


def _about(risk: Risk) -> Operand | None:
    origins = [case.thing.origin for case in risk.operand if case.thing.origin]
    operand, loop = parts(risk.at.node)[0], risk.at.within("for_statement")
    if _is_error(risk):
        return "error"
    if any(origin.is_remote for origin in origins):
        return "answer" if all(origin.path for origin in origins) else None
    if origins:
        return "element" if origins[0].path[-1:] == (ELEMENT,) else "key"
    if operand.type == "index_expression":
        return _BY_INDEX.get(parts(operand)[-1].type)
    is_ranged = loop and field_text(parts(loop.node)[0], "left").endswith(f", {risk.at.at(operand).text}")
    return "element" if is_ranged else None


def _is_error(risk: Risk) -> bool:
    """By its declared type, as a later result of a call on the client, or by the type that it is taken for."""
    things = [case.thing for case in risk.operand]
    is_declared = any(thing.type and thing.type.name == "error" for thing in things)
    is_later_result = any(thing.origin and thing.origin.path in (("#1",), ("#2",)) for thing in things)
    return is_declared or is_later_result or field_text(risk.at.node, "type").endswith("Error")
