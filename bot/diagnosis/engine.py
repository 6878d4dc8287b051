"""Text to findings: each error gets the rule of highest priority, and errors with one cause become one finding."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from bot.diagnosis.advice import advise, other_cause
from bot.diagnosis.catalog import Catalog
from bot.diagnosis.citations import read_citations
from bot.diagnosis.conditions import holds
from bot.diagnosis.context import PasteContext, ReportContext, Sources
from bot.diagnosis.finding import UNDETERMINED, Confidence, Diagnosis, Finding
from bot.diagnosis.rule import Rule
from bot.diagnosis.sites import sites_of
from bot.diagnosis.symptom import Symptom, symptoms_in
from bot.terraform.families import FAMILIES
from bot.terraform.paste import read_paste
from bot.terraform.report import Change, Reason, Report, Signature, Versions

_MAX_WEIGHED = 20  # errors, in choosing among the rules that may be pinned
_CONFIDENCE_RANK = {confidence: rank for rank, confidence in enumerate(get_args(Confidence))}

_Place = tuple[Signature, str | None, bool]  # with the resource type, and whether the confidence is low


@dataclass(frozen=True, slots=True)
class RuleMatch:
    symptom: Symptom
    rule: Rule
    confidence: Confidence


def diagnose(
    text: str,
    catalog: Catalog,
    *,
    title: str = "",
    provider: str | None = None,
    sources: Sources | None = None,
    rule: str | None = None,
) -> Diagnosis:
    """`provider` is the short name of the repository's provider. `rule`, an id or a cause, replaces the guess."""
    paste = read_paste(text, title=title, provider=provider)
    context = PasteContext(paste, sources)
    pinned = _pinned(rule, catalog, context) if rule else []
    groups = _grouped(pinned or _matches(context, catalog))
    findings = tuple(map(_finding, groups))
    # Most issues are unrelated, and reading their versions would take longer than all the rest.
    versions = paste.versions if groups else Versions()
    citations = read_citations(paste.prose) if groups else ()
    is_refused = bool(rule and not pinned)
    return Diagnosis(findings, versions, paste.holds_secret, paste.partial, citations, pin_refused=is_refused)


def rules_that_fit(
    text: str, catalog: Catalog, *, title: str = "", provider: str | None = None, sources: Sources | None = None
) -> list[str]:
    """The ids of the rules that name a cause and may be pinned on this text, the nearest first."""
    symptoms = _pinnable(PasteContext(read_paste(text, title=title, provider=provider), sources))
    rules = (rule for rule in catalog.enabled if rule.cause != UNDETERMINED)
    return [rule.id for rule in _nearest_first(rules, symptoms)]


def confidence_of(rule: Rule, symptom: Symptom) -> Confidence:
    if not symptom.within.is_credible:
        return "low"
    return "high" if holds(rule.high_when, symptom) else rule.confidence


def _matches(context: PasteContext, catalog: Catalog) -> Iterable[RuleMatch]:
    for symptom in symptoms_in(context):
        rule = next(catalog.matching(symptom), None)
        if rule and rule.id not in catalog.disabled:
            yield RuleMatch(symptom, rule, confidence_of(rule, symptom))


def _grouped(matches: Iterable[RuleMatch]) -> list[list[RuleMatch]]:
    """One group for each resource type and cause. The strongest come first; equals keep the order of the paste."""
    groups: dict[tuple[_Place, str], list[RuleMatch]] = defaultdict(list)
    first_cause: dict[_Place, str] = {}
    first_place: dict[str, _Place] = {}
    for match in sorted(matches, key=_strength, reverse=True):
        report, cause = match.symptom.report, match.rule.cause
        place = (report.signature, report.resource_type, match.confidence == "low")
        if match.symptom.change.reason is Reason.DEFERRED_READ:  # part of the finding on what it disturbs
            place = first_place.get(cause, place)
        first_place.setdefault(cause, place)
        leading = first_cause.setdefault(place, cause)
        # An error that cannot be read is no news beside one that can, about the same resource: it joins that one.
        groups[place, leading if cause == UNDETERMINED else cause].append(match)
    return list(groups.values())


def _strength(match: RuleMatch) -> tuple[int, ...]:
    symptom = match.symptom
    return (
        match.confidence != "low",
        not symptom.report.prose_only,
        FAMILIES[symptom.report.signature].rank,
        match.rule.cause != UNDETERMINED,
        not symptom.report.is_data_source,
        symptom.change.forces_replacement,
        symptom.within.is_plan and symptom.is_in_title,  # of a plan's many lines, the one that the issue is about
        _CONFIDENCE_RANK[match.confidence],
        match.rule.priority,
    )


def _pinned(name: str, catalog: Catalog, context: PasteContext) -> list[RuleMatch]:
    """The named rule, or the named cause's nearest one. Nothing, if the text shows only other kinds of error."""
    rules, symptoms = catalog.named(name), _pinnable(context)
    if rules and not symptoms:
        symptoms = [Symptom(ReportContext(context, Report(rules[0].signatures[0])), Change(Reason.UNSTATED))]
    fitting = _nearest_first(rules, symptoms)
    if not fitting:
        return []
    rule = next((one for one in fitting if one.id == name), fitting[0])
    suited = [symptom for symptom in symptoms if symptom.report.signature in rule.signatures]
    chosen = [symptom for symptom in suited if rule.matches(symptom)] or suited
    return [RuleMatch(symptom, rule, "medium" if rule.cause == UNDETERMINED else "high") for symptom in chosen]


def _pinnable(context: PasteContext) -> list[Symptom]:
    """A guess from the reporter's sentences contradicts no rule."""
    return [symptom for symptom in symptoms_in(context) if not symptom.report.described]


def _nearest_first(rules: Iterable[Rule], symptoms: Sequence[Symptom]) -> list[Rule]:
    """Those of the errors' signatures, by how few of their conditions fail."""
    distances = []
    for rule in rules:
        suited = [symptom for symptom in symptoms if symptom.report.signature in rule.signatures]
        if suited:
            distances.append((min(map(rule.distance, suited[:_MAX_WEIGHED])), rule))
    return [rule for _, rule in sorted(distances, key=lambda pair: pair[0])]


def _finding(matches: Sequence[RuleMatch]) -> Finding:
    rule, symptom, report = matches[0].rule, matches[0].symptom, matches[0].symptom.report
    symptoms = [match.symptom for match in matches]
    attributes = (one.attribute for one in symptoms if one.attribute)
    other = None if matches[0].confidence == "high" else other_cause(rule, symptom)
    return Finding(
        signature=report.signature,
        cause=rule.cause,
        rule=rule.id,
        confidence=matches[0].confidence,
        owner="unknown" if other else rule.owner,
        resource_type=report.resource_type,
        attributes=tuple(dict.fromkeys(attributes)),
        advice=advise(rule, symptom, other),
        sites=sites_of(symptoms),
        grouping=rule.grouping,
        blamed_provider=report.provider,
        upstream_type=symptom.upstream_type if rule.owner == "another-resource" else None,
        in_test=report.in_test,
    )
