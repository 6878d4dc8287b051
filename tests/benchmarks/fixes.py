"""How often the places and the patch are where a public commit fixed the error.

    python -m tests.benchmarks.fixes [--only ID-PREFIX] [--verbose] CLONES

CLONES holds a git directory `OWNER+NAME/repo` for each provider in fixes.jsonl. A missing one is named and left out.
"""

import argparse
import json
import re
import subprocess
import tarfile
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from io import BytesIO
from pathlib import Path

from bot.cli.checkout import Checkout
from bot.diagnosis.repairs.repair import Repair
from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.triage.config import Config

CASES = [json.loads(line) for line in Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()]
NEAR = 5  # lines


def clone_of(case, clones):
    return clones / case["repo"].replace("/", "+") / "repo"


def export(case, clones, into):
    """The provider as it stood just before the fix. Some clones lack that one huge generated package."""
    patterns = ["*.go", "*.md", "go.mod", ":!vendor", ":!generated/kbapi"]
    archive = subprocess.check_output(["git", "-C", clone_of(case, clones), "archive", case["parent"], "--", *patterns])
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(into, [one for one in files if one.isfile()], filter="data")


def is_near(case, path, line):
    changes = (one for one in case["changed"] if one["path"] == path)
    return line is not None and any(one["start"] - NEAR <= line <= one["end"] + NEAR for one in changes)


def lines_touched(diff):
    path, line = None, 0
    for text in diff.split("\n"):
        if text.startswith("--- a/"):
            path = text.removeprefix("--- a/")
        elif hunk := re.match(r"@@ -(\d+)", text):
            line = int(hunk[1])
        elif not text.startswith("+++ "):
            if text[:1] in ("+", "-"):
                yield path, line
            line += text[:1] != "+"


def judge(clones, case):
    with tempfile.TemporaryDirectory() as folder:
        export(case, clones, folder)
        decision = explain_text(Pipeline(case["repo"], Config(), files=Checkout(folder).files), case["body"])
        repair = next((finding.repair for finding in decision.case.diagnosis.findings), Repair())
        near = [is_near(case, one.path, one.line) for one in repair.places]
        verdicts = {
            "file": not {one.path for one in repair.places}.isdisjoint(one["path"] for one in case["changed"]),
            "top-1": any(near[:1]),
            "top-3": any(near),
            "kind": case["fix_kind"] in repair.kinds[:2],
            "patched": repair.patch is not None,
        }
        if repair.patch:
            applied = subprocess.run(["git", "apply"], input=repair.patch.diff.encode(), cwd=folder, check=False)
            verdicts["patch-applies"] = applied.returncode == 0
            verdicts["patch-near"] = any(is_near(case, *place) for place in lines_touched(repair.patch.diff))
        return verdicts


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--only", default="")
    parser.add_argument("--verbose", action="store_true", help="list each case's misses")
    options = parser.parse_args()
    chosen = [case for case in CASES if case["id"].startswith(options.only)]
    for repository in sorted({case["repo"] for case in chosen if not clone_of(case, options.clones).exists()}):
        print(f"No clone of {repository}")
    cases = [case for case in chosen if clone_of(case, options.clones).exists()]
    hits, totals = Counter(), Counter()
    with ProcessPoolExecutor() as pool:
        for case, verdicts in zip(cases, pool.map(partial(judge, options.clones), cases), strict=True):
            totals.update(verdicts.keys())
            hits.update(figure for figure, is_hit in verdicts.items() if is_hit)
            if options.verbose:
                print(case["id"], *(figure for figure, is_hit in verdicts.items() if not is_hit))
    for figure, total in totals.items():
        print(f"{figure:14} {hits[figure]}/{total} ({hits[figure] / total:.0%})")


if __name__ == "__main__":
    main()
