"""The templates' trials, and the providers that they patch. docs/contributing/lab.md describes the format."""

import re
import shutil
import subprocess
from functools import cached_property
from typing import Literal

import yaml
from pydantic import BaseModel

from bot.provider.patches.catalog import TEMPLATES
from tests.lab import tools
from tests.lab.scenario import Bug, Case, Scenario, SeenIn, Steps

MODULE = "example.com/acme/terraform-provider-lab"
PROVIDERS = yaml.safe_load((tools.LAB / "patches.yml").read_text(encoding="utf-8"))


class Trial(BaseModel, extra="forbid"):
    template: str
    name: str
    provider: Literal[*PROVIDERS]
    flaw: dict[str, str] = {}
    config: dict[str, str] = {}
    before: Steps
    prose: str | None = None
    seen_in: SeenIn = "apply"
    shows: str
    then: Steps = ()
    after: Steps
    removal: Steps = ()

    def __str__(self):
        return f"{self.template}.{self.name}"

    @cached_property
    def case(self):
        return case_on(self.provider, self.name, self.before, self.seen_in, self.config, self.prose)


def case_on(provider, name, before, seen_in, edits=(), prose=None):
    sdk, config = PROVIDERS[provider]["sdk"], PROVIDERS[provider]["config"]
    for old, new in dict(edits).items():
        config = config.replace(old, new)
    bug = Bug(builds=[sdk], rule="", seen_in=seen_in, shows="")
    return Case(Scenario(name=name, code="", config=config, prose=prose, before=before, bugs=[bug]), bug, sdk)


TRIALS = [
    Trial(template=template.name, name=name, **fields)
    for template in TEMPLATES
    for name, fields in yaml.safe_load(template.trials).items()
]


def check_out(provider, directory):
    """A provider's repository as its maintainer would have it, on the lab's own module versions."""
    shutil.copytree(tools.LAB / "testdata" / PROVIDERS[provider]["sdk"], directory)
    shutil.copytree(tools.LAB / "testdata" / provider, directory, dirs_exist_ok=True)  # it may replace some files
    shutil.copytree(tools.LAB / "testdata/client", directory / "internal/client")
    shutil.copy(tools.LAB / "go.sum", directory)
    (directory / "go.mod").write_text((tools.LAB / "go.mod").read_text().replace("module lab", f"module {MODULE}"))
    subprocess.run(["git", "init", "--quiet"], cwd=directory, check=True)
    return directory


def resource_file(source):
    (file,) = source.glob("internal/provider/*thing*.go")
    return file


def replaced(code, replacements):
    """Replaces regular expressions."""
    for pattern, replacement in replacements.items():
        code, count = re.subn(pattern, replacement, code)
        assert count, pattern
    return code


def rewrite(file, replacements):
    file.write_text(replaced(file.read_text(), replacements))
    gofmt("-w", file)


def gofmt(*arguments):
    root = subprocess.check_output([tools.find("go"), "env", "GOROOT"], text=True).strip()
    return subprocess.run([f"{root}/bin/gofmt", *arguments], stdout=subprocess.PIPE, text=True, check=False).stdout


def compile_into(plugins, source):
    """Without symbols, linking takes half the time. Stack traces keep their lines."""
    tools.go("build", "-ldflags=-s -w", "-o", plugins / "terraform-provider-lab", ".", directory=source)
    return plugins
