"""What a check is, and what it finds."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.provider.go.syntax import Spot, field_text
from bot.provider.go.values import Guard, State
from bot.provider.model import Declaration, Operation, ResourceSource, Sdk, Store
from bot.provider.names import parents_of, with_parents


class Mend(NamedTuple):
    """The error as a patch template is asked about it."""

    kind: str
    operations: tuple[Operation, ...]
    expected: State | None = None
    actual: State | None = None


class Flaw(NamedTuple):
    attribute: str  # empty for the whole resource
    at: Spot
    failure: str  # which configuration fails, and why
    error: str  # what its user gets
    rule: str  # of the catalog, for that error
    mend: Mend | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    id: str
    title: str
    sdks: tuple[Sdk, ...] = ("framework",)
    causes: tuple[str, ...]  # which its flaw proves, in a report on that attribute
    find: Callable[[ResourceSource], Iterable[Flaw]]  # nothing unless the model shows that each condition holds


def reachable(source: ResourceSource) -> Iterator[tuple[str, Declaration]]:
    """The attributes whose flags are known, inside objects that a configuration can hold."""
    for path, declared in source.attributes.items():
        holders = (source.attributes[one] for one in parents_of(path))
        if declared.flags_known and all(one.flags_known and (one.is_configurable or one.is_block) for one in holders):
            yield path, declared


def can_be_left_out(source: ResourceSource, path: str) -> bool:
    """No validator of an object around it names it, as `AlsoRequires` does for the arguments of an optional block."""
    return all(path.rpartition(".")[2] not in source.attributes[one].validated_members for one in parents_of(path))


def is_planned_by_code(source: ResourceSource, path: str) -> bool:
    """Or perhaps: the provider's own code may plan it, or an object around it."""
    stores = (store for one in with_parents(path) for store in source.handling("plan", one).stores)
    return any(not store.keeps_plan for store in stores)


def is_updatable(source: ResourceSource, path: str) -> bool:
    """Whether its change leads to an update that can succeed."""
    declared = source.attributes[path]
    has_update = bool(source.runs["update"].requests) and (source.sdk == "sdkv2" or bool(source.runs["update"].saves))
    return has_update and (declared.is_configurable or declared.is_block) and not source.may_replace(path)


def is_replaced_by_members(source: ResourceSource, path: str) -> bool:
    return any(source.attributes[member].forces_replacement for member in source.members(path))


def updatable(source: ResourceSource) -> set[str]:
    return {path for path, _ in reachable(source) if is_updatable(source, path)}


def is_chosen_by_the_user(source: ResourceSource, guard: Guard | None) -> bool:
    """Each condition around the code is on the resource's own attributes, so some configuration meets it."""
    return all(
        one.origins != (one.outer.origins if one.outer else frozenset())
        and all(not origin.is_remote and origin.dotted in source.attributes for origin in one.origins)
        for one in guard or ()
    )


def is_reported(conversion: Spot) -> bool:
    """Its diagnostics reach Terraform. A function that is given them by value adds to a copy."""
    statement, function = conversion.statement.text, (conversion.function or conversion).text
    if kept := re.match(r"(?:if )?(?:[\w.]+, )?(\w+) :?= ", statement):
        uses = re.search(rf"(?:([\w.]+)\.Append\(|return .*)\b{kept[1]}\b", function.partition(conversion.text)[2])
        receiver = uses and (uses[1] or "")
    else:
        appended = re.match(r"(?:if )?([\w.]+)\.Append\(|return ", statement)
        receiver = appended and (appended[1] or "")
    given = field_text(conversion.function.node, "parameters") if conversion.function else ""
    return receiver is not None and not (receiver and re.search(rf"\b{re.escape(receiver)} diag\.Diagnostics", given))


def line_of(store: Store) -> Spot | None:
    """Where the attribute is given that value."""
    write = store.mapping or (store.trail[-1] if store.trail else None)
    return (write.named or write.at) if write else None


def entry_of(declared: Declaration) -> Spot:
    assert declared.entry
    return declared.entry.key
