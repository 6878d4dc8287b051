"""The reasoning behind a diagnosis: the facts of each error, and what each near rule made of them."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.diagnosis.engine import confidence_of, symptoms_of
from bot.diagnosis.rules.catalog import Catalog
from bot.diagnosis.rules.conditions import Check, holds, passes, show
from bot.diagnosis.rules.facts import FACTS
from bot.diagnosis.rules.rule import Rule
from bot.diagnosis.symptoms.context import Sources
from bot.diagnosis.symptoms.symptom import Symptom
from bot.provider.crashes import Crash
from bot.terraform.pastes import read_pastes

MAX_ERRORS = 10
_TELLING = {"configured", "computed", "optional", "proven"}  # worth showing when false, too


@dataclass(frozen=True, slots=True)
class RuleOutcome:
    rule: str
    priority: int
    chosen: bool
    reason: str


@dataclass(frozen=True, slots=True)
class ErrorReasoning:
    place: str
    facts: dict[str, str]  # those that are known, as text; never the reporter's own
    verdicts: tuple[RuleOutcome, ...]  # highest priority first


@dataclass(frozen=True, slots=True)
class Reasoning:
    errors: tuple[ErrorReasoning, ...]
    omitted: int = 0


def why(
    text: str,
    catalog: Catalog,
    *,
    title: str = "",
    provider: str | None = None,
    sources: Sources | None = None,
    crash: Crash | None = None,
    rule: str | None = None,
) -> Reasoning:
    """A rule is near if it is about the same complaint and fails at most one condition. `rule` is always reported."""
    pastes = read_pastes(text, title=title, provider=provider, schemas=sources)
    symptoms = symptoms_of(pastes, catalog, sources, crash=crash)
    errors = tuple(_reason_about(symptom, catalog, rule) for symptom in symptoms[:MAX_ERRORS])
    return Reasoning(errors, len(symptoms) - len(errors))


def _reason_about(symptom: Symptom, catalog: Catalog, asked: str | None) -> ErrorReasoning:
    values = {name: fact.read(symptom) for name, fact in FACTS.items() if fact.is_documented and not fact.private}
    facts = {name: show(value) for name, value in values.items() if value or (name in _TELLING and value is False)}
    chosen = next(catalog.matching(symptom), None)
    rules = catalog.candidates(symptom.report.signature)
    verdicts = [
        RuleOutcome(rule.id, rule.priority, rule is chosen, _verdict(rule, symptom, chosen, catalog))
        for rule in rules
        if rule.id == asked or _is_near(rule, symptom)
    ]
    if asked and (far := catalog.rules[asked]) not in rules:
        verdicts.append(RuleOutcome(far.id, far.priority, False, f"is only for {', '.join(far.signatures)}"))
    place = " ".join(filter(None, (symptom.report.signature, symptom.report.resource_type, symptom.attribute)))
    return ErrorReasoning(place, facts, tuple(verdicts))


def _is_near(rule: Rule, symptom: Symptom) -> bool:
    failures = ([name for name, check in one.items() if not passes(name, check, symptom)] for one in rule.when)
    return not rule.when or any(len(names) <= 1 and "reason" not in names for names in failures)


def _verdict(rule: Rule, symptom: Symptom, chosen: Rule | None, catalog: Catalog) -> str:
    if unmet := _unmet(rule, symptom):
        return "needs " + "; ".join(unmet)
    if obstacle := next((one for one in (*rule.unless, *rule.unsafe_when) if holds([one], symptom)), None):
        return f"ruled out, because {_describe(obstacle)}"
    if chosen and rule is not chosen:
        return f"matches, but {chosen.id} comes first"
    if rule.id in catalog.disabled:
        return "matches, but is disabled, so this error gets no answer"
    met = next((_describe(one) for one in rule.when if holds([one], symptom)), "no other rule applies")
    weak = (
        ""
        if symptom.within.is_credible
        else " (only prose, a tolerated warning, or a plan that nothing shows to recur)"
    )
    return f"chosen with {confidence_of(rule, symptom)} confidence{weak}: {met}"


def _unmet(rule: Rule, symptom: Symptom) -> list[str]:
    """The failed conditions of the alternative that comes closest."""
    failures = [
        [_failure(name, check, symptom) for name, check in conditions.items() if not passes(name, check, symptom)]
        for conditions in rule.when
    ]
    return min(failures, key=len, default=[])


def _failure(name: str, check: Check, symptom: Symptom) -> str:
    fact = FACTS[name]
    return f"{name} {check}" if fact.private else f"{name} {check} (it is {show(fact.read(symptom))})"


def _describe(conditions: Mapping[str, Check]) -> str:
    return ", ".join(f"{name} is {check}" for name, check in conditions.items())
