"""The SDKs' own errors about a value, and a test's plan checks."""

import pytest

from bot import explain
from tests.lab.scenario import CAPTURED

WHERE = '\n\n  with acme_db.main,\n  on main.tf line 1, in resource "acme_db" "main":\n\n'
UNCONVERTIBLE = "'' expected type 'string', got unconvertible type 'map[string]interface {}', value: 'map[zqmark:1]'"
NO_OP = "'module.zqmark.acme_db.main[\"zqmark\"]' - expected NoOp, got action(s): [update]"


@pytest.mark.parametrize(
    ("text", "rule", "attributes"),
    [
        (
            f'Error: Duplicate Set Element{WHERE}This attribute contains duplicate values of: tftypes.String<"zqmark">',
            "duplicate-set-element",
            (),
        ),
        (
            f"Error: Extra Object Attribute Value{WHERE}Extra Object Attribute Name: zqmark",
            "object-differs-from-type",
            (),
        ),
        (f"Error: setting tags: tags.zqmark: {UNCONVERTIBLE}{WHERE}", "set-refuses-value", ("tags",)),
        (f"Error: setting tags: tags.my zqmark: {UNCONVERTIBLE}{WHERE}", "set-refuses-value", ()),
        (f"Step 1/2 error: Post-apply refresh plan check(s) failed:\n    {NO_OP}", "diff-undetermined", ()),
        (f"Step 2/2 error: Pre-apply plan check(s) failed: {NO_OP}", "diff-undetermined", ()),
    ],
)
def test_the_error_is_placed_and_no_value_is_repeated(text, rule, attributes):
    answer = explain(text)
    [finding] = answer.findings
    assert (finding["rule"], finding["resource_type"], *finding["attributes"]) == (rule, "acme_db", *attributes)
    assert finding["confidence"] != "low" and "zqmark" not in answer.comment


@pytest.mark.parametrize(
    "text",
    [
        f"[ERROR] setting state: size: {UNCONVERTIBLE}",
        "Error: decoding the response: 'size' expected type 'int', got unconvertible type 'string', value: 'large'",
        "Please ignore a duplicate set element in `members`.",
        "'acme_db.main' - expected Update, got action(s): [no-op]",
    ],
)
def test_look_alikes_get_no_firm_finding(text):
    assert all(finding["confidence"] == "low" for finding in explain(text).findings)


def test_the_error_that_stopped_a_create_leads_and_the_taint_is_still_told():
    comment = explain((CAPTURED / "terraform/duplicate_set_element.framework.txt").read_text(encoding="utf-8")).comment
    assert comment.startswith("**Likely cause: the provider builds a set") and "is tainted" in comment
