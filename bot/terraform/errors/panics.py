"""A provider's crash: Terraform's complaint, and whose panic it was."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.terraform.collector import Collector
from bot.terraform.errors.go_panic import (
    INVALID_SET_ADDRESS,
    NULL_OR_UNKNOWN,
    OTHER,
    panic_kind,
    panic_starts,
    read_go_panic,
)
from bot.terraform.family import Family
from bot.terraform.limits import MAX_REPORTS
from bot.terraform.prose.wording import WORD
from bot.terraform.report import Change, Panic, Path, Reason, Report, Signature
from bot.terraform.syntax.addresses import Address, read_source_context
from bot.terraform.syntax.paths import flat_path
from bot.terraform.syntax.searching import Phrases, phrase
from bot.terraform.unwrapping.output import Output

PLUGIN_CRASH = Signature("plugin-crash")

_NO_RESPONSE = phrase("plugin did not respond")
_NO_RESPONSE_DETAIL = phrase("plugin encountered an error, and failed to respond")
_CANCELLED = phrase("error: request cancelled")
_CANCELLED_DETAIL = phrase(r"grpcprovider\)\.\w++ request was cancelled")
_CRASHED = phrase(r"terraform-provider-([a-z0-9-]{1,60})\S{0,60} plugin(?::| crashed)")
_PROVIDER_MODULE = re.compile(r"terraform-provider-([a-z0-9-]+)")
# Not the line that SDKv2 logs for every such call, "[ERROR] setting state: …", which does no harm by itself.
_REFUSED_SET = re.compile(r"(?:^|\s)error: (?:(?!\[error\])[^\n]){0,300}?invalid\s++address\s++to\s++set")
_SET_ADDRESS = phrase(r"address to set: \[\]string\{([^{}]{1,500})\}")
_QUOTED_NAME = re.compile(r'"(\w++)\\?"')
_WORDS = ("panic", "plugin", "goroutine", "fatal error", "runtime error", "address to")


def read_panics(output: Output) -> list[Report]:
    if not any(word in output.folded for word in _WORDS):
        return []
    return _read_crashes(output) or _read_refused_sets(output)


def _read_crashes(output: Output) -> list[Report]:
    starts = panic_starts(output)
    if len(starts) < 2:
        return _read_crash(output, output)
    if not output.budget.allows(len(starts) - 1, MAX_REPORTS):
        del starts[MAX_REPORTS:]
    # Terraform names the resource above the trace that it repeats. In a debug log, the trace comes first.
    is_named_above = any(pattern.search(output.folded, 0, starts[0]) for pattern in (_NO_RESPONSE, _CANCELLED))
    spans = list(pairwise([0, *starts[1:], len(output.text)]))
    complaints = pairwise([0, *starts]) if is_named_above else spans
    reports: dict[tuple[str, str | None, int | None], Report] = {}
    for span, complaint in zip(spans, complaints, strict=True):
        for report in _read_crash(_between(output, *span), _between(output, *complaint)):
            panic = report.panic or Panic(OTHER)
            first = reports.setdefault(place := (panic.kind, panic.function, panic.line), report)
            reports[place] = first if first.resource_type or not report.resource_type else report
    traced = {kind for kind, function, _ in reports if function}
    copies = {*traced, OTHER} if traced else set()  # what a message without a trace most likely repeats
    return [report for (kind, function, _), report in reports.items() if function or kind not in copies]


def _between(output: Output, start: int, end: int) -> Output:
    return replace(output, text=output.text[start:end], folded=output.folded[start:end])


def _read_crash(output: Output, complaint: Output) -> list[Report]:
    """`complaint` is where Terraform would name the resource."""
    crashed = _CRASHED.search(output.folded)
    silence = _NO_RESPONSE.search(output.folded)
    # A provider that exits can also look cancelled, as one that the user interrupted does.
    was_cancelled = _CANCELLED_DETAIL.search(output.folded) and "interrupt" not in output.folded
    has_died = crashed or was_cancelled or _NO_RESPONSE_DETAIL.search(output.folded)
    found = read_go_panic(output, has_crashed=bool(crashed))
    # People take this one crash of Terraform's own for the provider's, whose null value often sets it off.
    blames_core = bool(found and not crashed and found.panic.kind == NULL_OR_UNKNOWN and found.is_terraforms)
    if not (has_died or silence or blames_core) and (not found or found.is_terraforms or found.is_another_programs):
        return []
    named = crashed or (found and _PROVIDER_MODULE.search(found.package))
    is_headline = silence and "error" in output.line_before(silence.start(), 12).lower()
    sets_key = found and found.panic.kind == INVALID_SET_ADDRESS
    report = replace(
        _address(complaint).report(PLUGIN_CRASH),
        provider=named[1] if named else None,
        changes=(Change(Reason.PANIC, _key_set(output, 0, len(output.text)) if sets_key else Path()),),
        panic=found.panic if found else None,
        prose_only=not ((found and found.is_printed) or has_died or is_headline),
        blames_core=blames_core,
    )
    return [report]


def _read_refused_sets(output: Output) -> list[Report]:
    """Outside acceptance tests, `d.Set` returns as an error what it would otherwise panic with."""
    collector = Collector(output.budget)
    for found in output.find(_REFUSED_SET):
        end = found.end() + 600
        address = read_source_context(output.text, found.end(), end)
        report = replace(address.report(PLUGIN_CRASH), panic=Panic(INVALID_SET_ADDRESS))
        collector.add(report, address.instance, [Change(Reason.PANIC, _key_set(output, found.start(), end))])
    return collector.reports()


def _key_set(output: Output, start: int, end: int) -> Path:
    found = _SET_ADDRESS.search(output.folded, start, end)
    return flat_path(".".join(_QUOTED_NAME.findall(output.text, *found.span(1)))) if found else Path()


def _address(output: Output) -> Address:
    """The first resource that got no answer. Those that were only cancelled are a last resort."""
    for pattern in (_NO_RESPONSE, _CANCELLED):
        for found in output.find(pattern):
            if (address := read_source_context(output.text, found.end(), found.end() + 300)).type:
                return address
    return Address()


def _described(signature: Signature, prose: str) -> Report:
    kind = panic_kind(prose.lower())
    return Report(
        signature, changes=(Change(Reason.PANIC),), panic=None if kind == OTHER else Panic(kind), prose_only=True
    )


FAMILIES = (
    Family(
        PLUGIN_CRASH,
        "provider crash",
        marks=(
            "panic:|goroutine|fatal error|runtime error|address to set",
            "not respond|to respond|plugin crashed|cancelled|stack trace from",
        ),
        readers=(read_panics,),
        described_as=Phrases(
            rf"(?:plugin|provider\S*) {WORD}?(?:crash|panic)", r"panics\b|panicked|panicking|segfault|nil pointer deref"
        ),
        from_description=_described,
        rank=3,  # a crash makes the errors before it unreliable
    ),
)
