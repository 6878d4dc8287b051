"""Measures the product against its targets, and prints a Markdown table. See docs/contributing/benchmarks.md."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import action, lookup, offline, serving, start

# Each takes an empty directory, and yields figures.
ROWS = {
    "diagnosis": offline.diagnosis,
    "growth": offline.growth,
    "start": start.explain,
    "replay": offline.replay,
    "backlog": offline.backlog,
    "lookup": lookup.lookup,
    "comment": serving.comment,
    "burst": serving.burst,
    "steady": serving.steady,
    "flood": serving.flood,
    "large-body": serving.large_body,
    "memory": serving.memory,
    "action": action.runs,
    "action-install": action.installation,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all by default")
    names = parser.parse_args().rows or list(ROWS)
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"no row is called {unknown[0]}; there are {', '.join(ROWS)}")
    print("| Figure | Measured | Target | Verdict |\n|---|---|---|---|", flush=True)
    all_met = True
    for name in names:
        with tempfile.TemporaryDirectory(prefix="tf-triage-bench-") as directory:
            for figure in ROWS[name](Path(directory)):
                verdict = "met" if figure.met else "**missed**"
                print(f"| {figure.name} | {figure.measured} | {figure.target} | {verdict} |", flush=True)
                all_met &= figure.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
