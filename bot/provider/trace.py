"""The way of one attribute, or of one crash, through a provider's code. Plain data, so that it can be cached."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

LineRole = Literal[
    "schema",  # the attribute's entry
    "modifier",  # a plan modifier in that entry
    "default",  # the default in that entry
    "model",  # its field in a struct
    "response",  # the API's answer becomes state
    "request",  # the planned value is sent
    "plan",  # the provider's own code changes the plan
    "conversion",  # a Terraform value becomes a Go value
    "removal",  # the object is dropped from state
    "read-back",  # the object is read just after it was written
    "panic",
    "suspect",  # a risky line of the function that panicked, whose lines have moved since the trace
    "function",  # of a frame, whose lines have moved
    "origin",  # of the value that the panic is about
    "caller",  # of the function that panicked
]
Template = Literal["keep-empty", "ignore-case", "ignore-space", "guard-nil", "guard-unknown"]
Stored = Literal["null", "blank", "value"]  # blank is "", 0, false or an empty collection
# What other attributes may share with this one.
Flaw = Literal["mapped-alike", "volatile", "null-from-state", "not-sent", "not-read-back", "go-type"]


@dataclass(frozen=True, slots=True)
class Generator:
    """What a file's header says of its making."""

    origin: str | None  # the tool or the specification, if the header names one
    overwrites: bool  # the header forbids edits


@dataclass(frozen=True, slots=True)
class Mention:
    path: str
    line: int
    role: LineRole
    weight: float = 1.0  # how surely the line is about this attribute, and does what the role says
    operations: frozenset[str] = frozenset()  # those that run it: create, read, update, plan, validate
    sets_value: bool = False
    writes_null: bool = False
    in_helper: bool = False  # the attribute's value passes through it, without its name
    is_gap: bool = False  # its neighbours are handled here, and it is not
    generator: Generator | None = None


@dataclass(frozen=True, slots=True)
class Splice:
    start: int  # in bytes
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class FileEdit:
    path: str
    content: bytes  # before the edit
    splices: tuple[Splice, ...]
    imports: tuple[str, ...] = ()  # that the new text needs
    changes_requests: bool = False  # the API is sent something else afterwards


@dataclass(frozen=True, slots=True)
class Trace:
    mentions: tuple[Mention, ...] = ()
    # None where the code that was read does not settle it.
    sent_on_create: bool | None = None
    sent_on_update: bool | None = None
    read_back: bool | None = None
    has_plan_logic: bool | None = None  # a plan modifier of the provider's own, ModifyPlan or CustomizeDiff
    # Each template that the code fits. Whether it suits the error is for the diagnosis to say.
    edits: Mapping[Template, tuple[FileEdit, ...]] = field(default_factory=dict)
    stores: frozenset[tuple[str, Stored]] = frozenset()  # what the lines under those edits can store, by operation
    siblings: Mapping[Flaw, tuple[str, ...]] = field(default_factory=dict)
