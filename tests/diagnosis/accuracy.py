"""Scores the catalog on labelled cases: python -m tests.diagnosis.accuracy [--misses] [FILE ...]"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from pathlib import Path

from bot.diagnosis.catalog import builtin_catalog
from bot.diagnosis.engine import diagnose
from bot.provider.names import provider_name

CASES = Path(__file__).parent / "cases"


def read_cases(path):
    return [case for case in map(json.loads, path.read_bytes().splitlines()) if not case.get("disputed")]


def findings_of(case):
    provider = provider_name(case["repo"])
    return diagnose(case["body"], builtin_catalog(), title=case["title"], provider=provider).findings


def judge(case):
    """Whether the case counts for each figure that applies to it."""
    expect, findings = case["expect"], findings_of(case)
    speaks = any(finding.confidence != "low" for finding in findings)
    if expect["signature"] == "none":
        return {"silent": not speaks}
    lead = findings[0] if findings else None
    marks = {"signature": expect["signature"] in list(dict.fromkeys(finding.signature for finding in findings))[:2]}
    if expect["resource_type"] and expect["attribute"]:
        places = {(finding.resource_type, path) for finding in findings for path in finding.attributes}
        marks["location"] = (expect["resource_type"], expect["attribute"]) in places
    marks["cause"] = lead is not None and lead.cause in expect["causes"]
    marks["sure"] = lead is not None and lead.confidence == "high" and lead.cause != "undetermined"
    if marks["sure"]:
        marks["sure-right"] = marks["cause"]
    if "prose-only" not in case["forms"] and expect["signature"] != "legacy-tolerated":
        marks["answered"] = speaks
    return marks


def score(cases):
    """For each figure, each case's mark."""
    figures = defaultdict(dict)
    for case in cases:
        for figure, mark in judge(case).items():
            figures[figure][case["id"]] = mark
    return figures


def milliseconds(case):
    start = time.process_time()
    findings_of(case)
    return (time.process_time() - start) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(CASES.glob("*.jsonl")))
    parser.add_argument("--misses", action="store_true", help="name the cases that each figure missed")
    args = parser.parse_args()
    for path in args.files:
        cases = read_cases(path)
        print(path.name)
        for figure, marks in score(cases).items():
            hits = sum(marks.values())
            print(f"  {figure:11} {hits / len(marks):6.1%} ({hits}/{len(marks)})")
            if args.misses and figure != "sure":
                print(*(f"    {id}\n" for id, mark in marks.items() if not mark), sep="", end="")
        print(f"  median time {statistics.median(map(milliseconds, cases)):.2f} ms")


if __name__ == "__main__":
    main()
