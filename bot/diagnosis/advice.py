"""A rule's text, chosen and filled in for one error."""

from collections import defaultdict
from collections.abc import Sequence, Set
from typing import TypeVar

from bot.diagnosis.aftermath import left_behind
from bot.diagnosis.conditions import holds
from bot.diagnosis.finding import UNDETERMINED, Advice, Fix, Link
from bot.diagnosis.fix_kinds import fix_kinds, is_possible
from bot.diagnosis.go_example import go_example
from bot.diagnosis.placeholders import capitalised, fill, joined_with_and
from bot.diagnosis.rule import OtherCause, Rule, RuleFix, Variant, Workaround
from bot.diagnosis.safety import WARNING, Danger
from bot.diagnosis.symptom import Symptom

_V = TypeVar("_V", bound=Variant)

_IF_IT_RECURS = (
    "The report does not say that this change comes back after an apply. What follows holds only if it does."
)
_FIX_NAMES = {None: "fix", "sdkv2": "SDKv2 fix", "framework": "framework fix"}
# The advice for the first cause says that all is well, which is untrue beside any of the others.
_UPDATE_WENT_THROUGH = "stale-computed"
_NOT_IN_FORCE = (
    "value-overridden",
    "value-not-returned",
    "elements-changed",
    "set-element-mismatch",
    "sensitive-mismatch",
)


def other_cause(rule: Rule, symptom: Symptom, danger: Danger) -> OtherCause | None:
    return next((one for one in rule.other_cause if _applies(one, symptom) and not danger.forbids(one.check)), None)


def advise(rule: Rule, symptom: Symptom, other: OtherCause | None, causes_beside: Set[str], danger: Danger) -> Advice:
    """`causes_beside` are all those found for the same resource type."""
    if rule.cause == _UPDATE_WENT_THROUGH and not causes_beside.isdisjoint(_NOT_IN_FORCE):
        rule = rule.model_copy(update={"state": (), "workaround": ()})
    in_use = holds(rule.workaround_in_use_when, symptom)
    in_test = symptom.report.in_test  # a test destroys what it made, so there is nothing to protect
    workaround = None if in_use else _first_safe(rule.workaround, symptom, danger)
    ask = _first_safe(rule.ask, symptom, danger)
    state = _sentence(rule.state, symptom) or left_behind(symptom.report, beside_destruction=danger.destroys)
    fixes = _fixes(rule, symptom)
    return Advice(
        headline=_say(rule.headline, symptom) or "",
        explanation=_explanation(rule, symptom),
        other_cause=fill(other.text, symptom) if other else None,
        check=fill(other.check, symptom) if other else None,
        warning=WARNING if danger.destroys and not in_test else None,
        state=None if in_test else state,
        workaround=_worded(workaround, symptom) if workaround else None,
        workaround_verified=bool(workaround and workaround.verified),
        workaround_in_use=in_use,
        avoid=_sentence(rule.avoid, symptom),
        ask=_worded(ask, symptom) if ask else None,
        fixes=tuple(
            Fix(_worded(fix, symptom), fix.sdk, go_example(fix.code, symptom), bool(fix.verified)) for fix in fixes
        ),
        links=tuple(Link(link.title, link.url) for link in rule.links),
        verified=_verified(None if in_test else workaround, fixes),
    )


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
    order = fix_kinds(rule.cause, symptom)
    possible = (fix for fix in fixes if fix.kind is None or is_possible(fix.kind, symptom))
    return sorted(possible, key=lambda fix: order.index(fix.kind) if fix.kind in order else len(order))


def _verified(workaround: Workaround | None, fixes: Sequence[RuleFix]) -> str | None:
    """Names the advice that passed, of that which is offered."""
    by_tool: dict[str, list[str]] = defaultdict(list)
    if workaround and workaround.verified:
        by_tool[workaround.verified.tool].append("workaround")
    for fix in fixes:
        if fix.verified:
            by_tool[fix.verified.tool].append(_FIX_NAMES[fix.sdk])
    claims = (
        f"{joined_with_and(list(dict.fromkeys(names)))} checked on a test provider with {tool}"
        for tool, names in by_tool.items()
    )
    return ". ".join(map(capitalised, claims)) or None
