"""The rules against the lab's captured output. These tests need no Go and no Terraform."""

import re

import pytest

from bot.diagnosis.rules.catalog import builtin_catalog
from tests.lab import claims, tools
from tests.lab.scenario import CAPTURED, CASES, RUNS

ROOT = tools.LAB.parents[1]
RULES = builtin_catalog().rules
each_rule = pytest.mark.parametrize("rule", RULES.values(), ids=RULES)


@pytest.mark.parametrize(("case", "tool"), RUNS, ids=str)
def test_captured_output_gets_the_intended_advice(case, tool):
    claims.check_diagnosis(case, case.captured(tool).read_text(encoding="utf-8"))


@each_rule
def test_a_workaround_is_called_verified_exactly_if_the_lab_carries_it_out(rule):
    for workaround in rule.workaround:
        assert workaround.verified == claims.verified_workaround(rule, workaround), workaround.text


@each_rule
def test_a_fix_is_called_verified_exactly_if_the_lab_runs_it(rule):
    for fix in rule.fixes:
        assert fix.verified == claims.verified_fix(rule, fix), fix.text


@each_rule
def test_go_lines_are_those_that_were_compiled(rule):
    for fix in rule.fixes:
        for example in filter(None, claims.go_examples(fix)):
            assert any(claims.runs(case, example) for case in claims.cases_with_fix(rule, fix)), example


def test_every_workaround_trial_has_an_apply_that_must_succeed():
    for case in CASES:
        for steps in case.bug.workaround.values():
            assert "apply" in [step if isinstance(step, str) else next(iter(step)) for step in steps], case


def test_captured_output_belongs_to_a_case_and_holds_no_local_path():
    files = set(CAPTURED.glob("*/*.txt"))
    assert files == {case.captured(tool) for case, tool in RUNS}
    assert not [file for file in files if re.search(r"(?<![\w.])/(?!bin/sh)\w+/\w", file.read_text(encoding="utf-8"))]


@pytest.mark.parametrize("tool", [*tools.CURRENT, tools.OLD_TERRAFORM])
def test_ci_installs_the_versions_that_the_rules_name(tool):
    name, version = (CAPTURED / tool / "VERSION").read_text().split()
    assert f"install {name.lower()} {version} " in (ROOT / ".ci/install-lab").read_text()
