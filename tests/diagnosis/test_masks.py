"""How a reporter spelled a mask is no evidence about the values behind it."""

import pytest

from bot.diagnosis.differences.comparison import compare
from bot.terraform.values import Items, Members, Text
from tests.diagnosis.pastes import changed, findings, only_finding, result

MASKED = [
    ("<redacted>", "<REDACTED>"),
    ("***", "xxx"),
    ("XXXX", "xxxx"),
    ("*****", "***"),
    ("[REDACTED]", "redacted"),
    ("<hidden>", "**REDACTED**"),
    ("x.x.x.x", "X.X.X.X"),
    ("xxxxxxxx-xxxx-xxxx", "<masked>"),
    ("<account-id>", "<ACCOUNT_ID>"),
    ("projects/xxx/queues/a", "projects/<redacted>/queues/a"),
    ('{"token":"XXX"}', '{"token":"xxx"}'),
]


@pytest.mark.parametrize(("one", "other"), MASKED)
def test_two_masks_are_diagnosed_as_one_mask_twice_is(one, other):
    finding = only_finding(result(changed(".note", one, other)))
    assert finding == only_finding(result(changed(".note", "xxx", "xxx")))
    assert finding.cause == "undetermined"
    assert finding.confidence != "high"


@pytest.mark.parametrize(("one", "other"), MASKED)
def test_masks_inside_collections_hide_the_difference_too(one, other):
    first, second = Text(one), Text(other)
    assert compare(Items((first, second)), Items((second, first))).kind == "hidden"
    assert compare(Members({"note": first}), Members({"note": second})).kind == "hidden"
    assert compare(Members({one: Text("a")}, is_map=True), Members({other: Text("a")}, is_map=True)).kind == "hidden"


@pytest.mark.parametrize(("one", "other"), [("xxx", "***"), ("xxx", "xxx")])
def test_masks_at_two_indices_prove_no_reordering(one, other):
    text = result(changed(".hosts[0]", one, other), changed(".hosts[1]", other, one))
    assert "order-changed" not in [finding.cause for finding in findings(text)]


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        ("J***@Example.com", "j***@example.com", "case"),
        ("HIDDEN", "hidden", "case"),
        ("<B>a</B>", "<b>a</b>", "case"),
        ("xxx.example.com.", "xxx.example.com", "format"),
        ("<redacted>\n", "<redacted>", "whitespace"),
        ("<old>", "<new>", "unrelated"),
        ("REDACTED_1", "REDACTED_2", "unrelated"),
        ("logs/*", "logs/**", "unrelated"),
    ],
)
def test_a_difference_beside_the_masks_still_counts(one, other, kind):
    assert compare(Text(one), Text(other)).kind == kind
