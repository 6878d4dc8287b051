"""What broke, in a form that two reports can be compared by. Stored as JSON: give any new field a default."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from bot.diagnosis.finding import Finding, Grouping
from bot.diagnosis.sites import Site
from bot.terraform.report import Signature

MAX_FINGERPRINTS = 60


class Likeness(IntEnum):
    NONE = 0
    SIBLING = 1  # the same attribute on a sibling resource
    NEARBY = 2  # the same resource; a path is missing or close
    SAME_PLACE = 3  # but each report may have a cause of its own
    SAME_BUG = 4


@dataclass(frozen=True, slots=True)
class Fingerprint:
    signature: Signature
    resource_type: str | None = None
    attribute: str | None = None
    change: str | None = None  # two that differ conflict; None conflicts with nothing
    vanished: bool = False
    whole_block: bool = False
    panic: str | None = None  # the kind and the faulting function
    grouping: Grouping = "place"

    @property
    def bug_key(self) -> str | None:
        """Equal for reports of one bug. None where the report shows too little, as with a headline alone."""
        if self.panic:
            return f"panic {self.panic}"
        if self.attribute and self.grouping == "attribute":
            return f"anywhere {self.signature} {self.attribute}"
        if self.resource_type and (self.attribute or self.vanished):
            return f"place {self.signature} {self.resource_type} {self.attribute or ''}"
        return None

    @property
    def resource_key(self) -> str | None:
        return self.resource_type and f"resource {self.signature} {self.resource_type}"

    @property
    def sibling_key(self) -> str | None:
        """Siblings share the provider and the service: `aws_lb_listener` and `aws_lb_target_group`."""
        if not self.resource_type or self.attribute in (None, "id", "name"):
            return None
        return f"sibling {self.signature} {'_'.join(self.resource_type.split('_')[:2])} {self.attribute}"

    @property
    def keys(self) -> list[str]:
        return [key for key in (self.bug_key, self.resource_key, self.sibling_key) if key]

    def likeness(self, other: "Fingerprint") -> Likeness:
        same_resource = self.resource_key and self.resource_key == other.resource_key
        # A rule may have widened one report's key and not the other's.
        same_place = same_resource and self.attribute and self.attribute == other.attribute
        if same_place or (self.bug_key and self.bug_key == other.bug_key):
            conflict = self.change and other.change and self.change != other.change
            loose = self.whole_block or other.whole_block or "related" in (self.grouping, other.grouping)
            return Likeness.SAME_PLACE if conflict or loose else Likeness.SAME_BUG
        if same_resource:
            return Likeness.NEARBY if self._may_be_near(other) else Likeness.NONE
        if self.sibling_key and self.sibling_key == other.sibling_key:
            return Likeness.SIBLING
        return Likeness.NONE

    def _may_be_near(self, other: "Fingerprint") -> bool:
        if self.attribute and other.attribute:
            same_block = self.attribute.partition(".")[0] == other.attribute.partition(".")[0]
            return same_block or self.whole_block or other.whole_block
        # A vanished object or a known panic has no path to miss: it is a fault of its own.
        return not (self.bug_key and other.bug_key)


def fingerprints_of(findings: Iterable[Finding]) -> tuple[Fingerprint, ...]:
    distinct = dict.fromkeys(_fingerprint(finding, site) for finding in findings for site in finding.sites)
    return tuple(fingerprint for fingerprint in distinct if fingerprint.keys)[:MAX_FINGERPRINTS]


def _fingerprint(finding: Finding, site: Site) -> Fingerprint:
    change = site.change and site.change.partition("/")[0]
    if site.vanished:
        change = {"create": "create", "replace": "create", "update": "update"}.get(site.operation or "")
    panic = site.panic
    return Fingerprint(
        signature=finding.signature,
        resource_type=site.resource_type,
        attribute=site.attribute,
        change=None if finding.grouping == "attribute" else change,
        vanished=site.vanished,
        whole_block=site.whole_block,
        panic=f"{panic.kind} {panic.function}" if panic and panic.function else None,
        grouping="related" if finding.confidence == "low" else finding.grouping,
    )
