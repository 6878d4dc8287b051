from decimal import Decimal

import pytest

from bot.terraform.errors.consistency import INCONSISTENT_FINAL_PLAN, INVALID_PLAN, INVALID_RESULT, LEGACY_TOLERATED
from bot.terraform.errors.provider_errors import VALUE_CONVERSION
from bot.terraform.report import Key, Reason
from bot.terraform.values import Bool, Hidden, Null, Number, Text, Unknown
from tests.terraform.samples import (
    SOURCE,
    fenced,
    final_plan_error,
    invalid_plan_error,
    only_change,
    only_report,
    read_paste,
    result_error,
    update,
)

NULL_TO_TRUE = ".fifo: was null, but now cty.True"


@pytest.mark.parametrize(
    ("complaint", "reason", "steps"),
    [
        ("Root object was present, but now absent", Reason.OBJECT_ABSENT, ()),
        ("Root resource was absent, but now present", Reason.OBJECT_PRESENT, ()),
        ("root object was present, but now absent", Reason.OBJECT_ABSENT, ()),
        (".a: element 2 has vanished", Reason.ELEMENT_VANISHED, ("a", 2)),
        ('.a: new element "k v" has appeared', Reason.ELEMENT_APPEARED, ("a", Key("k v"))),
        ('.a: block key "k" has vanished', Reason.ELEMENT_VANISHED, ("a", Key("k"))),
        (
            ".a: actual set element cty.True does not correlate with any element in plan",
            Reason.ACTUAL_SET_ELEMENT,
            ("a",),
        ),
        (".a: planned set element cty.True does not correlate", Reason.PLANNED_SET_ELEMENT, ("a",)),
        (".a: length changed from 1 to 2", Reason.LENGTH_CHANGED, ("a",)),
        (".a: block set length changed from 1 to 2", Reason.BLOCK_SET_LENGTH_CHANGED, ("a",)),
        (".a[(not yet known)].b: inconsistent values for sensitive attribute", Reason.SENSITIVE, ("a", Key(""), "b")),
        ('.a: wrong final value type: attribute "b" is required', Reason.WRONG_TYPE, ("a",)),
        ('.a[0].b["X.Y: z"]: was known, but now unknown', Reason.VALUE_CHANGED, ("a", 0, "b", Key("X.Y: z"))),
    ],
)
def test_each_reason_is_read_with_its_path(complaint, reason, steps):
    change = only_change(result_error(complaint))
    assert (change.reason, change.path.steps) == (reason, steps)


def test_counts_are_kept():
    change = only_change(final_plan_error(".rule: block count changed from 0 to 12"))
    assert (change.expected, change.actual) == (Number(Decimal(0)), Number(Decimal(12)))


@pytest.mark.parametrize(
    ("reason_text", "reason", "configured", "planned"),
    [
        ("planned value cty.False for a non-computed attribute", Reason.NOT_COMPUTED, Null(), Bool(False)),
        (
            "planned value cty.False does not match config value cty.NullVal(cty.Bool)",
            Reason.NOT_COMPUTED,
            Null(),
            Bool(False),
        ),
        (
            "planned value cty.False does not match config value cty.True nor prior value cty.True",
            Reason.CONFIG_MISMATCH,
            Bool(True),
            Bool(False),
        ),
        ("planned unknown for configured value", Reason.CONFIG_MISMATCH, Hidden(), Unknown()),
        (
            "count in plan (cty.UnknownVal(cty.Number)) disagrees with count in config (cty.NumberIntVal(8))",
            Reason.COUNT_MISMATCH,
            Number(Decimal(8)),
            Unknown(),
        ),
        ("planned for absense but config wants existence", Reason.CONFIG_MISMATCH, Hidden(), Null()),
    ],
)
def test_an_invalid_plan_has_the_configuration_as_the_expected_side(reason_text, reason, configured, planned):
    report = only_report(
        invalid_plan_error(f'planned an invalid value for module.m["a.b"].acme_queue.q[0].fifo: {reason_text}')
    )
    (change,) = report.changes
    assert (report.signature, report.resource_type, change.path.dotted) == (
        INVALID_PLAN,
        "acme_queue",
        "fifo",
    )
    assert (change.reason, change.expected, change.actual) == (reason, configured, planned)


