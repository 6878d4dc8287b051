"""Advice hides no lost setting, says what then applies, and can be carried out for this very error."""

import json
import re

import pytest

from bot.diagnosis.differences.comparison import EQUIVALENT, compare
from bot.diagnosis.rules.catalog import builtin_catalog
from bot.provider.model import Declaration, ResourceSource
from bot.terraform.values import Text
from tests.diagnosis.pastes import changed, only_finding, perpetual, plan, result, visible

RULES = builtin_catalog().rules


def everything(finding):
    return " ".join([visible(finding.advice), *(f"{fix.text} {fix.code}" for fix in finding.advice.fixes)])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://a.test/x", "http://a.test/x"),
        ("ldaps://a.test", "ldap://a.test"),
        ("https://a.test:80/x", "https://a.test/x"),
        ("https://a.test", "https://a.test:8443"),
        ("https://a.test", "https://a.test.other.example"),
        ("example.com", "www.example.com"),
        ("*.example.com", "example.com"),
        ("arn:aws:s3:::logs", "arn:aws:s3:::logs/*"),
        ("!admin", "admin"),
        ("https://a.test/x", "a.test/x"),
        ("db.acme.com", "db.acme.com.other.net"),
        ("alias/prod", "alias/aws/prod"),
        ("1234abcd-12ab-34cd-56ef-1234567890ab", "default"),
        ("a:\n  b: 1\n  c: 2\n", "a:\n  b: 1\nc: 2\n"),
        ("READ", "PUBLIC_READ"),
        ('{"url":"https://a.test"}', '{"url":"http://a.test"}'),
    ],
)
def test_values_that_mean_different_things_are_not_one_value_respelled(one, other):
    for planned, returned in ((one, other), (other, one)):
        line = f"~ target = {json.dumps(returned)} -> {json.dumps(planned)}"
        for text in (result(changed(".target", planned, returned)), perpetual(line)):
            finding = only_finding(text)
            assert (finding.cause, finding.advice.workaround) == ("value-overridden", None)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1.10", "1.1"),
        ("0755", "755"),
        ("1M", "1000000"),
        ("60", "1m0s"),
        ("logs", "logs/"),
        ("/a/b", "/a%2Fb"),
        ("https://a.test/v1/hook", "https://a.test/v2/hook"),
        ("2030-01-01T09:00:00", "2030-01-01T09:00:00Z"),
        ('{"allow":[]}', "{}"),
    ],
)
def test_values_that_only_some_services_equate_are_not_surely_the_same(one, other):
    difference = compare(Text(one), Text(other))
    assert difference.kind in EQUIVALENT
    assert not difference.proven
    finding = only_finding(result(changed(".target", one, other)))
    assert finding.confidence == "medium"
    assert re.search("checked that it means the same|default then applies", finding.advice.workaround)


LEAVES_OUT_OR_COPIES = re.compile(
    r"(?i)leave\b.*\bout|\bremov(e|ing) (?!that)|ignore_changes|but now|of the (diff|arrow)|service (shows|holds)"
    r"|explicitly|planned value in|plan removes|that came back|declare the|instead of"
)


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_workaround_that_leaves_out_or_copies_says_what_then_applies(rule):
    for workaround in rule.workaround:
        if LEAVES_OUT_OR_COPIES.search(workaround.text):
            assert re.search(r"\bthen\b", workaround.text), workaround.text


@pytest.mark.parametrize("path", ['.allowed["a"]', ".allowed[2]"])
def test_a_workaround_for_one_entry_does_not_drop_the_whole_collection(path):
    workaround = only_finding(result(changed(path, "", None))).advice.workaround
    assert workaround.startswith("Leave the affected entry of `allowed` out")


STAYS = [result(changed(".memo", None, "old")), perpetual('- memo = "old" -> null')]


