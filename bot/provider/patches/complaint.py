"""An error, in the terms of the resource's model."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.provider.crashes import Crash
from bot.provider.go.types import GoType
from bot.provider.go.values import State
from bot.provider.model import Declaration, Operation, Reading, ResourceSource, Store
from bot.provider.names import parents_of

Respelling = Literal["case", "space"]

WRITES: tuple[Operation, ...] = ("create", "update")
STORING: tuple[Operation, ...] = ("create", "read", "update")

_PACKAGE = re.compile(r"\w+\.")
_MARKS = {"pointer": "*", "slice": "[]", "map": "map[string]"}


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
        return parents_of(self.attribute)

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
    def element_conversions(self) -> list[Reading]:
        """Those into a collection of the Go type in the error. A test of the collection says nothing of an element."""
        runs = sorted(self.source.runs.items(), key=lambda pair: pair[0] not in ("validate", "plan"))
        readings = (one for _, run in runs for one in run.readings if one.method == "ElementsAs" and one.target)
        return [one for one in readings if one.target and self.names(one.target.element)]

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


def _spelled(of: GoType | None) -> str:
    if of is None:
        return ""
    return _MARKS[of.kind] + _spelled(of.element) if of.kind in _MARKS else of.name
