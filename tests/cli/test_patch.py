"""`explain --source`, for the places and the patch."""

import json
import subprocess

from tests.provider.samples import write
from tests.provider.widgets import GO_MOD, MODULE, PATH, changed, framework
from tests.running import run_command


def explain(directory, text, *options):
    return run_command("explain", "-", *options, cwd=directory, stdin=text)


def test_git_applies_the_printed_patch(tmp_path):
    write(tmp_path, {PATH: framework(), "go.mod": GO_MOD})
    patch = explain(tmp_path, changed("null", ""), "--source", ".", "--format", "patch").stdout
    subprocess.run(["git", "apply"], input=patch.encode(), cwd=tmp_path, check=True)
    assert "!model.Note.IsNull()" in (tmp_path / PATH).read_text()


def test_without_a_patch_nothing_is_printed_for_git(tmp_path):
    result = explain(
        write(tmp_path, {PATH: framework(), "go.mod": GO_MOD}), changed("a", "b"), "--source", ".", "--format", "patch"
    )
    assert (result.returncode, result.stdout, result.stderr.startswith("No patch")) == (0, "", True)


def test_a_patch_needs_the_source(tmp_path):
    result = explain(tmp_path, changed("null", ""), "--format", "patch")
    assert (result.returncode, "--source" in result.stderr) == (2, True)


def test_the_result_is_the_same_with_and_without_the_repositorys_name(tmp_path):
    unnamed = framework().replace('req.ProviderTypeName + "_widget"', "typeName").replace("widgetResource", "impl")
    write(tmp_path, {PATH: unnamed, "go.mod": f"module {MODULE}/v2\n"})
    options = ["--source", ".", "--format", "json"]

    alone = explain(tmp_path, changed("null", ""), *options).stdout

    assert alone == explain(tmp_path, changed("null", ""), *options, "--repo", "acme/terraform-provider-example").stdout
    assert json.loads(alone)["findings"][0]["places"][0]["role"] == "response"
