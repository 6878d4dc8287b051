"""The rule format. Repositories write it too, so everything about one rule is checked here."""

from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    StringConstraints,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import PydanticCustomError

from bot.diagnosis.finding import Confidence, Grouping, Owner
from bot.diagnosis.repairs.fix_kinds import MAX_KINDS, FixKind, is_possible
from bot.diagnosis.rules.conditions import Alternatives, as_list, holds, passes, suggestion
from bot.diagnosis.rules.go_example import AttributeType
from bot.diagnosis.rules.placeholders import PLACEHOLDERS, placeholders_in
from bot.diagnosis.symptoms.symptom import Symptom
from bot.provider.model import Sdk
from bot.terraform.errors.other import OTHER_ERROR
from bot.terraform.families import FAMILIES
from bot.terraform.report import Signature

REPOSITORY_PRIORITY = 1000  # above every built-in rule

_OF_A_DIAGNOSTIC = {"summary", "message", "status"}

Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9]*(-[a-z0-9]+)*$", max_length=64)]


def _known_signature(name: Signature) -> Signature:
    if name not in FAMILIES:
        raise ValueError(f"unknown signature{suggestion(name, FAMILIES)}")
    return name


KnownSignature = Annotated[Signature, AfterValidator(_known_signature), WithJsonSchema({"enum": list(FAMILIES)})]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


def _known_placeholders(text: str) -> str:
    for name in placeholders_in(text):
        if name not in PLACEHOLDERS:
            raise ValueError(f"unknown placeholder {{{name}}}{suggestion(name, PLACEHOLDERS)}")
    return " ".join(text.split())


Sentences = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000), AfterValidator(_known_placeholders)
]


class Variant(_Part):
    when: Alternatives = ()
    text: Sentences


def _variants(value: object) -> object:
    return [{"text": item} if isinstance(item, str) else item for item in as_list(value)]


def _always_says_something(variants: tuple[Variant, ...]) -> tuple[Variant, ...]:
    if not variants or variants[-1].when:
        raise ValueError("needs a last text without `when`")
    return variants


# Plain text, or a list of variants of which the first that applies is used.
Wording = Annotated[tuple[Variant, ...], BeforeValidator(_variants, json_schema_input_type=str | list[str | Variant])]
RequiredWording = Annotated[Wording, AfterValidator(_always_says_something)]


class OtherCause(Variant):
    """A second cause that the paste does not rule out. `text` is a clause, like a headline."""

    check: Sentences
    """The one check that tells the two causes apart."""


class Verification(_Part):
    """The advice was checked on a test provider. Without this, it is shown as a suggestion."""

    scenarios: tuple[str, ...] = Field(min_length=1)
    tool: Annotated[str, StringConstraints(min_length=1, max_length=60)]
    """What it ran on, such as "Terraform 1.15.5"."""


class Workaround(Variant):
    verified: Verification | None = None


Workarounds = Annotated[
    tuple[Workaround, ...], BeforeValidator(_variants, json_schema_input_type=str | list[str | Workaround])
]


GoLines = Annotated[str, StringConstraints(max_length=4000)]


class RuleFix(Variant):
    sdk: Sdk | None = None
    """Leave it out if the fix holds for both."""
    kind: FixKind | None = None
    """With it, the fix is ranked among the others, and left out where the provider's source rules it out."""
    code: GoLines | dict[AttributeType, GoLines] | None = None
    """Go lines, or some for each type of attribute. `{go_key}` and `{go_field}` stand for the attribute's name."""
    verified: Verification | None = None


class LikelyKinds(_Part):
    kinds: tuple[FixKind, ...] = Field(min_length=1)
    when: Alternatives = ()


def _likely_kinds(value: object) -> object:
    return [{"kinds": [one]} if isinstance(one, str) else one for one in as_list(value)]


class RuleLink(_Part):
    title: Annotated[str, StringConstraints(min_length=1, max_length=120)]
    url: Annotated[str, StringConstraints(pattern=r"^https://[^\s<>()]+$", max_length=500)]


class Examples(_Part):
    match: tuple[str, ...] = ()
    """Pastes for which this rule must be chosen."""
    no_match: tuple[str, ...] = ()
    """Near misses, for which it must not be."""


