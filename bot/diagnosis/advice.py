"""A rule's text, chosen and filled in for one error."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TypeVar

from bot.diagnosis.finding import UNDETERMINED, Advice, Fix, Link
from bot.diagnosis.repairs.fix_kinds import is_possible
from bot.diagnosis.rules.conditions import holds
from bot.diagnosis.rules.go_example import go_example
from bot.diagnosis.rules.placeholders import capitalised, fill
from bot.diagnosis.rules.rule import REPOSITORY_PRIORITY, OtherCause, Rule, RuleFix, Variant, Workaround
from bot.diagnosis.symptoms.aftermath import left_behind, may_have_tainted
from bot.diagnosis.symptoms.safety import SENTENCE_END, WARNING, Danger
from bot.diagnosis.symptoms.symptom import Symptom
from bot.provider.model import Sdk

_V = TypeVar("_V", bound=Variant)

_IF_IT_RECURS = "What follows holds only if this change comes back after an apply."
_ONLY_IN_SDKV2 = re.compile(r"GetRaw|DiffSuppressOnRefresh|WriteOnly")
_SDK_PAGE = re.compile(r"/terraform/plugin/(sdkv2|framework)/")
_THREAD = re.compile(r"https://github\.com/[^/]+/[^/]+/(?:issues|pull|commit|discussions)/")
_COPIES = re.compile(
    r'"but now"|of the (?:diff|arrow)|value in the error|plan removes|that came back|stored (?:value|text)'
)
_EDITS = re.compile(rf"{_COPIES.pattern}|\{{attribute\}}|(?:the|your) (?:argument|value)|`ignore_changes`")


def other_cause(rule: Rule, symptom: Symptom, danger: Danger) -> OtherCause | None:
    return next((one for one in rule.other_cause if _applies(one, symptom) and not danger.forbids(one.check)), None)


def advise(
    rule: Rule, symptoms: Sequence[Symptom], other: OtherCause | None, rules_beside: Sequence[Rule], danger: Danger
) -> Advice:
    """The first of `symptoms` leads. `rules_beside` are all those found for the same resource type."""
    symptom = symptoms[0]
    is_false_comfort = rule.reassures and not all(other.in_force or other.id == rule.id for other in rules_beside)
    if is_false_comfort or holds(rule.unsafe_when, symptom):
        rule = rule.model_copy(update={"state": (), "workaround": ()})
    in_use = holds(rule.workaround_in_use_when, symptom)
    workaround = None if in_use else _first_safe(_possible(rule.workaround, symptom), symptom, danger)
    ask = _first_safe(rule.ask, symptom, danger)
    fixes = _fixes(rule, symptom)
    return Advice(
        headline=_say(rule.headline, symptom) or "",
        explanation=_explanation(rule, symptom),
        other_cause=fill(other.text, symptom) if other else None,
        check=fill(other.check, symptom) if other else None,
        warning=WARNING if danger.destroys else None,
        is_warning=danger.destroys or danger.taints,
        state=_state(rule, symptoms, danger),
        workaround=_worded(workaround, symptom) if workaround else None,
        workaround_verified=bool(workaround and workaround.verified),
        workaround_in_use=in_use,
        avoid=_sentence(rule.avoid, symptom),
        ask=_worded(ask, symptom) if ask else None,
        fixes=tuple(
            Fix(_worded(fix, symptom), _named_sdk(fix, symptom), go_example(fix.code, symptom), bool(fix.verified))
            for fix in fixes
        ),
        links=tuple(Link(link.title, link.url) for link in rule.links if _is_worth_a_click(rule, link.url, symptom)),
    )


def _named_sdk(fix: RuleFix, symptom: Symptom) -> Sdk | None:
    return None if symptom.within.source and symptom.within.source.is_before_sdkv2 else fix.sdk


def _is_worth_a_click(rule: Rule, url: str, symptom: Symptom) -> bool:
    """The threads behind a built-in rule are other providers', and stay on its page. So do the other SDK's docs."""
    sdk, page = symptom.within.sdk, _SDK_PAGE.search(url)
    return rule.priority >= REPOSITORY_PRIORITY or not (_THREAD.match(url) or (sdk and page and page[1] != sdk))


def _state(rule: Rule, symptoms: Sequence[Symptom], danger: Danger) -> str | None:
    """It must hold for every instance in the finding, and calm nobody whose other object is tainted."""
    real = [one for one in symptoms if not one.paste.is_only_in_tests(one.report)]
    if not real:
        return None
    is_mixed = len({one.report.operation for one in real}) > 1
    report = replace(real[0].report, operation=None) if is_mixed else real[0].report
    is_another_tainted = danger.taints and not may_have_tainted(report)
    own = None if is_mixed or is_another_tainted else _sentence(rule.state, real[0])
    return own or left_behind(report, beside_destruction=danger.destroys, beside_taint=danger.taints)


def _possible(workarounds: Sequence[Workaround], symptom: Symptom) -> list[Workaround]:
    """Each up to where it would edit what only the provider sets, or copy a value that is hidden or masked."""
    if not (symptom.is_read_only or symptom.is_concealed):
        return list(workarounds)
    impossible = _EDITS if symptom.is_read_only else _COPIES
    parts = (takewhile(lambda part: not impossible.search(part), SENTENCE_END.split(one.text)) for one in workarounds)
    return [one.model_copy(update={"text": " ".join(kept)}) for one, kept in zip(workarounds, parts, strict=True)]


def _explanation(rule: Rule, symptom: Symptom) -> str:
    """The rules for plans take it that the diff comes back, which the report may not have said."""
    text, plan = _sentence(rule.explanation, symptom) or "", symptom.within
    is_assumed = plan.is_plan and not (plan.report.recurring or plan.is_credible) and rule.cause != UNDETERMINED
    return f"{_IF_IT_RECURS} {text}" if is_assumed else text


def _applies(variant: Variant, symptom: Symptom) -> bool:
    return not variant.when or holds(variant.when, symptom)


def _first_safe(variants: Sequence[_V], symptom: Symptom, danger: Danger) -> _V | None:
    """The first that applies, less its advice to apply where that is dangerous."""
    texts = ((one, danger.safe_part(one.text)) for one in variants if _applies(one, symptom))
    return next((one.model_copy(update={"text": text}) for one, text in texts if text), None)


def _worded(variant: Variant, symptom: Symptom) -> str:
    return capitalised(fill(variant.text, symptom))


def _say(variants: Sequence[Variant], symptom: Symptom) -> str | None:
    return next((fill(one.text, symptom) for one in variants if _applies(one, symptom)), None)


def _sentence(variants: Sequence[Variant], symptom: Symptom) -> str | None:
    text = _say(variants, symptom)
    return text and capitalised(text)


def _fixes(rule: Rule, symptom: Symptom) -> list[RuleFix]:
    sdk = symptom.within.sdk if any(fix.sdk for fix in rule.fixes) else None
    fixes = [fix for fix in rule.fixes if (sdk is None or fix.sdk in (None, sdk)) and _applies(fix, symptom)]
    if symptom.within.source and symptom.within.source.is_before_sdkv2:
        fixes = [fix for fix in fixes if not _ONLY_IN_SDKV2.search(f"{fix.text} {fix.code}")]
    order = rule.kinds_for(symptom)
    possible = (fix for fix in fixes if fix.kind is None or is_possible(fix.kind, symptom, fix.sdk))
    return sorted(possible, key=lambda fix: order.index(fix.kind) if fix.kind in order else len(order))
