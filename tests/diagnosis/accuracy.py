"""Scores the bot on labelled cases: python -m tests.diagnosis.accuracy [--misses] [FILE ...]"""

import argparse
import json
import re
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import replay_export
from bot.triage.config import Config
from bot.triage.issue import Issue

CASES = Path(__file__).parent / "cases"
OPENED = datetime(2025, 1, 1, tzinfo=UTC)
FIGURES = [
    "signature",
    "location",
    "cause",
    "sure",
    "sure-right",
    "answered",
    "said-right",
    "helped",
    "harmless",
    "silent",
]


def read_cases(path):
    return [case for case in map(json.loads, path.read_bytes().splitlines()) if not case.get("disputed")]


def decision_on(case):
    """What the bot would do unasked, in a repository with no other issue."""
    issue = Issue(1, case["title"], case["body"], None, OPENED, OPENED)
    [(_, decision)] = replay_export(Pipeline(case["repo"], Config()), [(case["repo"], issue)])
    return decision


def judge(case):
    """Whether the case counts for each figure that applies to it."""
    expect, decision = case["expect"], decision_on(case)
    findings, comment = decision.case.diagnosis.findings, decision.comment
    lead = findings[0] if findings else None
    is_right = lead is not None and lead.cause in expect["causes"]
    names_cause = lead is not None and lead.cause != "undetermined"
    marks = {}
    if comment and names_cause:
        marks["said-right"] = is_right
    if "never" in case:
        marks["harmless"] = not any(re.search(pattern, comment or "", re.IGNORECASE) for pattern in case["never"])
    if expect["signature"] == "none":
        return marks | {"silent": not comment and not decision.labels}
    marks["signature"] = expect["signature"] in list(dict.fromkeys(finding.signature for finding in findings))[:2]
    if expect["resource_type"] and expect["attribute"]:
        places = {(finding.resource_type, path) for finding in findings for path in finding.attributes}
        marks["location"] = (expect["resource_type"], expect["attribute"]) in places
    marks["cause"] = is_right
    marks["sure"] = names_cause and lead.confidence == "high"
    if marks["sure"]:
        marks["sure-right"] = is_right
    if "prose-only" not in case["forms"] and expect["signature"] != "legacy-tolerated":
        marks["answered"] = bool(comment)
        marks["helped"] = bool(comment) and is_right
    return marks


def score(cases):
    """For each figure, each case's mark."""
    figures = defaultdict(dict)
    for case in cases:
        for figure, mark in judge(case).items():
            figures[figure][case["id"]] = mark
    return {figure: figures[figure] for figure in FIGURES if figure in figures}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(CASES.glob("*.jsonl")))
    parser.add_argument("--misses", action="store_true", help="name the cases that each figure missed")
    args = parser.parse_args()
    for path in args.files:
        print(path.name)
        for figure, marks in score(read_cases(path)).items():
            hits = sum(marks.values())
            print(f"  {figure:11} {hits / len(marks):4.0%} ({hits}/{len(marks)})")
            if args.misses and figure != "sure":
                print(*(f"    {id}\n" for id, mark in marks.items() if not mark), sep="", end="")


if __name__ == "__main__":
    main()
