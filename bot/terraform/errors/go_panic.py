"""A panic as Go prints it: the message, and the stack trace if there is one."""

import re
from dataclasses import dataclass, replace

from bot.terraform.report import Panic
from bot.terraform.syntax.searching import phrase
from bot.terraform.unwrapping.output import Output

OTHER = "other"
NULL_OR_UNKNOWN = "cty-null-or-unknown"
INVALID_SET_ADDRESS = "invalid-set-address"
REFUSED_VALUE = "refused-value"  # by `d.Set`, whose decoder names no field
KINDS = {
    "nil-dereference": phrase("nil pointer dereference|invalid memory address"),
    "type-assertion": phrase(r"interface conversion|interface \{\} is [^\s,]{1,200}, not"),
    "index-out-of-range": phrase("index out of range|slice bounds out of range"),
    "nil-map-write": phrase("assignment to entry in nil map"),
    "concurrent-map-access": phrase("concurrent map (?:writes|read and|iteration and)"),
    INVALID_SET_ADDRESS: phrase("invalid address to set"),
    REFUSED_VALUE: phrase(r"''(?: expected type '\w{1,20}', got unconvertible type|: source data must be an array)"),
    NULL_OR_UNKNOWN: phrase(r"value is (?:null|not known|unknown)\b|can.t use \w++ on (?:null|unknown) value"),
}

_REACH = 20_000  # from the message to the end of the frames that matter
_MESSAGE = re.compile(r"panic: (?!test timed out)|fatal error: (?:concurrent map|stack overflow)|runtime error: ")
_GOROUTINE = phrase(r"goroutine \d++ (?:gp=\w++ m=\w++ mp=\w++ )?\[running")
# What may stand before a message on its line: no words, a plugin's log prefix, or the start of a recovered panic.
_BEFORE_PRINTED = re.compile(r"(?:.*(?:provider|plugin)\S*+\s*+|[^a-z]*+|\W*+Error: )(?:panic: )?")
# `example.com/acme/queue.(*Resource).Read(0xc0…`, as the path up to its last slash, and the function.
_FRAME = re.compile(
    r"(?<!\S)((?:[\w.@%~-]++/)*+)([\w%-]++(?:\.(?:\(\*?[\w\[\].]++\)|\w++(?:\[\.\.\.\])?))++|panic)"
    r"\((?=0x|[\W_]|$)"  # Go prints arguments as addresses, unlike a call in a sentence or in source code
)
_HOME = re.compile(r"^(?:[A-Za-z]:)?/(?:home|Users)/[^/]++/")
_FILE_AND_LINE = re.compile(r"(?<!\S)(\S{1,300}?\.go):(\d{1,6})(?!\S)")
_OFFSET = re.compile(r"\s\+(0x[0-9a-f]{1,8})\b")
_GO_TYPE = r"((?:interface\s?\{\}|[\[\]*\w./]){1,120})"
_ASSERTION = re.compile(rf"\sis\s++{_GO_TYPE},\s++not\s++{_GO_TYPE}")
_SIGNAL = re.compile(r"addr=(0x[0-9a-f]{1,16})\s++pc=(0x[0-9a-f]{1,16})")
_NOT_IDENTIFIER = re.compile(r"\[[^\[\]]*+\]|[^A-Za-z0-9_.]")
_STANDARD_LIBRARY = re.compile(
    r"(?:runtime|panic|testing|reflect|internal|sync|strings|strconv|bytes|slices|maps|sort|regexp|fmt|time|context"
    r"|encoding|net|math|io|os|log)(?:$|/|\.[^/]*+$)"
)
_PLUMBING = re.compile(r"terraform-plugin-|/go-cty/|/terraform/helper/|google\.golang\.org/grpc")
_CORE = re.compile(r"github\.com/(?:hashicorp/terraform|opentofu/opentofu)/(?!builtin|vendor|helper)")
_PLUGIN_CODE = re.compile(r"terraform-provider-|terraform-plugin-(?!docs|codegen)|/terraform/(?:helper|builtin|plugin)")
_OUTERMOST_FRAME = re.compile(r"goroutine 1 \[|\smain\.main\(|\screated by ")


