"""`tf-triage action` as a process: its exit status, its log and the job summary."""

import pytest

from tests import samples
from tests.action.runner import failed_test
from tests.running import run_command
from tests.terraform.test_go_tests import captured

WORKFLOW_COMMANDS = "::error::from the issue\n##[error]from the issue"


def test_the_log_holds_no_text_of_the_issue_and_no_server_code_is_loaded(workflow, repo):
    issue = repo.open_issue(f"{WORKFLOW_COMMANDS}\n{samples.CASE_CHANGE}", title=WORKFLOW_COMMANDS)

    result = workflow.run_command(
        "issues", workflow.payload("opened", issue), TF_TRIAGE_CACHE="", PYTHONPROFILEIMPORTTIME="1"
    )

    assert (result.returncode, result.stdout) == (0, "#1: case-changed; comment posted, labels added\n")
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "bot.action.run" in loaded and not loaded & {"bot.service", "sqlalchemy", "dbos", "jwt", "rich"}


def test_broken_settings_fail_the_run_and_keep_the_bot_quiet(workflow, repo, github):
    repo.put_files({".github/tf-triage.yml": 'mode: dry-run\n"a\\n::error::b ##[error]c": 1'})

    result = workflow.run_command("issues", workflow.payload("opened", repo.open_issue(samples.CASE_CHANGE)))

    assert (result.returncode, github.writes) == (1, [])
    [line] = result.stderr.splitlines()
    assert line.startswith("tf-triage: .github/tf-triage.yml, line 2: ") and "##[" not in line


@pytest.mark.parametrize(
    ("event", "settings", "status", "said"),
    [
        ("push", {}, 0, "Nothing to do"),
        ("issues", {}, 1, "is not GitHub's `issues` event"),
        ("schedule", {"GITHUB_TOKEN": "expired"}, 1, "Check GITHUB_TOKEN"),
        ("schedule", {"TF_TRIAGE_CACHE": "event.json/cache"}, 0, "The cache was not written"),
        ("schedule", {"TF_TRIAGE_LOG": "absent/*.log"}, 1, "there is no such file"),
    ],
)
def test_the_reason_is_given(workflow, event, settings, status, said):
    result = workflow.run_command(event, {}, **settings)

    assert result.returncode == status and said in result.stdout + result.stderr


def test_outside_a_job_it_names_what_is_missing(tmp_path):
    result = run_command("action", cwd=tmp_path, settings={"GITHUB_EVENT_NAME": "", "GITHUB_REPOSITORY": "a/b"})

    assert result.returncode == 1 and "Missing: GITHUB_EVENT_NAME, GITHUB_TOKEN" in result.stderr


def test_a_failed_test_run_goes_to_the_job_summary_without_a_request(workflow, github):
    (workflow.directory / "one.log").write_text(failed_test("TestAccCache", samples.CASE_CHANGE), "utf-16")
    (workflow.directory / "two.log").write_text(failed_test("TestAccRule", samples.COUNTER))

    result = workflow.run_command("schedule", {}, TF_TRIAGE_LOG="*.log\none.log\n", GITHUB_WORKSPACE=".")

    assert (result.returncode, result.stdout, github.requests) == (
        0,
        "The report on the tests is in the job summary.\n",
        [],
    )
    report = workflow.job_summary.read_text()
    assert all(name in report for name in ("TestAccCache", "TestAccRule", "example_cache", "example_rule"))
    assert "premium" not in report.lower()


def test_the_job_summary_counts_every_failure_and_repeats_no_message(workflow):
    (workflow.directory / "test.log").write_text(captured("packages-json"))

    workflow.run_command("schedule", {}, TF_TRIAGE_LOG="test.log", GITHUB_WORKSPACE=".")

    report = workflow.job_summary.read_text()
    assert report.startswith("## 15 failed tests and 5 failed packages, 4 known causes\n\n| | Cause | Failed |\n")
    assert "| HTTP 401 | 3 tests |" in report and "`TestAccQueue_basic`, `TestAccQueue_tags`" in report
    assert "hunter" not in report
