import json
import re

import pytest
import yaml
from typer.testing import CliRunner

from bot.cli.rules import app
from bot.diagnosis.rules.catalog import BUILTIN_RULES, builtin_catalog

RULE = (BUILTIN_RULES / "inconsistent-result" / "case-changed.yml").read_text(encoding="utf-8")


def run(*args):
    return CliRunner().invoke(app, list(map(str, args)))


def test_list_names_every_rule():
    assert set(builtin_catalog().rules) <= set(run("list").stdout.split())


def test_show_gives_conditions_and_advice():
    output = run("show", "Case-Changed").stdout
    assert "difference: case" in output
    assert "Workaround" in output


@pytest.mark.parametrize(("word", "nearest"), [("case-chagned", "case-changed"), ("case-normalized", "case-diff")])
def test_an_unknown_id_gets_the_nearest(word, nearest):
    outcome = run("show", word)
    assert outcome.exit_code == 2
    assert nearest in outcome.stderr


def test_the_repositorys_own_rules_are_listed_and_shown(tmp_path, monkeypatch):
    own = yaml.safe_load(RULE) | {"id": "our-own", "headline": "our API shouts"}
    settings = {"rules": [own], "disabled_rules": ["case-changed"], "advice": [{"rule": "our-own", "text": "Ask us."}]}
    for folder in (".git", ".github", "internal"):
        (tmp_path / folder).mkdir()
    (tmp_path / ".github/tf-triage.yml").write_text(yaml.safe_dump(settings))

    assert "our-own" not in run("list").stdout
    assert re.search(r"our-own .*this repository's own", run("list", "--source", tmp_path).stdout)
    monkeypatch.chdir(tmp_path / "internal")
    assert re.search(r" case-changed .*disabled", run("list").stdout)
    shown = run("show", "our-own").stdout
    assert "our API shouts" in shown and "Local advice: Ask us." in shown


def test_the_built_in_rules_pass():
    outcome = run("check")
    assert (outcome.exit_code, outcome.stderr) == (0, "")
    assert f"Rules: {len(builtin_catalog().rules)}." in outcome.stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_passes_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "Own.YAML").write_text(RULE, encoding=encoding, newline="\r\n")
    assert run("check", tmp_path).stdout.startswith("No problems. Rules: 1.")


def test_every_broken_file_is_named(tmp_path):
    (tmp_path / "a.yml").write_text(RULE.replace("difference: case", "difference: order"))
    (tmp_path / "b.yml").write_text(RULE)
    (tmp_path / "c.yml").write_text(RULE.replace("confidence: high", "confidence: total"))
    (tmp_path / "d.yml").write_text(f"# café\n{RULE}", encoding="latin-1", errors="replace")
    outcome = run("check", tmp_path)
    assert outcome.exit_code == 1
    assert "case-changed: examples.match[0]: should match, but got" in outcome.stderr
    assert "case-changed: needs difference order (it is case)" in outcome.stderr
    assert "b.yml: id: another file also defines case-changed" in outcome.stderr
    assert "c.yml, line 6: confidence: should be 'low', 'medium' or 'high'" in outcome.stderr
    assert "d.yml: not UTF-8 text" in outcome.stderr


@pytest.mark.parametrize(("name", "reason"), [("missing", "does not exist"), (".", "holds no .yml")])
def test_an_unusable_path_exits_2(tmp_path, name, reason):
    outcome = run("check", tmp_path / name)
    assert outcome.exit_code == 2
    assert reason in outcome.stderr


def test_the_generated_pages_are_printed():
    assert "### case-changed" in run("reference").stdout
    assert "| `difference` |" in run("facts").stdout
    assert "headline" in json.loads(run("schema").stdout)["anyOf"][0]["required"]
