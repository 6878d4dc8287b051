"""The trials in patches.yml, and the providers that they patch."""

import shutil
import subprocess
from dataclasses import dataclass

import yaml

from tests.lab import tools
from tests.lab.scenario import Bug, Case, Scenario, Steps

MODULE = "example.com/acme/terraform-provider-lab"


@dataclass(frozen=True)
class Trial:
    provider: str  # its directory in testdata/
    template: str
    case: Case
    removal: Steps

    def __str__(self):
        return str(self.case)


def _trial(provider, sdk, config, name, *, template, before, shows, removal, seen_in="apply", after=()):
    bug = Bug(builds=[sdk], rule="", seen_in=seen_in, shows=shows)
    scenario = Scenario(name=name, code="", config=config, before=before, bugs=[bug], after_fix=after)
    return Trial(provider, template, Case(scenario, bug, sdk), tuple(removal))


TRIALS = [
    _trial(directory, provider.get("sdk", directory), provider["config"], name, **fields)
    for directory, provider in yaml.safe_load((tools.LAB / "patches.yml").read_text(encoding="utf-8")).items()
    for name, fields in provider["trials"].items()
]


def check_out(provider, sdk, directory):
    """A provider's repository as its maintainer would have it, on the lab's own module versions."""
    shutil.copytree(tools.LAB / "testdata" / sdk, directory)
    shutil.copytree(tools.LAB / "testdata" / provider, directory, dirs_exist_ok=True)  # it may replace some files
    shutil.copytree(tools.LAB / "testdata/client", directory / "internal/client")
    shutil.copy(tools.LAB / "go.sum", directory)
    (directory / "go.mod").write_text((tools.LAB / "go.mod").read_text().replace("module lab", f"module {MODULE}"))
    subprocess.run(["git", "init", "--quiet"], cwd=directory, check=True)
    return directory


def compile_into(plugins, source):
    """Without symbols, linking takes half the time. Stack traces keep their lines."""
    tools.go("build", "-ldflags=-s -w", "-o", plugins / "terraform-provider-lab", ".", directory=source)
    return plugins
