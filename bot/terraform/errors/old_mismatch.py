"""Terraform 0.11's "diffs didn't match during apply"."""

import re
from dataclasses import replace

from bot.terraform.collector import Collector
from bot.terraform.report import Change, Reason, Report, Signature
from bot.terraform.syntax.addresses import Address, read_address
from bot.terraform.syntax.literals import QUOTED, unescape
from bot.terraform.syntax.paths import flat_path
from bot.terraform.syntax.searching import phrase, up_to_next
from bot.terraform.unwrapping.output import Output
from bot.terraform.values import Hidden, Text, Unknown, Value

_HEADLINE = phrase("diffs did(?:n['’]?t| not) match during apply")
_REASON = phrase(
    r"mismatch reason: (?:(attribute mismatch|extra attributes|value mismatch):|(diff:? (?:req|destroy)))?"
)
_RESOURCE = phrase("resource id:")
# `size, rule.0.port`
_KEYS = re.compile(r"\s*+(\S++(?:(?<=,) \S++)*+)")
_SECOND_DIFF = phrase("Diff Two")
# `"size":*terraform.ResourceAttrDiff{Old:"1", New:"2", NewComputed:false`
_ATTRIBUTE_DIFF = phrase(
    rf'"([^"\s]{{1,300}})":\*terraform\.ResourceAttrDiff\{{Old:{QUOTED}, New:({QUOTED}), NewComputed:(\w++)'
)
_SET_HASH = re.compile(r"\.~?\d{5,}(?:\.|$)")


def read_old_mismatches(signature: Signature, output: Output) -> list[Report]:
    if "match" not in output.folded:
        return []
    collector = Collector(output.budget)

    def add(address: Address, changes: list[Change], *, prose_only: bool = False) -> None:
        report = replace(address.report(signature), prose_only=prose_only)
        collector.add(report, address.instance, changes)

    reasons = list(output.find(_REASON))
    for reason, end in up_to_next(reasons, len(output.text)):
        named = list(_RESOURCE.finditer(output.folded, max(0, reason.start() - 400), reason.start()))
        if named or reason[1] or reason[2]:
            add(read_address(output.text, named[-1].end()) if named else Address(), _changes(output, reason, end))
    if not reasons:
        for headline in output.find(_HEADLINE):
            before = output.line_before(headline.start()).rstrip()
            address = read_address(before.rpartition(" ")[2]) if before.endswith(":") else Address()
            add(address, [Change(Reason.UNSTATED)], prose_only=not address.type)
    return collector.reports()


def _changes(output: Output, reason: re.Match[str], end: int) -> list[Change]:
    listed = _KEYS.match(output.text, reason.end(), end)
    if not reason[1] or not listed:
        return [Change(Reason.ACTION_CHANGED if reason[2] else Reason.UNSTATED)]
    second = _SECOND_DIFF.search(output.text, listed.end(), end)
    middle = second.start() if second else end
    planned, applied = _new_values(output.text, listed.end(), middle), _new_values(output.text, middle, end)
    # A space may be part of a map key, so only the first of several keys is sure to start with an attribute.
    keys = [key for number, key in enumerate(listed[1].split(", ")) if number == 0 or key in applied]
    siblings = planned.keys() | applied.keys()
    return [
        Change(
            Reason.PLANNED_SET_ELEMENT if _SET_HASH.search(key) else Reason.VALUE_CHANGED,
            flat_path(key, siblings),
            planned.get(key, Hidden()),
            applied.get(key, Hidden()),
        )
        for key in keys
    ]


def _new_values(text: str, start: int, end: int) -> dict[str, Value]:
    return {
        key: Unknown() if computed == "true" or "${" in new else Text(unescape(new[1:-1]))
        for key, new, computed in _ATTRIBUTE_DIFF.findall(text, start, end)
    }
