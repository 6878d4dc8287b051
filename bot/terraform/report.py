"""What a paste says, before any judgement."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import takewhile
from typing import Literal, NewType

from bot.terraform.go_failures import Failure
from bot.terraform.limits import MAX_PATH_STEPS
from bot.terraform.values import HIDDEN, Value

# Pasted text of any other shape is never taken for a name.
ATTRIBUTE_NAME = re.compile(r"[a-z_][A-Za-z0-9_]{0,79}")
SCHEMA_NAME = re.compile(r"[a-z_][a-z0-9_]{0,79}")  # both SDKs refuse any other name for an attribute
RESOURCE_TYPE = re.compile(r"[a-z][A-Za-z0-9_-]{0,119}")
PROVIDER_NAME = re.compile(r"[a-z][a-z0-9_-]{0,63}")


Signature = NewType("Signature", str)  # each family of errors declares its own; see `families.py`


class Reason(StrEnum):
    """Terraform's stated complaint, whatever its wording in a given version."""

    UNSTATED = "unstated"  # a headline whose detail is missing
    VALUE_CHANGED = "value-changed"  # also one line of a plan or of an import difference
    OBJECT_ABSENT = "object-absent"
    OBJECT_PRESENT = "object-present"
    ELEMENT_VANISHED = "element-vanished"
    ELEMENT_APPEARED = "element-appeared"
    PLANNED_SET_ELEMENT = "planned-set-element"
    ACTUAL_SET_ELEMENT = "actual-set-element"
    LENGTH_CHANGED = "length-changed"
    BLOCK_COUNT_CHANGED = "block-count-changed"
    BLOCK_SET_LENGTH_CHANGED = "block-set-length-changed"
    SENSITIVE = "sensitive"
    WRONG_TYPE = "wrong-type"
    ACTION_CHANGED = "action-changed"
    FUNCTION_RESULT = "function-result"
    NOT_COMPUTED = "not-computed"
    CONFIG_MISMATCH = "config-mismatch"
    COUNT_MISMATCH = "count-mismatch"  # the plan has more or fewer elements than the configuration
    WRITE_ONLY_VALUE = "write-only-value"
    MALFORMED = "malformed"  # any other breach of the provider protocol
    UNKNOWN_AFTER_APPLY = "unknown-after-apply"
    DEFERRED_READ = "deferred-read"
    UNKNOWN_INTO_GO_TYPE = "unknown-into-go-type"
    NULL_INTO_GO_TYPE = "null-into-go-type"
    TYPE_MISMATCH = "type-mismatch"
    PANIC = "panic"


Operation = Literal["create", "update", "replace", "delete", "read"]
Occasion = Literal["error", "request", "edit"]
Phase = Literal["plan", "apply", "refresh", "import", "upgrade", "move", "ephemeral"]


@dataclass(frozen=True, slots=True)
class Key:
    """A map key in a path. It is the user's text."""

    text: str
    is_bare: bool = field(default=False, compare=False)  # printed like an attribute, which a schema may show it to be


Step = str | int | Key
Steps = tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Path:
    steps: Steps = ()
    proven_names: int = field(default=1, compare=False)  # how many, from the first, the output shows to be the schema's

    def __post_init__(self) -> None:
        """Whatever a reader passes, a step that cannot be a name is a key."""
        steps = tuple(
            Key(step, is_bare=True)
            if isinstance(step, str) and not (ATTRIBUTE_NAME if place else SCHEMA_NAME).fullmatch(step)
            else step
            for place, step in enumerate(self.steps[:MAX_PATH_STEPS])
        )
        object.__setattr__(self, "steps", steps)

    @property
    def dotted(self) -> str:
        """The names alone. Some may be the user's: `privacy/attributes.py` says how many may be posted or stored."""
        if self.steps and isinstance(self.steps[0], Key):
            return ""
        return ".".join(step for step in self.steps if isinstance(step, str))

    @property
    def has_unnamed_end(self) -> bool:
        """Whether it goes on, past the last name of `dotted`, to something that is printed like an attribute."""
        end = takewhile(lambda step: not isinstance(step, str), reversed(self.steps))
        return any(isinstance(step, Key) and step.is_bare for step in end)