@pytest.mark.parametrize(
    ("address", "resource_type"),
    [
        ('module.edge["eu west.1"].acme_queue.main[0]', "acme_queue"),
        ("module.data.acme_queue.data", "acme_queue"),
        ("module.<hidden>.acme_queue.<hidden>", "acme_queue"),
        ("`xxx.acme_queue.main`", "acme_queue"),
        ("acme.main", "acme"),
        ("module.some_name.other_name", None),
    ],
)
def test_the_type_is_found_in_the_address(address, resource_type):
    report = only_report(result_error(NULL_TO_TRUE, address))
    assert (report.resource_type, report.provider, report.is_data_source) == (resource_type, "acme", False)


def test_errors_are_grouped_by_instance_and_a_repeat_counts_once():
    first = result_error(NULL_TO_TRUE, "acme_queue.q[0]")
    errors = [first, result_error(NULL_TO_TRUE, "acme_queue.q[1]"), first, first.replace("fifo", "paused")]
    reports = read_paste("\n\n".join(errors)).reports
    assert [[change.path.dotted for change in report.changes] for report in reports] == [["fifo", "paused"], ["fifo"]]


def test_a_first_error_without_its_head_joins_the_only_resource():
    error = final_plan_error(NULL_TO_TRUE)
    report = only_report(error[error.index("learned") :].replace("fifo", "paused") + "\n\n" + error)
    assert (report.resource_type, [change.path.dotted for change in report.changes]) == (
        "acme_queue",
        ["paused", "fifo"],
    )


def test_a_changed_action_can_blame_terraform_itself():
    report = only_report(
        "Error: Terraform produced inconsistent final plan\n\nWhen expanding the plan for acme_queue.q to include new "
        "values learned so far during apply, the planned action changed from CreateThenDelete to DeleteThenCreate."
    )
    (change,) = report.changes
    assert report.blames_core
    assert (change.expected, change.actual) == (Text("CreateThenDelete"), Text("DeleteThenCreate"))


def test_an_unknown_after_apply():
    report = only_report(
        "After the apply operation, the provider still indicated an unknown value for\n"
        "acme_queue.q.tls[0].name. All values"
    )
    assert (report.signature, report.changes[0].path.dotted) == (INVALID_RESULT, "tls.name")


def test_a_legacy_warning_is_not_the_error_whose_words_it_shares():
    report = only_report(
        f'[WARN] Provider "{SOURCE}" produced an unexpected new value for acme_queue.q, but we are '
        "tolerating it because it is using the legacy plugin SDK.\n"
        "    The following problems may be the cause of any confusing errors:\n"
        f"      - {NULL_TO_TRUE}\n      - .rule: block count changed from 0 to 1\n[DEBUG] done"
    )
    assert report.signature == LEGACY_TOLERATED
    assert [change.path.dotted for change in report.changes] == ["fifo", "rule"]


def test_a_reason_alone_takes_its_signature_and_type_from_the_title():
    report = only_report(
        fenced(NULL_TO_TRUE), title="acme_queue: Provider produced inconsistent final plan", provider="acme"
    )
    assert (report.signature, report.resource_type, report.prose_only) == (
        INCONSISTENT_FINAL_PLAN,
        "acme_queue",
        False,
    )


@pytest.mark.parametrize(
    ("text", "prose_only"),
    [
        ("Error: Provider produced inconsistent result after apply", False),
        ("* Provider produced inconsistent result after apply", True),
        ("- Fixed `Error: Provider produced inconsistent result after apply` when a name is empty", True),
    ],
)
def test_a_headline_is_output_only_when_it_stands_alone(text, prose_only):
    report = only_report(text)
    assert (report.prose_only, report.changes[0].reason) == (prose_only, Reason.UNSTATED)


