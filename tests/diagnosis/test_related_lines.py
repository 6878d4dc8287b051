"""Lines that belong together are judged together, and a finding says no more than is known."""

import pytest

from tests.diagnosis.pastes import changed, configured, findings, only_finding, perpetual, plan, result

NOISE = ('~ etag = "a" -> (known after apply)', '~ seen_at = "2025-01-01T00:00:00Z" -> (known after apply)')


def test_a_value_that_changes_attribute_is_one_finding():
    finding = only_finding(perpetual("- hosts = [", '- "db1",', "] -> null", '+ host = "db1"'))
    assert finding.advice.headline == "the value of `host` comes back in `hosts`"


def test_numbers_that_happen_to_agree_did_not_move():
    assert only_finding(perpetual("~ low = 2 -> 3", "~ high = 3 -> 4")).cause == "value-overridden"


@pytest.mark.parametrize(
    ("line", "cause", "headline"),
    [
        ('- "acme-id" = "b" -> null', "elements-changed", "the service adds entries"),
        ('- "a" = "b" -> null', "external-controller", "something outside Terraform"),
        ('+ "a" = "b"', "value-not-returned", "some keys of `labels` are configured"),
    ],
)
def test_keys_added_to_a_map_are_told_from_keys_missing_from_it(line, cause, headline):
    finding = only_finding(perpetual("~ labels = {", line, "}"))
    assert finding.cause == cause
    assert finding.advice.headline.startswith(headline)


@pytest.mark.parametrize(
    ("setting", "line", "cause"),
    [
        ("", '~ net = "https://a.example/v1/nets/a" -> "https://a.example/beta/nets/a"', "format-normalized"),
        (configured("note = timestamp()"), '~ note = "2025-01-01T00:00:00Z" -> (known after apply)', "config-varies"),
    ],
)
def test_unknown_values_are_not_blamed_beside_the_real_change(setting, line, cause):
    assert only_finding(setting + perpetual(*NOISE, line)).cause == cause


def test_the_line_that_the_title_names_leads():
    text = perpetual('+ note = "a"', '- zone = "b" -> null')
    assert findings(text, title="`note` is planned again")[0].attributes == ("note",)
    assert findings(text, title="`zone` is planned again")[0].attributes == ("zone",)


def test_where_two_causes_remain_both_are_named_and_no_owner_is():
    unsure = only_finding(result(changed(".zone", None, "west")))
    assert unsure.owner == "unknown"
    assert unsure.advice.check == "see whether a new resource without it gets this value too."
    sure = only_finding("acme_thing.main: Creating...\n\n" + result(changed(".zone", None, "west")))
    assert (sure.owner, sure.advice.other_cause) == ("provider", None)


def test_nothing_that_is_pasted_is_asked_for():
    failure = "Step 1/1 error: expected empty plan, but acme_thing.main has planned action(s): [update]\n"
    assert "configuration" not in only_finding(configured("size = 1") + failure).advice.ask


def test_a_finding_with_no_cause_and_no_question_only_restates_the_error():
    error = (
        "Error: Provider produced invalid plan\n\n"
        'Provider "acme" planned a non-null destroy value for acme_thing.main.\n'
    )
    assert not only_finding(error).only_restates
    assert only_finding(configured("size = 1") + error).only_restates


QUOTED = '"Provider produced inconsistent result after apply"'


def test_an_error_that_is_only_quoted_gets_a_request_for_its_lines():
    finding = only_finding(f"Creating a queue ends in {QUOTED}. Why?")
    assert finding.confidence == "medium"
    assert '"When applying changes to"' in finding.advice.ask


@pytest.mark.parametrize(
    "text",
    [f"### Release notes\n\nFixes {QUOTED}.", f"It would be nice to explain {QUOTED}.", "We get inconsistent results."],
)
def test_text_about_an_error_gets_no_request(text):
    assert all(finding.confidence == "low" for finding in findings(text))


