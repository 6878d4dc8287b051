"""A short run's processor time, against that of a Python that only imports the run's main libraries."""

import resource
import statistics
import subprocess
import sys

from tests.benchmarks import reports
from tests.benchmarks.figures import Figure
from tests.running import COMMAND, clean_environment

ROUNDS = 15
TARGET = 2.5
_SHARED = "from pydantic import BaseModel; import jinja2, markdown_it, typer, yaml"  # pydantic itself loads lazily
EXPLAIN_LIBRARIES = f"{_SHARED}, rich.markdown"
ACTION_LIBRARIES = f"{_SHARED}, aiohttp, gidgethub.sansio"


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _seconds(directory, *command):
    before = children_seconds()
    subprocess.run(command, cwd=directory, env=clean_environment(), stdout=subprocess.DEVNULL, check=True)
    return children_seconds() - before


def import_seconds(directory, libraries):
    return _seconds(directory, sys.executable, "-c", libraries)


def against_libraries(name, rounds):
    """Each round is the seconds of the run, and of the import just after it."""
    ours, bare = map(statistics.median, zip(*rounds, strict=True))
    measured = f"{ours / bare:.1f} × the import of its libraries ({ours:.2f} against {bare:.2f} s)"
    return Figure(name, measured, f"≤ {TARGET} ×", ours <= TARGET * bare)


def explain(directory):
    (directory / "report.md").write_text(reports.typical())
    rounds = [
        (_seconds(directory, COMMAND, "explain", "report.md"), import_seconds(directory, EXPLAIN_LIBRARIES))
        for _ in range(ROUNDS)
    ]
    yield against_libraries("The whole of `explain`, on the processor", rounds)
