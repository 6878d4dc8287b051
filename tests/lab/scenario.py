"""Reading scenario files. docs/contributing/lab.md describes the format."""

import re
import textwrap
from dataclasses import dataclass
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict

from tests.lab.tools import CURRENT, LAB

CAPTURED = LAB / "captured"
_FIX_LINES = re.compile(r"^\t*// fix: (\S+)\n(.*?)^\t*// end$", re.MULTILINE | re.DOTALL)
# A plan alone is not a bug report: someone has to say that it comes back.
_RECURS = "This diff comes back after every apply."
# Such errors usually come from the framework, so the bot assumes it unless the issue or the provider's source differs.
_USES_SDKV2 = "The provider uses github.com/hashicorp/terraform-plugin-sdk/v2 v2.41.1."

Steps = tuple[str | dict[str, Any], ...]
SeenIn = Literal["apply", "crash", "plan", "first plan", "failed plan", "show", "log", "state", "test", "import test"]
Build = Literal["sdkv2", "framework", "framework-no-readback", "sdkv2-strict"]


class Bug(BaseModel, extra="forbid"):
    """How a scenario's bug shows on some builds of the provider, and what to try there."""

    builds: tuple[Build, ...]
    rule: str
    seen_in: SeenIn = "apply"
    also_in: Literal["test", "strict"] | None = None
    also_after: dict[str, str] | None = None
    shows: str
    state: Literal["tainted", "saved", "absent", "untouched"] | None = None
    workaround: dict[str, Steps] = {}
    avoid: dict[str, Steps] = {}


class Scenario(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    code: str
    tools: tuple[str, ...] = CURRENT
    config: str
    files: dict[str, str] = {}
    prose: str | None = None
    with_config: bool = False
    before: Steps = ()
    replaces: bool = False
    bugs: tuple[Bug, ...]
    fixed_config: dict[str, str] = {}
    after_fix: Steps = ()

    @property
    def has_fix(self):
        return "lab.Fixed" in self.code or bool(self.fixed_config)


@dataclass(frozen=True)
class Case:
    """One bug on one build, reached in one way."""

    scenario: Scenario
    bug: Bug
    build: Build
    way: str = ""

    def __str__(self):
        return ".".join(filter(None, [self.scenario.name, self.build, self.way]))

    @property
    def sdk(self):
        return self.build.partition("-")[0]

    @property
    def fix_lines(self):
        """The Go lines that are marked for this build, as a rule shows them."""
        marked = dict(_FIX_LINES.findall(self.scenario.code))
        lines = marked.get(self.build) or marked.get(self.sdk) or marked.get("both")
        return lines and textwrap.dedent(lines).strip("\n") + "\n"

    def captured(self, tool):
        return CAPTURED / tool / f"{self}.txt"

    def issue(self, output):
        """An issue's body: the untouched output, after the least that a reporter must say."""
        prose = self.scenario.prose or (_RECURS if self.bug.seen_in == "plan" else "")
        if self.build == "sdkv2-strict":
            prose += _USES_SDKV2
        pasted = [self.scenario.config, output] if self.scenario.with_config else [output]
        return "\n\n".join([prose, *(f"```\n{text}\n```" for text in pasted)])


def _load(file):
    header, code = file.read_text(encoding="utf-8").removeprefix("/*\n").split("\n*/\n", 1)
    return Scenario(name=file.stem, code=code, **yaml.safe_load(header))


def _cases(scenario):
    for bug in scenario.bugs:
        for build in bug.builds:
            yield Case(scenario, bug, build)
            if bug.also_after:
                yield Case(scenario, bug.model_copy(update={"state": "saved", "avoid": {}}), build, "update")
            if bug.also_in == "strict":
                yield Case(scenario, bug.model_copy(update={"avoid": {}}), "sdkv2-strict")
            if bug.also_in == "test":
                in_test = {"seen_in": "test", "state": None, "workaround": {}, "avoid": {}}
                yield Case(scenario, bug.model_copy(update=in_test), build, "test")


SCENARIOS = {file.stem: _load(file) for file in sorted((LAB / "scenarios").glob("*.go")) if file.stem != "doc"}
CASES = [case for scenario in SCENARIOS.values() for case in _cases(scenario)]
RUNS = [(case, tool) for case in CASES for tool in case.scenario.tools]
