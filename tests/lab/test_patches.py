"""Each patch template from end to end: the error appears, the bot patches the provider, and the error is gone."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import get_args

import pytest

from bot.provider.trace import Template
from tests.lab.patching import TRIALS, check_out, compile_into
from tests.lab.workspace import Workspace, assert_shows

# `apply` fails if it replaces the object.
UNRELATED_UPDATE = [{"edit": {'"red"': '"green"'}}, "apply", {"api has": {"color": "green"}}]


def test_every_template_has_a_trial():
    assert {trial.template for trial in TRIALS} == set(get_args(Template))


@pytest.fixture(scope="session")
def unpatched(tmp_path_factory):
    @cache
    def plugins(provider, sdk):
        directory = tmp_path_factory.mktemp(provider)
        return compile_into(directory / "plugins", check_out(provider, sdk, directory / "source"))

    return plugins


def explain(issue, source, form):
    command = [Path(sys.executable).with_name("tf-triage"), "explain", "-", "--source", source, "--format", form]
    return subprocess.run(command, input=issue, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.mark.lab
@pytest.mark.timeout(600)  # the first test waits for the Go build
@pytest.mark.parametrize("trial", TRIALS, ids=str)
def test_the_bots_own_patch_ends_the_error(trial, unpatched, tmp_path):
    case, source = trial.case, check_out(trial.provider, trial.case.sdk, tmp_path / "source")
    reporter = Workspace(tmp_path / "reporter", "terraform", case, unpatched(trial.provider, case.sdk))
    reporter.restart("buggy")
    output = reporter.show_the_bug()
    assert_shows(output, case.bug.shows)

    issue = case.issue(output)
    finding = json.loads(explain(issue, source, "json"))["findings"][0]
    assert finding.get("patch_template") == trial.template, f"{finding} for:\n{output}"
    subprocess.run(["git", "apply"], input=explain(issue, source, "patch"), encoding="utf-8", cwd=source, check=True)
    patched = compile_into(tmp_path / "plugins", source)

    reporter.use_plugins(patched)  # with the state that the bug left
    reporter.take(["untaint if tainted", "apply", "plan is empty", *UNRELATED_UPDATE])

    newcomer = Workspace(tmp_path / "newcomer", "terraform", case, patched)
    newcomer.restart("fixed")
    newcomer.take(["apply", "plan is empty", *UNRELATED_UPDATE, *case.scenario.after_fix, "plan is empty"])

    # Someone who never met the bug upgrades, and then takes the attribute out.
    bystander = Workspace(tmp_path / "bystander", "terraform", case, unpatched(trial.provider, case.sdk))
    bystander.restart("buggy")
    bystander.write({"main.tf": case.scenario.config})
    bystander.apply()
    bystander.use_plugins(patched)
    bystander.take(["plan is empty", *UNRELATED_UPDATE, *trial.removal, "plan is empty"])
