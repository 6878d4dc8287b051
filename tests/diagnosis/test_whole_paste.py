"""The danger of an apply belongs to the whole paste, and what is left in state to the error and its phase."""

import re
import textwrap

import pytest

from bot.diagnosis.rules.catalog import builtin_catalog
from bot.diagnosis.rules.rule import Rule
from bot.diagnosis.symptoms.safety import Danger
from bot.terraform.pastes import joined
from tests.diagnosis.pastes import changed, final_plan, findings, only_finding, perpetual, plan, result, visible

NEW_DEFAULT = "After upgrading the provider to 2.0, with no change to my configuration:\n\n" + plan(
    "+ multi_az = false"
)
UPSTREAM = final_plan(changed(".target", "a", "b"))
DESTRUCTIONS = [
    "Plan: 2 to add, 1 to change, 2 to destroy.",
    "\x1b[1mPlan:\x1b[0m 1 to import, 0 to add, 1 to change, 10 to destroy.",
    '  # acme_disk.d["a b"] will be destroyed',
    "  # acme_disk.d (deposed object 1a2b3c4d) will be destroyed",
    '  # acme_disk.d is tainted, so must be replaced\n-/+ resource "acme_disk" "d" {\n    }',
    "  # module.a.acme_disk.d will be replaced, as requested",
    '  - resource "acme_disk" "d" {\n      - id = "1" -> null\n    }',
    '+/- resource "acme_disk" "d" {\n    }',
    "Resource actions are indicated with the following symbols:\n  ~ update in-place\n  - destroy",
    "-/+ acme_disk.d (new resource required)",
    "acme_disk.d: Destroying... [id=1]",
    "Error: Instance cannot be destroyed",
    "  # (because acme_disk.d is not in configuration)",
    "Resources: 1 to create, 1 to change, 1 to delete",
    "The same plan also wants to destroy and recreate my disk.",
    "My disk gets recreated too.",
    "Why does it say that the disk will be replaced?",
    '{"@level":"info","@message":"acme_disk.d: Plan to delete","type":"planned_change"}',
]
TELLS_TO_APPLY = re.compile(r"(?i)apply once|apply again|apply, then|second (run|apply)|been applied")


@pytest.mark.parametrize("destruction", DESTRUCTIONS)
@pytest.mark.parametrize("report", [NEW_DEFAULT, UPSTREAM])
def test_a_destroy_anywhere_brings_the_warning_and_removes_the_advice_to_apply(report, destruction):
    assert TELLS_TO_APPLY.search(visible(findings(report)[0].advice))
    for text in (f"{report}\n{destruction}\n", joined([report, destruction])):
        advice = findings(text)[0].advice
        assert "destroys or replaces" in advice.warning
        assert not TELLS_TO_APPLY.search(visible(advice))


def test_the_totals_count_however_long_the_log():
    noise = "2026-01-01T00:00:00Z [DEBUG] nothing of note\n" * 40_000
    assert findings(f"{UPSTREAM}{noise}Plan: 1 to add, 1 to change, 1 to destroy.\n{noise}")[0].advice.warning


@pytest.mark.parametrize(
    "beside",
    [
        "Plan: 1 to add, 1 to change, 0 to destroy.",
        "I am afraid that it will be destroyed.",
        "I am worried whether acme_db.main will be destroyed.",
        "Nothing is destroyed. Here is how to recreate the issue.",
        'name = "a" # forces replacement if changed',
        'description = "set to 1 to destroy on exit"',
        '  # acme_disk.d has been deleted\n  - resource "acme_disk" "d" {\n      - id = "1" -> null\n    }',
        "  # acme_disk.d will be removed from Terraform state, but will not be destroyed",
    ],
)
def test_a_paste_that_destroys_nothing_gets_no_warning(beside):
    advice = findings(f"{NEW_DEFAULT}\n{beside}\n")[0].advice
    assert advice.warning is None
    assert "apply once" in advice.workaround


@pytest.mark.parametrize("rule", builtin_catalog().rules.values(), ids=builtin_catalog().rules)
def test_no_rule_advises_an_apply_beside_a_destroy(rule):
    for example in rule.examples.match:
        advice = findings(f"{example}\nPlan: 0 to add, 1 to change, 1 to destroy.\n", rule=rule.id)[0].advice
        assert not TELLS_TO_APPLY.search(
            " ".join(filter(None, [advice.state, advice.workaround, advice.check, advice.ask]))
        )


