"""`init`, from each way of getting tf-triage."""

import json
import os
import pty
import re
import shutil
import subprocess
import sys

import pytest
from hatchling.builders.wheel import WheelBuilder

from bot.cli.init import PLACEHOLDER, WORKFLOWS
from tests.action.runner import ROOT
from tests.cli.test_checkout import git
from tests.running import clean_environment

COMMIT = "0123456789" * 4
OPTIONS = ("--action-repo", "acme/triage", "--action-commit", COMMIT)
SHIPPED = {file.name: file.read_text() for file in WORKFLOWS.iterdir()}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    [path] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path_factory.mktemp("wheel")), versions=["standard"])
    return path


@pytest.fixture
def provider(tmp_path):
    (root := tmp_path / "provider").mkdir()
    (root / "go.mod").write_text("module example.com/terraform-provider-example\n")
    git(root, "init", "--quiet")
    git(root, "remote", "add", "origin", "https://github.com/example/terraform-provider-example")
    return root


@pytest.fixture
def site(wheel, provider):
    """Inside the provider's checkout, whose remote and commit are not the Action's."""
    shutil.unpack_archive(wheel, provider / ".venv", "zip")
    return provider / ".venv"


@pytest.fixture
def init(site, provider):
    def run(*options, cwd=provider, stdin=subprocess.DEVNULL):
        command = [sys.executable, "-m", "bot.cli", "init", *options]
        environment = clean_environment({"PYTHONPATH": str(site)})
        return subprocess.run(command, cwd=cwd, env=environment, stdin=stdin, capture_output=True, text=True)

    return run


def written(provider):
    return {file.name: file.read_text() for file in provider.glob(".github/workflows/*")}


def running(action):
    return {name: text.replace(PLACEHOLDER, action) for name, text in SHIPPED.items()}


def installed_from(site, url):
    [metadata] = site.glob("*.dist-info")
    origin = {"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT}}
    (metadata / "direct_url.json").write_text(json.dumps(origin))


def test_the_manual_shows_the_workflows_that_are_written():
    manual = (ROOT / "docs/action.md").read_text()
    assert dict(re.findall(r"`\.github/workflows/([\w.-]+)`.*?```yaml\n(.*?)```", manual, re.DOTALL)) == SHIPPED
    assert all(PLACEHOLDER in text for text in SHIPPED.values())


def test_a_clone_knows_its_own_remote_and_commit(init, site, provider):
    git(site, "init", "--quiet")
    git(site, "remote", "add", "origin", "git@github.com:acme/triage.git")
    git(site, "remote", "add", "upstream", "git@github.com:first/tf-triage.git")
    git(site, "commit", "--allow-empty", "-m", "First")
    assert init().returncode == 0
    assert written(provider) == running(f"acme/triage@{git(site, 'rev-parse', 'HEAD')}")


def test_an_installation_from_a_git_url_knows_both(init, site, provider):
    installed_from(site, "ssh://git@github.com/acme/triage.git")
    assert init().returncode == 0
    assert written(provider) == running(f"acme/triage@{COMMIT}")


def test_without_a_terminal_it_names_the_options_that_it_needs(init, site, provider):
    result = init()
    assert result.returncode == 2 and result.stderr.endswith("give --action-repo OWNER/REPO and --action-commit HASH\n")
    installed_from(site, "https://git.example.com/acme/triage")
    assert init().stderr.endswith("give --action-repo OWNER/REPO\n")
    assert not written(provider)


def test_a_wheel_asks_until_the_answers_fit(init, provider):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"triage\nhttps://github.com/acme/triage\nmain\n{COMMIT}\n".encode())
    result = init(stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert "all 40 characters" in result.stdout
    assert written(provider) == running(f"acme/triage@{COMMIT}")


def test_it_writes_at_the_root_and_overwrites_nothing(init, provider):
    (folder := provider / ".github/workflows").mkdir(parents=True)
    (folder / "tf-triage.yml").write_text("mine")
    assert f"Kept {folder}/tf-triage.yml" in init(*OPTIONS, cwd=folder).stdout
    assert init().stdout.count("Kept") == len(SHIPPED)
    assert written(provider) == running(f"acme/triage@{COMMIT}") | {"tf-triage.yml": "mine"}


def test_it_refuses_a_short_hash_and_a_folder_without_a_provider(init, provider):
    assert "all 40 characters" in init(*OPTIONS[:3], COMMIT[:7]).stderr
    (provider / "go.mod").unlink()
    assert "run this in your provider's checkout" in init(*OPTIONS).stderr
    assert not written(provider)
