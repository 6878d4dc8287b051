"""The checks' trials, and the providers that they lint. docs/contributing/lab.md describes the format."""

from typing import Literal

import yaml
from pydantic import BaseModel

from bot.lint.run import lint_provider
from bot.provider.files.directory import DirectoryTree
from tests.lab import tools
from tests.lab.patching import PROVIDERS, case_on, check_out, replaced, resource_file
from tests.lab.scenario import SeenIn, Steps

_FILE = yaml.safe_load((tools.LAB / "checks.yml").read_text(encoding="utf-8"))


class Trial(BaseModel, extra="forbid"):
    check: str
    name: str
    provider: Literal[*PROVIDERS]
    twin: dict[str, str] = {}
    flaw: dict[str, str]
    attribute: str
    error: str
    shows: str | None = None
    before: Steps = ()
    seen_in: SeenIn = "apply"
    patched: bool = False
    diagnosed_as: str | None = None

    def __str__(self):
        return f"{self.check}.{self.name}"

    @property
    def case(self):
        return case_on(self.provider, self.name, self.before, self.seen_in)

    def check_out_twin(self, directory):
        return _edited(check_out(self.provider, directory), _FILE["sound"][self.provider], self.twin)

    def check_out_flawed(self, directory):
        return _edited(self.check_out_twin(directory), self.flaw)

    def flaw_in(self, source):
        flaws = flaws_of(source)
        found = [one for one in flaws if (one.check, one.attribute) == (self.check, self.attribute)]
        assert found, f"the flaws are {flaws}"
        return found[0]


TRIALS = [
    Trial(check=check, name=name, **fields)
    for check, trials in _FILE["trials"].items()
    for name, fields in trials.items()
]


def flaws_of(source):
    outcome = lint_provider(DirectoryTree(source), "terraform-provider-lab", ())
    assert len(outcome.checked) == 1, "the resource could not be read"
    return outcome.flaws


def _edited(source, *rounds):
    """Without gofmt, since `make test` has no Go."""
    file = resource_file(source)
    for replacements in rounds:
        file.write_text(replaced(file.read_text(), replacements))
    return source
