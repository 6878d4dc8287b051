"""Finds the resources in rendered plans of any age, and in fragments of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.terraform.addresses import Address, read_address
from bot.terraform.collector import Collector
from bot.terraform.flat_plans import FLAT_ENTRY, read_flat_body
from bot.terraform.limits import MAX_MESSAGES
from bot.terraform.output import Output
from bot.terraform.plan_changes import changes_in
from bot.terraform.plan_tree import read_body
from bot.terraform.report import Change, Key, Operation, Path, Reason, Report, Signature
from bot.terraform.strings import QUOTED, phrase
from bot.terraform.values import Unknown

_OPERATIONS: dict[str, Operation] = {
    **dict.fromkeys(("~", "UPDATE", "will be updated", "Plan to update"), "update"),
    **dict.fromkeys(("+", "CREATE", "will be created", "Plan to create"), "create"),
    **dict.fromkeys(("-", "DESTROY", "will be destroyed", "Plan to delete"), "delete"),
    **dict.fromkeys(("-/+", "+/-", "DESTROY/CREATE", "must be replaced", "Plan to replace"), "replace"),
    **dict.fromkeys(("<=", "will be read", "Plan to read"), "read"),
}
_SIGN = r"-/\+|\+/-|<=|[-+~]"
_ADDRESS = rf"[a-z][\w-]*+(?:[^\s\":]++|{QUOTED})++"
_COMMENT = re.compile(
    rf"(?:# ?)?({_ADDRESS})(?: \([^()]*+\))?:? "
    r"(will be (?:updated|created|destroyed|read|replaced)|must be replaced|is tainted|has (?:been )?(?:changed|deleted)"
    r"|Plan to [a-z]++)(?= in-place| during apply|, |\W*$)"
)
_HEADER = re.compile(rf'({_SIGN}|!)?\s*+(resource|data) "([\w-]++)" "([^"]*+)"\s*+\{{')
_FLAT_HEADER = re.compile(
    rf"(?:({_SIGN}) ++|(UPDATE|CREATE|DESTROY(?:/CREATE)?): )({_ADDRESS})((?: \((?:tainted|new resource required)\))*+)$"
)
_CHANGED_ENTRY = re.compile(
    rf"~\s*+(?:[a-z_]\w*+|{QUOTED})\s*+(?:=|\{{)|[-+]\s++[a-z_]\w*+\s*+(?:\{{$|= (?:[\[{{]$|.*(?:->|\(known after)))"
)
_TEST_FAILURE = phrase(r"(?:(?:step|refreshing|refresh\W?), the|refresh|followup|error: the) plan was not empty")
_UNEXPECTED_ACTION = phrase("expected empty plan, but ")
_INLINE_ENTRY = re.compile(
    rf'(?<=\s)((?:(?:{_SIGN}) )?(?:(?:resource|data) "[^"]*+" "[^"]*+"|(?:[a-z_]\w*+|{QUOTED}) ++(?:=(?!>)|\{{))|(?:{_SIGN}) (?=["{{a-z])'
    rf'|# [^fw]|[}}\])]|Plan: |[\w.#%~]++: ++(?=["<])|UPDATE: |DESTROY/CREATE: |EOT)|{QUOTED}'
)
_JOINED = re.compile(
    r'(?:in-place|replaced|during apply) ++\S{1,3} (?:resource|data) "|[{\[] ++(?:[-+~] \w++ ++[={]|\w++ ++= "[^"]*+" ++[#~])'
    r'|[\w"] ++[\w.#%~]++: ++"(?:[^"\\]|\\.){0,2000}+" => "'
)
_SIGNS_OF_A_PLAN = ("->", "=>", "~ ", "will be ", "must be ", "<computed>", "plan to ", "+ resource", "known after")
# Their values have no schema, so all names below the first are the user's.
_SCHEMALESS = ("terraform_data", "terraform_remote_state")


@dataclass(frozen=True, slots=True)
class Plans:
    planned: list[Report]
    drifted: list[Report]  # from "Objects have changed outside of Terraform"
    fails_test: bool


@dataclass(slots=True)
class _Resource:
    address: Address
    operation: Operation | None
    has_drifted: bool = False
    is_explained: bool = False  # tainted, or replaced on request
    changes: tuple[Change, ...] = ()


def read_plans(output: Output) -> Plans:
    planned, drifted = Collector(output.budget), Collector(output.budget)
    if any(sign in output.folded for sign in _SIGNS_OF_A_PLAN):
        for resource in _resources(output):
            report = replace(resource.address.report(Signature.NON_EMPTY_PLAN), operation=resource.operation)
            instance = (resource.address.instance, resource.operation)
            (drifted if resource.has_drifted else planned).add(report, instance, _changes(resource))
    checks = list(output.find(_UNEXPECTED_ACTION))
    reports = planned.reports() or [
        read_address(output.text, check.end()).report(Signature.NON_EMPTY_PLAN) for check in checks[:1]
    ]
    fails_test = bool(checks) or ("empty" in output.folded and _TEST_FAILURE.search(output.folded) is not None)
    return Plans(reports, drifted.reports(), fails_test)


def _changes(resource: _Resource) -> list[Change]:
    if resource.operation == "read":
        return [Change(Reason.DEFERRED_READ)]
    if resource.operation in ("create", "delete") or resource.is_explained:
        return []
    changes = [change for change in resource.changes if change.path.dotted and isinstance(change.path.steps[0], str)]
    if resource.has_drifted:  # here the provider's value is on the right
        changes = [replace(change, expected=change.actual, actual=change.expected) for change in changes]
    if resource.address.type in _SCHEMALESS:
        changes = [replace(change, path=Path((change.path.steps[0], Key("")))) for change in changes]
    return sorted(changes, key=lambda change: (not change.forces_replacement, change.expected == Unknown()))


def _resources(output: Output) -> Iterator[_Resource]:
    lines = [part for line in output.lines for part in _unjoined(_outside_backticks(line))]
    starts = [(number, found) for number, line in enumerate(lines) if (found := _start(line.strip()))]
    if not output.budget.allows(len(starts), MAX_MESSAGES):
        del starts[MAX_MESSAGES:]
    stops = [number for number, _ in starts] + [len(lines)]
    yield from _fragments(output, lines, 0, stops[0])
    announced: _Resource | None = None
    for (number, found), end in zip(starts, stops[1:], strict=True):
        resource, position = _resource(found, announced), number + 1
        if announced and announced is not resource:
            yield announced
        announced = None
        if found.re is _COMMENT and end - number <= 4 and end < len(lines):
            announced = resource  # its header follows
            continue
        if found.re is _FLAT_HEADER:
            changes, position = read_flat_body(lines, position, end)
            resource.changes = tuple(changes)
            if found[1] in ("+", "-") and not any(FLAT_ENTRY.match(line.strip()) for line in lines[number:position]):
                resource.operation = None  # an item of a Markdown list
        else:
            body, position = read_body(lines, position, end, output.budget, has_header=True)
            resource.changes = tuple(changes_in(body)) if resource.operation in ("update", "replace", None) else ()
        if resource.operation or any(change.expected == Unknown() for change in resource.changes):
            yield resource
        if not resource.changes and resource.operation is None:
            yield from _fragments(output, lines, number + 1, end)


def _start(line: str) -> re.Match[str] | None:
    if "." not in line and '"' not in line:
        return None
    found = _HEADER.match(line) or _COMMENT.match(line) or _FLAT_HEADER.match(line)
    if found and found.re is _FLAT_HEADER and "_" not in (read_address(found[3]).type or ""):
        return None
    if found and found.re is _COMMENT and not re.search("^#|in-place$|during apply$|: Plan to", line):
        return None  # a sentence of the reporter's
    return found


def _resource(found: re.Match[str], announced: _Resource | None) -> _Resource:
    if found.re is _FLAT_HEADER:
        return _Resource(read_address(found[3]), _OPERATIONS[found[1] or found[2]], is_explained="tainted" in found[4])
    if found.re is _COMMENT:
        verb = found[2]
        is_explained = verb in ("is tainted", "will be replaced")
        otherwise: Operation = "replace" if is_explained else "delete" if verb.endswith("deleted") else "update"
        return _Resource(read_address(found[1]), _OPERATIONS.get(verb, otherwise), verb.startswith("has"), is_explained)
    sign, kind, type, name = found.groups()
    address = Address(type, name, kind == "data", (type, name))
    if announced and announced.address.type in (type, None):
        announced.address = replace(address, instance=announced.address.instance)
        return announced
    return _Resource(address, "update" if sign == "!" else _OPERATIONS.get(sign))


def _fragments(output: Output, lines: list[str], number: int, end: int) -> Iterator[_Resource]:
    """Changed lines that were pasted without their resource."""
    while number < end:
        line = lines[number].strip()
        if line.startswith("Changes to Outputs"):  # whose names are the user's
            number = read_body(lines, number + 1, end, output.budget, has_header=False)[1]
        elif _CHANGED_ENTRY.match(line):
            body, stop = read_body(lines, number, end, output.budget, has_header=False)
            # A diff of the configuration has signs too, but neither arrows nor tildes.
            if any(mark in line for line in lines[number:stop] for mark in ("->", "~ ", "(known after")):
                yield _Resource(Address(), "update", changes=tuple(changes_in(body)))
            number = max(stop, number + 1)
        elif "=>" in line and (entry := FLAT_ENTRY.match(line)) and entry[2]:
            changes, stop = read_flat_body(lines, number, end)
            yield _Resource(Address(), "update", changes=tuple(changes))
            number = max(stop, number + 1)
        else:
            number += 1


def _outside_backticks(line: str) -> str:
    """A plan in inline code, or one that shares a line with its fence."""
    return line if "`" not in line or re.fullmatch(r"\s*+`++\w*+\s*+", line) else line.strip().strip("`")


def _unjoined(line: str) -> list[str]:
    """Break up a resource that was pasted on one line."""
    if len(line) < 80 or not _JOINED.search(line):
        return [line]
    cuts = [0, *(found.start() for found in _INLINE_ENTRY.finditer(line) if found[1]), len(line)]
    return [line[start:stop] for start, stop in pairwise(cuts)]
