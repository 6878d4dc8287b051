"""What a provider's source shows of one resource, whatever error it is asked about.

A fact is true, false, or None where the code that was followed does not settle it.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from packaging.version import Version

from bot.provider.go.syntax import Spot
from bot.provider.go.types import Field, GoType
from bot.provider.go.values import Guard, Origin, Root, States, Trail, Write
from bot.provider.names import parents_of, with_parents

Sdk = Literal["sdkv2", "framework"]
SchemaType = Literal["string", "bool", "number", "list", "set", "map", "object", "dynamic"]
Operation = Literal["create", "read", "update", "plan", "validate"]

FIRST_TO_COPY_NULL = Version("1.15.1")  # of the framework's versions, in `UseStateForUnknown`
STATE_MODIFIERS = frozenset({"UseStateForUnknown", "UseNonNullStateForUnknown"})


class Entry(NamedTuple):
    """Where a declaration is written."""

    key: Spot
    literal: Spot | None = None  # in a helper, perhaps
    fields: Mapping[str, Spot] = {}  # each `Name: value`, or the assignment that sets it
    modifiers: Mapping[str, Spot] = {}
    suppressor: Spot | None = None  # the provider's own DiffSuppressFunc
    is_shared: bool = False  # other attributes have the same literal


@dataclass(frozen=True, slots=True)
class Declaration:
    path: str  # of the file, from the repository's root
    line: int
    type: SchemaType | None = None
    holds_keys: bool = False  # the user names what is below it: a map, a dynamic value, or a collection of those
    is_block: bool = False
    required: bool = False
    optional: bool = False
    computed: bool = False
    sensitive: bool | None = False  # None where a setting decides it at run time
    has_default: bool = False
    default: str | None = None  # as Go writes it, if it is a constant: `false`, `30` or `"auto"`
    has_custom_type: bool = False
    custom_package: str | None = None  # of that type, if it is one of HashiCorp's, such as `jsontypes`
    rejects_empty: bool = False  # by a validator of the SDK's own, or by `MinItems`
    validated_members: frozenset[str] = frozenset()  # the names that its validators are given, as `AlsoRequires` is
    suppresses_diff: bool = False
    forces_replacement: bool = False
    plan_modifiers: tuple[str, ...] = ()  # bare names, such as UseStateForUnknown
    kind: str | None = field(default=None, compare=False)  # the framework's name for its value: `Int64` or `Object`
    has_other_members: bool = field(default=False, compare=False)  # perhaps, which are added at run time
    flags_known: bool = True  # false where only the line is certain
    entry: Entry | None = field(default=None, compare=False, repr=False)

    @property
    def collection(self) -> str | None:
        return self.type if self.type in ("set", "list", "map") else None

    @property
    def is_configurable(self) -> bool:
        return self.required or self.optional


@dataclass(frozen=True, slots=True)
class Store:
    """One way in which an operation that succeeds gives the attribute its value."""

    source: Literal["answer", "kept", "input", "constant", "unclear"]  # an input is computed from Terraform's values
    may: States
    trail: Trail = ()
    kept: Origin | None = None  # the attribute's own planned, configured or prior value
    answer: Origin | None = None  # the one field of the API's answer that it comes from
    answer_type: GoType | None = None  # of the struct that has that field
    made: Spot | None = None  # the call or the literal that gives the value
    mapping: Write | None = None  # the first write to the attribute's own field or key
    is_copy: bool = False  # of that field as it is, and not parsed or computed from it
    inputs: frozenset[Origin] = frozenset()  # Terraform's values from which it is computed
    is_untyped: bool = False  # Go's zero for a `types.List` or the like, which has no element type

    @property
    def keeps_plan(self) -> bool:
        return self.kept is not None and self.kept.root == "plan"


class Send(NamedTuple):
    request: Spot
    write: Write | None  # that puts it into a struct or a map; None if it is an argument of the call
    last_write: Write | None  # another, if it is copied on into a second struct
    is_unconditional: bool  # no test of its own value guards it, so its removal is sent too
    guard: Guard | None = None  # of the call


class Reading(NamedTuple):
    """A call that looks at one of Terraform's values, or turns it into a Go value."""

    at: Spot
    origin: Origin
    method: str
    may: States
    target: GoType | None = None
    guard: Guard | None = None


