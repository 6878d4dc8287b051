"""Text to findings: each error gets the rule of highest priority, and errors with one cause become one finding."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from bot.diagnosis.advice import advise, other_cause
from bot.diagnosis.differences.changes import is_concrete
from bot.diagnosis.finding import UNDETERMINED, Confidence, Diagnosis, Finding
from bot.diagnosis.identity.traits import traits_of
from bot.diagnosis.identity.unknown_errors import first_unknown_error
from bot.diagnosis.repairs.repair import Repair, repair_of
from bot.diagnosis.rules.catalog import Catalog
from bot.diagnosis.rules.conditions import holds
from bot.diagnosis.rules.rule import Rule
from bot.diagnosis.symptoms.citations import read_citations
from bot.diagnosis.symptoms.context import PasteContext, ReportContext, Sources
from bot.diagnosis.symptoms.disclosure import PUBLIC, Disclosure
from bot.diagnosis.symptoms.safety import Danger, danger_in
from bot.diagnosis.symptoms.symptom import Symptom, symptoms_in
from bot.provider.crashes import Crash
from bot.provider.names import with_parents
from bot.terraform.errors.other import OTHER_ERROR
from bot.terraform.families import FAMILIES
from bot.terraform.pastes import Pastes, read_pastes
from bot.terraform.report import Change, Reason, Report, Signature, Versions

_MAX_WEIGHED = 20  # errors, in choosing among the rules that may be pinned
_CONFIDENCE_RANK = {confidence: rank for rank, confidence in enumerate(get_args(Confidence))}

_Place = tuple[Signature, Hashable, bool]  # with the resource, and whether the confidence is low


@dataclass(frozen=True, slots=True)
class RuleMatch:
    symptom: Symptom
    rule: Rule
    confidence: Confidence
    is_picked: bool = False


@dataclass(frozen=True, slots=True)
class Pick:
    """A model's choice."""

    rule: str
    attribute: str | None


def diagnose(
    text: str,
    catalog: Catalog,
    *,
    title: str = "",
    provider: str | None = None,
    sources: Sources | None = None,
    crash: Crash | None = None,
    rule: str | None = None,
    disclosure: Disclosure = PUBLIC,
    names_types: bool = False,
    pick: Pick | None = None,
    notes_unknown_error: bool = True,
) -> Diagnosis:
    """`provider` is the short name of the repository's provider. `rule`, an id or a cause, replaces the guess."""
    pastes = read_pastes(text, title=title, provider=provider, schemas=sources)
    symptoms = symptoms_of(pastes, catalog, sources, disclosure, crash)
    pinned = _pinned(rule, catalog, symptoms, PasteContext(pastes.each[0], sources)) if rule else []
    groups = _grouped(pinned or _with_pick(list(_matches(symptoms, catalog)), pick, catalog))
    rules: dict[str | None, list[Rule]] = defaultdict(list)
    for first, *_ in groups:
        rules[first.symptom.report.resource_type].append(first.rule)
    # Most issues are unrelated, and reading these would take longer than all the rest.
    danger = danger_in(pastes) if groups else Danger()
    findings = tuple(_finding(group, rules[group[0].symptom.report.resource_type], danger) for group in groups)
    versions = groups[0][0].symptom.paste.versions if groups else Versions()
    citations = read_citations(pastes.each[0].prose) if groups else ()
    is_explained = any(finding.is_firm for finding in findings)
    return Diagnosis(
        findings,
        versions,
        pastes.holds_secret,
        pastes.partial,
        citations,
        unknown_error=first_unknown_error(pastes) if notes_unknown_error and not is_explained else None,
        named_types=frozenset(name for paste in pastes.each for name in paste.named_types)
        if names_types
        else frozenset(),
        pin_refused=bool(rule and not pinned),
        failures=pastes.failures,
    )


def symptoms_of(
    pastes: Pastes,
    catalog: Catalog,
    sources: Sources | None,
    disclosure: Disclosure = PUBLIC,
    crash: Crash | None = None,
) -> list[Symptom]:
    contexts = [PasteContext(paste, sources, crash) for paste in pastes.each]
    known = [symptom for context in contexts if context.paste.reports for symptom in symptoms_in(context, disclosure)]
    if not catalog.candidates(OTHER_ERROR):
        return known
    reports = (ReportContext(context, report) for context in contexts for report in context.paste.diagnostics)
    has_known = any(one.within.is_credible for one in known)  # beside which a warning is no news
    telling = (one for one in reports if not has_known or (one.report.diagnostic and one.report.diagnostic.is_error))
    return known + [Symptom(one, change, disclosure) for one in telling for change in one.report.changes]


