"""Each check from end to end: Terraform gives the error that a flaw foretells, and none without the flaw."""

import re
import subprocess

import pytest

from bot.diagnosis.rules.catalog import builtin_catalog
from bot.provider.checks.catalog import CHECKS
from tests.lab import tools
from tests.lab.checking import TRIALS, flaws_of
from tests.lab.claims import finding_for
from tests.lab.patching import compile_into, gofmt, resource_file
from tests.lab.workspace import Workspace, assert_shows

pytestmark = pytest.mark.timeout(600)  # the first test waits for the Go build


def trials(among=TRIALS):
    return pytest.mark.parametrize("trial", among, ids=str)


@pytest.fixture(scope="session")
def built():
    """Plugins by their resource's code, since many trials have the same twin."""
    return {}


@pytest.fixture
def start(built, trial, tmp_path):
    def workspace(source):
        is_test = trial.seen_in == "test"
        key = resource_file(source).read_text(), is_test
        if key not in built:
            built[key] = compile_into(tmp_path / "plugins", source)
            if is_test:
                tools.go("test", "-vet=off", "-c", "-o", built[key] / f"{trial.case.sdk}.test", ".", directory=source)
        started = Workspace(tmp_path / "work", "terraform", trial.case, built[key])
        started.restart("buggy")
        return started

    return workspace


def assert_works(workspace):
    if workspace.case.bug.seen_in == "test":
        workspace.acceptance_test(status=0)  # which applies, and wants an empty plan
    else:
        workspace.take(["apply", "plan is empty"])


def test_every_check_has_a_trial():
    assert {trial.check for trial in TRIALS} == {check.id for check in CHECKS}


@trials()
def test_the_flaw_is_found(trial, tmp_path):
    flaw = trial.flaw_in(trial.check_out_flawed(tmp_path / "source"))
    assert (flaw.error, bool(flaw.patch)) == (trial.error, trial.patched)


@trials()
def test_the_twin_has_no_flaw(trial, tmp_path):
    assert flaws_of(trial.check_out_twin(tmp_path / "source")) == []


@pytest.mark.lab
@trials()
def test_terraform_gives_the_foretold_error(trial, start, tmp_path):
    source = trial.check_out_flawed(tmp_path / "source")
    output = start(source).show_the_bug()

    # An error is a summary and a piece of its detail, between which Terraform prints more.
    for piece in [trial.shows] if trial.shows else re.split(": |…", trial.error):
        assert_shows(output, piece)
    cause = trial.diagnosed_as or builtin_catalog().rules[trial.flaw_in(source).rule].cause
    assert finding_for(trial.case, output).cause == cause


@pytest.mark.lab
@trials()
def test_the_twin_works(trial, start, tmp_path):
    assert_works(start(trial.check_out_twin(tmp_path / "source")))


@pytest.mark.lab
@trials(among=[trial for trial in TRIALS if trial.patched])
def test_the_flaws_own_patch_ends_the_error(trial, start, tmp_path):
    source = trial.check_out_flawed(tmp_path / "source")
    gofmt("-w", resource_file(source))
    subprocess.run(["git", "apply"], input=trial.flaw_in(source).patch, encoding="utf-8", cwd=source, check=True)
    assert flaws_of(source) == []
    assert_works(start(source))
