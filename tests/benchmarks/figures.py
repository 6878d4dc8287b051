"""A line of the table, and the ways of measuring that several share."""

import re
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

RUNS = 3  # of whatever takes seconds; its figure is their median


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str
    target: str
    met: bool


def median_seconds(*tasks, rounds):
    """Of each task. They take turns, so that a busy moment slows them alike."""
    times = [[] for _ in tasks]
    for _ in range(rounds):
        for task, taken in zip(tasks, times, strict=True):
            started = time.perf_counter()
            task()
            taken.append(time.perf_counter() - started)
    return [statistics.median(taken) for taken in times]


def megabytes(process, field):
    """VmRSS is the resident memory now, and VmHWM its peak. Both are 0 once the process has ended."""
    found = re.search(rf"{field}:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def ms(seconds):
    return f"{seconds * 1000:.2f} ms" if seconds < 0.01 else f"{seconds * 1000:.0f} ms"