@pytest.mark.parametrize(
    ("prose", "lines", "speaks"),
    [
        ("", ['~ host = "a.example." -> "a.example"'], True),
        ("", ["~ doc = jsonencode( # whitespace changes", "{", "a = 1", "}", ")"], True),
        ("", ["~ hosts = [", '- "a",', '"b",', '+ "a",', "]"], True),
        ("", NOISE, True),
        ("", ["- size = 1 -> null"], False),
        ("### Expected Behavior\nAn empty plan.", ["- size = 1 -> null"], True),
        ("Why does it want to unset the size? That looks wrong.", ["- size = 1 -> null"], False),
        ("### Expected Behavior\nIt is quick.", ["~ size = 1 -> 2"], False),
        ("Queue size\n\nApply complete! Resources: 1 added.", ["~ size = 1 -> 2"], True),
        ("Queue size\n\nI changed the size, and each plan shows this.", ["~ size = 1 -> 2"], True),
        ("Queue size\n\nI changed the size, and the next plan has this.", ["~ size = 1 -> 2"], False),
        ("[Feature] Any size\n\nThen it would not be updated on every run.", ["~ size = 1 -> 2"], False),
        ("Any size\n\nIt would be nice to avoid this update on every run.", ["~ size = 1 -> 2"], False),
        ("[Bug]: resizing times out\n\nIt keeps modifying.", ["~ size = 1 -> 2"], False),
        ("Queue size\n\nIt is updated on every run.\n\nError: 403", ["~ size = 1 -> 2"], False),
        ("Perpetual diff\n\nError: 403", ["~ size = 1 -> 2"], True),
        ("Perpetual diff\n\nIt would be great to have this fixed.", ["~ size = 1 -> 2"], True),
        ("Renaming is rejected", ['~ name = "a" -> "A"'], False),
        ("每次都显示", ["~ size = 1 -> 2"], True),
        ("I changed the name on purpose.", ['~ name = "a" -> "A"'], False),
        ("", ['~ name = "a" -> "A"', "~ size = 1 -> 2"], False),
    ],
)
def test_a_plan_is_answered_only_if_it_is_proven_or_plainly_said_to_recur(prose, lines, speaks):
    assert (findings(f"{prose}\n\n{plan(*lines)}")[0].confidence != "low") is speaks


def cut_off(text):
    return text.removesuffix("    }\n\n")


def test_what_a_replacement_clears_is_not_taken_for_its_cause():
    finding = only_finding(cut_off(perpetual(*NOISE, "- tags = {} -> null", replaced=True)))
    assert finding.cause == "undetermined"
    assert "`# forces replacement`" in finding.advice.ask


@pytest.mark.parametrize(
    ("prose", "before", "cause"),
    [("", (), "undetermined"), ("It turns known after apply. ", (), "computed-noise"), ("", NOISE, "computed-noise")],
)
def test_a_removal_that_is_cut_off_before_its_arrow_may_be_an_unknown(prose, before, cause):
    assert only_finding(prose + cut_off(perpetual(*before, "~ status = [", "- {", '- zone = "a"'))).cause == cause


def test_a_line_that_can_be_seen_accounts_for_a_hidden_one():
    dependant = plan("~ content = (sensitive value) # forces replacement", replaced=True).replace("thing", "file")
    text = dependant + perpetual("- port = 80 -> null", "~ token = (sensitive value)")
    assert only_finding(text).cause == "server-default"
    assert findings(text, title="`token` is sent again")[0].cause == "sensitive-mismatch"


def test_a_value_that_the_configuration_lacks_is_nobodys_edit():
    added = plan("+ ipv6 = false # forces replacement", replaced=True)
    assert only_finding(configured("ipv6 = false") + added).confidence == "low"
    finding = only_finding(configured("size = 1") + added)
    assert (finding.cause, finding.confidence) == ("new-attribute-default", "medium")


def test_the_title_completes_an_error_that_is_cut_off():
    text = result("").partition("produced an unexpected")[0]
    finding = only_finding(text, title="produced an unexpected new value: .filter: block count changed from 1 to 0.")
    assert (finding.resource_type, finding.attributes, finding.cause) == (
        "acme_thing",
        ("filter",),
        "value-not-returned",
    )