@pytest.mark.parametrize("output", STAYS)
@pytest.mark.parametrize(
    "words",
    [
        "I removed `memo` from my configuration and applied.",
        "I commented the line out.",
        "We took it out again.",
        "Removing memo has no effect",
        "acme_thing: cannot unset memo",
        "1. Apply.\n2. Delete the `memo` argument.\n3. Apply.",
        "I created it with a memo, then set memo to null.",
        "The memo can't be cleared.",
        "I got rid of the memo.",
        'Changing memo from "old" to null fails.',
        "If `memo` is removed after creation, apply fails.",
        "First apply with memo set, second apply without memo.",
        "Update the resource to remove `memo`.",
        "The provider does not allow removing memo.",
        "When `memo` is removed from the config, this happens.",
    ],
)
def test_a_value_that_stays_after_it_was_taken_out_is_a_removal_that_was_never_sent(words, output):
    finding = only_finding(f"{words}\n\n{output}", title="Unexpected result")
    assert finding.cause == "update-ignored"
    assert not re.search("fills in|Computed: true", everything(finding))
    assert "add-computed" not in finding.repair.kinds


@pytest.mark.parametrize(
    "output",
    [
        result(".retry: block count changed from 0 to 1"),
        result('.tags: new element "team" has appeared'),
        perpetual("~ tags = {", '  - "team" = "a" -> null', "  }"),
        perpetual("~ retry = 3 -> 0"),
    ],
)
def test_so_is_a_block_a_key_or_a_number(output):
    assert only_finding(f"I removed the retry settings and a tag.\n\n{output}").cause == "update-ignored"


@pytest.mark.parametrize("output", STAYS)
@pytest.mark.parametrize(
    "words",
    [
        "Terraform wants to remove memo.",
        "I removed `tier`.",
        "I never removed memo.",
        "The plan shows that memo will be removed.",
        "I left memo unset.",
        "acme_thing wants to unset memo",
        "I have removed sensitive values.",
        "I removed the memo value from the log.",
        "I deleted it and created it again.",
        "I removed it from the state and imported it.",
    ],
)
def test_other_talk_of_removing_is_not(words, output):
    finding = only_finding(f"{words}\n\n{output}")
    assert finding.cause == "server-default"
    assert finding.confidence == "medium"
    assert all("no longer clears it" in fix.text for fix in finding.advice.fixes if "Computed" in fix.text)


def test_the_plan_that_follows_a_removal_is_an_ordinary_one():
    finding = only_finding("I removed `memo`.\n\n" + plan('- memo = "old" -> null'))
    assert (finding.cause, finding.confidence) == ("undetermined", "low")


INVALID = 'Provider "acme" planned an invalid value for acme_thing.main'
FRAMEWORK = "We use github.com/hashicorp/terraform-plugin-framework v1.15.0.\n\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{INVALID}.rule[0]: planned for existence but config wants absence.",
        f"{INVALID}.rule: planned unknown value for non-computed block.",
        FRAMEWORK + perpetual("- rule {", '    - mode = "a" -> null', "  }"),
        FRAMEWORK + result(".rule: block count changed from 0 to 1"),
        result(changed('.labels["a"]', None, "b")),
    ],
)
def test_computed_is_not_advised_where_it_cannot_help(text):
    finding = only_finding(text)
    assert not re.search(r"(?i)Computed: true|mark `\w+` `Computed`|planned value in the error", everything(finding))
    assert "add-computed" not in finding.repair.kinds


@pytest.mark.parametrize(
    ("assertion", "may_be_block"),
    [
        ("interface {} is nil, not map[string]interface {}", True),
        ("interface {} is nil, not string", False),
        ("interface {} is nil, not []interface {}", False),
        ("interface {} is string, not map[string]interface {}", False),
        ("error is *url.Error, not *api.Problem", False),
    ],
)
def test_an_empty_block_is_suspected_only_where_a_block_is_asserted(assertion, may_be_block):
    finding = only_finding(f"panic: interface conversion: {assertion}\n\nThe terraform-provider-acme plugin crashed!")
    assert ("block" in everything(finding)) == may_be_block


@pytest.mark.parametrize(("function", "owner"), [("provider::acme::parse", "provider"), ("filemd5", "configuration")])
def test_a_function_is_blamed_on_whoever_owns_it(function, owner):
    finding = only_finding(f'Call to function "{function}" failed: function returned an inconsistent result.')
    assert finding.owner == owner
    assert ("file" in visible(finding.advice)) == (owner == "configuration")


