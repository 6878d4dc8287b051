"""The product as a user gets it: the wheel, the Python API and the README."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

import bot
from tests import samples
from tests.running import clean_environment, run_command

ROOT = Path(__file__).parents[1]


def test_the_wheel_works_outside_the_checkout_and_holds_no_tests(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        assert {name.partition("/")[0].partition("-")[0] for name in archive.namelist()} == {"bot", "tf_triage"}
    program = (
        "import sys, bot, bot.service.server, bot.store.database as database;"
        "database.open_database('sqlite:///new.db'); print(bot.__file__, bot.explain(sys.stdin.read()).comment)"
    )
    environment = clean_environment({"PYTHONPATH": str(tmp_path / "site")})
    output = subprocess.check_output(
        [sys.executable, "-c", program], input=samples.COUNTER, text=True, cwd=tmp_path, env=environment
    )
    assert output == f"{tmp_path}/site/bot/__init__.py {bot.explain(samples.COUNTER).comment}\n"


def test_the_python_api():
    assert bot.__all__ == ["Explanation", "explain"]
    result = bot.explain(samples.COUNTER, title="Bug", repository="example/terraform-provider-example")
    assert (result.findings[0]["cause"], result.findings[0]["attributes"]) == ("stale-computed", ["version"])


def test_the_readme_shows_what_explain_prints_for_its_error(tmp_path):
    readme = (ROOT / "README.md").read_text()
    (tmp_path / "apply.log").write_text(re.search(r"<<'EOF'\n(.*?)EOF", readme, re.DOTALL)[1])
    shown = re.search(r"```text\n(.*?)```", readme, re.DOTALL)[1].split()
    assert run_command("explain", "apply.log", cwd=tmp_path).stdout.split()[: len(shown)] == shown


def test_links_between_the_pages_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")):
        for target in re.findall(
            r"\]\((?!https?:|#)([^)#\s]+)", re.sub(r"(?s:```.*?```)|`[^`\n]*`", "", page.read_text())
        ):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