def test_a_tainted_object_elsewhere_removes_the_advice_to_apply():
    both = findings(UPSTREAM + result(changed(".tier", "a", "b"), address="acme_disk.d"))
    assert not any(TELLS_TO_APPLY.search(one.advice.workaround or "") for one in both)
    assert any("tainted" in one.advice.state for one in both)


@pytest.mark.parametrize("advice", ["Just re-apply.", "Run `terraform apply` twice.", "Retry.", "Run it again."])
def test_a_repositorys_own_advice_to_apply_is_removed_too(advice):
    catalog = own_rule("non-empty-plan", workaround=f"Set the tier. {advice}")
    diff = perpetual('~ tier = "a" -> "b"')
    assert only_finding(diff, catalog).advice.workaround == f"Set the tier. {advice}"
    assert (
        only_finding(f"{diff}Plan: 1 to add, 1 to change, 1 to destroy.", catalog).advice.workaround == "Set the tier."
    )


@pytest.mark.parametrize(
    "advice", ["Do not apply.", "Read it before you apply.", "Run `terraform apply -refresh-only`."]
)
def test_caution_is_not_taken_for_advice_to_apply(advice):
    assert Danger(destroys=True).safe_part(advice) == advice


def own_rule(signature, **fields):
    rule = {"id": "ours", "signatures": signature, "cause": "ours", "headline": "it broke", "explanation": "It did."}
    return builtin_catalog().customised([Rule.model_validate(rule | fields)])


WRITE_ONLY = 'returned a value for the write-only attribute "acme_db.main.password_wo"'
WITHOUT_AN_APPLY = [
    f'Error: Provider produced invalid object\n\nProvider "acme" {WRITE_ONLY} during refresh.',
    f'Error: Provider produced invalid plan\n\nProvider "acme" {WRITE_ONLY} during planning.',
    f'Error: Import returned a non-null value for a write-only attribute\n\n"acme" {WRITE_ONLY} during import.',
    "Error: Import returned a non-null value for a write-only attribute\n\n"
    f'While attempting to import with ID a, the provider "acme" {WRITE_ONLY}.',
    "Error: Invalid resource state upgrade\n\n"
    f'While attempting to upgrade state of resource acme_db.main, the provider "acme" {WRITE_ONLY}.',
    f'The provider "acme" {WRITE_ONLY} during an across type move operation to acme_db.next.',
    'Error: Provider produced invalid object\n\nProvider "acme" planned an invalid value for acme_db.main during '
    "refresh: The returned state contains unknown values.",
    'Error: Provider produced invalid object\n\nProvider "acme" planned an invalid value for acme_db.main during '
    "refresh: .size: number required, but have string.",
    'Error: Provider produced null object\n\nProvider "acme" produced a null value for data.acme_db.main.',
    'Error: Provider produced invalid object\n\nProvider "acme" produced a value for data.acme_db.main that is not '
    "wholly known.",
    *(
        f"Error: Provider produced invalid ephemeral resource instance\n\nThe provider for {name} produced an "
        'inconsistent result: .scope: planned value cty.StringVal("a") does not match config value cty.StringVal("b").'
        for name in ("acme_db", '"acme_db"', "module.a.ephemeral.acme_db.main")
    ),
]


@pytest.mark.parametrize("error", WITHOUT_AN_APPLY)
def test_an_error_outside_an_apply_gets_none_of_an_applys_warnings(error):
    finding = only_finding(error)
    assert finding.resource_type == "acme_db"
    assert re.search("changed nothing|untouched|has no state", finding.advice.state)
    assert not re.search("taint|write m|from the apply|Please paste", visible(finding.advice))
    assert only_finding(error, own_rule(finding.signature)).advice.state == finding.advice.state


def test_a_write_only_value_after_an_apply_may_have_been_written():
    finding = only_finding(f'Error: Provider produced invalid object\n\nProvider "acme" {WRITE_ONLY} after apply.')
    assert finding.cause == "write-only-returned"
    assert "may have happened" in finding.advice.state


