"""What the issue already shows is used, and not asked for."""

import pytest

from tests.diagnosis.pastes import changed, configured, findings, only_finding, perpetual, result, visible


@pytest.mark.parametrize("setting", ["name = 1", "size = 5"])
@pytest.mark.parametrize(
    "output",
    [
        result(changed(".size", 0, 100)),
        result(changed(".size", 5, 100)),
        result(changed(".size", "small", "large")),
        perpetual("~ size = 100 -> 0"),
        perpetual("+ size = 5"),
    ],
)
def test_nobody_is_sent_to_look_at_the_configuration_that_they_pasted(setting, output):
    assert "your configuration set" not in visible(only_finding(configured(setting) + output).advice)


def test_a_configuration_without_the_value_settles_who_fills_it_in():
    diff = perpetual('- zone = "a" -> null')
    assert only_finding(diff).advice.other_cause
    finding = only_finding(configured('name = "a"') + diff)
    assert (finding.cause, finding.advice.other_cause) == ("server-default", None)


def test_between_two_equally_likely_causes_the_comment_asks():
    error = result(changed(".endpoint", "north", "south"))
    finding = only_finding(f"I changed the size.\n\n{error}")
    assert (finding.cause, finding.advice.ask) == ("undetermined", "Does your configuration set `endpoint`?")
    assert only_finding(f"I changed the size.\n\n{configured('size = 1')}{error}").cause == "stale-computed"


@pytest.mark.parametrize("planned", ["a", ""])
def test_a_configuration_from_before_the_failing_change_is_not_said_to_use_the_workaround(planned):
    text = configured('name = "a"') + result(changed(".memo", planned, None))
    assert not only_finding(text).advice.workaround_in_use
    advice = only_finding(f"This works. Then I added `memo`.\n\n{text}").advice
    assert advice.workaround
    assert not advice.workaround_in_use


def test_a_value_that_was_added_after_the_pasted_configuration_is_not_taken_for_a_computed_one():
    text = configured('name = "a"') + result(changed(".tier", "gold", "basic"))
    assert only_finding(f"It fails after setting `tier`.\n\n{text}").cause == "value-overridden"


@pytest.mark.parametrize(
    ("title", "leading"), [("`weight` is wrong", "weight"), ("Inconsistent result after a state change", "zone")]
)
def test_the_attribute_in_the_title_leads(title, leading):
    text = result(changed(".zone", "a", "A"), changed(".weight", 1, 5), changed(".state", 1, 5))
    assert findings(text, title=title)[0].attributes[0] == leading


def block(sign, host):
    return [f"{sign} rule {{", f'    {sign} host = "{host}"', "  }"]


def test_the_last_removed_and_added_blocks_are_a_pair():
    lines = [*block("-", "A.test"), *block("-", "b.test."), *block("+", "a.test"), *block("+", "b.test")]
    assert {finding.cause for finding in findings(perpetual(*lines))} == {"case-normalized", "format-normalized"}


def test_removed_blocks_are_not_judged_where_the_paste_ends_before_the_added_ones():
    text = perpetual(*block("-", "a.test"), *block("-", "b.test")).removesuffix("    }\n\n")
    assert "also add a block" in only_finding(text).advice.ask


def test_a_plan_that_was_marked_for_a_diff_fence_is_read():
    text = perpetual('~ zone = "a" -> "A"').replace("      ~", "!     ~").replace("  ~ resource", "!~ resource")
    assert only_finding(text).cause == "case-normalized"
