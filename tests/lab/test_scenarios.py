"""Each scenario, against real Terraform and OpenTofu."""

import os

import pytest

from tests.lab import tools
from tests.lab.claims import check_diagnosis
from tests.lab.scenario import CAPTURED, CASES, RUNS
from tests.lab.workspace import Workspace, assert_shows

pytestmark = [pytest.mark.lab, pytest.mark.timeout(600)]  # the first test waits for the Go build

# On the tool that the rule names. The other tool meets the fix where it recovers from the state that a bug left.
FIX_RUNS = [(case, case.scenario.tools[0]) for case in CASES if case.scenario.has_fix]

runs = pytest.mark.parametrize(("case", "tool"), RUNS, ids=str)


@pytest.fixture(scope="session")
def provider():
    tools.build()
    if os.environ.get("LAB_CAPTURE"):
        for tool in filter(tools.find, (*tools.CURRENT, tools.OLD_TERRAFORM)):
            (CAPTURED / tool).mkdir(parents=True, exist_ok=True)
            (CAPTURED / tool / "VERSION").write_text(tools.version(tool) + "\n")


@pytest.fixture
def workspace(provider, case, tool, tmp_path):
    if not tools.find(tool):
        pytest.skip(tools.how_to_install([tool]))
    return Workspace(tmp_path / "work", tool, case)


@runs
def test_the_bug_shows_and_the_advice_holds(case, tool, workspace):
    workspace.restart("buggy")
    before = workspace.remote(), workspace.instance()

    output = workspace.show_the_bug()

    if os.environ.get("LAB_CAPTURE"):
        case.captured(tool).write_text(output, encoding="utf-8")
    assert_shows(output, case.bug.shows)
    check_diagnosis(case, output)
    if case.bug.state == "untouched":
        assert (workspace.remote(), workspace.instance()) == before
    elif case.bug.state:
        assert workspace.status() == case.bug.state
        assert workspace.remote() not in (None, before[0]), "the write should have reached the API"
    if case.bug.state == "tainted":
        assert_shows(workspace.terraform("plan", "-refresh=false"), "1 to add, 0 to change, 1 to destroy")

    for number, steps in enumerate(case.bug.workaround.values()):
        trial = workspace.copy(f"workaround-{number}")
        trial.take(steps)
        trial.plan_is_empty()
    for number, steps in enumerate(case.bug.avoid.values()):
        workspace.copy(f"harm-{number}").take(steps)
    if case.scenario.has_fix and (case.bug.seen_in == "plan" or case.bug.state in ("tainted", "saved")):
        workspace.release = "fixed"  # the reporter upgrades, and keeps the state that the bug left
        workspace.take(["untaint if tainted", "apply", "plan is empty"])


@pytest.mark.parametrize(("case", "tool"), FIX_RUNS, ids=str)
def test_the_fix_holds(case, tool, workspace):
    workspace.restart("fixed")
    workspace.edit(case.scenario.fixed_config)
    if case.bug.seen_in.endswith("test"):
        assert_shows(workspace.acceptance_test(status=0), "--- PASS: TestAccThing")
        return
    if case.bug.seen_in == "log":
        assert case.bug.shows not in workspace.show_the_bug()
    else:
        workspace.apply()
    workspace.plan_is_empty()
    if case.scenario.after_fix and not case.way:
        workspace.take(case.scenario.after_fix)
        workspace.plan_is_empty()
