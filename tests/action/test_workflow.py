"""The workflows in docs/action.md and `action.yml`, under actionlint, zizmor and act. All work offline."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests import samples
from tests.action.runner import ROOT, documented_workflows, failed_test
from tests.provider import widgets
from tests.running import clean_environment

pytestmark = [pytest.mark.workflow, pytest.mark.timeout(600)]

TOOLS = ROOT / ".tools"
WHEELS = TOOLS / "wheels"
ACTION = "owner/tf-triage@" + "0" * 40
EVENTS, SCHEDULE, NIGHTLY = "tf-triage.yml", "tf-triage-schedule.yml", "nightly.yml"
LINT = "tf-triage-lint.yml"
SINGLE = "single_workflow.yml"  # as earlier releases documented it, with every trigger in one file
PATH = os.pathsep.join([str(Path(sys.executable).parent), str(TOOLS / "bin"), os.environ["PATH"]])


def tool(name, *arguments, cwd, **settings):
    command = shutil.which(name, path=PATH) or pytest.fail(f"{name} is missing. Run .ci/install-workflow-tools")
    environment = clean_environment({"PATH": PATH} | settings)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "stdin": subprocess.DEVNULL, "text": True}
    return subprocess.run([command, *map(str, arguments)], cwd=cwd, env=environment, **options)


@pytest.fixture
def provider(tmp_path):
    """A user's repository, with the documented workflows."""
    folder = tmp_path / "provider/.github/workflows"
    folder.mkdir(parents=True)
    texts = [*documented_workflows(), Path(__file__).with_name(SINGLE).read_text()]
    for name, text in zip((EVENTS, SCHEDULE, NIGHTLY, LINT, SINGLE), texts, strict=True):
        (folder / name).write_text(text.replace("OWNER/tf-triage@COMMIT", ACTION))
    subprocess.run(["git", "init", "-q", tmp_path / "provider"], check=True)
    return tmp_path / "provider"


@pytest.fixture
def act(provider, workflow, tmp_path):
    action = tmp_path / "action"
    for name in ("bot", "rules"):
        shutil.copytree(ROOT / name, action / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("action.yml", "requirements-action.txt"):
        shutil.copy(ROOT / name, action)
    [cache_action] = set(re.findall(r"actions/cache/\w+(@\w+)", (action / "action.yml").read_text()))

    def run(event, payload, name=EVENTS, **more):
        (tmp_path / "event.json").write_text(json.dumps(payload))
        environment = {
            "GITHUB_API_URL": workflow.github.api_url,
            "GITHUB_REPOSITORY": workflow.repo.full_name,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": WHEELS,
            "CACHES": tmp_path / "caches",
        } | more
        return tool(
            "act",
            *(event, "--eventpath", tmp_path / "event.json", "--workflows", f".github/workflows/{name}"),
            *("--platform", "ubuntu-latest=-self-hosted", "--container-daemon-socket", "-"),
            *("--action-offline-mode", "--no-cache-server", "--action-cache-path", tmp_path / "act"),
            *("--local-repository", f"{ACTION}={action}"),
            *("--local-repository", f"actions/cache{cache_action}={Path(__file__).with_name('cache_stand_in')}"),
            *("--secret", f"GITHUB_TOKEN={workflow.token}"),
            *(f"--env={name}={value}" for name, value in environment.items()),
            cwd=provider,
            HOME=str(tmp_path),
            DOCKER_HOST=f"unix://{tmp_path}/no-docker",
            ACT_DISABLE_VERSION_CHECK="1",
        )

    return run


def test_actionlint_and_zizmor_find_nothing(provider):
    shutil.copy(ROOT / "action.yml", provider)
    for result in (
        tool("actionlint", cwd=provider),
        tool("zizmor", "--offline", "--strict-collection", ".", cwd=provider),
    ):
        assert result.returncode == 0, result.stdout


def test_the_workflow_that_answers_has_no_schedule_for_github_to_disable():
    events, schedule, *_ = (yaml.safe_load(text)[True] for text in documented_workflows())  # YAML reads `on` as true
    assert (set(events), set(schedule)) == ({"issues", "issue_comment"}, {"schedule", "workflow_dispatch"})
    assert events["issues"]["types"] == [
        "opened",
        "edited",
        "closed",
        "reopened",
        "unlabeled",
        "deleted",
        "transferred",
    ]


def test_with_no_schedule_and_no_cache_an_issue_is_still_compared_and_answered(act, workflow, repo, tmp_path):
    repo.open_issue(samples.CASE_CHANGE)
    issue = repo.open_issue(samples.CASE_CHANGE)

    opened = act("issues", workflow.payload("opened", issue))

    assert opened.returncode == 0, opened.stdout
    assert "#1" in issue.bot_comments[0].body and "duplicate" in issue.labels
    assert "Install the libraries" in opened.stdout and not (tmp_path / "caches").exists()


@pytest.mark.parametrize(("schedule", "events"), [(SCHEDULE, EVENTS), (SINGLE, SINGLE)])
def test_a_schedule_caches_and_then_an_issue_is_answered(act, workflow, repo, tmp_path, schedule, events):
    repo.open_issue(samples.CASE_CHANGE)
    scheduled = act("schedule", {"schedule": "17 */6 * * *"}, schedule)
    assert scheduled.returncode == 0, scheduled.stdout
    saved = sorted(path.name for path in (tmp_path / "caches").iterdir())
    assert [name.split("-")[2] for name in saved] == ["index", "venv"]

    issue = repo.open_issue(samples.CASE_CHANGE, title='"; echo $((6 * 7))nd #')
    before = len(workflow.github.requests)
    opened = act("issues", workflow.payload("opened", issue), events, GITHUB_RUN_ID=2)

    assert opened.returncode == 0, opened.stdout
    assert "#1" in issue.bot_comments[0].body and "duplicate" in issue.labels
    assert any("since" in request.query for request in workflow.github.requests[before:])
    assert "Install the libraries" not in opened.stdout and "42nd" not in opened.stdout
    assert sorted(path.name for path in (tmp_path / "caches").iterdir()) == saved


def test_the_nightly_workflow_explains_its_failed_tests(act, workflow, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "output").write_text(failed_test("TestAccCache", samples.CASE_CHANGE))
    (tmp_path / "bin/go").write_text(f"#!/bin/sh\ncat {tmp_path}/output\nexit 1\n")
    (tmp_path / "bin/go").chmod(0o755)

    result = act("schedule", {}, NIGHTLY, PATH=f"{tmp_path}/bin:{PATH}")

    assert "Success - Main Run tf-triage" in result.stdout, result.stdout
    assert "TestAccCache" in result.stdout.partition("Summary - ")[2]
    assert workflow.github.requests == [] and not (tmp_path / "caches").exists()


@pytest.mark.parametrize("fails", [False, True])
def test_a_pull_request_is_linted_and_fails_only_if_asked_to(act, workflow, repo, provider, fails):
    workflow.token = repo.workflow_token(contents="read")
    file = provider / ".github/workflows" / LINT
    file.write_text(file.read_text().replace("fail-on-flaws: false", f"fail-on-flaws: {str(fails).lower()}"))

    result = act("pull_request", workflow.pull_request({widgets.PATH: widgets.framework()}), LINT)

    assert result.returncode == int(fails), result.stdout
    assert f"::{'error' if fails else 'warning'} file={widgets.PATH},line=" in result.stdout
    assert "null-never-kept" in result.stdout.partition("Summary - ")[2]
