"""Text to findings: each error gets the rule of highest priority, and errors with one cause become one finding."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from bot.diagnosis.advice import advise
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

_CONFIDENCE_RANK = {confidence: rank for rank, confidence in enumerate(get_args(Confidence))}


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
    """`provider` is the short name of the repository's provider. `rule`, an id in the catalog, replaces the guess."""
    paste = read_paste(text, title=title, provider=provider)
    context = PasteContext(paste, sources)
    groups = [_forced(catalog.rules[rule], context)] if rule else _by_cause(_matches(context, catalog))
    # Most issues are unrelated, and reading their versions would take longer than all the rest.
    versions = paste.versions if groups else Versions()
    citations = read_citations(paste.prose) if groups else ()
    return Diagnosis(tuple(map(_finding, groups)), versions, paste.holds_secret, paste.partial, citations)


def confidence_of(rule: Rule, symptom: Symptom) -> Confidence:
    if not symptom.within.is_credible:
        return "low"
    return "high" if holds(rule.high_when, symptom) else rule.confidence


def _matches(context: PasteContext, catalog: Catalog) -> Iterable[RuleMatch]:
    for symptom in symptoms_in(context):
        rule = next(catalog.matching(symptom), None)
        if rule and rule.id not in catalog.disabled:
            yield RuleMatch(symptom, rule, confidence_of(rule, symptom))


def _by_cause(matches: Iterable[RuleMatch]) -> list[list[RuleMatch]]:
    """Groups and their members come strongest first; equals keep the order of the paste."""
    groups: dict[tuple[Signature, str, bool], list[RuleMatch]] = defaultdict(list)
    for match in sorted(matches, key=_strength, reverse=True):
        groups[match.symptom.report.signature, match.rule.cause, match.confidence == "low"].append(match)
    # An error that cannot be read is no news beside one that can, about the same resource: it joins that one.
    explained: dict[tuple[Signature, str | None, bool], list[RuleMatch]] = {}
    for (signature, cause, is_low), group in list(groups.items()):
        place = (signature, group[0].symptom.report.resource_type, is_low)
        if cause != UNDETERMINED:
            explained.setdefault(place, group)
        elif host := explained.get(place):
            host += groups.pop((signature, cause, is_low))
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
        _CONFIDENCE_RANK[match.confidence],
        match.rule.priority,
    )


def _forced(rule: Rule, context: PasteContext) -> list[RuleMatch]:
    """The errors that suit the rule best, or a blank one if the text has none."""
    symptoms = symptoms_in(context)
    chosen = (
        [symptom for symptom in symptoms if rule.matches(symptom)]
        or [symptom for symptom in symptoms if symptom.report.signature in rule.signatures]
        or [symptom for symptom in symptoms if symptom.within.is_credible]
        or [Symptom(ReportContext(context, Report(rule.signatures[0])), Change(Reason.UNSTATED))]
    )
    return [RuleMatch(symptom, rule, "medium" if rule.cause == UNDETERMINED else "high") for symptom in chosen]


def _finding(matches: Sequence[RuleMatch]) -> Finding:
    rule, symptom, report = matches[0].rule, matches[0].symptom, matches[0].symptom.report
    symptoms = [match.symptom for match in matches]
    attributes = (
        one.attribute for one in symptoms if one.attribute and one.report.resource_type == report.resource_type
    )
    return Finding(
        signature=report.signature,
        cause=rule.cause,
        rule=rule.id,
        confidence=matches[0].confidence,
        owner=rule.owner,
        resource_type=report.resource_type,
        attributes=tuple(dict.fromkeys(attributes)),
        advice=advise(rule, symptom),
        sites=sites_of(symptoms),
        grouping=rule.grouping,
        blamed_provider=report.provider,
        upstream_type=symptom.upstream_type if rule.owner == "another-resource" else None,
        in_test=report.in_test,
    )
