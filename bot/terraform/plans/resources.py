"""Finds the resources in rendered plans of any age, and in fragments of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.terraform.collector import Collector
from bot.terraform.family import Family
from bot.terraform.limits import MAX_MESSAGES
from bot.terraform.plans.changes import changes_in
from bot.terraform.plans.flat import FLAT_ENTRY, read_flat_body
from bot.terraform.plans.lines import (
    ADDED_ENTRY,
    CHANGED_ENTRY,
    COMMENT,
    FLAT_HEADER,
    FLAT_PROGRESS,
    QUOTED_ENTRY,
    header_at,
    outside_heredocs,
    plan_lines,
)
from bot.terraform.plans.tree import read_body
from bot.terraform.prose.wording import ON_EACH_RUN, PERPETUAL, RECURS, says_it_recurs
from bot.terraform.report import Change, Key, Operation, Reason, Report, Signature, Step
from bot.terraform.syntax.addresses import Address, read_address
from bot.terraform.syntax.searching import Phrases, phrase
from bot.terraform.unwrapping.output import Output
from bot.terraform.values import Unknown

NON_EMPTY_PLAN = Signature("non-empty-plan")

_OPERATIONS: dict[str, Operation] = {
    **dict.fromkeys(("~", "UPDATE", "will be updated", "Plan to update"), "update"),
    **dict.fromkeys(("+", "CREATE", "will be created", "Plan to create"), "create"),
    **dict.fromkeys(("-", "DESTROY", "will be destroyed", "Plan to delete"), "delete"),
    **dict.fromkeys(("-/+", "+/-", "DESTROY/CREATE", "must be replaced", "Plan to replace"), "replace"),
    **dict.fromkeys(("<=", "will be read", "Plan to read"), "read"),
}
_UNEXPECTED_ACTION = phrase("expected empty plan, but ")
_EXPECTED_NO_OP = phrase(r"- expected noop, got action\(s\)")
_NOT_EMPTY = phrase("plan was not empty")
_TEST_FAILURE = phrase(r"(?:(?:step|refreshing|refresh\W?), the|refresh|followup|error: the) plan was not empty")
_ONLY_IN_PLANS = re.compile(
    r"->|~ |^\s*+~|\(known after|# forces replacement|# \(\d++ unchanged|^" + ADDED_ENTRY.pattern
)
_SIGNS_OF_A_PLAN = Phrases(
    r'[^-]->|[">] =>|~ |~[a-z_]+\s*[={]|<computed>|\(known|[-+] resource|<= data',
    r"forces replacement|\d unchanged|\+ \w+ [={]",
    "(?:will be|must be|plan to) (?:updat|creat|destroy|delet|read|replac)",
    whole_words=False,
)


@dataclass(frozen=True, slots=True)
class Plans:
    planned: list[Report]
    drifted: list[Report]  # from "Objects have changed outside of Terraform"
    fails_test: bool


@dataclass(slots=True)
class _Resource:
    address: Address
    operation: Operation
    has_drifted: bool = False
    is_explained: bool = False  # tainted, or replaced on request
    changes: tuple[Change, ...] = ()


def read_plans(output: Output) -> Plans:
    planned, drifted = Collector(output.budget), Collector(output.budget)
    if _SIGNS_OF_A_PLAN.is_in(output.folded):
        for resource in _resources(output):
            if resource.is_explained:
                continue
            report = replace(resource.address.report(NON_EMPTY_PLAN), operation=resource.operation)
            instance = (resource.address.instance, resource.operation)
            (drifted if resource.has_drifted else planned).add(report, instance, _changes(resource))
    checks = [read_address(output.text, found.end()) for found in output.find(_UNEXPECTED_ACTION)]
    checks += [_checked(output, found.start()) for found in output.find(_EXPECTED_NO_OP)]
    reports = planned.reports() or [address.report(NON_EMPTY_PLAN) for address in checks[:1]]
    fails_test = bool(checks) or any(
        _TEST_FAILURE.search(output.folded, max(0, found.start() - 60), found.end())
        for found in output.find(_NOT_EMPTY)
    )
    return Plans(reports, drifted.reports(), fails_test)


def _checked(output: Output, end: int) -> Address:
    """`ExpectResourceAction` prints the address in single quotes, before its complaint."""
    return read_address(output.line_before(end).rstrip("' ").rpartition("'")[2], provider=output.provider)


def _changes(resource: _Resource) -> list[Change]:
    if resource.operation == "read":
        return [Change(Reason.DEFERRED_READ)]
    if resource.operation in ("create", "delete"):
        return []
    changes = [change for change in resource.changes if _may_be_attribute(change.path.steps[0])]
    if resource.has_drifted:  # here the provider's value is on the right
        changes = [replace(change, expected=change.actual, actual=change.expected) for change in changes]
    return sorted(changes, key=lambda change: (not change.forces_replacement, change.expected == Unknown()))


def _may_be_attribute(step: Step) -> bool:
    return isinstance(step, str) or (isinstance(step, Key) and step.is_bare)


def _resources(output: Output) -> Iterator[_Resource]:
    lines = plan_lines(output)
    numbers = list(outside_heredocs(lines))
    starts = [(number, found) for number in numbers if lines[number] and (found := header_at(lines, number))]
    if not output.budget.allows(len(starts), MAX_MESSAGES):
        del starts[MAX_MESSAGES:]
    stops = [*(number for number, _ in starts[1:]), len(lines)]
    if not starts:
        yield from list(_fragments(output, lines, numbers)) or _quoted_entries(output, lines, numbers)
    announced: _Resource | None = None
    for (number, found), end in zip(starts, stops, strict=False):
        resource, position = _resource(found, announced), number + 1
        if announced and announced is not resource:
            yield announced
        announced = None
        if found.re is COMMENT and end - number <= 4 and end < len(lines):
            announced = resource  # its header follows
            continue
        if found.re in (FLAT_HEADER, FLAT_PROGRESS):
            resource.changes = tuple(read_flat_body(lines, position, end)[0])
        elif resource.operation in ("update", "replace"):
            resource.changes = tuple(changes_in(read_body(lines, position, end, output.budget, has_header=True)[0]))
        yield resource


def _resource(found: re.Match[str], announced: _Resource | None) -> _Resource:
    if found.re is FLAT_HEADER:
        return _Resource(read_address(found[3]), _OPERATIONS[found[1] or found[2]], is_explained="tainted" in found[4])
    if found.re is FLAT_PROGRESS:
        return _Resource(read_address(found[1]), "update")
    if found.re is COMMENT:
        verb = found[2]
        is_explained = verb in ("is tainted", "will be replaced")
        otherwise: Operation = "replace" if is_explained else "delete" if verb.endswith("deleted") else "update"
        return _Resource(read_address(found[1]), _OPERATIONS.get(verb, otherwise), verb.startswith("has"), is_explained)
    sign, kind, type, name = found.groups()
    address = Address(type, name, kind == "data", (type, name))
    if announced and announced.address.type in (type, None):
        announced.address = replace(address, instance=announced.address.instance)
        return announced
    return _Resource(address, _OPERATIONS.get(sign, "update"))


def _fragments(output: Output, lines: list[str], numbers: list[int]) -> Iterator[_Resource]:
    """Changed lines that were pasted without their resource."""
    stop, end = 0, len(lines)
    for number in numbers:
        if number < stop:
            continue
        line = lines[number].strip()
        if line.startswith("Changes to Outputs"):  # whose names are the user's
            stop = next((at for at in range(number + 1, end) if lines[at].startswith("```")), end)
        elif CHANGED_ENTRY.match(line) or ADDED_ENTRY.match(lines[number]):
            body, stop = read_body(lines, number, end, output.budget, has_header=False)
            # A diff of the configuration has signs too, but in its first column, and none of a plan's other marks.
            if any(_ONLY_IN_PLANS.search(line) for line in lines[number:stop]):
                yield _Resource(Address(), "update", changes=tuple(changes_in(body)))
        elif "=>" in line and (entry := FLAT_ENTRY.match(line)) and entry[2]:
            changes, stop = read_flat_body(lines, number, end)
            yield _Resource(Address(), "update", changes=tuple(changes))


def _quoted_entries(output: Output, lines: list[str], numbers: list[int]) -> list[_Resource]:
    """Lines of a plan that the reporter quotes in sentences."""
    sentences = (lines[number] for number in numbers if "->" in lines[number] and lines[number][0].isalpha())
    entries = [entry for line in sentences for entry in QUOTED_ENTRY.findall(line)]
    body = read_body(entries, 0, len(entries), output.budget, has_header=False)[0]
    return [_Resource(Address(), "update", changes=tuple(changes_in(body)))] if entries else []


def _described(signature: Signature, prose: str) -> Report | None:
    return Report(signature, recurring=True, prose_only=True) if says_it_recurs(prose) else None


# It has no reader of its own: whether a plan is a complaint depends on the errors beside it, so `paste.py` reads it.
FAMILIES = (
    Family(
        NON_EMPTY_PLAN,
        "plan never empty",
        marks=(
            "not empty|empty plan|after applying this|expected noop",
            "will be (?:updated|created|destroyed|read|replaced)|must be replaced|known after",
            r"plan to (?:update|replace)|forces replacement|\d unchanged|\s{6}\+ \w+ [={]",
            r"~[^\s>]* \S|-/\+|\+/-|[^-]-(?:>|&gt;)|[\";] =(?:>|&gt;)|<computed>",
        ),
        described_as=Phrases(ON_EACH_RUN.pattern, PERPETUAL.pattern, RECURS.pattern),
        from_description=_described,
        rank=0,  # an error says more than a plan
    ),
)
