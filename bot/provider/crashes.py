"""From a panic's frames to the provider's own line, and to what can have gone wrong on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from posixpath import basename
from typing import Literal, NamedTuple

from bot.provider.go.expressions import Risk
from bot.provider.go.machine import Machine
from bot.provider.go.memory import CLIENT
from bot.provider.go.packages import is_own
from bot.provider.go.syntax import Spot, descendants, field_text, parameters, parts
from bot.provider.go.types import Types
from bot.provider.go.values import ANY, FILLED, KNOWN, NIL, Function, Subject, Value, may_be
from bot.provider.model import ResourceSource
from bot.provider.sdks.sdkv2 import Sdkv2
from bot.terraform.evidence.frames import Frame

Operand = Literal["error", "element", "key", "undeclared-key", "answer"]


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
    line = crash.line if found.function.text == crash.function.text and crash.line else None
    line = line + found.function.line - crash.function.line if line else same[0] if len(same) == 1 else None
    return Crash(found.function, line, found.is_innermost, found.hazards)


def _own_frames(types: Types, frames: Sequence[Frame]) -> Iterator[tuple[Frame, Spot, int | None]]:
    for frame in frames:
        package = "./" if frame.package == "main" else types.packages.of_frame(frame.package)
        if is_own(package) and (function := types.packages.declaration(package, frame.function)):
            is_inside = frame.line and function.line <= frame.line <= function.node.end_point[0] + 1
            yield (
                frame,
                function,
                frame.line if is_inside and basename(frame.path or "") == basename(function.file.path) else None,
            )


def _hazards(types: Types, function: Spot) -> tuple[Hazard, ...]:
    """The function is walked by itself, with any arguments."""
    machine = Machine(types)
    adapter = Sdkv2(machine, ())
    machine.libraries.append(adapter.library)

    takes_data = ".Resource" in field_text(function.node, "parameters")  # so that the other one is the client

    def given(written: str) -> Value:
        if written.endswith((".ResourceData", ".ResourceDiff")):
            return adapter.data("plan")
        if written in ("any", "interface{}") and takes_data:
            return machine.given(CLIENT)
        # Whether the caller passes nil shows at the caller's line.
        return machine.new(FILLED if written[:1] == "*" else KNOWN)

    declared = parameters(function.node.child_by_field_name("parameters"))
    arguments = [given(field_text(node, "type")) for _, node in declared]
    machine.attempt(
        lambda: machine.run(machine.new(function=Function(function, receiver=Subject(machine.new()))), *arguments)
    )
    for node in descendants(function.node, "func_literal"):  # one that is returned or stored is not called here
        if not any(function.at(node).holds(risk.at) for risk in machine.risks):
            inner = [given(field_text(one, "type")) for _, one in parameters(node.child_by_field_name("parameters"))]
            machine.attempt(lambda: machine.run(machine.new(function=Function(function.at(node))), *inner))  # noqa: B023
    own = (risk for risk in machine.risks if function.holds(risk.at))
    # The provider gives each operation the client that it expects.
    risks = (risk for risk in own if risk.kind != "assertion" or not machine.is_client(risk.operand))
    return tuple({(risk.kind, risk.at): _hazard(risk) for risk in risks}.values())


def _hazard(risk: Risk) -> Hazard:
    writes = [write for case in risk.operand for write in case.trail if risk.at.function == write.at.function]
    origin = writes[-1].at if writes else None
    is_left_nil = any(case.may == NIL for case in risk.operand) and may_be(risk.operand) != ANY
    return Hazard(
        risk.kind,
        risk.at,
        _about(risk, origin) if risk.kind == "assertion" else None,
        origin,
        risk.may_have_failed or is_left_nil,
    )


def _about(risk: Risk, origin: Spot | None) -> Operand | None:
    things = [case.thing for case in risk.operand]
    operand = parts(risk.at.node)[0]
    if any(thing.type and thing.type.name == "error" for thing in things) or _is_error(risk, origin):
        return "error"
    if any(thing.origin and thing.origin.is_remote for thing in things):
        return "answer"
    if any(thing.origin and thing.origin.path[-1:] == ("[]",) for thing in things):
        return "element"
    if operand.type == "index_expression":
        return "key" if field_text(operand, "index")[:1] == '"' else "element"
    if any(thing.origin for thing in things):
        return "key"
    loop = risk.at.within("for_statement")
    is_ranged = loop and field_text(parts(loop.node)[0], "left").endswith(f", {risk.at.at(operand).text}")
    return "element" if is_ranged else None


def _is_error(risk: Risk, origin: Spot | None) -> bool:
    """Go returns an error last, and only an error is asserted to be a pointer to an `Error` type."""
    names = field_text(origin.node, "left").split(", ") if origin else []
    is_last = len(names) > 1 and names[-1] == field_text(risk.at.node, "operand")
    return is_last or "Error" in field_text(risk.at.node, "type")
