"""The rows that need no server: diagnosis, how it grows, a replay and a backlog."""

import json
import random
import statistics
import subprocess
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from markdown_it import MarkdownIt

from bot.diagnosis.engine import diagnose
from bot.diagnosis.rules.catalog import builtin_catalog
from bot.triage.commands import find_explain
from bot.triage.markup import prose
from tests.benchmarks import reports
from tests.benchmarks.figures import RUNS, Figure, median_seconds, megabytes, ms
from tests.fake_github import FakeGitHub, shapes
from tests.hostile_texts import ERROR, HOSTILE_TEXTS
from tests.running import COMMAND, clean_environment

REPLAYED = 50_000
REPLAY_LIMIT_SECONDS = 300


def _diagnose(text):
    findings = diagnose(text, builtin_catalog(), title="Trouble with a new cache", provider="example").findings
    assert findings and findings[0].confidence != "low"


def diagnosis(_):
    text = reports.typical()
    ours, bare = median_seconds(partial(_diagnose, text), partial(MarkdownIt().parse, text), rounds=500)
    measured = f"median {ms(ours)}; {ours / bare:.1f} × a bare Markdown parse ({ms(bare)})"
    yield Figure(f"Diagnosis of a typical {len(text.encode()) / 1000:.0f} KB report", measured, "≤ 3 ms", ours <= 0.003)


def growth(_):
    ratios = {}
    for shape, body in reports.LONG_BODIES.items():
        short = body(20_000)
        long = body(10 * len(short))
        times = median_seconds(partial(_diagnose, short), partial(_diagnose, long), rounds=15)
        ratios[shape] = times[1] / times[0]
    measured = ", ".join(f"{shape} {ratio:.1f} ×" for shape, ratio in ratios.items())
    yield Figure("Ten times the body", measured, "≤ 12 × the time", max(ratios.values()) <= 12)
    ratios, slowest = {}, 0.0
    for shape, text in HOSTILE_TEXTS.items():
        times = median_seconds(*(partial(_read_hostile, text(size)) for size in (6_500, 65_000)), rounds=5)
        ratios[shape], slowest = times[1] / times[0], max(slowest, times[1])
    worst = max(ratios, key=ratios.get)
    measured = f"{len(ratios)} shapes; at most {ratios[worst]:.1f} × ({worst}), and {ms(slowest)} for 65 KB"
    yield Figure("Ten times a hostile text", measured, "≤ 20 × the time, ≤ 1 s", ratios[worst] <= 20 and slowest <= 1)


def _read_hostile(text):
    """As an issue's body, as a comment and as a maintainer's note."""
    assert diagnose(f"{ERROR}\n\n{text}", builtin_catalog(), provider="acme").findings
    find_explain(f"{text}\n\n/explain")
    prose(text)


def replay(directory):
    seconds, peak, output = _run_on_history("replay", directory)
    with output.open() as lines:
        assert sum(json.loads(line)["comment"] is not None for line in lines) == REPLAYED // 10
    name = f"Replay of {REPLAYED:,} issues, a tenth with errors"
    yield Figure(name, f"{seconds:.0f} s, {peak:.0f} MB", "≤ 20 s, ≤ 300 MB", seconds <= 20 and peak <= 300)


def backlog(directory):
    seconds, peak, output = _run_on_history("backlog", directory)
    assert len(json.loads(output.read_text())["clusters"][0]["members"]) > 10
    name = f"Backlog of the same {REPLAYED:,} issues"
    yield Figure(name, f"{seconds:.0f} s, {peak:.0f} MB", "≤ 60 s, ≤ 300 MB", seconds <= 60 and peak <= 300)


def _run_on_history(command, directory):
    """The median seconds, the highest peak of memory, and the file with the output."""
    issues, results = directory / "issues.jsonl", directory / "results.json"
    _write_history(issues)
    times, peaks = zip(*(_run(command, issues, results) for _ in range(RUNS)), strict=True)
    return statistics.median(times), max(peaks), results


def _run(command, issues, results):
    arguments = [COMMAND, command, issues, "--format", "json"]
    started, peak = time.perf_counter(), 0
    with results.open("w") as output, results.with_suffix(".log").open("w") as log:
        process = subprocess.Popen(arguments, cwd=issues.parent, env=clean_environment(), stdout=output, stderr=log)
    while process.poll() is None:
        peak = max(peak, megabytes(process, "VmHWM") + _megabytes_of_workers(process))
        if time.perf_counter() - started > REPLAY_LIMIT_SECONDS:
            process.kill()
        time.sleep(0.05)
    seconds = time.perf_counter() - started
    assert process.returncode == 0, f"{command} ended after {seconds:.0f} s: {results.with_suffix('.log').read_text()}"
    return seconds, peak


def _megabytes_of_workers(process):
    """Their private memory: they share the interpreter and its libraries with the command."""
    total = 0
    with suppress(OSError):  # one has just ended
        for pid in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split():
            total += megabytes(SimpleNamespace(pid=pid), "RssAnon")
    return total


def _write_history(path):
    chance, start = random.Random(1), datetime(2020, 1, 1, tzinfo=UTC)
    with FakeGitHub(validate=False) as github, path.open("w") as file:
        repo = github.create_repository()
        for number in range(REPLAYED):
            body = (reports.unrelated if number % 10 else reports.typical)(*reports.skewed_place(chance))
            issue = repo.open_issue(body, at=start + timedelta(hours=number))
            if chance.random() < 0.8:
                issue.close(at=issue.created_at + timedelta(days=chance.randrange(1, 200)))
            print(json.dumps(shapes.issue(issue)), file=file)
            issue.body = ""  # or this process would hold them all
