"""The result of a diagnosis. It holds no pasted value or label. Only `Finding.attributes` may hold a user's key."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from bot.diagnosis.identity.traits import ErrorTraits
from bot.diagnosis.identity.unknown_errors import UnknownError
from bot.diagnosis.repairs.repair import Repair
from bot.diagnosis.symptoms.citations import Citation
from bot.provider.model import Sdk
from bot.terraform.errors.other import OTHER_ERROR
from bot.terraform.go_failures import Failure
from bot.terraform.privacy.attributes import ShownAttribute
from bot.terraform.report import Signature, Versions

Confidence = Literal["low", "medium", "high"]
Owner = Literal["provider", "another-resource", "configuration", "core", "unknown"]
# place: one bug per resource type and attribute. attribute: one bug across resource types.
# related: the cause is each user's own, so reports are never duplicates.
Grouping = Literal["place", "attribute", "related"]

UNDETERMINED = "undetermined"


def is_for_the_provider(signature: Signature, owner: Owner) -> bool:
    """No release mends a configuration, Terraform itself, or what the API rightly refuses."""
    return owner == "provider" if signature == OTHER_ERROR else owner not in ("configuration", "core")


@dataclass(frozen=True, slots=True)
class Fix:
    text: str
    sdk: Sdk | None = None  # None: it holds for both
    code: str | None = None  # Go
    verified: bool = False  # it passed in the lab; otherwise it is a suggestion


@dataclass(frozen=True, slots=True)
class Link:
    title: str
    url: str


@dataclass(frozen=True, slots=True)
class Advice:
    """A rule's text, filled in for one issue, as Markdown."""

    headline: str
    explanation: str
    other_cause: str | None = None  # a second cause that the paste does not rule out
    check: str | None = None  # what tells the two apart
    warning: str | None = None  # said first: the paste shows something being destroyed or replaced
    is_warning: bool = False  # by that, or because another apply may replace a tainted object
    state: str | None = None  # what Terraform left behind
    workaround: str | None = None  # None where none is known, or the reporter already uses it
    workaround_verified: bool = False  # it passed in the lab; otherwise it is a suggestion
    workaround_in_use: bool = False
    avoid: str | None = None
    ask: str | None = None
    fixes: tuple[Fix, ...] = ()
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True)
class Finding:
    signature: Signature
    cause: str
    rule: str
    confidence: Confidence
    owner: Owner
    resource_type: str | None
    attributes: tuple[str, ...]  # whole paths: for matching, and for the person who supplied the text
    advice: Advice
    shown_attributes: tuple[ShownAttribute, ...] = ()  # for everyone else
    traits: tuple[ErrorTraits, ...] = ()
    grouping: Grouping = "place"
    blamed_provider: str | None = None
    upstream_type: str | None = None  # the resource type that the changed value came from
    in_test: bool = False
    is_by_model: bool = False
    repair: Repair = field(default_factory=Repair)
    failures: tuple[Failure, ...] = ()  # the Go tests and packages that show it

    @property
    def is_firm(self) -> bool:
        """One that is not is said only when asked, and leads to no label and no entry in the index."""
        return self.confidence != "low"

    @property
    def tests(self) -> tuple[str, ...]:
        return _test_names(self.failures)

    @property
    def is_for_the_provider(self) -> bool:
        return is_for_the_provider(self.signature, self.owner)

    @property
    def only_restates(self) -> bool:
        """With no cause and no question, a comment would tell the reporter only what Terraform did."""
        return self.cause == UNDETERMINED and not self.advice.ask


@dataclass(frozen=True, slots=True)
class Diagnosis:
    findings: tuple[Finding, ...] = ()  # the leading one first
    versions: Versions = field(default_factory=Versions)
    holds_secret: bool = False
    partial: bool = False  # a limit was reached, so some of the text was not read
    citations: tuple[Citation, ...] = ()
    unknown_error: UnknownError | None = None  # where no finding is firm
    named_types: frozenset[str] = frozenset()  # for labels, if any were asked for. Never to be shown
    pin_refused: bool = False  # the rule asked for is about another kind of error, so the findings are the usual ones
    failures: tuple[Failure, ...] = ()

    @property
    def explained(self) -> set[Failure]:
        return {failure for finding in self.findings if finding.is_firm for failure in finding.failures}

    @property
    def unexplained(self) -> list[Failure]:
        """The failures that show none of the errors that the rules know."""
        return sorted(set(self.failures) - self.explained)

    @property
    def other_failures(self) -> list[str]:
        return list(_test_names(self.unexplained))


def _test_names(failures: Iterable[Failure]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(failure.test for failure in failures if failure.test))