class Binding(NamedTuple):
    """The Go type that an attribute, or the whole resource, has in a conversion from or to Terraform's value."""

    call: Spot
    root: Root | None  # None where it is saved
    path: str
    type: GoType
    field: Field | None  # None for the variable that the call is given, and for an element
    may: States  # by the conditions around the call
    is_element: bool = False
    guard: Guard | None = None
    tags: Mapping[str, Field] | None = None  # of a struct

    @property
    def is_plain_go(self) -> bool:
        return "/terraform-plugin-" not in self.type.pointee.package


@dataclass(frozen=True, slots=True)
class Handling:
    """What one operation does with one attribute."""

    sent: bool | None = None  # its planned or configured value reaches a call on the API's client
    sends: tuple[Send, ...] = ()
    stores: tuple[Store, ...] = ()  # in state, or for "plan" in the plan

    @property
    def is_from_answer(self) -> bool | None:
        sources = {store.source for store in self.stores}
        return True if "answer" in sources else None if "unclear" in sources or not sources else False

    @property
    def always_stores_answer(self) -> bool:
        """And never null."""
        return bool(self.stores) and all(one.source == "answer" and "nil" not in one.may for one in self.stores)


class Save(NamedTuple):
    """A call that writes the whole state, and the variables there that hold Terraform's values."""

    at: Spot
    inputs: Mapping[str, Origin]  # by an expression such as `plan.Name`
    is_present: bool  # the model cannot be nil
    overwrite: Write | None  # the last assignment to the whole model


@dataclass(frozen=True, slots=True)
class Run:
    """One operation, from its first line to its last."""

    start: Spot | None = None
    attributes: Mapping[str, Handling] = field(default_factory=dict)
    requests: tuple[Spot, ...] = ()  # the calls that carry values of the resource
    readings: tuple[Reading, ...] = ()
    bindings: tuple[Binding, ...] = ()
    assertions: tuple[Reading, ...] = ()  # unchecked ones, of a type, on Terraform's values
    saves: tuple[Save, ...] = ()
    removals: tuple[Spot, ...] = ()  # the conditions under which the object is dropped from state
    replaces: bool | None = False  # the provider's own code can ask for a replacement
    tested: frozenset[Origin] = frozenset()  # by any condition
    untyped: tuple[tuple[Spot, Field], ...] = ()  # each conversion of a struct, with a field that has no type yet
    fields: Mapping[str, Mapping[Spot, Field]] = field(default_factory=dict)  # of the models, by dotted path
    is_too_long: bool = False  # to be followed to its end


@dataclass(frozen=True, slots=True)
class Generator:
    """What a file's header says of its making."""

    origin: str | None  # the tool or the specification, if the header names one
    overwrites: bool  # the header forbids edits


class Versioning(NamedTuple):
    """The schema's version, and the earlier ones whose state an upgrader takes."""

    number: int
    at: Spot
    upgraded: frozenset[int] | None