@pytest.mark.parametrize("text", [result(changed(".tier", "free", "gold")), perpetual('~ tier = "gold" -> "free"')])
def test_a_default_in_the_schema_is_no_reason_to_remove_it(text):
    """The read may store another field of the response there."""
    tier = Declaration("thing.go", 1, "string", optional=True, computed=True, has_default=True, default='"free"')
    finding = only_finding(text, sources=lambda _: ResourceSource("thing.go", "framework", {"tier": tier}))
    assert "emove the default" not in everything(finding)
    assert "remove-default" not in finding.repair.kinds


@pytest.mark.parametrize(
    "text",
    [
        result(changed(".content", "a", '"a"'), address="acme_record.main"),
        result(changed(".value", "v=spf1 -all", '"v=spf1 -all"')),
        "Our TXT entry:\n\n" + perpetual('~ data = "\\"a\\"" -> "a"'),
    ],
)
def test_a_quoted_txt_record_is_to_be_written_with_its_quotes(text):
    advice = only_finding(text).advice
    assert "with those quotes" in advice.workaround
    assert advice.avoid is None


@pytest.mark.parametrize(
    ("before", "reason"),
    [
        (plan('- memo = "old" -> null'), changed(".memo", None, "old")),
        (plan("~ cidrs = [", '    "a",', '  - "b",', "  ]"), ".cidrs: new element 1 has appeared"),
        ('```diff\n-  memo = "old"\n```\n', changed(".memo", None, "old")),
        ("I removed an IP from the allow list.\n\n", ".cidrs: new element 1 has appeared"),
        ("I removed `encrypted = false`.\n\n", changed(".encrypted", None, False)),
        ("I removed `password`.\n\n", ".password: inconsistent values for sensitive attribute"),
    ],
)
def test_a_removal_is_read_from_a_plan_or_a_diff_and_for_any_value(before, reason):
    assert only_finding(before + result(reason)).cause == "update-ignored"


@pytest.mark.parametrize("before", [plan("- public = true -> null"), "I removed `public = true`.\n\n"])
def test_false_in_place_of_a_removed_true_was_cleared(before):
    assert only_finding(before + result(changed(".public", None, False))).cause == "null-vs-empty"


def test_a_removal_is_the_other_cause_of_a_server_default():
    assert "removal" in only_finding(STAYS[0]).advice.other_cause


@pytest.mark.parametrize(
    "text",
    [
        result(changed(".password", None, "********")),
        perpetual('- password = "ab****" -> null'),
        result(changed(".settings", '{"a":1}', '{"a":1,"key":"****"}')),
        f"{INVALID}.password: sensitive planned value for a non-computed attribute.",
        result(changed(".password", "Hunter", "hunter")),
        result(changed(".id", "abc", "ABC")),
        result(changed(".id", "abc", None)),
    ],
)
def test_no_workaround_copies_a_mask_or_a_secret_or_edits_the_id(text):
    assert only_finding(text).advice.workaround is None


@pytest.mark.parametrize(
    "text",
    [
        perpetual("- rule {", '    - mode = "a" -> null', "  }"),
        perpetual("- rule {}"),
        'resource "acme_thing" "other" {\n  rule {\n  }\n}\n\n'
        + result('.rule: was null, but now cty.ObjectVal(map[string]cty.Value{"a":cty.True})'),
    ],
)
def test_a_block_is_declared_and_is_never_computed_in_the_framework(text):
    advice = only_finding(text).advice
    assert advice.workaround.startswith("Declare the block")
    assert not any("Computed" in fix.text for fix in advice.fixes if fix.sdk == "framework")


@pytest.mark.parametrize("planned", ['{"a":1,"encrypt":false}', '{"a":1,"allowed":[]}'])
def test_a_document_is_kept_only_once_its_keys_are_known_to_be_in_force(planned):
    [fix] = only_finding(result(changed(".policy", planned, '{"a":1}'))).advice.fixes
    assert re.match("First check .* is sent, .* in force", fix.text)


def test_a_refused_key_is_not_blamed_on_the_map_around_it():
    crash = 'panic: Invalid address to set: []string{"labels", "a"}\n\nThe terraform-provider-acme plugin crashed!'
    assert "a key inside `labels`" in only_finding(crash).advice.headline