def rules_that_fit(text: str, catalog: Catalog, *, title: str = "") -> list[str]:
    """The ids of the rules that name a cause and may be pinned on this text, the nearest first."""
    pastes = read_pastes(text, title=title)
    symptoms = _pinnable(symptoms_of(pastes, catalog, None))
    rules = (rule for rule in catalog.enabled if rule.cause != UNDETERMINED)
    return [rule.id for rule in _nearest_first(rules, symptoms)]


def confidence_of(rule: Rule, symptom: Symptom) -> Confidence:
    if not symptom.within.is_credible:
        return "low"
    return "high" if holds(rule.high_when, symptom) else rule.confidence


def _matches(symptoms: list[Symptom], catalog: Catalog) -> Iterable[RuleMatch]:
    for symptom in symptoms:
        rule = next(catalog.matching(symptom), None)
        if rule and rule.id not in catalog.disabled:
            yield RuleMatch(symptom, rule, confidence_of(rule, symptom))


def _with_pick(matches: list[RuleMatch], pick: Pick | None, catalog: Catalog) -> list[RuleMatch]:
    """The picked rule takes one error, and those that the rules put with it. The others keep their own."""
    if pick is None:
        return matches
    rule = catalog.rules[pick.rule]
    suited = [one for one in sorted(matches, key=_strength, reverse=True) if rule.is_possible(one.symptom)]
    lead = next((one for one in suited if one.symptom.attribute == pick.attribute), next(iter(suited), None))
    taken = {id(one) for one in suited if lead and one.rule is lead.rule and one.symptom.within is lead.symptom.within}
    if lead and lead.rule is not rule:  # its own account of the state could stand in for a warning
        rule = rule.model_copy(update={"state": ()})
    return [RuleMatch(one.symptom, rule, "medium", one is lead) if id(one) in taken else one for one in matches]


def _grouped(matches: Iterable[RuleMatch]) -> list[list[RuleMatch]]:
    """One group for each resource type and cause. The strongest come first; equals keep the order of the paste."""
    groups: dict[tuple[_Place, str], list[RuleMatch]] = defaultdict(list)
    first_cause: dict[tuple[_Place, Hashable], str] = {}  # in each test
    first_place: dict[tuple[str, Hashable], _Place] = {}
    for match in sorted(matches, key=_strength, reverse=True):
        report, cause = match.symptom.report, match.rule.cause
        place = (report.signature, _resource_of(report), match.confidence == "low")
        if match.symptom.change.reason is Reason.DEFERRED_READ:  # part of the finding on what it disturbs
            place = first_place.get((cause, report.test), place)
        first_place.setdefault((cause, report.test), place)
        leading = first_cause.setdefault((place, report.test), cause)
        # An error that cannot be read is no news beside one that can, about the same resource: it joins that one.
        groups[place, leading if cause == UNDETERMINED else cause].append(match)
    return list(groups.values())


def _resource_of(report: Report) -> Hashable:
    """An import difference or a panic names none. Two tests are then about one only if they fail in the same places."""
    if report.resource_type or not (report.test or (report.panic and report.panic.is_one_of_several)):
        return report.resource_type
    return frozenset(change.path.dotted for change in report.changes), report.panic and report.panic.function


def _strength(match: RuleMatch) -> tuple[float, ...]:
    symptom = match.symptom
    return (
        match.is_picked,
        match.confidence != "low",
        not symptom.report.prose_only,
        FAMILIES[symptom.report.signature].rank,
        # An unknown value in a plan may only follow from another line.
        symptom.is_in_title and (not symptom.within.is_plan or is_concrete(symptom.change)),
        match.rule.cause != UNDETERMINED,
        not symptom.report.is_data_source,
        symptom.change.forces_replacement,
        # Between unknown values, one with a known source explains the others, however sure their rule is.
        match.rule.priority if symptom.within.is_plan and not is_concrete(symptom.change) else math.inf,
        symptom.prominence,
        _CONFIDENCE_RANK[match.confidence],
        match.rule.priority,
    )


