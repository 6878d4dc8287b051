"""Verdicts on model-labelled reports; a public one's `source` credits its issue. `pytest -s` prints the figures."""

import json
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import replay_export
from bot.triage.config import Config
from bot.triage.issue import Issue

FLOORS = {"precision": 1.0, "recall": 0.8, "surfaced": 0.9, "regression": 1.0}


def filed(report):
    return datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=report["number"])


def as_issue(report, reports):
    """It is closed just before a report of its bug that is marked `after_fix`."""
    comebacks = [filed(r) for r in reports if r["group"] == report["group"] and r.get("after_fix") and r is not report]
    closed = comebacks[0] - timedelta(minutes=1) if comebacks else None
    issue = Issue(report["number"], report["title"], report["body"], None, filed(report), filed(report), closed)
    return report["repo"], issue


@pytest.mark.parametrize("name", ["duplicates.jsonl", "pairs.jsonl"])
def test_the_figures_hold(name):
    reports = [json.loads(line) for line in Path(__file__).with_name(name).read_bytes().splitlines()]
    replayed = replay_export(Pipeline("", Config()), (as_issue(report, reports) for report in reports))
    decisions = {(repo, decision.entry.number): decision for repo, decision in replayed}
    outcomes = defaultdict(list)
    for report in (r for r in reports if not r.get("ambiguous")):
        decision = decisions[report["repo"], report["number"]]
        original, regression = decision.entry.duplicate_of, decision.entry.regression_of
        same_bug = {r["number"] for r in reports if r["group"] == report["group"] and r["number"] < report["number"]}
        if original:
            outcomes["precision"].append(original in same_bug and not report.get("after_fix"))
        if same_bug:
            named = {original, regression, *(match.entry.number for match in decision.verdict.related)}
            outcomes["surfaced"].append(bool(named & same_bug))
            if report.get("after_fix"):
                outcomes["regression"].append(regression in same_bug)
            elif not report.get("related_suffices"):
                outcomes["recall"].append(original in same_bug)
    print(name, {figure: f"{sum(hits)}/{len(hits)}" for figure, hits in outcomes.items()})
    for figure, floor in FLOORS.items():
        assert sum(outcomes[figure]) >= floor * len(outcomes[figure]) > 0, figure
