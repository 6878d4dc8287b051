"""Every failure of a run is counted once, listed, and grouped with those like it."""

import json
import re
from itertools import zip_longest

import pytest

from bot.cli.inputs import load_source
from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.triage.config import Config
from bot.triage.run_report import is_test_run, render_run_report
from tests.terraform.samples import prefixed, result_error
from tests.terraform.test_go_tests import CRASH, RECASED, WAYS, captured, diagnosed, failure
from tests.terraform.test_panics import NIL, NO_RESPONSE

MODULE = "example.com/terraform-provider-acme"
KNOWN = failure("TestKnown", result_error(RECASED))


def report(text):
    return render_run_report(diagnosed(text))


def rows(text):
    return sorted(re.findall(r"^\| \d+ \| (.*) \| (.*) \|$", report(text), re.MULTILINE))


def coloured(text):
    return re.sub(r"(?m)^( *--- FAIL|FAIL|ok|panic)", "\x1b[31m\\1\x1b[0m", text)


@pytest.mark.parametrize("name", ["packages-verbose", "packages-json"])
def test_every_failure_is_counted(name):
    assert rows(captured(name)) == [
        ("HTTP 401", "3 tests"),
        ("`case-normalized`", "1 test"),
        ("`index-out-of-range`", "1 test"),
        ("`nil-map-write`", "1 test"),
        ("`type-assertion`", "1 package"),
        ("cause not clear yet", "1 test"),
        ("cut short", "2 tests"),
        ("did not build", "3 packages"),
        ("exited early, different messages", "1 test and 1 package"),
        ("other, different messages", "2 tests"),
        ("same message", "2 tests"),
        ("timeout", "1 test"),
    ]


def test_where_plain_output_names_no_test_the_package_is_listed():
    text = report(captured("packages-plain"))
    assert text.startswith("## 10 failed tests and 8 failed packages, 4 known causes\n")
    assert all(f"package `{MODULE}/{name}`" in text for name in ("fatal", "exits", "nilmap", "index", "vetted"))


@pytest.mark.parametrize("name", ["packages-plain", "packages-verbose", "packages-json"])
def test_the_report_is_the_same_however_the_log_came_and_repeats_no_message(name):
    text = captured(name)
    assert {report(way(text)) for way in (*WAYS.values(), coloured)} == {report(text)}
    assert not re.search("hunter|seats|Unauthorized|undefined", report(text))


def test_packages_that_run_at_once_keep_their_own_lines():
    packages = {}
    for line in captured("packages-json").splitlines():
        packages.setdefault(json.loads(line).get("Package"), []).append(line)
    mixed = "\n".join(line for lines in zip_longest(*packages.values()) for line in lines if line)

    assert rows(mixed) == rows(captured("packages-json"))
    assert "`nilmap.read` crashed" in report(mixed)


def test_one_name_in_two_packages_is_two_failures():
    text = f"{KNOWN}FAIL\nFAIL\tacme/one\t1s\n{failure('TestKnown', 'no')}FAIL\nFAIL\tacme/two\t1s\n"
    assert rows(text) == [("`case-normalized`", "1 test"), ("other", "1 test")]
    assert "`TestKnown` in `acme/one`" in report(text) and "`TestKnown` in `acme/two`" in report(text)
    assert diagnosed(text).findings[0].tests == ("TestKnown",)


@pytest.mark.parametrize("path", ["queue", "."])
def test_gotestsums_summary_counts_nothing_twice(path):
    again = KNOWN.replace("--- FAIL:", f"=== FAIL: {path}")
    assert rows(f"{KNOWN}FAIL\nFAIL\tacme/queue\t1s\n\n=== Failed\n{again}") == [("`case-normalized`", "1 test")]


@pytest.mark.parametrize(
    ("one", "other", "kinds"),
    [
        ("creating queue: StatusCode: 401", "reading zone: 401 Unauthorized", ["HTTP 401"]),
        ("googleapi: Error 403: no quota in p-1", "googleapi: Error 403: no quota in p-2", ["HTTP 403"]),
        ("404 Not Found: no queue", "404 Not Found: no zone", ["HTTP 404, different messages"]),
        ("HTTP 401", "HTTP 403", ["HTTP 401", "HTTP 403"]),
        ("waiting for (abc): context deadline exceeded", "waiting for (de): context deadline exceeded", ["timeout"]),
        ('queue "a" is\nlocked by 9f8e', 'queue "bcd" is locked\nby 11aa-bb', ["same message"]),
        ('{"code": "Quota"}', '{"code": "Locked"}', ["other, different messages"]),
        ("got 401 items", "expected status 401, got 200", ["other, different messages"]),
    ],
)
def test_failures_are_grouped_by_their_message(one, other, kinds):
    assert [kind for kind, _ in rows(failure("TestA", one) + failure("TestB", other))] == kinds


