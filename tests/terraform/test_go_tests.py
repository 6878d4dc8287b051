"""A failed run of `go test`, from its output to the report."""

import json
from pathlib import Path

import pytest

from bot.diagnosis.engine import diagnose
from bot.diagnosis.rules.catalog import builtin_catalog
from bot.terraform.pastes import joined
from bot.triage.run_report import is_test_run, render_run_report
from tests.terraform.samples import fenced, final_plan_error, prefixed, result_error

RECASED = '.name: was cty.StringVal("A"), but now cty.StringVal("a")'
EXPECTED = {
    ("case-normalized", "acme_member", ("name",), ("TestAccMember_basic", "TestAccMember_names/two_words")),
    ("case-normalized", "acme_label", ("name",), ("TestAccLabel_basic",)),
    ("format-normalized", "acme_zone", ("name",), ("TestAccZone_basic",)),
    ("import-incomplete", None, ("token",), ("TestAccGate_import",)),
    ("import-incomplete", None, ("retention",), ("TestAccStore_import",)),
}
WAYS = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "in a CI log": lambda text: prefixed(text, "test\tAcceptance\t2026-01-02T03:04:05.{n:07}Z "),
    "in an issue": lambda text: f"The nightly run fails.\n\n{fenced(text)}\n\nThanks.",
}


def captured(name):
    return (Path(__file__).with_name("go_test_output") / f"{name}.txt").read_text()


def diagnosed(text, **options):
    return diagnose(text, builtin_catalog(), provider="acme", **options)


def found(text):
    findings = (finding for finding in diagnosed(text).findings if finding.confidence != "low")
    return {(finding.cause, finding.resource_type, finding.attributes, finding.tests) for finding in findings}


def failure(name, log):
    return f"--- FAIL: {name} (1.00s)\n    a_test.go:1: Step 1/1 error:\n{prefixed(log, ' ' * 8)}\n"


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", ["plain", "verbose", "json", "logged", "logged-plain"])
def test_every_form_of_one_run_gives_the_same_findings(name, way):
    text = WAYS[way](captured(name))
    assert found(text) == EXPECTED
    assert diagnosed(text).other_failures == ["TestAccQuota_basic", "TestParseID"]


@pytest.mark.parametrize("name", ["crash", "crash-json"])
def test_a_panic_among_parallel_tests_is_put_on_none_of_them(name):
    crash = diagnosed(captured(name)).findings[0]
    assert (crash.cause, crash.tests) == ("nil-dereference", ())


def test_a_panic_that_go_puts_on_a_test_is_that_tests():
    diagnosis = diagnosed(captured("direct"))
    assert (diagnosis.findings[0].tests, diagnosis.other_failures) == (("TestCrashDirect/nil",), ["TestParseID"])


def test_one_tests_evidence_says_nothing_of_another():
    changed = final_plan_error('.name: was cty.StringVal("a"), but now cty.StringVal("b")')
    other = 'acme_source.test: Modifying...\n\nresource "acme_queue" "main" {\n  name = filemd5("a")\n}'
    alone = diagnosed(failure("TestA", changed)).findings
    assert diagnosed(failure("TestA", changed) + failure("TestB", other)).findings == alone
    assert diagnosed(failure("TestA", f"{other}\n\n{changed}")).findings != alone


def test_an_unreadable_error_does_not_take_another_tests_cause():
    text = failure("TestA", result_error(RECASED)) + failure("TestB", result_error(".name: was"))
    assert {(cause, tests) for cause, _, _, tests in found(text)} == {
        ("case-normalized", ("TestA",)),
        ("undetermined", ("TestB",)),
    }


def test_the_error_that_a_passing_test_expects_is_no_finding():
    passed = failure("TestA", result_error(RECASED)).replace("FAIL", "PASS")
    assert diagnosed(passed + failure("TestB", "403 Forbidden")).findings == ()


def test_tests_of_one_name_in_two_packages_stay_apart():
    passed = failure("TestA", result_error(RECASED, "acme_one.a")).replace("FAIL", "PASS")
    text = f"{passed}ok  \texample.com/one\t1.0s\n{failure('TestA', result_error(RECASED, 'acme_two.a'))}"
    assert found(text) == {("case-normalized", "acme_two", ("name",), ("TestA",))}