@dataclass(frozen=True)
class ResourceSource:
    path: str
    sdk: Sdk | None = None
    attributes: Mapping[str, Declaration] = field(default_factory=dict)  # by dotted path; empty if built at run time
    runs: Mapping[Operation, Run] = field(default_factory=dict)
    generator: Generator | None = None
    version: Version | None = None  # of the SDK, by go.mod
    has_other_attributes: bool = False  # perhaps, which are added at run time
    versioning: Versioning | None = None  # read only for the checks of a change
    is_before_sdkv2: bool = False  # the SDK's first version, which is read in the same way
    current: "ResourceSource | None" = None  # on the default branch, if this is at a release

    @property
    def is_too_large(self) -> bool:
        return any(run.is_too_long for run in self.runs.values())

    @cached_property
    def fields(self) -> Mapping[str, tuple[Field, ...]]:
        """Of the models, by dotted path."""
        found: dict[str, dict[Spot, Field]] = defaultdict(dict)
        for run in self.runs.values():
            for path, fields in run.fields.items():
                found[path].update(fields)
        return {path: tuple(fields.values()) for path, fields in found.items()}

    def handling(self, operation: Operation, attribute: str) -> Handling:
        return self.runs[operation].attributes.get(attribute, Handling()) if operation in self.runs else Handling()

    def readings(self, attribute: str, *operations: Operation) -> list[Reading]:
        return [one for operation in operations for one in self._readings.get((operation, attribute), ())]

    @cached_property
    def _readings(self) -> Mapping[tuple[Operation, str], list[Reading]]:
        found = defaultdict(list)
        for operation, run in self.runs.items():
            for one in run.readings:
                found[operation, one.origin.dotted].append(one)
        return found

    def planned_by(self, attribute: str) -> list[Store]:
        """Where the provider's own code puts something else in the plan."""
        stores = self.handling("plan", attribute).stores
        return [store for store in stores if store.trail and not store.keeps_plan]

    def may_replace(self, attribute: str) -> bool:
        """Whether a change of it can replace the object, by a flag or by the provider's own code."""
        paths, plan = with_parents(attribute), self.runs.get("plan", Run())
        is_flagged = any(self.attributes[path].forces_replacement for path in paths if path in self.attributes)
        is_looked_at = any(one.target is None for path in paths for one in self.readings(path, "plan"))
        return is_flagged or plan.replaces is None or (plan.replaces and is_looked_at)

    def is_in_set(self, attribute: str) -> bool:
        return any(self.attributes[path].type == "set" for path in parents_of(attribute) if path in self.attributes)

    def leaves_out(self, operation: Operation, attribute: str) -> bool:
        """Whether it does not send a value that it should. An update need not send what cannot change in place."""
        if self.handling(operation, attribute).sent is not False:
            return False
        return operation != "update" or not (self.may_replace(attribute) or self._is_compared(attribute))

    def _is_compared(self, attribute: str) -> bool:
        """With its old value, alone or in an object around it. Such code may refuse the change."""
        update, plan = self.runs.get("update", Run()), self.runs.get("plan", Run())
        roots = {one.root for one in update.tested if one.dotted == attribute}
        methods = {one.method for path in with_parents(attribute) for one in self.readings(path, "update", "plan")}
        return (
            roots >= {"plan", "state"}
            or any(one.dotted == attribute for one in plan.tested)
            or any(method == "Equal" or "Change" in method for method in methods)
            or any(one.target is None for one in self.readings(attribute, "plan"))
        )

    def code_of(self, attribute: str) -> frozenset[str]:
        """Its entry, and each statement and condition on its way to the API, to the plan and to state."""
        entry = self.attributes[attribute].entry if attribute in self.attributes else None
        handlings = [self.handling(operation, attribute) for operation in self.runs]
        writes = [write for one in handlings for store in one.stores for write in store.trail]
        writes += [send.write for one in handlings for send in one.sends if send.write]
        guards = (guard.at for write in writes for guard in write.guard or ())
        flags = (at for name, at in entry.fields.items() if "Description" not in name) if entry else ()
        return frozenset("".join(at.text.split()) for at in (*flags, *(write.at for write in writes), *guards))

    def members(self, holder: str) -> list[str]:
        return list(self._members.get(holder, ()))

    @cached_property
    def _members(self) -> Mapping[str, list[str]]:
        found = defaultdict(list)
        for path in self.attributes:
            found[path.rpartition(".")[0]].append(path)
        return found