def test_the_failed_step_counts_and_not_the_cleaning_up():
    assert rows(failure("TestA", "HTTP 401") + "    a_test.go:2: destroying: HTTP 500\n") == [("HTTP 401", "1 test")]


def test_only_the_subtest_that_was_running_exited():
    run = "".join(f"=== RUN   TestA{name}\n" for name in ("", "/one", "/one/deep", "/two"))
    assert diagnosed(f"{run}2026/01/02 03:04:05 no token\nFAIL\tacme\t1s\n").other_failures == ["TestA/two"]


def test_a_panic_that_is_no_providers_is_listed():
    panic = "panic: odd\n\ngoroutine 9 [running]:\nacme/util.parse(0x1)\ncreated by acme/util.Start\n"
    text = f"{KNOWN}=== RUN   TestB\n{panic}FAIL\tacme/util\t1s\n"
    assert rows(text) == [("`case-normalized`", "1 test"), ("panic", "1 test")]


def test_a_test_that_prints_a_panic_and_passes_has_not_failed():
    assert rows(f"{KNOWN}=== RUN   TestB\n{CRASH}--- PASS: TestB (1s)\nFAIL\nFAIL\tacme\t1s\n") == rows(KNOWN)


def test_a_package_that_did_not_build_is_reported_alone():
    text = prefixed("# acme\na.go:1:1: undefined: b\nFAIL\tacme [build failed]\nFAIL", "2026-01-02T03:04:05Z ")
    assert is_test_run(diagnosed(text)) and rows(text) == [("did not build", "1 package")]


def test_a_long_log_keeps_the_failures_that_no_rule_knows():
    noise = "2026-01-02T03:04:05.000Z [DEBUG] provider: HTTP Response: status=200\n" * 5000
    tests = "".join(
        f"=== RUN   Test{name}\n{noise}    a_test.go:1: Step 1/1 error: HTTP 401\n{noise}--- FAIL: Test{name} (1s)\n"
        for name in "AB"
    )
    text = f"{noise}{tests}=== RUN   TestC\n{noise}no token\nFAIL\tacme/a\t1s\nFAIL\tacme/b [build failed]\n{noise}"
    assert rows(text) == [("HTTP 401", "2 tests"), ("did not build", "1 package"), ("exited early", "1 test")]


def test_the_largest_report_fits_a_job_summary():
    words = [re.sub(r"\d", lambda digit: "ghijklmnop"[int(digit[0])], str(n)) for n in range(500)]
    text = "".join(failure(f"Test{n}{'x' * 250}", words[n % 500]) for n in range(1500))
    assert report(text).startswith("## 1500 failed tests") and len(report(text)) < 200_000


def panic(message, function):
    return f"{message}\n\ngoroutine 7 [running]:\n{MODULE}/queue.{function}(0x1)\n\t/src/queue.go:1 +0x1\n\n"


@pytest.mark.parametrize("order", ["{complaint}{trace}", "{trace}{complaint}"])
def test_each_of_several_panics_is_diagnosed_with_its_own_resource(order):
    text = order.format(complaint=NO_RESPONSE, trace=panic(NIL, "read")) + order.format(
        complaint=NO_RESPONSE.replace("queue", "zone"), trace=panic("panic: assignment to entry in nil map", "update")
    )
    assert {(one.cause, one.resource_type) for one in diagnosed(text).findings} == {
        ("nil-dereference", "acme_queue"),
        ("nil-map-write", "acme_zone"),
    }


def test_panics_of_one_kind_are_told_apart_by_their_function():
    findings = diagnosed(panic(NIL, "read") + panic(NIL, "update") + panic(NIL, "read") + NIL).findings
    assert [re.search("`(.*?)`", one.advice.headline)[1] for one in findings] == ["queue.read", "queue.update"]


def test_the_lines_of_one_panic_are_not_offered_for_another(tmp_path):
    (tmp_path / "go.mod").write_text(f"module {MODULE}\n")
    (tmp_path / "queue").mkdir()
    (tmp_path / "queue/queue.go").write_text(
        "package queue\nfunc read(a *A) { a.b = 1 }\nfunc update(a *A) { a.c = 1 }\n"
    )
    log = panic(NIL, "read").replace("go:1", "go:2") + panic(NIL, "update").replace("go:1", "go:3")
    findings = explain_text(Pipeline("", Config(), files=load_source(tmp_path)), log).case.diagnosis.findings
    assert [[place.line for place in finding.repair.places] for finding in findings] == [[2], []]