def test_json_events_of_two_packages_may_alternate_and_break_a_line():
    def events(package):
        log = failure("TestA", result_error(RECASED, f"acme_{package}.a"))
        pieces = (log[at : at + 30] for at in range(0, len(log), 30))
        return [json.dumps({"Action": "output", "Package": package, "Test": "TestA", "Output": one}) for one in pieces]

    text = "\n".join(event for pair in zip(events("one"), events("two"), strict=True) for event in pair)
    assert {resource for _, resource, _, _ in found(text)} == {"acme_one", "acme_two"}


def test_the_reporters_configuration_counts_for_each_test():
    changed = final_plan_error('.name: was cty.StringVal("a"), but now cty.StringVal("b")')
    configuration = fenced('resource "acme_queue" "main" {\n  name = filemd5("a")\n}')
    text = f"{configuration}\n{fenced(failure('TestA', changed) + failure('TestB', changed))}"
    assert found(text) == {("input-changed", "acme_queue", ("name",), ("TestA", "TestB"))}


def test_files_share_no_evidence():
    changed = final_plan_error('.name: was cty.StringVal("a"), but now cty.StringVal("b")')
    configuration = 'resource "acme_queue" "main" {\n  name = filemd5("a")\n}'
    assert found(joined([configuration, changed])) == found(changed) != found(f"{configuration}\n{changed}")


def test_a_long_run_keeps_each_error_with_its_test():
    noise = "2026-01-02T03:04:05.000Z [DEBUG] provider: HTTP Response: status=200\n" * 30_000
    text = "".join(
        f"=== RUN   Test{name}\n{noise}    a_test.go:1: Step 1/1 error:\n"
        f"{prefixed(result_error(RECASED, f'acme_{name.lower()}.a'), ' ' * 8)}\n{noise}--- FAIL: Test{name} (1s)\n"
        for name in "ABC"
    )
    assert found(text) == {("case-normalized", f"acme_{name.lower()}", ("name",), (f"Test{name}",)) for name in "ABC"}
    assert not diagnosed(text).partial


def test_forty_failures_read_as_their_causes():
    errors = [RECASED, '.name: was null, but now cty.StringVal("")', "Root object was present, but now absent"]
    text = "".join(failure(f"Test{n}", result_error(errors[n % 3], f"acme_r{n % 6}.a")) for n in range(40))
    diagnosis = diagnosed(text + failure("TestQuota", "403 Forbidden"))
    lines = render_run_report(diagnosis).split("\n")
    assert is_test_run(diagnosis)
    assert lines[0] == "## 41 failed tests, 3 known causes"
    assert (lines[4], lines[7]) == ("| 1 | `case-normalized` | 14 tests |", "| 4 | HTTP 403 | 1 test |")
    assert (len(diagnosis.findings), lines[-1]) == (6, "`TestQuota`")


def test_a_tests_name_stays_text():
    name = "TestA/`@someone<img>[a](b)"
    report = render_run_report(diagnosed(failure(name, result_error(RECASED)) + failure(f"{name}2", "403")))
    assert report.count("`TestA/'@someone<img>[a](b)") == report.count("@someone") == 2


def test_a_run_without_a_failed_test_says_so():
    report = render_run_report(diagnosed("ok  \texample.com/one\t1.0s\n"))
    assert report.startswith("## The log names no failed test\n")


CRASH = (
    "panic: assignment to entry in nil map\n\ngoroutine 9 [running]:\n"
    "example.com/terraform-provider-acme/queue.read(0x1)\n\tqueue/read.go:1 +0x1\n"
)


def test_a_parents_own_failure_is_not_its_subtests():
    own = failure("TestA", result_error(RECASED, "acme_label.a")).partition("\n")[2]
    inner = prefixed(failure("TestA/b", result_error(RECASED)), " " * 4)
    assert found(f"--- FAIL: TestA (1.00s)\n{inner}{own}") == {
        ("case-normalized", "acme_queue", ("name",), ("TestA/b",)),
        ("case-normalized", "acme_label", ("name",), ("TestA",)),
    }


def test_a_providers_panic_is_not_put_on_the_test_that_failed_before_it():
    assert found(failure("TestA", result_error(RECASED)) + CRASH) == {
        ("case-normalized", "acme_queue", ("name",), ("TestA",)),
        ("nil-map-write", None, (), ()),
    }


def test_a_test_that_timed_out_is_listed_as_another_failure():
    timeout = "panic: test timed out after 10m0s\n\trunning tests:\n\t\tTestSlow (9m59s)\n"
    assert list(diagnosed(failure("TestA", result_error(RECASED)) + timeout).other_failures) == ["TestSlow"]
