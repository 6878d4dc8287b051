"""Each patch template from end to end: the error appears, the bot patches the provider, and the error is gone."""

import subprocess
from dataclasses import replace
from functools import cache

import pytest

from bot.provider.patches.catalog import TEMPLATES
from tests.lab import tools
from tests.lab.patching import TRIALS, check_out, compile_into, gofmt, resource_file, rewrite
from tests.lab.workspace import Workspace, assert_shows
from tests.provider.widgets import decide

# `apply` fails if it replaces the object.
UNRELATED_UPDATE = [{"edit": {'"red"': '"green"'}}, "apply", {"api has": {"color": "green"}}]


def test_every_template_has_a_trial():
    assert {trial.template for trial in TRIALS} == {template.name for template in TEMPLATES}


def flawed(provider, flaw, directory):
    rewrite(resource_file(check_out(provider, directory)), dict(flaw))
    return directory


@pytest.fixture(scope="session")
def unpatched(tmp_path_factory):
    @cache
    def plugins(provider, flaw):
        directory = tmp_path_factory.mktemp(provider)
        return compile_into(directory / "plugins", flawed(provider, flaw, directory / "source"))

    return plugins


@pytest.mark.lab
@pytest.mark.timeout(600)  # the first test waits for the Go build
@pytest.mark.parametrize("trial", TRIALS, ids=str)
def test_the_bots_own_patch_ends_the_error(trial, unpatched, tmp_path):
    case, source = trial.case, flawed(trial.provider, trial.flaw, tmp_path / "source")
    buggy = unpatched(trial.provider, tuple(trial.flaw.items()))
    if trial.seen_in == "test":
        tools.go("test", "-vet=off", "-c", "-o", buggy / f"{case.sdk}.test", ".", directory=source)
    reporter = Workspace(tmp_path / "reporter", "terraform", case, buggy)
    reporter.restart("buggy")
    output = reporter.show_the_bug()
    assert_shows(output, trial.shows)

    finding = decide(source, case.issue(output)).case.diagnosis.findings[0]
    patch = finding.repair.patch
    assert (patch and patch.template.name) == trial.template, f"{finding.rule}, {finding.repair.kinds} for:\n{output}"
    subprocess.run(["git", "apply"], input=patch.diff, encoding="utf-8", cwd=source, check=True)
    assert gofmt("-d", source) == ""
    patched = compile_into(tmp_path / "plugins", source)

    if trial.seen_in == "test":  # which has destroyed its object
        reporter.restart("buggy")
        reporter.apply()
    reporter.use_plugins(patched)  # with the state that the bug left
    reporter.take(["untaint if tainted", *trial.then, "apply", "plan is empty", *UNRELATED_UPDATE])

    newcomer = Workspace(tmp_path / "newcomer", "terraform", case, patched)
    newcomer.restart("fixed")
    newcomer.take([*trial.then, "apply", "plan is empty", *UNRELATED_UPDATE, *trial.after, "plan is empty"])

    # Someone who never met the bug upgrades, and then takes the attribute out.
    untouched = replace(case, scenario=case.scenario.model_copy(update={"before": ()}))
    bystander = Workspace(tmp_path / "bystander", "terraform", untouched, buggy)
    bystander.restart("buggy")
    bystander.apply()
    bystander.use_plugins(patched)
    bystander.take(["plan is empty", *UNRELATED_UPDATE, *trial.removal, "plan is empty"])
