"""The rows that need no server: diagnosis, how it grows, and a replay."""

import json
import random
import subprocess
import time
from datetime import UTC, datetime, timedelta
from functools import partial

from markdown_it import MarkdownIt

from bot.diagnosis.catalog import builtin_catalog
from bot.diagnosis.engine import diagnose
from tests.benchmarks import reports
from tests.benchmarks.figures import Figure, median_seconds, megabytes, ms
from tests.fake_github import FakeGitHub, shapes
from tests.running import COMMAND, clean_environment

REPLAYED = 50_000
REPLAY_LIMIT_SECONDS = 300


def _diagnose(text):
    findings = diagnose(text, builtin_catalog(), title="Apply fails on a new cache", provider="example").findings
    assert findings and findings[0].confidence != "low"


def diagnosis(_):
    text = reports.typical()
    ours, bare = median_seconds(partial(_diagnose, text), partial(MarkdownIt().parse, text), rounds=500)
    measured = f"median {ms(ours)}; {ours / bare:.1f} × a bare Markdown parse ({ms(bare)})"
    yield Figure(f"Diagnosis of a typical {len(text.encode()) / 1000:.0f} KB report", measured, "≤ 5 ms", ours <= 0.005)


def growth(_):
    ratios = {}
    for shape, body in reports.LONG_BODIES.items():
        short = body(20_000)
        long = body(10 * len(short))
        times = median_seconds(partial(_diagnose, short), partial(_diagnose, long), rounds=15)
        ratios[shape] = times[1] / times[0]
    measured = ", ".join(f"{shape} {ratio:.1f} ×" for shape, ratio in ratios.items())
    yield Figure("Ten times the body", measured, "≤ 12 × the time", max(ratios.values()) <= 12)


def replay(directory):
    issues, results = directory / "issues.jsonl", directory / "results.jsonl"
    _write_history(issues)
    started, peak = time.perf_counter(), 0
    with results.open("w") as output:
        process = subprocess.Popen(
            [COMMAND, "replay", issues, "--format", "json"], cwd=directory, env=clean_environment(), stdout=output
        )
    while process.poll() is None:
        peak = max(peak, megabytes(process, "VmHWM"))
        if time.perf_counter() - started > REPLAY_LIMIT_SECONDS:
            process.kill()
        time.sleep(0.05)
    seconds = time.perf_counter() - started
    assert process.returncode == 0, f"the replay ended with {process.returncode} after {seconds:.0f} s"
    with results.open() as lines:
        assert sum(json.loads(line)["comment"] is not None for line in lines) == REPLAYED // 10
    name = f"Replay of {REPLAYED:,} issues, a tenth with errors"
    yield Figure(name, f"{seconds:.0f} s, {peak:.0f} MB", "≤ 60 s, ≤ 300 MB", seconds <= 60 and peak <= 300)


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
