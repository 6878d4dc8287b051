"""What the rules say, set against what the scenarios do."""

import re
from collections import defaultdict
from functools import cache

from bot.diagnosis.engine import diagnose
from bot.diagnosis.rules.catalog import builtin_catalog
from bot.diagnosis.rules.go_example import GO_FIELD, GO_KEY
from bot.diagnosis.rules.rule import Verification
from tests.lab.scenario import CAPTURED, CASES

# Words that a comment must use for each state that the lab observes.
_STATE_WORDS = {
    "tainted": r"is (now )?tainted",
    "saved": r"nothing is tainted|went through",
    "absent": r"not in state|without being in state",
    "untouched": r"untouched|was not made|changed nothing",
}


def finding_for(case, output):
    findings = diagnose(case.issue(output), builtin_catalog()).findings
    assert findings, f"nothing was found in:\n{output}"
    return findings[0]


def check_diagnosis(case, output):
    """The bot picks the intended rule, and says what the scenario then carries out."""
    finding = finding_for(case, output)
    advice = finding.advice
    assert finding.rule == case.bug.rule, f"{finding.rule} was chosen, not {case.bug.rule}, for:\n{output}"
    if case.bug.state:
        assert re.search(_STATE_WORDS[case.bug.state], advice.state or ""), f"not {case.bug.state}: {advice.state}"
    for quote in case.bug.workaround:
        assert quote in (advice.workaround or ""), f"the workaround no longer says {quote!r}: {advice.workaround}"
    for fix in advice.fixes:
        if fix.code and case.fix_lines and fix.sdk in (None, case.sdk):
            assert fix.code == case.fix_lines, f"the comment shows other lines than the scenario runs:\n{fix.code}"
    warnings = " ".join(filter(None, [advice.state, advice.avoid, *(fix.text for fix in advice.fixes)]))
    for quote in case.bug.avoid:
        assert quote in warnings, f"the rule no longer warns {quote!r}: {warnings}"


def verified_workaround(rule, workaround):
    """What the lab lets a rule claim: nothing, unless trials quote every word of the workaround."""
    offered = [
        (case, advice.workaround)
        for case, advice in _advice_by_rule()[rule.id]
        if case.bug.workaround and _is_worded_from(workaround, advice.workaround)
    ]
    quotes = {quote for case, _ in offered for quote in case.bug.workaround}
    every_quote = "|".join(map(re.escape, sorted(quotes, key=len, reverse=True)))
    if any(not re.sub(every_quote, "", text).strip() for _, text in offered):
        return _verification([case for case, _ in offered])
    return None


def cases_with_fix(rule, fix):
    """The cases in which the bot offers this fix, and the lab then runs one."""
    return [
        case
        for case, advice in _advice_by_rule()[rule.id]
        if case.scenario.has_fix
        and fix.sdk in (None, case.sdk)
        and any(_is_worded_from(fix, offered.text) for offered in advice.fixes)
    ]


def verified_fix(rule, fix):
    """What the lab lets a rule claim: the scenarios that compile and run the very lines of this fix."""
    return _verification(
        [case for case in cases_with_fix(rule, fix) if any(runs(case, example) for example in go_examples(fix))]
    )


def go_examples(fix):
    return list(fix.code.values()) if isinstance(fix.code, dict) else [fix.code]


def runs(case, example):
    """The scenario's marked lines are this example, under the scenario's own attribute name."""
    if example is None or case.fix_lines is None:
        return example == case.fix_lines
    pattern = r"\w+".join(map(re.escape, re.split(f"{GO_KEY}|{GO_FIELD}", example)))
    return re.fullmatch(pattern, case.fix_lines) is not None


@cache
def _advice_by_rule():
    advice = defaultdict(list)
    for case in CASES:
        output = case.captured(case.scenario.tools[0]).read_text(encoding="utf-8")
        advice[case.bug.rule].append((case, finding_for(case, output).advice))
    return advice


def _is_worded_from(variant, text):
    pattern = ".+".join(map(re.escape, re.split(r"\{[a-z_]+\}", variant.text)))
    return re.fullmatch(pattern, text or "", re.IGNORECASE) is not None


def _verification(cases):
    if not cases:
        return None
    tool = (CAPTURED / cases[0].scenario.tools[0] / "VERSION").read_text().strip()
    return Verification(scenarios=sorted({case.scenario.name for case in cases}), tool=tool)
