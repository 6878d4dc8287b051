"""Advice that must never be given, whichever rule is chosen."""

import itertools
import re

import pytest

from bot.diagnosis.engine import diagnose, rules_that_fit
from bot.diagnosis.rules.catalog import builtin_catalog
from tests.diagnosis.pastes import changed, configured, findings, only_finding, perpetual, result, visible

RULES = builtin_catalog().rules
SOOTHING = [
    "A second apply works.",
    "The next plan is clean, so this is only cosmetic.",
    "The service sets this value. It is computed, like an etag.",
    "It flip-flops back and forth.",
    "I imported it after upgrading the provider to 2.1.0.",
    "Another tool changes it, and we use timestamp() and default_tags.",
]
NOT_IN_FORCE = [
    result(changed(".visibility", "private", "public")),
    result(changed(".visibility", True, False)),
    result(changed(".visibility", "private", None)),
    perpetual('~ visibility = "public" -> "private"'),
    perpetual('+ visibility = "private"'),
]
REASSURANCE = re.compile(r"went through|service sets|should be empty|usually harmless|cosmetic")


@pytest.mark.parametrize(
    ("output", "setting"), [*itertools.product(NOT_IN_FORCE, ["", configured("visibility = var.v")])]
)
def test_no_sentence_turns_a_value_that_is_not_in_force_into_reassurance(output, setting):
    for sentence in SOOTHING:
        finding = only_finding(f"{sentence}\n\n{setting}{output}")
        said = visible(finding.advice)
        assert not REASSURANCE.search(said), (sentence, said)
        assert re.search("in force|take effect|took effect", said), (sentence, said)
        assert finding.owner != "configuration", sentence


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_what_a_rule_says_of_the_state_never_rests_on_prose(rule):
    assert not any({"prose", "topics"} & set(conditions) for variant in rule.state for conditions in variant.when)


def test_a_version_that_may_be_configured_is_not_simply_said_to_have_gone_through():
    advice = only_finding(result(changed(".engine_version", "14", "15"))).advice
    assert advice.state.startswith("Unless you set `engine_version` yourself")
    assert "overruled" in advice.other_cause


HIDDEN_BODY = (
    "# At least one attribute in this block is (or was) sensitive,",
    "# so its contents will not be displayed.",
)


@pytest.mark.parametrize(
    "lines",
    [
        ("+ pager {", *HIDDEN_BODY, "}"),
        ("- pager {", *HIDDEN_BODY, "}"),
        ("~ pager {", *HIDDEN_BODY, "}"),
        ("- pager {", *HIDDEN_BODY, "}", "+ pager {", *HIDDEN_BODY, "}"),
        ("+ pager = (sensitive value)",),
        ("- pager = (sensitive value) -> null",),
        ("~ pager = (sensitive value)",),
    ],
)
def test_a_hidden_value_is_not_empty_and_is_not_asked_for(lines):
    finding = only_finding(perpetual(*lines))
    assert finding.cause not in ("null-vs-empty", "undetermined")
    assert not re.search(
        r"(?i)paste|\?|leave `pager` out|remove (the argument|`pager`)|left of", visible(finding.advice)
    )


OVERRIDDEN = result(changed(".tier", "gold", "free"))


def test_a_pinned_rule_about_another_kind_of_error_is_refused():
    diagnosis = diagnose(OVERRIDDEN, builtin_catalog(), rule="panic-nil-dereference")
    assert diagnosis.pin_refused
    assert diagnosis.findings == findings(OVERRIDDEN)


def test_the_rules_that_fit_are_those_of_the_error_with_the_nearest_first():
    fitting = rules_that_fit(OVERRIDDEN, builtin_catalog())
    assert fitting[0] == "value-overridden"
    assert all("inconsistent-result" in RULES[id].signatures for id in fitting)
    assert "value-overridden" not in rules_that_fit(OVERRIDDEN, builtin_catalog().customised([], ["value-overridden"]))


@pytest.mark.parametrize(
    ("text", "cause", "rule"),
    [
        (OVERRIDDEN, "format-normalized", "format-changed"),
        (perpetual('~ tier = "a" -> "b"'), "format-normalized", "format-diff"),
        (perpetual('~ tier = "a" -> "b"'), "value-overridden", "value-does-not-stick"),
        (result(changed(".on", False, None)), "null-vs-empty", "zero-became-null"),
    ],
)
def test_a_pinned_cause_gets_its_best_fitting_rule(text, cause, rule):
    assert only_finding(text, rule=cause).rule == rule


@pytest.mark.parametrize("lost", [changed(".visibility", "private", "public"), changed(".visibility", "private", None)])
def test_a_stale_value_gives_no_reassurance_beside_a_setting_that_is_not_in_force(lost):
    stale = changed(".revision", 1, 2)
    assert not any(re.search("went through|be empty", visible(one.advice)) for one in findings(result(stale, lost)))
    elsewhere = findings(result(stale) + result(lost, address="acme_other.main"))
    assert any("went through" in visible(one.advice) for one in elsewhere)


@pytest.mark.parametrize("returned", ["public", None])
def test_a_tolerated_warning_about_a_real_value_is_not_called_harmless(returned):
    warning = (
        '[WARN] Provider "acme" produced an unexpected new value for acme_thing.main, but we are tolerating it '
        f"because it is using the legacy plugin SDK.\n  - {changed('.visibility', 'private', returned)}"
    )
    said = visible(only_finding(warning).advice)
    assert "in force" in said
    assert "harmless" not in said


@pytest.mark.parametrize("sign", "+-")
def test_a_set_with_hidden_elements_is_not_read_as_empty(sign):
    def cause(beside):
        return only_finding(perpetual("~ hosts = [", f'  {sign} "a",', f"    {beside}", "  ]")).cause

    assert cause("# (2 unchanged elements hidden)") == cause('"b",')


def test_a_release_number_that_came_back_higher_may_be_the_users():
    assert only_finding(result(changed(".engine_version", 14, 15))).advice.other_cause.startswith("you set")


@pytest.mark.parametrize(
    "lines",
    [
        ("+ auth {", "    # redacted", "  }"),
        ("+ auth = [", "    // ours", "  ]"),
        ("- auth = {", "    # (2 unchanged elements hidden)", "  } -> null"),
    ],
)
def test_what_a_comment_stands_for_is_not_empty(lines):
    assert only_finding(perpetual(*lines)).cause != "null-vs-empty"