def _pinned(name: str, catalog: Catalog, found: list[Symptom], context: PasteContext) -> list[RuleMatch]:
    """The named rule, or the named cause's nearest one. Nothing, if the text shows only other kinds of error."""
    rules = catalog.named(name)
    symptoms = [one for one in _pinnable(found) if not one.report.diagnostic]
    if any(OTHER_ERROR in rule.signatures for rule in rules):
        has_known = any(one.within.is_credible for one in symptoms)
        symptoms += (one for one in found if one.report.diagnostic and (not has_known or rules[0].matches(one)))
    if rules and not symptoms:
        printed = next((one.resource_type for one in context.paste.diagnostics), None)
        report = Report(rules[0].signatures[0], printed or context.paste.guess_type())
        symptoms = [Symptom(ReportContext(context, report), Change(Reason.UNSTATED))]
    fitting = _nearest_first(rules, symptoms)
    if not fitting:
        return []
    rule = next((one for one in fitting if one.id == name), fitting[0])
    suited = [symptom for symptom in symptoms if symptom.report.signature in rule.signatures]
    chosen = [symptom for symptom in suited if rule.matches(symptom)] or suited
    return [RuleMatch(symptom, rule, "medium" if rule.cause == UNDETERMINED else "high") for symptom in chosen]


def _pinnable(symptoms: list[Symptom]) -> list[Symptom]:
    """A guess from the reporter's sentences contradicts no rule."""
    return [symptom for symptom in symptoms if not symptom.report.described]


def _nearest_first(rules: Iterable[Rule], symptoms: Sequence[Symptom]) -> list[Rule]:
    """Those of the errors' signatures, by how few of their conditions fail."""
    distances = []
    for rule in rules:
        suited = [symptom for symptom in symptoms if symptom.report.signature in rule.signatures]
        if suited:
            distances.append((min(map(rule.distance, suited[:_MAX_WEIGHED])), rule))
    return [rule for _, rule in sorted(distances, key=lambda pair: pair[0])]


def _finding(matches: Sequence[RuleMatch], rules_beside: Sequence[Rule], danger: Danger) -> Finding:
    rule, symptom, report = matches[0].rule, matches[0].symptom, matches[0].symptom.report
    symptoms = [match.symptom for match in matches]
    attributes = (one.attribute for one in symptoms if one.attribute)
    repair = repair_of(
        rule.id, rule.cause, symptoms, rule.kinds_for(symptom), is_providers=rule.owner in ("provider", "unknown")
    )
    if matches[0].is_picked:
        repair = replace(repair, proof=None, siblings=())
    confidence = "high" if repair.proof and matches[0].confidence == "medium" else matches[0].confidence
    other = None if confidence == "high" else other_cause(rule, symptom, danger)
    return Finding(
        signature=report.signature,
        cause=rule.cause,
        rule=rule.id,
        confidence=confidence,
        owner="unknown" if other else rule.owner,
        resource_type=report.resource_type,
        attributes=tuple(dict.fromkeys(attributes)),
        shown_attributes=tuple(dict.fromkeys(one.shown_attribute for one in symptoms if one.shown_attribute)),
        advice=advise(rule, symptoms, other, rules_beside, danger),
        traits=traits_of(symptoms),
        grouping=rule.grouping,
        is_by_model=matches[0].is_picked,
        blamed_provider=report.provider,
        upstream_type=symptom.upstream_type if rule.owner == "another-resource" else None,
        in_test=report.in_test,
        repair=_with_shown_names(repair, symptoms),
        failures=tuple(sorted({one.report.test for one in symptoms if one.report.test})),
    )


def _with_shown_names(repair: Repair, symptoms: Sequence[Symptom]) -> Repair:
    """The source was searched for whole paths, so the lines that were found are labelled with those."""
    lead = symptoms[0]
    shown = (one.shown_attribute.path for one in symptoms if one.shown_attribute)
    sayable = {path for whole in shown for path in with_parents(whole)}
    places = tuple(
        replace(place, attribute=name if (name := lead.key_holder or place.attribute) in sayable else "")
        for place in repair.places
    )
    patch = repair.patch
    if patch and not sayable.issuperset(patch.attributes):
        patch = replace(patch, attributes=())
    return replace(repair, places=places, patch=patch)
