"""A comment claims no more than the paste shows, and asks for what it lacks."""

import pytest

from bot import explain
from tests.diagnosis.pastes import plan

NULL = "cty.NullVal(cty.String)"
NEW = 'New Identity: cty.ObjectVal(map[string]cty.Value{"id":cty.StringVal("a"), "region":cty.StringVal("north")})'


def identity_error(stored):
    return (
        f"Error: Unexpected Identity Change\n\nCurrent Identity: cty.ObjectVal(map[string]cty.Value{{{stored}\n\n{NEW}"
    )


def test_a_deliberate_edit_is_not_said_to_come_back():
    comment = explain("I changed the size.\n" + plan('~ size = "s" -> "m"')).comment
    assert "does the next plan show the same change?" in comment
    assert "never empty" not in comment
    assert "not in force" not in comment


def test_a_guess_at_a_plan_says_what_it_assumes():
    assert "What follows holds only if this change comes back" in explain(plan("+ size = 2")).comment


@pytest.mark.parametrize("headline", ["Unable to Upgrade Resource State", "Missing Resource Identity After Read"])
def test_an_error_that_is_only_quoted_gets_a_request_for_its_lines(headline):
    assert "Please paste" in explain(f"Since 5.0 I get `Error: {headline}` on each plan.").comment
    assert "Please paste" not in explain(f"Error: {headline}\n\n  with acme_vm.main,").comment


@pytest.mark.parametrize(
    ("stored", "is_all_null"),
    [(f'"id":{NULL}, "region":{NULL}}})', True), (f'"id":{NULL}, ...', False), (f'"id":{NULL}}})', False)],
)
def test_an_identity_is_called_null_only_where_all_of_it_is_shown(stored, is_all_null):
    assert ("every attribute of the first identity is null" in explain(identity_error(stored)).comment) is is_all_null


@pytest.mark.parametrize("rest", ["", "      + rule {\n          + port = 22\n"])
def test_a_paste_that_ends_before_a_blocks_replacement_gets_a_question(rest):
    removed = '  ~ resource "acme_vm" "main" {\n      - rule {\n          - port = 22 -> null\n        }\n'
    assert explain(f"Perpetual diff:\n{removed}{rest}").comment.startswith("**Cause not clear yet")
    assert "the API fills in `rule`" in explain(f"Perpetual diff:\n{removed}    }}").comment
