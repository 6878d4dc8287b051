"""Each check of a change against Terraform: one release creates an object, and the next plans it."""

from functools import cache

import pytest

from bot.diagnosis.rules.catalog import builtin_catalog
from bot.lint.run import lint_provider
from bot.provider.checks.changes.catalog import CHANGE_CHECKS
from bot.provider.files.directory import DirectoryTree
from tests.lab.changes import CHANGES, PATH
from tests.lab.patching import MODULE, check_out, compile_into, resource_file
from tests.lab.scenario import Bug, Case, Scenario
from tests.lab.workspace import Workspace


@pytest.fixture(scope="session")
def source_of(tmp_path_factory):
    @cache
    def source(sdk, release):
        directory = check_out(sdk, tmp_path_factory.mktemp(sdk) / "source")
        resource_file(directory).unlink()
        (directory / PATH).write_text(release.code(sdk))
        return directory

    return source


@pytest.fixture(scope="session")
def plugins_of(source_of):
    return cache(lambda sdk, release: compile_into(source_of(sdk, release).parent / "plugins", source_of(sdk, release)))


def test_every_check_has_a_change_that_breaks():
    assert {change.check for change in CHANGES} == {None, *(check.id for check in CHANGE_CHECKS)}


@pytest.mark.parametrize("change", CHANGES, ids=str)
def test_the_linter_reports_exactly_the_changes_that_break(change, source_of):
    before, after = (DirectoryTree(source_of(change.sdk, release)) for release in (change.before, change.after))

    outcome = lint_provider(after, MODULE, (), base=before)

    assert outcome.checked == ["lab_thing"]
    assert [flaw.check for flaw in outcome.flaws] == ([change.check] if change.check else [])
    assert all(flaw.rule in builtin_catalog().rules for flaw in outcome.flaws)


@pytest.mark.lab
@pytest.mark.timeout(600)  # the first test waits for the Go build
@pytest.mark.parametrize("change", CHANGES, ids=str)
def test_terraform_agrees(change, plugins_of, tmp_path):
    bug = Bug(builds=[change.sdk], rule="", shows=change.shows)
    case = Case(Scenario(name=change.name, code="", config=change.before.config, bugs=[bug]), bug, change.sdk)
    user = Workspace(tmp_path / "user", "terraform", case, plugins_of(change.sdk, change.before))
    user.restart("previous")
    user.apply()

    user.use_plugins(plugins_of(change.sdk, change.after))
    user.write({"main.tf": change.after.config})

    if change.check == "default-forces-replacement":
        user.plan_shows(change.shows)
    elif change.check:
        user.plan_fails(change.shows)
    else:
        user.plan_is_empty()
