import pytest

from bot import explain
from tests.diagnosis.pastes import findings, only_finding
from tests.terraform.samples import boxed, prefixed, read_paste, wrapped

WITH = '\n\n  with module.my_own["my_own"].acme_queue.my_own,\n  on main.tf line 1:\n   1: resource\n\n'
UNREADABLE = f"Error: Unable to Read Previously Saved State for UpgradeResourceState{WITH}"
READING = "There was an error reading the saved resource state using the "
NO_UPGRADER = (
    "This resource was implemented without an UpgradeState() method, however Terraform was expecting an "
    "implementation for version 0 upgrade."
)
ERRORS = [
    (f"Error: Unable to Upgrade Resource State{WITH}{NO_UPGRADER}", "state-upgrader-missing", ()),
    (f"{WITH}{NO_UPGRADER}", "state-upgrader-missing", ()),
    (f"Error: Unexpected schema version: 2{WITH}", "state-upgrader-missing", ()),
    (
        f"{UNREADABLE}{READING}current resource schema.\n\n"
        'AttributeName("rules").ElementKeyString("my_own").AttributeName("match"): invalid JSON, expected "{", got "["',
        "state-type-changed",
        ("rules.match",),
    ),
    (
        f"{UNREADABLE}{READING}prior resource schema defined for version 0 upgrade.\n\n"
        'AttributeName("port"): error parsing number: my_own',
        "prior-schema-differs",
        ("port",),
    ),
    (f"Error: missing expected [{WITH}", "state-type-changed", ()),
    (f"Error: .settings: missing expected {{{WITH}", "state-type-changed", ("settings",)),
    (f"After the upgrade:\n\nError: a number is required{WITH}", "state-type-changed", ()),
    (f"We went from 3.9 to 4.0.\n\nError: a bool is required{WITH}", "state-type-changed", ()),
    (f"Error: Missing Upgraded Resource State{WITH}", "state-upgrader-failed", ()),
    (f"Error: Unable to Unmarshal Prior State{WITH}unexpected token", "state-upgrader-failed", ()),
    (f"Error: Unable to Upgrade Resource State{WITH}", "state-upgrader-missing", ()),
    (f"Error: Error Upgrading State{WITH}", "state-upgrade-undetermined", ()),
    (
        "Warning: Failed to decode resource from state\n\n"
        'Error decoding "module.my_own.acme_queue.my_own" from prior state: unsupported attribute "legacy"',
        "state-not-upgraded-yet",
        ("legacy",),
    ),
    (
        "Error: Invalid resource instance data in state\n\n"
        "Instance acme_queue.my_own data could not be decoded from the state: missing expected [.",
        "state-not-upgraded-yet",
        (),
    ),
    (
        "Error: Resource instance managed by newer provider version\n\n"
        "The current state of acme_queue.my_own[0] was created by a newer provider version than is currently selected.",
        "provider-downgraded",
        (),
    ),
    (
        "Failed to marshal state to json: schema version 2 for acme_queue.my_own in state does not match version 1",
        "provider-downgraded",
        (),
    ),
]
WRAPPINGS = [str, lambda text: boxed(wrapped(text, 78)), lambda text: prefixed(wrapped(text, 60), "> ")]


@pytest.mark.parametrize("wrap", WRAPPINGS)
@pytest.mark.parametrize(("text", "rule", "attributes"), ERRORS)
def test_each_error_gets_its_rule_and_the_advice_to_back_up(text, rule, attributes, wrap):
    finding = only_finding(wrap(text))
    assert (finding.rule, finding.resource_type, finding.attributes) == (rule, "acme_queue", attributes)
    comment = explain(wrap(text)).comment
    assert "terraform state pull" in comment
    assert "my_own" not in comment


def test_errors_of_two_resources_keep_their_own_causes():
    other = ERRORS[3][0].replace("acme_queue", "acme_topic")
    assert {(one.resource_type, one.cause) for one in findings(f"{ERRORS[0][0]}\n\n{other}")} == {
        ("acme_queue", "state-upgrader-missing"),
        ("acme_topic", "state-type-changed"),
    }


def test_the_warning_that_follows_a_failed_upgrade_is_no_second_finding():
    warning = 'Warning: Failed to decode resource from state\n\nError decoding "acme_queue.a" from prior state: x\n\n'
    assert only_finding(warning + ERRORS[0][0]).rule == "state-upgrader-missing"


def test_a_headline_in_a_sentence_adds_nothing_to_the_output():
    mention = "I keep getting Unable to Upgrade Resource State here.\n\n"
    assert only_finding(mention).advice.check
    assert only_finding(mention + ERRORS[0][0]).confidence == "high"


@pytest.mark.parametrize(
    "text",
    [
        f"Error: a number is required{WITH}",
        'After the upgrade:\nError: Unsupported attribute\n\nThis object has no attribute named "x".',
        "After the upgrade:\nError: Incorrect attribute value type\n\nInappropriate value: a number is required.",
        "After the upgrade:\nError: Failed to read state file",
        "Error: failed to upgrade stateful set",
        "Please add a state upgrader, so that we are able to upgrade.",
    ],
)
def test_what_is_no_state_error(text):
    assert read_paste(text).reports == ()


@pytest.mark.parametrize(
    "text",
    [
        'diagnostic_summary="Unable to Upgrade Resource State"\ndiagnostic_detail=\n| {}\n[ERROR] vertex "a" {}',
        'diagnostic_detail="{}"\n[ERROR] vertex "a" {}',
    ],
)
def test_a_log_may_print_the_detail_before_the_error(text):
    assert only_finding(text.format(NO_UPGRADER, "error: Unable to Upgrade Resource State")).confidence == "high"


def test_a_block_header_above_the_detail_names_the_resource():
    text = f'It affects acme_topic and others.\n\nresource "acme_queue" "<NAME>"\n\n{NO_UPGRADER}'
    assert only_finding(text, provider="acme").resource_type == "acme_queue"
