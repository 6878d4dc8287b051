"""What broke, in the form that the index keeps and finds. Stored as JSON: give any new field a default."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.diagnosis.finding import Finding, Grouping
from bot.diagnosis.identity.traits import ErrorTraits
from bot.terraform.errors.consistency import INCONSISTENT_RESULT
from bot.terraform.errors.other import OTHER_ERROR
from bot.terraform.plans.resources import NON_EMPTY_PLAN
from bot.terraform.privacy.attributes import ShownAttribute
from bot.terraform.report import Signature

MAX_FINGERPRINTS = 60

_PROVIDERS_OWN_TYPE = re.compile(r"(?<!\w)(?!(?:base|tf|fw)?types\.|attr\.|big\.|time\.|timeouts\.)\w+\.\w")


@dataclass(frozen=True, slots=True)
class Crash:
    """Where a provider panicked. `Panic` explains the fields."""

    kind: str
    assertion: str | None = None
    caller: str | None = None
    line: int | None = None
    offset: str | None = None
    address: str | None = None
    pc: str | None = None
    build: str | None = None  # the provider's version


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """One error. `ErrorTraits` explains the fields."""

    signature: Signature
    resource_type: str | None = None
    attribute: str | None = None
    change: str | None = None
    vanished: bool = False
    whole_block: bool = False
    panic: str | None = None  # the kind and the faulting function
    grouping: Grouping = "place"
    cause: str | None = None
    crash: Crash | None = None
    go_type: str | None = None
    hints: tuple[int, ...] = ()
    under_key: bool = False
    shown: ShownAttribute | None = field(default=None, compare=False)  # it depends on which files could be read

    @property
    def fault(self) -> Signature:
        """A value that is read back wrong is an error from the framework, and a perpetual diff from SDKv2."""
        return INCONSISTENT_RESULT if self.signature == NON_EMPTY_PLAN else self.signature

    @property
    def is_located(self) -> bool:
        """Whether it shows more than a headline and a resource."""
        return bool(self.attribute or self.vanished or self.panic or self.signature == OTHER_ERROR)

    @property
    def has_own_go_type(self) -> bool:
        """`provider.ruleModel` names one place in the source; `string` does not."""
        return bool(self.go_type and _PROVIDERS_OWN_TYPE.search(self.go_type))

    @property
    def has_telling_change(self) -> bool:
        """Whether the kind of change says more than that something differs."""
        return self.change not in (None, "changed", "elements", "unknown")

    @property
    def service(self) -> str | None:
        """Siblings share it: `aws_lb` for `aws_lb_listener` and `aws_lb_target_group`."""
        return self.resource_type and "_".join(self.resource_type.split("_")[:2])

    @property
    def exact_keys(self) -> list[str]:
        """Shared by reports with the same evidence, so that another bug's many reports cannot hide them."""
        if self.panic and self.crash:
            return [f"statement {self.panic} {self.crash.assertion} {self.crash.line}"]
        if self.resource_type and self.attribute and self.change:
            return [f"change {self.fault} {self.resource_type} {self.attribute} {self.change}"]
        return []

    @property
    def bug_keys(self) -> list[str]:
        """Two reports of one bug share one of these."""
        if self.signature == OTHER_ERROR:
            return [f"rule {self.cause} {self.resource_type if self.grouping != 'attribute' else ''}"]
        keys = []
        if self.panic:
            keys.append(f"panic {self.panic}")
        if self.go_type and (self.has_own_go_type or self.attribute):
            keys.append(f"go-type {self.go_type} {'' if self.has_own_go_type else self.attribute}")
        if self.attribute and self.grouping == "attribute":
            keys.append(f"anywhere {self.signature} {self.attribute}")
        if self.resource_type:
            keys += [f"attribute {self.resource_type} {hint}" for hint in self.hints]
            if self.vanished:
                keys.append(f"vanished {self.signature} {self.resource_type}")
            if self.crash:
                keys.append(f"crash {self.resource_type} {self.crash.kind} {self.crash.assertion}")
        return keys

    @property
    def wider_keys(self) -> list[str]:
        """Shared by reports that may be related."""
        if self.signature == OTHER_ERROR:
            return []
        keys = [f"resource {self.signature} {self.resource_type}"] if self.resource_type else []
        if self.attribute not in (None, "id", "name"):
            if self.service:
                keys.append(f"sibling {self.signature} {self.service} {self.attribute}")
            if self.has_telling_change:
                keys.append(f"flaw {self.fault} {self.attribute} {self.change}")
        return keys

    @property
    def keys(self) -> list[str]:
        return [*self.exact_keys, *self.bug_keys, *self.wider_keys]


def fingerprints_of(findings: Iterable[Finding]) -> tuple[Fingerprint, ...]:
    distinct = dict.fromkeys(_fingerprint(finding, error) for finding in findings for error in finding.traits)
    # A crash whose resource is not named has no key without its trace, but a citation can still lead to it.
    return tuple(one for one in distinct if one.keys or one.crash or one.attribute)[:MAX_FINGERPRINTS]


def _fingerprint(finding: Finding, error: ErrorTraits) -> Fingerprint:
    change = error.change
    if error.vanished:
        change = {"create": "create", "replace": "create", "update": "update"}.get(error.operation or "")
    panic = error.panic
    return Fingerprint(
        signature=finding.signature,
        resource_type=error.resource_type,
        attribute=error.attribute,
        change=None if finding.grouping == "attribute" else change,
        vanished=error.vanished,
        whole_block=error.whole_block,
        panic=f"{panic.kind} {panic.function}" if panic and panic.function else None,
        grouping=finding.grouping if finding.is_firm else "related",
        cause=finding.cause,
        crash=_crash(error),
        go_type=error.go_type,
        hints=error.hints,
        under_key=error.under_key,
        shown=error.shown,
    )


def _crash(error: ErrorTraits) -> Crash | None:
    if (panic := error.panic) is None:
        return None
    return Crash(
        panic.kind, panic.assertion, panic.caller, panic.line, panic.offset, panic.address, panic.pc, error.build
    )
