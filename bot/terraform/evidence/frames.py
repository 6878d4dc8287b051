"""The frames of a Go stack trace, for finding them in a provider's source. None of this text is ever shown."""

import re
from dataclasses import dataclass

from bot.terraform.limits import Budget
from bot.terraform.long_logs import cut_down
from bot.terraform.unwrapping.output import Output

MAX_FRAMES = 20

_REACH = 20_000
_LONGEST_NAME = 300
_RUNNING = re.compile(r"goroutine \d++ \[running")
_PANIC = re.compile(r"panic: |fatal error: ")
_NEXT_GOROUTINE = re.compile(r"\sgoroutine \d++ \[")
# `example.com/acme/queue.(*Resource).Read(0xc0…`, or the line under it: `/src/queue/resource.go:57 +0x1f`.
_PIECE = re.compile(
    r"(?<!\S)(?:(?P<path>(?:[A-Za-z]:)?(?:[\w.@%~!+-]*+/)++[\w-]++\.go):(?P<line>\d{1,7})"
    r"|(?P<package>(?:[\w.@%~-]++/)*+[\w%-]++)(?P<function>(?:\.(?:\(\*?[\w\[\].]++\)|\w++(?:\[\.\.\.\])?))++)\("
    r"|(?P<panic>panic)\()"
)
_DECORATION = re.compile(r"\[.*?\]|[(*)]")
_CLOSURE = re.compile(r"(?:\.(?:func|gowrap|deferwrap)?\d+)+$")


@dataclass(frozen=True, slots=True)
class Frame:
    package: str  # its import path
    function: str  # Name or Type.Name; for a closure, the function around it
    path: str | None = None  # on the machine that built the provider
    line: int | None = None


def read_frames(pasted: str) -> tuple[Frame, ...]:
    """Those of the goroutine that panicked, the innermost first."""
    text = Output.of(cut_down(pasted).text, Budget(), None).text
    start = _RUNNING.search(text) or _PANIC.search(text)
    if start is None:
        return ()
    frames: list[Frame] = []
    for piece in _PIECE.finditer(_NEXT_GOROUTINE.split(text[start.end() : start.end() + _REACH], maxsplit=1)[0]):
        if piece["panic"]:
            frames.clear()  # what came before only recovered from it
        elif piece["function"]:
            frames.append(Frame(piece["package"], _plain(piece["function"])))
        elif frames and frames[-1].path is None:
            frames[-1] = Frame(frames[-1].package, frames[-1].function, piece["path"], int(piece["line"]))
    return tuple(frames[:MAX_FRAMES])


def _plain(function: str) -> str:
    return _CLOSURE.sub("", _DECORATION.sub("", function[:_LONGEST_NAME]))[1:]
