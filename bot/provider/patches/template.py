"""What a patch template is, and the conditions that several share."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from packaging.version import Version

from bot.provider.crashes import Crash
from bot.provider.go.types import GoType
from bot.provider.go.values import State
from bot.provider.model import Declaration, Operation, Reading, ResourceSource, Sdk, Store
from bot.provider.names import with_parents
from bot.provider.patches.splices import Splice
from bot.provider.sdks.framework_values import FRAMEWORK

OLDEST: dict[Sdk, Version] = {
    "framework": Version("1.2.0"),  # the first with defaults, and with `types.StringPointerValue`
    "sdkv2": Version("2.11.0"),  # the first with `DiffSuppressOnRefresh`
}
Respelling = Literal["case", "space"]

WRITES: tuple[Operation, ...] = ("create", "update")

_KIND = re.compile(r"&?\w+\.([A-Z][a-z]+\d*)(?:Nested)?(?:Attribute|Block)")
_PACKAGE = re.compile(r"\w+\.")


@dataclass(frozen=True, slots=True)
class Complaint:
    """An error about one attribute, without its values."""

    source: ResourceSource
    attribute: str
    cause: str
    operations: tuple[Operation, ...]  # those that can have given the error
    expected: State | None = None  # None where the value is hidden
    actual: State | None = None
    respelling: Respelling | None = None  # the two values differ in nothing else
    is_new_object: bool = False  # so no value can be left over from an earlier configuration
    is_import: bool = False
    go_type: str | None = None  # that a conversion error names
    crash: Crash | None = None

    @property
    def declared(self) -> Declaration | None:
        found = self.source.attributes.get(self.attribute)
        return found if found and found.flags_known else None

    @property
    def in_plan(self) -> bool:
        return self.operations == ("read",)

    @property
    def holders(self) -> list[str]:
        return with_parents(self.attribute)[:-1]

    @property
    def neighbours(self) -> list[str]:
        """The other members of its holder, the closest in the schema first."""
        members = self.source.members(self.attribute.rpartition(".")[0])
        position = members.index(self.attribute) if self.attribute in members else 0
        order = sorted(range(len(members)), key=lambda index: abs(index - position))
        return [members[index] for index in order if members[index] != self.attribute]

    def names(self, of: GoType | None) -> bool:
        """Whether that is the Go type in the error, which gives a package by its name."""
        return of is not None and _PACKAGE.sub("", self.go_type or "").lstrip("*") == _spelled(of).lstrip("*")

    @property
    def conversions(self) -> list[tuple[Operation, Reading]]:
        """Those into the Go type in the error that the value in the error can reach."""
        found = [
            (name, one) for name, run in self.source.runs.items() for one in run.readings if self.names(one.target)
        ]
        # Only a plan and a validation meet unknown values in what the user sets.
        found.sort(key=lambda pair: pair[0] not in ("validate", "plan"))
        return [(name, one) for name, one in found if one.origin.path and (self.actual or "unknown") in one.may]

    def stores(self, *operations: Operation) -> list[Store]:
        return [one for name in operations for one in self.source.handling(name, self.attribute).stores]

    @property
    def culprits(self) -> list[Store]:
        """The ways in which the failed operation can have stored what the error shows."""
        stores = self.stores(*self.operations)
        return [one for one in stores if one.source != "kept" and (self.actual is None or self.actual in one.may)]


class Proposal(NamedTuple):
    splices: Sequence[Splice | None]  # None is an edit for which the code's layout has no room
    request_change: str | None = None  # what the API is sent afterwards, if that differs


@dataclass(frozen=True, slots=True)
class Template:
    name: str
    kinds: tuple[str, ...]  # of fix
    words: str  # they follow "it"
    propose: Callable[[Complaint], Proposal | None]
    trials: str  # for the lab, as YAML: see docs/lab.md


def _spelled(of: GoType | None) -> str:
    marks = {"pointer": "*", "slice": "[]", "map": "map[string]"}
    return "" if of is None else marks[of.kind] + _spelled(of.element) if of.kind in marks else of.name


def is_updated_in_place(source: ResourceSource, attribute: str) -> bool:
    """Whether another value in state or in the plan can neither replace the object nor meet the provider's own plan."""
    paths, plan = with_parents(attribute), source.runs.get("plan")
    declared = [source.attributes.get(path) for path in paths]
    if plan is None or not all(one and one.flags_known and not one.forces_replacement for one in declared):
        return False
    looked_at = {one.origin.dotted for one in plan.readings if one.target is None}
    may_replace = plan.replaces is None or (plan.replaces and not looked_at.isdisjoint(paths))
    is_unclear = any(one.source == "unclear" for path in paths for one in source.handling("plan", path).stores)
    return not (may_replace or is_unclear or source.planned_by(attribute))


def is_in_set(source: ResourceSource, attribute: str) -> bool:
    """A set tells its elements apart by all their members, so a change to one member has effects of its own."""
    return any(source.attributes[holder].type == "set" for holder in with_parents(attribute)[:-1])


def is_plain(complaint: Complaint, sdk: Sdk) -> bool:
    """An attribute of that SDK, with known flags, whose value a patch may change without side effects."""
    source, attribute = complaint.source, complaint.attribute
    is_declared = source.sdk == sdk and complaint.declared is not None and not complaint.is_import
    return is_declared and is_updated_in_place(source, attribute) and not is_in_set(source, attribute)


def value_kind(complaint: Complaint) -> str | None:
    """`String` for a `StringAttribute`, if no model holds it as anything but the framework's own type."""
    entry = complaint.declared and complaint.declared.entry
    kind = _KIND.match(entry.literal.text) if entry and entry.literal and "CustomType" not in entry.fields else None
    types = (one.type for one in complaint.source.fields.get(complaint.attribute, ()))
    return kind[1] if kind and all(of and of.package.startswith(f"{FRAMEWORK}/types") for of in types) else None


def takes_changes(complaint: Complaint) -> bool:
    """If an update does not send it, what came back may be the old value, and a patch would hide that."""
    is_replaced = complaint.declared is not None and complaint.declared.forces_replacement
    return is_replaced or complaint.source.handling("update", complaint.attribute).sent is True
