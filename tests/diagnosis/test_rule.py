"""Rules as a repository would write them."""

import pytest

from bot.diagnosis.examples import check_examples
from bot.diagnosis.rules.catalog import builtin_catalog
from bot.diagnosis.rules.documents import DocumentError, load_document
from bot.diagnosis.rules.rule import Rule
from tests.diagnosis.pastes import changed, findings, only_finding, result

SHORT = """\
id: tier-downgraded
signatures: inconsistent-result
cause: value-overridden
headline: the free plan overrules {attribute}
explanation: Only paid accounts can choose it, as `${var.tier}` and `{}` show. {resource_type} is fine.
"""
TIER = result(changed(".tier", "gold", "free"))


def rule(extra="", text=SHORT):
    return load_document(text + extra, Rule, "own.yml")


def with_rule(extra="", text=SHORT):
    return builtin_catalog().customised([rule(extra, text)])


def test_a_short_rule_outranks_the_built_in_ones():
    advice = only_finding(TIER, with_rule()).advice
    assert advice.headline == "the free plan overrules `tier`"
    assert (
        advice.explanation == "Only paid accounts can choose it, as `${var.tier}` and `{}` show. `acme_thing` is fine."
    )
    assert "tainted" in advice.state


@pytest.mark.parametrize(
    ("conditions", "matches"),
    [
        ("when: {attribute: tier, actual_text: free}", True),
        ("when: {attribute: tier, actual_text: paid}", False),
        ("when: [{attribute: size}, {resource_type: {matches: ^acme_}}]", True),
        ("when: {expected: {none_of: [null, empty]}}", True),
        ("when: {configured: false}", False),
        ("when: {configured: {none_of: true}}", True),
        ("when: {terraform_version: {at_least: '1.9', below: '1.11'}}", True),
        ("when: {terraform_version: {below: '1.9'}}", False),
        ("when: {provider_version: {below: '99'}}", False),
        ("when: {error_count: {at_least: 2}}", False),
        ("unless: {resource_reasons: value-changed}", False),
    ],
)
def test_conditions(conditions, matches):
    finding = only_finding("Terraform v1.10.2\n\n" + TIER, with_rule(conditions))
    assert (finding.rule == "tier-downgraded") is matches


def test_a_pattern_that_would_backtrack_finishes():
    catalog = with_rule("when: {prose: {matches: '(a+)+$'}}")
    assert only_finding("a" * 50_000 + "!\n\n" + TIER, catalog).rule == "value-overridden"


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ("when:\n  reason: sensitive\n  atribute: a", "line 8: when.atribute: unknown fact; did you mean attribute?"),
        ("when: {difference: cas}", "line 6: when.difference: is never cas; it is one of"),
        ("when: {configured: maybe}", "when.configured: should be true or false"),
        ("when: {configured: {matches: a}}", "is not text"),
        ("when: {attribute: {below: '1'}}", "is not a count or a version"),
        ("when: {attribute: {}}", "says nothing"),
        ("when: {attribute: {matches: '(?<=a)b'}}", "when.attribute.matches: not an RE2 pattern"),
        ("when: {terraform_version: {below: 1.10}}", "put a version in quotes"),
        ("workaround: Set {atribute}.", "workaround: unknown placeholder {atribute}; did you mean attribute?"),
        ("workaround: {attribute}", "workaround.attribute: unknown key"),
        ("links: [{title: a, url: 'javascript:a'}]", "links[0].url"),
        ("colour: red", "line 6: colour: unknown key"),
    ],
)
def test_a_mistake_is_named(extra, message):
    with pytest.raises(DocumentError) as caught:
        rule(extra)
    assert message in str(caught.value)


def test_text_is_no_template():
    text = "{{ 7 * 7 }} {attribute.__class__} {0}"
    assert only_finding(TIER, with_rule(f"avoid: '{text}'")).advice.avoid == text


def test_a_rule_replaces_the_built_in_one_of_its_id():
    catalog = with_rule(text=SHORT.replace("tier-downgraded", "value-overridden"))
    assert only_finding(TIER, catalog).advice.headline == "the free plan overrules `tier`"
    assert len(catalog.rules) == len(builtin_catalog().rules)


def test_a_disabled_rule_silences_its_errors_only():
    catalog = builtin_catalog().customised(disabled=["value-overridden"])
    assert findings(TIER, catalog) == ()
    assert only_finding(TIER + result(changed(".zone", "A", "a")), catalog).attributes == ("zone",)


def test_the_digest_follows_the_rules():
    catalog = builtin_catalog()
    assert catalog.customised().digest == catalog.digest
    assert len({catalog.digest, with_rule().digest, catalog.customised(disabled=["case-changed"]).digest}) == 3


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"examples": {"match": ["hello"]}}, "match[0]: holds no Terraform output that can be read"),
        ({"examples": {"no_match": [TIER]}}, "no_match[0]: should not match, but does"),
        ({"examples": {"match": [TIER]}, "priority": 1}, "match[0]: should match, but got value-overridden"),
        (
            {"examples": {"match": [TIER]}, "priority": builtin_catalog().rules["value-overridden"].priority},
            "match[0]: tier-downgraded and value-overridden tie at priority",
        ),
    ],
)
def test_a_failing_example_is_reported(fields, problem):
    [found] = check_examples([Rule.model_validate(rule().model_dump() | fields)], builtin_catalog())
    assert found.startswith(f"tier-downgraded: examples.{problem}")
