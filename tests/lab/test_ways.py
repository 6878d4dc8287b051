"""Each patch compiles, however the resource is written, on the oldest and the newest library that it is offered for."""

import re
import shutil
import subprocess

import pytest
import yaml

from bot.provider.patches.catalog import OLDEST
from tests.lab import tools
from tests.lab.patching import MODULE, check_out, gofmt, resource_file, rewrite
from tests.provider import widgets
from tests.provider.samples import line_of

PROVIDERS = yaml.safe_load((tools.LAB / "ways.yml").read_text(encoding="utf-8"))
OLDEST_MODULES = tools.LAB / "testdata/oldest"
ERRORS = {
    "description": widgets.changed("null", "", "description"),
    "owner": widgets.changed("", "null", "owner"),
    "public": widgets.changed("null", "cty.False", "public"),
    "aliases": widgets.changed("null", "cty.ListValEmpty(cty.String)", "aliases"),
    "tags": widgets.changed("cty.ListValEmpty(cty.String)", "null", "tags"),
    "case": widgets.changed("North", "north", "region"),
    "whitespace": widgets.changed("run ", "run", "script"),
    "case diff": widgets.diff('~ region = "north" -> "North"'),
    "whitespace diff": widgets.diff('~ script = "run" -> "run "'),
    "unknown": widgets.UNKNOWN_STRINGS,
    "locked": widgets.changed("null", "cty.False", "locked"),
    "zone": "example_widget.main: Creating...\n\n" + widgets.changed("null", "east", "zone"),
    "zone diff": widgets.diff('- zone = "east" -> null'),
    "password": widgets.result(".password: inconsistent values for sensitive attribute"),
}


@pytest.mark.parametrize("sdk", OLDEST)
def test_the_lab_has_the_oldest_release_that_gets_patches(sdk):
    module = widgets.SDK if sdk == "sdkv2" else widgets.FRAMEWORK
    assert f"{module} v{OLDEST[sdk]}\n" in (OLDEST_MODULES / sdk / "go.mod").read_text()


def error_in(code, path, name):
    if name != "crash":
        return ERRORS[name].replace("example_widget", "lab_thing")
    function = re.findall(r"^func (\w+)", code.partition("*thing.Endpoint")[0], re.MULTILINE)[-1]
    return widgets.panic(function, line_of(code, "*thing.Endpoint"), path=path).replace(widgets.MODULE, MODULE)


def patch_in_turn(source, file, errors):
    """Gives the errors that got no patch."""
    unpatched = []
    for name in errors:
        finding = widgets.decide(
            source, error_in(file.read_text(), file.relative_to(source), name)
        ).case.diagnosis.findings[0]
        if finding.repair.patch:
            subprocess.run(["git", "apply"], input=finding.repair.patch.diff, text=True, cwd=source, check=True)
        else:
            unpatched.append(name)
    return unpatched


@pytest.mark.lab
@pytest.mark.timeout(600)
@pytest.mark.parametrize("name", PROVIDERS)
def test_every_patch_compiles(name, tmp_path):
    provider, sdk = PROVIDERS[name], PROVIDERS[name].get("sdk", name)
    batch = check_out(name, tmp_path / "batch")  # a package for each way, so that one build serves them all
    unpatched = {}
    for title, way in provider["ways"].items():
        source = check_out(name, tmp_path / title.replace(" ", "_"))
        shutil.copy(OLDEST_MODULES / sdk / "go.mod", source)
        file = resource_file(source)
        rewrite(file, way.get("replace", {}))
        unpatched[title] = patch_in_turn(source, file, provider["errors"])
        shutil.copytree(file.parent, batch / "internal/ways" / source.name)

    assert unpatched == {title: way.get("unpatched", []) for title, way in provider["ways"].items()}
    assert gofmt("-d", batch / "internal/ways") == ""
    tools.go("build", "./internal/ways/...", directory=batch)
    shutil.copytree(OLDEST_MODULES / sdk, batch, dirs_exist_ok=True)
    tools.go("build", "./internal/ways/...", directory=batch)
