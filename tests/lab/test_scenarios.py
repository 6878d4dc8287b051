"""Each scenario, against real Terraform and OpenTofu."""

import os

import pytest

from tests.lab import tools
from tests.lab.scenario import RUNS
from tests.lab.workspace import Workspace, assert_shows

pytestmark = [pytest.mark.lab, pytest.mark.timeout(600)]  # the first test waits for the Go build

runs = pytest.mark.parametrize(("case", "tool"), RUNS, ids=str)


@pytest.fixture(scope="session")
def provider():
    if missing := [command for command in ("go", *tools.CURRENT) if not tools.find(command)]:
        pytest.exit(tools.how_to_install(missing), returncode=1)
    tools.build()


@pytest.fixture
def workspace(provider, case, tool, tmp_path):
    if not tools.find(tool):
        pytest.skip(tools.how_to_install([tool]))
    return Workspace(tmp_path / "work", tool, case)


@runs
def test_the_bug_shows_and_the_advice_holds(case, tool, workspace):
    workspace.restart("buggy")
    before = workspace.remote(), workspace.instance()

    output = show_the_bug(workspace)

    if os.environ.get("LAB_CAPTURE"):
        case.captured(tool).parent.mkdir(parents=True, exist_ok=True)
        case.captured(tool).write_text(output, encoding="utf-8")
    assert_shows(output, case.bug.shows)
    if case.bug.state == "untouched":
        assert (workspace.remote(), workspace.instance()) == before
    elif case.bug.state:
        assert workspace.status() == case.bug.state
        assert workspace.remote() not in (None, before[0]), "the write should have reached the API"
    if case.bug.state == "tainted":
        workspace.plan_shows("1 to add, 0 to change, 1 to destroy")

    for number, steps in enumerate(case.bug.workaround.values()):
        trial = workspace.copy(f"workaround-{number}")
        trial.take(steps)
        trial.plan_is_empty()
    for number, steps in enumerate(case.bug.avoid.values()):
        workspace.copy(f"harm-{number}").take(steps)


@pytest.mark.parametrize(("case", "tool"), [run for run in RUNS if run[0].scenario.has_fix], ids=str)
def test_the_fix_holds(case, tool, workspace):
    workspace.restart("fixed")
    if case.bug.seen_in.endswith("test"):
        assert_shows(workspace.acceptance_test(status=0), "--- PASS: TestAccThing")
        return
    workspace.apply()
    workspace.plan_is_empty()
    if case.scenario.after_fix and not case.way:
        workspace.take(case.scenario.after_fix)
        workspace.plan_is_empty()


def show_the_bug(workspace):
    match workspace.case.bug.seen_in:
        case "apply":
            return workspace.terraform("apply", "-auto-approve", status=1)
        case "crash":  # OpenTofu prints the stack trace only in its log
            logging = {"TF_LOG_PROVIDER": "ERROR"} if workspace.tool == "tofu" else {}
            return workspace.terraform("apply", "-auto-approve", status=1, **logging)
        case "plan":
            for _ in range(2):  # a diff that one more apply clears is not perpetual
                workspace.terraform("apply", "-auto-approve")
            return workspace.terraform("plan", "-detailed-exitcode", status=2)
        case "first plan":
            return workspace.terraform("plan", "-detailed-exitcode", status=2)
        case "log":
            return workspace.terraform("apply", "-auto-approve", TF_LOG_CORE="WARN")
        case "state":
            workspace.apply()
            return workspace.terraform("show")
        case "test" | "import test":
            return workspace.acceptance_test(status=1)
