"""Only the advice that passed in the lab, and that the comment offers, is said to have been checked."""

from bot.diagnosis.catalog import Catalog
from bot.diagnosis.reference import describe_rule
from bot.diagnosis.rule import Rule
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


def advice_for(attribute, prose=""):
    return only_finding(prose + perpetual(f'~ {attribute} = "free" -> "gold"'), Catalog([RULE])).advice


def test_the_advice_that_passed_is_named():
    advice = advice_for("tier")
    assert advice.verified == "Workaround and framework fix checked on a test provider with Terraform 1.2.3"
    assert advice.workaround_verified
    assert [(fix.text, fix.verified) for fix in advice.fixes] == [("Send it.", False), ("Map it.", True)]


def test_another_variant_of_the_workaround_is_only_a_suggestion():
    advice = advice_for("size")
    assert (advice.workaround, advice.workaround_verified) == ("Wait.", False)
    assert advice.verified == "Framework fix checked on a test provider with Terraform 1.2.3"


def test_the_fix_for_the_other_sdk_lends_no_credit():
    assert advice_for("size", "github.com/hashicorp/terraform-plugin-sdk/v2 v2.30.0\n\n").verified is None


def test_the_reference_tells_suggestions_from_verified_advice():
    lines = describe_rule(RULE).splitlines()
    assert "- **Suggested workaround**: Wait." in lines
    assert "- **Suggested fix, SDKv2**: Send it." in lines
    assert "- **Fix, framework**: Map it. *Checked on a test provider with Terraform 1.2.3 in `tier`.*" in lines
