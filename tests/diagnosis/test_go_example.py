import pytest

from bot.diagnosis.rules.catalog import Catalog
from bot.diagnosis.rules.rule import Rule
from tests.diagnosis.pastes import changed, only_finding, perpetual, result


def code_for(text, code):
    rule = {
        "id": "any",
        "cause": "any",
        "headline": "x",
        "explanation": "X.",
        "fixes": [{"text": "Fix.", "code": code}],
    }
    signatures = ["inconsistent-result", "non-empty-plan"]
    return only_finding(text, Catalog([Rule.model_validate(rule | {"signatures": signatures})])).advice.fixes[0].code


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (result(changed(".a", None, "")), "string"),
        (result(changed(".a", False, None)), "bool"),
        (result(changed(".a", 1, 2)), None),
        (result(".a: was null, but now cty.ListValEmpty(cty.String)"), "list"),
        (result(".a: was null, but now cty.SetValEmpty(cty.String)"), None),
        (result(changed(".a[0]", "x", "X")), "list"),
        (result(changed('.a["k"]', "x", "X")), "map"),
        (result(".a: inconsistent values for sensitive attribute"), None),
        (perpetual("- a = [] -> null"), None),
    ],
)
def test_only_lines_for_the_attributes_type_are_shown(text, shown):
    assert code_for(text, {name: name for name in ("string", "bool", "list", "map")}) == shown


@pytest.mark.parametrize(("path", "shown"), [(".vpc_id", 'd.Set("vpc_id", response.VpcID)'), (".rule[0].vpc_id", None)])
def test_the_lines_name_the_reporters_attribute(path, shown):
    assert code_for(result(changed(path, "a", None)), 'd.Set("{go_key}", response.{go_field})') == shown


def test_other_braces_are_left_alone():
    assert code_for(result(changed(".a.b", "a", None)), "[]string{attribute}") == "[]string{attribute}"


def test_a_built_in_rule_gives_no_list_code_for_a_string():
    [fix] = only_finding(result(changed(".display_name", None, ""))).advice.fixes
    assert "data.DisplayName = types.StringValue(response.DisplayName)" in fix.code
