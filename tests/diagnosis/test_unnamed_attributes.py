"""Advice on an attribute that may not be named is still about that attribute."""

import pytest

from bot.diagnosis.symptoms.disclosure import Disclosure
from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.triage.config import parse_config
from tests.diagnosis.pastes import changed, only_finding, perpetual, result


@pytest.mark.parametrize("path", [".rules[0].zqmark", ".rules.zqmark", '.rules["a"].zqmark', ".rules.Zq-mark"])
def test_no_advice_is_about_the_whole_of_the_outer_attribute(path):
    advice = only_finding(result(changed(path, None, ""))).advice
    assert advice.headline.startswith("an attribute inside `rules` ")
    assert "the affected attribute inside `rules`" in advice.workaround
    assert "`rules`" not in str(advice).replace("attribute inside `rules`", "")
    assert "mark" not in str(advice).replace("mark it", "") and '"rules"' not in str(advice)


def test_two_unnamed_attributes_are_told_apart():
    lines = ("~ config = {", '  - zqmark_a = "gold" -> null', '  + zqmark_b = "gold"', "}")
    headline = only_finding(perpetual(*lines)).advice.headline
    assert headline == "the value of one attribute inside `config` comes back in another one inside `config`"


@pytest.mark.parametrize(
    ("documented", "suspects"),
    [(set(), "the 2 that are null"), ({"port"}, "`port` and 1 more (null)")],
)
def test_the_members_of_a_set_element_are_named_by_the_same_rule(documented, suspects):
    element = 'cty.ObjectVal(map[string]cty.Value{"zqmark":cty.NullVal(cty.String), "port":cty.NullVal(cty.Number)})'
    text = result(f".rules: planned set element {element} does not correlate with any element in actual")
    assert suspects in only_finding(text, disclosure=Disclosure({"acme_thing": documented})).advice.explanation


def test_a_repositorys_rules_and_advice_match_on_the_whole_path():
    settings = """
rules:
  - id: role-respelled
    signatures: [inconsistent-result]
    cause: case-normalized
    priority: 999
    when: {attribute: config.zqmark}
    headline: "{attribute} is respelled"
    explanation: The API does that.
advice:
  - {rule: role-respelled, attribute: config.zqmark, text: See the guide.}
"""
    comment = explain_text(Pipeline("", parse_config(settings)), result(changed(".config.zqmark", "A", "a"))).comment
    assert "an attribute inside `config` is respelled" in comment and "See the guide." in comment
    assert "zqmark" not in comment