@pytest.mark.parametrize(
    ("before", "operation"),
    [
        ("acme_queue.main: Creating...", "create"),
        ("acme_queue.main: Still modifying... [10s elapsed]", "update"),
        (update("~ fifo = true -> null"), "update"),
        ("acme_queue.main: Creating...\nacme_queue.main: Creation complete after 1s", None),
        ("acme_queue.other: Creating...", None),
    ],
)
def test_the_operation_is_the_one_left_unfinished(before, operation):
    assert read_paste(f"{before}\n\n{result_error(NULL_TO_TRUE)}").reports[0].operation == operation


def test_types_updated_before_an_error_are_known():
    paste = read_paste(f"acme_script.s: Modifying... [id=1]\n\n{final_plan_error(NULL_TO_TRUE)}")
    assert paste.changed_types == ("acme_script",)


def test_a_mismatch_in_terraform_0_11():
    diff = 'Attributes:{"rule.0.port":*terraform.ResourceAttrDiff{Old:"", New:"%s", NewComputed:false}}'
    report = only_report(
        "* acme_queue.q.0: diffs didn't match during apply.\n  Resource ID: acme_queue.q.0\n"
        f"  Mismatch reason: value mismatch: rule.0.port\n  Diff One: {diff % 1}\n  Diff Two: {diff % 2}"
    )
    (change,) = report.changes
    assert (report.signature, report.resource_type) == (INCONSISTENT_FINAL_PLAN, "acme_queue")
    assert (change.path.dotted, change.expected, change.actual) == ("rule.port", Text("1"), Text("2"))


def test_a_function_whose_result_changed():
    report = only_report(
        'Error: Error in function call\n\n  on main.tf line 3, in resource "acme_queue" "q":\n\n'
        'Call to function "filemd5" failed: function returned an inconsistent result.'
    )
    assert (report.signature, report.resource_type) == (INCONSISTENT_FINAL_PLAN, "acme_queue")
    assert report.changes[0].expected == Text("filemd5")


@pytest.mark.parametrize(
    ("detail", "reason"),
    [
        ("Received unknown value, however the target type cannot handle unknown values.", Reason.UNKNOWN_INTO_GO_TYPE),
        ("Received null value, however the target type cannot handle null values.", Reason.NULL_INTO_GO_TYPE),
        ("Struct defines fields not found in object: id.", Reason.TYPE_MISMATCH),
    ],
)
def test_a_conversion_error(detail, reason):
    report = only_report(
        "Error: Value Conversion Error\n\n  with module.m.acme_queue.q,\n\n"
        f"An unexpected error was encountered trying to "
        f'build a value.\n\n{detail}\n\nPath: rule[0].hosts["a"]\nTarget Type: string'
    )
    assert (report.signature, report.resource_type) == (VALUE_CONVERSION, "acme_queue")
    assert (report.changes[0].reason, report.changes[0].path.dotted) == (reason, "rule.hosts")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("It ends with `Root object was present, but now absent.`", Reason.OBJECT_ABSENT),
        ("planned set element cty.True does not correlate with any element in actual.", Reason.PLANNED_SET_ELEMENT),
        ("was cty.True, but now cty.False", Reason.VALUE_CHANGED),
    ],
)
def test_a_reason_is_read_without_any_path(text, reason):
    assert only_change(text).reason is reason


def test_the_frameworks_missing_state_is_an_absent_object():
    report = only_report("Error: Missing Resource State After Create\n\n  with acme_queue.q,\n")
    assert (report.resource_type, report.operation) == ("acme_queue", "create")
    assert report.changes[0].reason is Reason.OBJECT_ABSENT
