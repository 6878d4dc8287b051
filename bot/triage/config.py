"""A repository's settings: the model of `.github/tf-triage.yml`."""

import fnmatch
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from bot.diagnosis.finding import Confidence, Finding
from bot.diagnosis.rules.catalog import Catalog, builtin_catalog
from bot.diagnosis.rules.documents import load_document
from bot.diagnosis.rules.rule import KnownSignature, Rule
from bot.provider.checks.changes.catalog import TITLES
from bot.terraform.families import FAMILIES
from bot.terraform.report import Signature
from bot.triage.issue import Issue

CONFIG_PATH = ".github/tf-triage.yml"

Mode = Literal["comment", "label-only", "explain-only", "dry-run"]
Audience = Literal["maintainers", "author", "everyone"]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
Off = Literal[False]  # YAML reads a bare `off` as false


def _any_case(value: object) -> object:
    if not isinstance(value, str):
        return value
    return False if value.lower() == "off" else value.lower()


AnyCase = BeforeValidator(_any_case)
LabelName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=50)]
MayBeOff = BeforeValidator(lambda value: False if _any_case(value) is False else value)
Label = Annotated[LabelName | Off, MayBeOff]
# Not `{1,120}`, with which the pattern takes a twentieth of a second to compile.
ResourcePattern = Annotated[str, StringConstraints(to_lower=True, pattern=r"^[\w*?-]+$", max_length=120)]
Names = Annotated[list[Annotated[str, StringConstraints(to_lower=True)]], Field(max_length=200)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _empty_is_default(cls, data: object) -> object:
        """A key whose lines are all commented out reads as null."""
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


class Labels(_Section):
    duplicate: Label = "duplicate"
    """The label for a duplicate, or `off`."""
    regression: Label = "possible-regression"
    """The label for a possible regression, or `off`."""
    signatures: Annotated[dict[Annotated[KnownSignature, AnyCase], Label] | Off, MayBeOff] = {}
    """Other names for the signature labels, or `off` for one or for all."""
    resources: Annotated[dict[ResourcePattern, Label], Field(max_length=1000)] = {}
    """A label for each pattern of resource types, in which `*` stands for any text."""
    causes: Annotated[dict[Annotated[str, StringConstraints(to_lower=True)], Label], Field(max_length=200)] = {}
    """A label for each cause."""
    waiting: Label = False
    """A label that goes on when the bot asks for something, and comes off when the author answers."""

    def for_finding(self, finding: Finding) -> list[str | Off]:
        by_resource = self.for_resources(filter(None, [finding.resource_type]))
        return [self._for_signature(finding.signature), *by_resource, self.causes.get(finding.cause, False)]

    def for_resources(self, types: Iterable[str]) -> list[str]:
        named = sorted(types)
        return [name for pattern, name in self.resources.items() if name and fnmatch.filter(named, pattern)]

    @cached_property
    def of_resources(self) -> frozenset[str]:
        """In lower case."""
        return frozenset(name.lower() for name in self.resources.values() if name)

    @cached_property
    def claims(self) -> frozenset[str]:
        """In lower case. A person who removes one withdraws the bot's claim."""
        return frozenset(name.lower() for name in (self.duplicate, self.regression) if name)

    @cached_property
    def names(self) -> frozenset[str]:
        """All that the bot may add, in lower case."""
        chosen = (*map(self._for_signature, FAMILIES), *self.resources.values(), *self.causes.values(), self.waiting)
        return self.claims | {name.lower() for name in chosen if name}

    def _for_signature(self, signature: Signature) -> str | Off:
        return self.signatures is not False and self.signatures.get(signature, signature)


class Ignore(_Section):
    labels: Names = []
    """An issue with one of these labels gets nothing unasked."""
    authors: Names = []
    """Nor does an issue by one of these logins."""


class Lint(_Section):
    disabled_checks: Names = []
    """Ids of checks that `tf-triage lint` and pull requests leave out."""


class LocalAdvice(_Section):
    rule: Annotated[str, AnyCase]
    """The id of the rule to add to."""
    resource_type: Annotated[str, AnyCase] | None = None
    """Only for this resource type."""
    attribute: Annotated[str, AnyCase] | None = None
    """Only for this dotted attribute, and those inside it."""
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
    """Markdown, shown under the rule's own advice."""

    def applies_to(self, finding: Finding) -> bool:
        return (
            self.rule == finding.rule
            and self.resource_type in (None, finding.resource_type)
            and (self.attribute is None or any(f"{a}.".startswith(f"{self.attribute}.") for a in finding.attributes))
        )


class Config(_Section):
    """Settings for tf-triage in one repository."""

    mode: Annotated[Mode, AnyCase] = "comment"
    """What the bot does unasked."""
    min_confidence: Annotated[Literal["medium", "high"], AnyCase] = "medium"
    """The least confidence that leads to a comment or a label unasked."""
    labels: Labels = Labels()
    disabled_rules: Names = []
    """Ids of rules that stay silent."""
    ignore: Ignore = Ignore()
    explain: Annotated[Audience, AnyCase] = "maintainers"
    """Who may use /explain, besides the triage role and above."""
    summary: Annotated[Weekday | Off, AnyCase] = "monday"
    """The day of the weekly summary, or `off`."""
    model: Annotated[bool | None, AnyCase] = None
    """Whether the owner's language model may be asked. By default it may, unless the repository is private."""
    rules: Annotated[list[Rule], Field(max_length=100)] = []
    """The repository's own rules, in the catalog's format."""
    advice: Annotated[list[LocalAdvice], Field(max_length=200)] = []
    """Local advice, added to a rule's own."""
    lint: Lint = Lint()

    @cached_property
    def catalog(self) -> Catalog:
        builtin = builtin_catalog()
        return builtin.customised(self.rules, self.disabled_rules) if self.rules or self.disabled_rules else builtin

    def unknown_ids(self) -> list[str]:
        """Likely typos. They do not break the file, since a rule may have left the catalog after it was written."""
        rules, causes = self.catalog.rules.keys(), {rule.cause for rule in self.catalog.rules.values()}
        named = (
            ("disabled_rules", "rule has the id", self.disabled_rules, rules),
            ("advice", "rule has the id", [advice.rule for advice in self.advice], rules),
            ("labels.causes", "rule has the cause", self.labels.causes, causes),
            ("lint.disabled_checks", "check has the id", self.lint.disabled_checks, TITLES.keys()),
        )
        return [
            f"{field}: no {kind} {name}; the nearest is {get_close_matches(name, known, 1, 0)[0]}"
            for field, kind, names, known in named
            for name in names
            if name not in known
        ]

    def is_sure_enough(self, finding: Finding) -> bool:
        levels = get_args(Confidence)
        return levels.index(finding.confidence) >= levels.index(self.min_confidence)

    def ignores(self, issue: Issue) -> bool:
        by_author = issue.author is not None and issue.author.login.lower() in self.ignore.authors
        return by_author or any(label.lower() in self.ignore.labels for label in issue.labels)


# For a repository whose only known settings are broken: they may have been meant to keep the bot quiet.
QUIET = Config(mode="dry-run")


def parse_config(text: str, source: str = CONFIG_PATH) -> Config:
    """Raises DocumentError, which names the line and the cause."""
    return load_document(text, Config, source)
