"""A provider's crash: Terraform's complaint, Go's panic message and the stack trace."""

import re
from dataclasses import replace

from bot.terraform.family import Family
from bot.terraform.prose.wording import WORD
from bot.terraform.report import Change, Panic, Reason, Report, Signature
from bot.terraform.syntax.addresses import Address, read_source_context
from bot.terraform.syntax.searching import Phrases, phrase
from bot.terraform.unwrapping.output import Output

PLUGIN_CRASH = Signature("plugin-crash")

_KINDS = {
    "nil-dereference": phrase("nil pointer dereference|invalid memory address"),
    "type-assertion": phrase(r"interface conversion|interface \{\} is [^\s,]{1,200}, not"),
    "index-out-of-range": phrase("index out of range|slice bounds out of range"),
    "nil-map-write": phrase("assignment to entry in nil map"),
}

_REACH = 20_000  # from the message to the end of the frames that matter
_PANIC = re.compile(r"panic: (?!test timed out)")
_FATAL = re.compile(r"fatal error: (?:concurrent map|stack overflow)")
_GOROUTINE = phrase(r"goroutine \d++ \[running")
_NO_RESPONSE = phrase("plugin did not respond")
_NO_RESPONSE_DETAIL = phrase("plugin encountered an error, and failed to respond")
_CANCELLED = phrase("error: request cancelled")
_CANCELLED_DETAIL = phrase(r"grpcprovider\)\.\w++ request was cancelled")
_CRASHED = phrase(r"terraform-provider-([a-z0-9-]{1,60})\S{0,60} plugin(?::| crashed)")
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
_NOT_IDENTIFIER = re.compile(r"\[.*?\]|[^A-Za-z0-9_.]")
_STANDARD_LIBRARY = re.compile(
    r"(?:runtime|panic|testing|reflect|internal|sync|strings|strconv|bytes|slices|maps|sort|regexp|fmt|time|context"
    r"|encoding|net|math|io|os|log)(?:$|/|\.[^/]*+$)"
)
_PLUMBING = re.compile(r"terraform-plugin-|/go-cty/|/terraform/helper/|google\.golang\.org/grpc")
_CORE = re.compile(r"github\.com/(?:hashicorp/terraform|opentofu/opentofu)/(?!builtin|vendor|helper)")
_PLUGIN_CODE = re.compile(r"terraform-provider-|terraform-plugin-(?!docs|codegen)|/terraform/(?:helper|builtin|plugin)")
_OUTERMOST_FRAME = re.compile(r"goroutine 1 \[|\smain\.main\(|\screated by ")
# What may stand before `panic:` on its line: nothing, a plugin's log prefix, or no words.
_BEFORE_PRINTED_PANIC = re.compile(r"[\s`]*+|.*(?:provider|plugin)\S*+\s*+|[^a-z]*+")
_PROVIDER_MODULE = re.compile(r"terraform-provider-([a-z0-9-]+)")


def read_panics(output: Output) -> list[Report]:
    if not any(word in output.folded for word in ("panic", "plugin", "goroutine", "fatal error")):
        return []
    crashed = _CRASHED.search(output.folded)
    silence = _NO_RESPONSE.search(output.folded)
    # A provider that exits can also look cancelled, as one that the user interrupted does.
    was_cancelled = _CANCELLED_DETAIL.search(output.folded) and "interrupt" not in output.folded
    has_died = crashed or was_cancelled or _NO_RESPONSE_DETAIL.search(output.folded)
    panic, package, trace = _read_panic(output)
    if not (has_died or silence) and (panic is None or _CORE.match(package) or _is_another_programs(trace)):
        return []
    is_printed = panic and (package or _GOROUTINE.search(output.folded) or _has_printed_panic(output))
    named = crashed or _PROVIDER_MODULE.search(package)
    is_headline = silence and "error" in output.line_before(silence.start(), 12).lower()
    report = replace(
        _address(output).report(PLUGIN_CRASH),
        provider=named[1] if named else None,
        changes=(Change(Reason.PANIC),),
        panic=panic,
        prose_only=not (is_printed or has_died or is_headline),
    )
    return [report]


def _panic_kind(folded: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(folded)), "other")


def _is_another_programs(trace: str) -> bool:
    """A trace that is shown to its end, without passing through a provider or its SDK."""
    packages = (package + function for package, function in _FRAME.findall(trace))
    return _OUTERMOST_FRAME.search(trace) is not None and not any(map(_PLUGIN_CODE.search, packages))


def _has_printed_panic(output: Output) -> bool:
    """Rather than one that a sentence, or a server's reply, quotes."""
    leads = (output.line_before(found.start(), 200) for found in output.find(_PANIC))
    return "[signal sig" in output.folded or any(map(_BEFORE_PRINTED_PANIC.fullmatch, leads))


def _address(output: Output) -> Address:
    """The first resource that got no answer. Those that were only cancelled are a last resort."""
    for pattern in (_NO_RESPONSE, _CANCELLED):
        for found in output.find(pattern):
            if (address := read_source_context(output.text, found.end(), found.end() + 300)).type:
                return address
    return Address()


def _read_panic(output: Output) -> tuple[Panic | None, str, str]:
    """The panic, the package of its faulting function, and the text of its trace."""
    trace = next(output.find(_GOROUTINE), None)
    messages = [found.start() for pattern in (_PANIC, _FATAL) for found in output.find(pattern)]
    kinds = [_panic_kind(output.folded[start : start + 200]) for start in messages]
    kind = next((kind for kind in kinds if kind != "other"), "other")
    if trace and not messages and "test timed out" not in output.folded:
        kind = _panic_kind(output.folded[max(0, trace.start() - 600) : trace.start()])
    elif not messages or (kind == "other" and not trace and not _CRASHED.search(output.folded)):
        return None, "", ""
    start = trace.start() if trace else messages[0]
    frames = output.text[start : start + _REACH]
    message = output.text[messages[0] if messages else max(0, start - 600) :][:1000]
    assertion = _ASSERTION.search(message) if kind == "type-assertion" else None
    signal = _SIGNAL.search(message)
    panic = Panic(
        kind,
        assertion="".join(assertion[1].split()) + ", not " + "".join(assertion[2].split()) if assertion else None,
        address=signal[1] if signal else None,
        pc=signal[2] if signal else None,
    )
    # Without the trace's first line, only its package tells a frame from a call in the panic's message.
    stack = [frame for frame in _faulting_frames(frames) if trace or frame[1]]
    return (_located(panic, stack), stack[0][1], frames) if stack else (panic, "", frames)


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


def _described(signature: Signature, prose: str) -> Report:
    kind = _panic_kind(prose.lower())
    return Report(
        signature, changes=(Change(Reason.PANIC),), panic=None if kind == "other" else Panic(kind), prose_only=True
    )


FAMILIES = (
    Family(
        PLUGIN_CRASH,
        "provider crash",
        marks=("panic:|goroutine|not respond|to respond|plugin crashed|cancelled|stack trace from|fatal error",),
        readers=(read_panics,),
        described_as=Phrases(
            rf"(?:plugin|provider\S*) {WORD}?(?:crash|panic)", r"panics\b|panicked|panicking|segfault|nil pointer deref"
        ),
        from_description=_described,
        rank=2,  # a crash makes the errors before it unreliable
    ),
)
