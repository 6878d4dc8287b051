"""Errors that name their resource only in the lines under the headline: the SDKs', and a function's."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from bot.terraform.collector import Collector
from bot.terraform.errors.consistency import INCONSISTENT_FINAL_PLAN, INVALID_RESULT
from bot.terraform.errors.go_panic import KINDS, REFUSED_VALUE
from bot.terraform.errors.messages import find_messages
from bot.terraform.family import Family
from bot.terraform.report import Change, Path, Reason, Report, Signature
from bot.terraform.syntax.addresses import Address, read_source_context
from bot.terraform.syntax.paths import flat_path, read_steps
from bot.terraform.syntax.searching import phrase, up_to_next
from bot.terraform.unwrapping.output import Output
from bot.terraform.values import Text

VALUE_CONVERSION = Signature("value-conversion")


class ConversionReason(StrEnum):
    DUPLICATE_ELEMENT = "duplicate-element"
    OBJECT_DIFFERS = "object-differs"  # from its type, by a missing, extra or mistyped attribute
    REFUSED_VALUE = "refused-value"  # by SDKv2's `d.Set`


_REACH = 1500  # from a headline to its detail
_CONVERSION = phrase("value conversion error")
_CONVERSION_DETAILS = [
    (phrase(wording), reason)
    for wording, reason in (
        ("received unknown value, however", Reason.UNKNOWN_INTO_GO_TYPE),
        ("unhandled unknown value", Reason.UNKNOWN_INTO_GO_TYPE),
        ("received null value, however", Reason.NULL_INTO_GO_TYPE),
        ("unhandled null value", Reason.NULL_INTO_GO_TYPE),
        ("defines fields not found in (?:object|struct)", Reason.TYPE_MISMATCH),
        ("expected framework type from provider logic", Reason.TYPE_MISMATCH),
    )
]
_OTHER_DETAIL = phrase("an unexpected error was encountered")
_TYPE_DETAIL = phrase(
    r"expected type:|cannot use attr\.value|cannot store|can't unmarshal|don't know how|cannot convert"
)
_PATH = re.compile(r"\bPath:[ \n]?(?!Target|Suggested|Error)(?=[a-z_])")
_GO_TYPE = re.compile(
    r"\b(?:(?:Target\s++Type|Struct):\s*+|Cannot\s++use\s++attr\.Value\s++)([\[\]*\w./-]{1,240}+)(?=[\s,]|$)"
)
_OBJECT = r"(?:object|\w{1,80}value)"  # generated code has a type of its own for each object
# A headline, and words of its detail. Neither says which attribute of the resource it is.
_BAD_VALUES = {
    ConversionReason.DUPLICATE_ELEMENT: (
        phrase("duplicate set element"),
        phrase("attribute contains duplicate values of:"),
    ),
    ConversionReason.OBJECT_DIFFERS: (
        phrase(f"(?:missing|extra) {_OBJECT} attribute value|invalid {_OBJECT} attribute type"),
        phrase(f"creating a {_OBJECT} value, an? (?:missing|extra|invalid) attribute value"),
    ),
}
_KEY_SET = re.compile(r": ([a-z_][\w.-]{0,200}+): $")
_MISSING_STATE = phrase("missing resource state after (create|update)")
_FUNCTION_RESULT = phrase("function returned an inconsistent result")
_FUNCTION_NAME = phrase(r'call to function "([\w:-]{1,160})"')
_HEADLINE = re.compile(r"error\W{0,4}$")


def read_provider_errors(output: Output) -> list[Report]:
    collector = Collector(output.budget)
    for read in (_conversions, _bad_values, _refused_values, _missing_states, _function_results):
        for address, report, change in read(output):
            collector.add(report, address.instance, [change])
    return collector.reports()


def _conversions(output: Output) -> Iterator[tuple[Address, Report, Change]]:
    headlines = list(output.find(_CONVERSION))
    details = [(found, reason) for pattern, reason in _CONVERSION_DETAILS for found in output.find(pattern)]
    for headline, end in up_to_next(headlines, len(output.text)):
        start, end = headline.end(), min(end, headline.end() + 20 * _REACH)
        detail = _OTHER_DETAIL.search(output.folded, start, min(end, start + _REACH))
        reasons = (reason for pattern, reason in _CONVERSION_DETAILS if pattern.search(output.folded, start, end))
        is_mismatch = _TYPE_DETAIL.search(output.folded, start, end)
        reason = next(reasons, Reason.TYPE_MISMATCH if is_mismatch else Reason.UNSTATED)
        address = read_source_context(output.text, start, detail.start() if detail else min(end, start + 300))
        is_output = detail or reason is not Reason.UNSTATED or _is_headline(output, headline)
        report = replace(address.report(VALUE_CONVERSION), prose_only=not is_output)
        yield address, report, _conversion(reason, output, start, end) if is_output else Change(reason)
    if headlines:
        return
    for found, reason in details:
        if found[0].startswith("unhandled"):
            continue  # too common a phrase to count without its headline
        address = read_source_context(output.text, max(0, found.start() - 600), found.start())
        change = _conversion(reason, output, found.end(), found.end() + _REACH)
        yield address, address.report(VALUE_CONVERSION), change


def _conversion(reason: Reason, output: Output, start: int, end: int) -> Change:
    go_type = _GO_TYPE.search(output.text, start, end)
    return Change(reason, _path(output, start, end), go_type=go_type[1] if go_type else None)


def _path(output: Output, start: int, end: int) -> Path:
    found = _PATH.search(output.text, start, end)
    return Path(tuple(read_steps(output.text, found.end(), end)[0])) if found else Path()


def _bad_values(output: Output) -> Iterator[tuple[Address, Report, Change]]:
    for reason, (headline, detail) in _BAD_VALUES.items():
        # In a sentence these are everyday words.
        for message in (one for one in find_messages(output, headline, detail) if one.is_printed):
            address = message.address()
            yield address, address.report(VALUE_CONVERSION), Change(reason)


def _refused_values(output: Output) -> Iterator[tuple[Address, Report, Change]]:
    """Not the line that SDKv2 logs for every such call, "[ERROR] setting state: …", which fails nothing by itself."""
    for found in output.find(KINDS[REFUSED_VALUE]):
        before = output.line_before(found.start())
        if "error: " in before.lower() and "[ERROR] setting state" not in before and "panic: " not in before:
            address, key = read_source_context(output.text, found.end(), found.end() + _REACH), _KEY_SET.search(before)
            path = flat_path(key[1]) if key else Path()
            yield address, address.report(VALUE_CONVERSION), Change(ConversionReason.REFUSED_VALUE, path)


def _missing_states(output: Output) -> Iterator[tuple[Address, Report, Change]]:
    for found in output.find(_MISSING_STATE):
        address = read_source_context(output.text, found.end(), found.end() + 300)
        report = replace(
            address.report(INVALID_RESULT),
            operation="create" if found[1] == "create" else "update",
            phase="apply",
            prose_only=not _is_headline(output, found),
        )
        yield address, report, Change(Reason.OBJECT_ABSENT)


def _function_results(output: Output) -> Iterator[tuple[Address, Report, Change]]:
    for found in output.find(_FUNCTION_RESULT):
        start = max(0, found.start() - _REACH)
        start = max(start, output.folded.rfind("error in function call", start, found.start()))
        address = read_source_context(output.text, start, found.start())
        names = _FUNCTION_NAME.findall(output.folded, start, found.start())
        name = names[-1] if names else "provider::" if output.folded.endswith("provider ", 0, found.start()) else ""
        report = replace(address.report(INCONSISTENT_FINAL_PLAN), prose_only=not names)
        yield address, report, Change(Reason.FUNCTION_RESULT, expected=Text(name))


def _is_headline(output: Output, found: re.Match[str]) -> bool:
    return _HEADLINE.search(output.line_before(found.start(), 20).lower()) is not None


_MARKS = (
    "conversion error|target type|unhandled|(?:unknown|null) value|defines fields|framework type",
    "duplicate set|duplicate values|attribute value|attribute type|unconvertible|source data",
    "missing resource state|function returned|returned an inconsistent",
)

FAMILIES = (
    Family(
        VALUE_CONVERSION,
        "value conversion error",
        _MARKS,
        (read_provider_errors,),
        reasons=tuple(ConversionReason),
        rank=2,  # it stops a write halfway, and Terraform then complains of the unknown values too
    ),
)