class Rule(_Part):
    """One diagnosis: when it applies, and what to say."""

    model_config = ConfigDict(json_schema_extra={"required": ["id", "headline"]})  # as in the short form

    id: Name
    signatures: Annotated[
        tuple[KnownSignature, ...],
        Field(min_length=1),
        BeforeValidator(as_list, json_schema_input_type=KnownSignature | list[KnownSignature]),
    ]
    cause: Name
    """Rules that share a cause use the same name for it."""
    priority: int = REPOSITORY_PRIORITY
    """Of the rules that match an error, the highest is chosen."""
    confidence: Confidence = "medium"
    owner: Owner = "provider"
    grouping: Grouping = "place"
    """For duplicates: one bug per resource type and attribute, one per attribute, or reports that are only related."""
    in_force: bool = False
    """This error is no sign that a setting failed to take effect."""
    reassures: bool = False
    """Its `state` and `workaround` say that all is well. They are left out beside a finding that is not `in_force`."""
    when: Alternatives = ()
    """Without it, the rule matches every error of its signatures."""
    unless: Alternatives = ()
    """Evidence that makes another cause likelier."""
    unsafe_when: Alternatives = ()
    """Evidence that its advice would do harm. It does not match, and loses `state` and `workaround` if it is picked."""
    possible_when: Alternatives = ()
    """Where it is not likely by the output alone, but its words are true and safe. A model may choose it there."""
    high_when: Alternatives = ()
    """Evidence that raises the confidence to high."""
    headline: RequiredWording
    """The cause in one clause, which follows "Likely cause:"."""
    explanation: Wording = ()
    other_cause: Annotated[
        tuple[OtherCause, ...], BeforeValidator(as_list, json_schema_input_type=OtherCause | list[OtherCause])
    ] = ()
    """The first that applies is named in the fold, unless the confidence is high. The finding then claims no owner."""
    state: Wording = ()
    """What Terraform left behind, where the cause tells more than the error does."""
    workaround: Workarounds = ()
    workaround_in_use_when: Alternatives = ()
    """Evidence that the reporter already does this, so that it is not offered."""
    avoid: Wording = ()
    ask: Wording = ()
    fix_kinds: Annotated[
        tuple[LikelyKinds, ...], BeforeValidator(_likely_kinds, json_schema_input_type=list[FixKind | LikelyKinds])
    ] = ()
    """How maintainers mend this, the likeliest first. They order the fixes, and choose the places and the patch."""
    fixes: tuple[RuleFix, ...] = ()
    """Every one that applies is shown."""
    links: tuple[RuleLink, ...] = ()
    examples: Examples = Examples()

    @model_validator(mode="before")
    @classmethod
    def _short_form(cls, data: object) -> object:
        """A rule that tests a diagnostic's words needs no more than an id, its conditions and a headline."""
        if not isinstance(data, dict):
            return data
        tested = {name for one in as_list(data.get("when")) if isinstance(one, dict) for name in one}
        if not tested & _OF_A_DIAGNOSTIC and list(as_list(data.get("signatures"))) != [OTHER_ERROR]:
            return data
        short = {"signatures": OTHER_ERROR, "cause": data.get("id"), "owner": "unknown", "confidence": "high"}
        rule = short | data
        if OTHER_ERROR not in as_list(rule["signatures"]):
            raise ValueError(f"only {OTHER_ERROR} has `message`, `summary` and `status`; leave `signatures` out")
        return rule

    @property
    def has_verified_advice(self) -> bool:
        return any(one.verified for one in self.workaround) or any(fix.verified for fix in self.fixes)

    def kinds_for(self, symptom: Symptom) -> tuple[FixKind, ...]:
        """Those of `fix_kinds`, then those of `fixes`, less what the source rules out."""
        likely = (kind for one in self.fix_kinds if not one.when or holds(one.when, symptom) for kind in one.kinds)
        named = (fix.kind for fix in self.fixes if fix.kind and (not fix.when or holds(fix.when, symptom)))
        return tuple(dict.fromkeys(kind for kind in (*likely, *named) if is_possible(kind, symptom)))[:MAX_KINDS]

    def distance(self, symptom: Symptom) -> int:
        """How many conditions keep it from matching."""
        failures = (sum(not passes(name, check, symptom) for name, check in one.items()) for one in self.when)
        return min(failures, default=0) + holds((*self.unless, *self.unsafe_when), symptom)

    def is_possible(self, symptom: Symptom) -> bool:
        is_open = holds(self.possible_when, symptom) and not holds(self.unsafe_when, symptom)
        return self.matches(symptom) or (is_open and symptom.report.signature in self.signatures)

    def matches(self, symptom: Symptom) -> bool:
        return (
            symptom.report.signature in self.signatures
            and (not self.when or holds(self.when, symptom))
            and not holds(self.unless, symptom)
            and not holds(self.unsafe_when, symptom)
        )


class RuleGroup(_Part):
    """A file of rules that differ little. Each takes the fields that it lacks from `common`."""

    rules: tuple[Rule, ...] = Field(min_length=1)

    @model_validator(mode="wrap")
    @classmethod
    def _share(cls, data: object, validate: ModelWrapValidatorHandler["RuleGroup"]) -> "RuleGroup":
        match data:
            case {"common": dict(common), "rules": list(rules), **rest}:
                whole = [common | one if isinstance(one, dict) else one for one in rules]
            case _:
                return validate(data)
        try:
            return validate({"rules": whole, **rest})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            match error["loc"]:  # the fault is to be named where it is written
                case ("rules", int(index), field, *_) if field in common and field not in rules[index]:
                    details = {"reason": f"{field}: {error['msg']}", "key": "common"}
                    raise PydanticCustomError("common", "{reason}", details) from None
            raise