def test_nothing_is_said_of_the_state_where_the_phase_is_not_shown():
    assert only_finding("Error: Provider produced invalid object\n").advice.state is None


@pytest.mark.parametrize(
    ("progress", "state"),
    [
        ("", "If this was a create, the object is not in state"),
        ("acme_thing.main: Creating...\n", "The object is not in state"),
        ("acme_thing.main: Modifying... [id=1]\n", "State keeps the object as it was"),
    ],
)
def test_a_vanished_object_is_never_called_tainted_whichever_rule_explains_it(progress, state):
    error = progress + result("Root object was present, but now absent")
    for catalog in (builtin_catalog(), own_rule("inconsistent-result", cause="object-vanished")):
        advice = only_finding(error, catalog).advice
        assert advice.state.startswith(state)
        assert "taint" not in visible(advice)


def test_a_headline_alone_does_not_show_that_the_object_is_tainted():
    assert "taint" not in only_finding("Error: Provider produced inconsistent result after apply\n").advice.state


def test_a_failed_replacement_may_have_destroyed_the_old_object():
    error = "acme_thing.main: Destruction complete after 1s\n" + UPSTREAM
    assert "may already be gone" in only_finding(error).advice.state


def test_totals_in_the_title_count():
    assert findings(NEW_DEFAULT, title="Plan: 1 to add, 1 to change, 1 to destroy")[0].advice.warning


def test_an_invalid_plan_does_not_leave_untouched_what_was_destroyed():
    error = 'Provider "acme" planned an invalid value for acme_thing.main.a: planned for existence.'
    assert (
        "may already be gone" in only_finding(f"acme_thing.main: Destruction complete after 1s\n{error}").advice.state
    )


REPLACED = plan('~ zone = "EU" -> "eu" # forces replacement', replaced=True)
RESPELLED = result(changed(".tier", "A", "a"))
FAILED_STEP = (
    "=== RUN   TestAccDb\n    db_test.go:20: Step 1/2 error: After applying this test step, the plan was not empty.\n"
)


@pytest.mark.parametrize(
    "sign",
    [
        f"```\n{FAILED_STEP}--- FAIL: TestAccDb (3s)\n```",
        FAILED_STEP,
        "--- FAIL: TestAccDb (3s)",
        "```\ndb_test.go:20: skipping\n```",
        "The check at db_test.go:20: only uses lower case.",
    ],
)
@pytest.mark.parametrize("layout", ["{sign}\nIn production:\n{output}", "```\n{output}```\n{sign}\n"])
def test_a_test_beside_production_output_removes_no_safety(sign, layout):
    assert findings(layout.format(sign=sign, output=f"It is back on every plan.\n{REPLACED}"))[0].advice.warning
    assert "tainted" in findings(layout.format(sign=sign, output=RESPELLED))[0].advice.state


@pytest.mark.parametrize("output", [REPLACED, RESPELLED])
@pytest.mark.parametrize("end", ["", "--- FAIL: TestAccDb (3s)\n"])
def test_a_tests_own_output_has_nothing_to_protect(output, end):
    advice = findings(FAILED_STEP + textwrap.indent(output, 8 * " ") + end)[0].advice
    assert (advice.warning, advice.state) == (None, None)


@pytest.mark.parametrize("created", ["acme_thing.main[1]", "acme_disk.d"])
def test_an_update_does_not_hide_that_another_object_is_tainted(created):
    progress = f"acme_thing.main[0]: Modifying... [id=1]\n{created}: Creating...\n"
    errors = (result(changed(".tier", "A", "a"), address=one) for one in ("acme_thing.main[0]", created))
    state = findings(progress + "".join(errors))[0].advice.state
    assert "is tainted" in state
    assert "nothing is tainted" not in state


@pytest.mark.parametrize("reason", [changed(".memo", None, "a"), "Root resource was present, but now absent"])
def test_drift_in_the_log_of_a_refresh_is_no_error(reason):
    log = '[WARN] Provider "acme" produced an unexpected new value for acme_thing.a["b c"] during refresh.\n'
    log += f"  - {reason}\n"
    assert not findings(log)
    assert only_finding(log + perpetual('~ tier = "A" -> "a"')).rule == "case-diff"