@dataclass(frozen=True, slots=True)
class PastedPanic:
    panic: Panic
    package: str  # of the faulting function
    trace: str
    is_printed: bool  # rather than quoted by a sentence, or by a server's reply

    @property
    def is_terraforms(self) -> bool:
        runs_in_core = any(map(_CORE.match, self._functions())) and not self._enters_plugin()
        return runs_in_core or _CORE.match(self.package) is not None

    @property
    def is_another_programs(self) -> bool:
        """The trace is shown to its end, without passing through a provider or its SDK."""
        return _OUTERMOST_FRAME.search(self.trace) is not None and not self._enters_plugin()

    def _enters_plugin(self) -> bool:
        return any(map(_PLUGIN_CODE.search, self._functions()))

    def _functions(self) -> list[str]:
        return [package + function for package, function in _FRAME.findall(self.trace)]


def panic_kind(folded: str) -> str:
    return next((kind for kind, pattern in KINDS.items() if pattern.search(folded)), OTHER)


def panic_starts(output: Output) -> list[int]:
    """Go prints a recovered panic twice, so a new one must follow a trace or differ in kind."""
    starts: list[int] = []
    kind, previous = OTHER, 0
    for found in output.find(_MESSAGE):
        start = found.start()
        if not _BEFORE_PRINTED.fullmatch(output.line_before(start, 200)):
            continue
        own = panic_kind(output.folded[start : start + 200].partition("\n")[0])
        before = output.folded[previous:start]
        is_another_kind = own != kind and OTHER not in (own, kind) and "[recovered" not in before
        if not starts or is_another_kind or _GOROUTINE.search(before):
            starts.append(start)
        kind, previous = own, start
    return starts


def read_go_panic(output: Output, *, has_crashed: bool) -> PastedPanic | None:
    """An unfamiliar message without a trace counts only if Terraform says that a plugin `has_crashed`."""
    goroutine = next(output.find(_GOROUTINE), None)
    messages = [found.start() for found in output.find(_MESSAGE)]
    kinds = (panic_kind(output.folded[start : start + 200]) for start in messages)
    kind = next((kind for kind in kinds if kind != OTHER), OTHER)
    if goroutine and not messages and "test timed out" not in output.folded:
        messages = [max(0, goroutine.start() - 600)]
        kind = panic_kind(output.folded[messages[0] : goroutine.start()])
    elif not messages or (kind == OTHER and not goroutine and not has_crashed):
        return None
    start = goroutine.start() if goroutine else messages[0]
    trace = output.text[start : start + _REACH]
    panic = _from_message(kind, output.text[messages[0] : messages[0] + 1000])
    # Without the trace's first line, only its package tells a frame from a call in the panic's message.
    if stack := [frame for frame in _faulting_frames(trace) if goroutine or frame[1]]:
        return PastedPanic(_located(panic, stack), stack[0][1], trace, is_printed=True)
    starts_line = any(_BEFORE_PRINTED.fullmatch(output.line_before(start, 200)) for start in messages)
    return PastedPanic(panic, "", trace, bool(goroutine) or starts_line or "[signal sig" in output.folded)


def _from_message(kind: str, message: str) -> Panic:
    assertion = _ASSERTION.search(message) if kind == "type-assertion" else None
    signal = _SIGNAL.search(message)
    return Panic(
        kind,
        assertion="".join(assertion[1].split()) + ", not " + "".join(assertion[2].split()) if assertion else None,
        address=signal[1] if signal else None,
        pc=signal[2] if signal else None,
    )


def _faulting_frames(trace: str) -> list[re.Match[str]]:
    """The first frames after any `panic()`. Go's own library and the SDKs only pass on what their caller did."""
    frames = list(_FRAME.finditer(re.split(r"\sgoroutine \d+ \[", trace, maxsplit=1)[0]))
    recovered = [number for number, frame in enumerate(frames) if frame[2] == "panic"]
    frames = [f for f in frames[recovered[-1] if recovered else 0 :] if not _STANDARD_LIBRARY.match(f[1] + f[2])]
    return [frame for frame in frames if not _PLUMBING.search(frame[1])] or frames


def _located(panic: Panic, stack: list[re.Match[str]]) -> Panic:
    function, *callers = (_NOT_IDENTIFIER.sub("", frame[2])[:120] or None for frame in stack[:2])
    trace, start = stack[0].string, stack[0].end()
    following = _FRAME.search(trace, start)
    end = min(following.start() if following else len(trace), start + 1000)
    place, offset = _FILE_AND_LINE.search(trace, start, end), _OFFSET.search(trace, start, end)
    return replace(
        panic,
        function=function,
        caller=next(iter(callers), None),
        file=_HOME.sub("", place[1]) if place else None,
        line=int(place[2]) if place else None,
        offset=offset[1] if offset else None,
    )
