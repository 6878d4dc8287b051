"""Advice that has not passed in the lab is a suggestion."""

from bot.diagnosis.rules.catalog import Catalog
from bot.diagnosis.rules.reference import describe_rule
from bot.diagnosis.rules.rule import Rule
from tests.diagnosis.pastes import only_finding, perpetual

PASSED = {"tool": "Terraform 1.2.3", "scenarios": ["tier"]}
RULE = Rule.model_validate(
    {
        "id": "tier",
        "signatures": ["non-empty-plan", "import-mismatch"],
        "cause": "value-overridden",
        "headline": "it changed",
        "explanation": "It changed.",
        "workaround": [{"when": {"attribute": "tier"}, "text": "Pay.", "verified": PASSED}, "Wait."],
        "fixes": [
            {"sdk": "sdkv2", "text": "Send it."},
            {"sdk": "framework", "text": "Map it.", "verified": PASSED},
            {"when": {"signature": "import-mismatch"}, "text": "Respell it.", "verified": PASSED},
        ],
    }
)


def advice_for(attribute):
    return only_finding(perpetual(f'~ {attribute} = "free" -> "gold"'), Catalog([RULE])).advice


def test_the_advice_that_passed_is_no_mere_suggestion():
    advice = advice_for("tier")
    assert advice.workaround_verified
    assert [(fix.text, fix.verified) for fix in advice.fixes] == [("Send it.", False), ("Map it.", True)]


def test_another_variant_of_the_workaround_is_only_a_suggestion():
    advice = advice_for("size")
    assert (advice.workaround, advice.workaround_verified) == ("Wait.", False)


def test_the_reference_tells_suggestions_from_verified_advice():
    lines = describe_rule(RULE).splitlines()
    assert "- **Suggested workaround**: Wait." in lines
    assert "- **Suggested fix, SDKv2**: Send it." in lines
    assert "- **Fix, framework**: Map it. *Checked on a test provider with Terraform 1.2.3 in `tier`.*" in lines