@dataclass(frozen=True, slots=True)
class Change:
    """One complaint about one place.

    `expected` is what Terraform was told to expect: the plan in an error, the configuration in an invalid plan or a
    diff, the state before an import. `actual` is what the provider gave. So in a diff, `actual` is the left side.
    """

    reason: StrEnum  # a `Reason`, or one of its family's own
    path: Path = Path()
    expected: Value = HIDDEN
    actual: Value = HIDDEN
    forces_replacement: bool = False
    whole_block: bool = False  # it is about a block being there or not, rather than about an attribute in it
    whitespace_only: bool = False  # Terraform said so, or showed a changed heredoc without changed lines
    go_type: str | None = None  # that a conversion error could not fill, such as `[]provider.ruleModel`
    sensitivity_changed: bool = False  # Terraform says that the value is unchanged, and only its sensitive mark changes
    has_siblings: bool = False  # of a whole block: the plan shows other blocks of its name


@dataclass(frozen=True, slots=True)
class Panic:
    kind: str  # nil-dereference, type-assertion, index-out-of-range, nil-map-write or other
    function: str | None = None  # the faulting function, without arguments or module version
    caller: str | None = None
    file: str | None = None  # of the faulting function, as printed; it may hold a user's name, so it is never shown
    line: int | None = None
    offset: str | None = None  # of the instruction in its function: `0x2ac`
    assertion: str | None = None  # the two Go types of a failed one: `float64, not string`
    address: str | None = None  # that could not be read: for a nil pointer, the offset of the field
    pc: str | None = None  # of the instruction in the whole program
    is_one_of_several: bool = field(default=False, compare=False)  # the text has panics in other places too


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """The user's text, never to be shown."""

    summary: str
    message: str  # the summary and the detail, on one line
    is_error: bool


@dataclass(frozen=True, slots=True)
class Report:
    """Everything that one signature says about one resource instance."""

    signature: Signature
    resource_type: str | None = None
    name: str | None = None  # the user's label, to find the block in their configuration; never shown
    is_data_source: bool = False
    provider: str | None = None  # the short name of the provider that the message blames
    operation: Operation | None = None
    phase: Phase | None = None  # where one error can come from several, the one that its message names
    changes: tuple[Change, ...] = ()
    panic: Panic | None = None
    diagnostic: Diagnostic | None = None
    in_test: bool = False  # printed by an acceptance test
    test: Failure | None = None  # the Go test that printed it
    in_first_step: bool = False  # of that test, which creates its objects
    recurring: bool = False  # of a plan: the output around it, or the reporter, says that it comes back
    occasion: Occasion | None = field(default=None, compare=False)  # of a plan: another reason to paste it
    drifted: bool = False  # of a plan: from "Objects have changed outside of Terraform", where the sides are swapped
    prose_only: bool = False  # named in the title or in a sentence, without Terraform's output
    described: bool = False  # and only in the reporter's own words, not in Terraform's
    blames_core: bool = False  # the message says that the bug is in Terraform itself

    def __post_init__(self) -> None:
        if self.resource_type and not RESOURCE_TYPE.fullmatch(self.resource_type):
            object.__setattr__(self, "resource_type", None)
        if self.provider and not PROVIDER_NAME.fullmatch(self.provider):
            object.__setattr__(self, "provider", None)


@dataclass(frozen=True, slots=True)
class Versions:
    terraform: str | None = None  # or OpenTofu
    provider: str | None = None  # of the repository's own provider
    sdk: str | None = None
    framework: str | None = None
    provider_floor: str | None = None  # the oldest that a constraint allows: `5.12.0` for `~> 5.12`
