"""In an address that was shortened by hand, no label or module name passes for the type."""

import pytest

from bot import explain
from tests.terraform.samples import final_plan_error, invalid_plan_error, only_report, read_paste, result_error

CHANGED = '.size: was cty.StringVal("a"), but now cty.StringVal("b")'
MESSAGES = {
    "result": lambda address: result_error(CHANGED, address),
    "final plan": lambda address: final_plan_error(CHANGED, address),
    "invalid plan": lambda address: invalid_plan_error(
        f"planned an invalid value for {address}.size: planned value cty.True for a non-computed attribute"
    ),
    "unknown": lambda address: (
        f"After the apply, the provider still indicated an unknown value for {address}.size. All"
    ),
}
PLACES = {
    **MESSAGES,
    "source": lambda address: f"Error: Plugin did not respond\n\n  with {address},\n  on main.tf line 1",
    "plan": lambda address: f"A perpetual diff:\n\n# {address} will be updated in-place\n~ size = 1 -> 2",
    "progress": lambda address: f"{address}: Modifying...\n\n{final_plan_error(CHANGED)}",
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    "address",
    [
        "module.a...my_label.main",
        "module.a ... my_label.main",
        "module.a[...].my_label.main",
        "module...a.my_label.main",
        'module.a.my_label["k"].main',
        "...my_label.main",
        '...my_label["k"]',
        '...my_label["k"].attr',
        "[...].my_label.main",
        "<redacted>.my_label",
        "<redacted>.my_label.main",
        "***.my_label.main",
        "xxx.my_label.main",
        "my_label...main",
        "my_label...",
        "acme_queue.a...my_label",
        "<redacted>.acme_my_label",
        '...acme_my_label["k"].attr',
    ],
)
def test_a_label_reaches_no_comment(place, address):
    explanation = explain(PLACES[place](address), repository="acme/terraform-provider-acme")
    assert explanation.findings
    assert "my_label" not in f"{explanation.comment} {explanation.findings}"


@pytest.mark.parametrize("message", MESSAGES)
@pytest.mark.parametrize(
    "address",
    ["module.a...acme_queue.main", '...acme_queue.main["k"]', "<redacted>.acme_queue.main", "***.acme_queue.main"],
)
def test_the_providers_name_still_shows_the_type(message, address):
    report = only_report(MESSAGES[message](address), provider="acme")
    assert (report.resource_type, report.changes[0].path.dotted) == ("acme_queue", "size")


@pytest.mark.parametrize("message", MESSAGES)
def test_a_whole_address_needs_no_providers_name(message):
    assert only_report(MESSAGES[message]("module.a.other_queue.main"), provider="acme").resource_type == "other_queue"


def test_a_shortened_address_in_a_sentence_is_no_reference():
    assert read_paste("It comes from …my_label.main.id").prose_expressions.references == ()


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("applying the changes to acme_zone.main", "acme_zone"),
        ("applying changes to acme_zone.example.com", "acme_zone"),
        ("applying changes to module.dns.acme_zone.xxx.yyy[0]", "acme_zone"),
        ("applying changes to acme_private.other_zone.main", None),  # the first may be a module's name
    ],
)
def test_a_retyped_subject_keeps_its_type(subject, expected):
    text = f'When {subject}, provider "acme" produced an unexpected new value: {CHANGED}.'
    assert only_report(text).resource_type == expected
