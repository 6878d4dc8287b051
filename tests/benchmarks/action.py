"""The Action's budgets: its requests, its time, and the time to install it."""

import random
import shutil
import statistics
import subprocess
import sys
import time

from tests.action.runner import ROOT, Workflow
from tests.benchmarks import reports
from tests.benchmarks.figures import Figure
from tests.benchmarks.start import ACTION_LIBRARIES, against_libraries, children_seconds, import_seconds
from tests.fake_github import FakeGitHub
from tests.running import clean_environment
from tests.service.test_provider_knowledge import FILES

HISTORY = 2_000
ROUNDS = 7


def runs(directory):
    chance = random.Random(1)
    with FakeGitHub(validate=False) as github:
        repo = github.create_repository()
        repo.put_files(FILES, tag="v1.2.0")
        for number in range(HISTORY):
            body = (reports.unrelated if number % 10 else reports.typical)(*reports.skewed_place(chance))
            repo.open_issue(body, pull_request=number % 2 == 1)
        workflow = Workflow(repo, directory)
        for _ in range(2):  # these create the labels, which costs a request each
            workflow.run_command("issues", workflow.payload("opened", repo.open_issue(reports.typical())))
        workflow.run_command("schedule", {})

        processor = []

        def opened(write):
            issue, before = repo.open_issue(write(*reports.skewed_place(chance))), len(github.requests)
            started, used = time.perf_counter(), children_seconds()
            result = workflow.run_command("issues", workflow.payload("opened", issue))
            seconds = time.perf_counter() - started
            if write is reports.typical:
                processor.append((children_seconds() - used, import_seconds(directory, ACTION_LIBRARIES)))
            assert result.returncode == 0 and len(issue.bot_comments) == (write is reports.typical), result.stderr
            return seconds, github.requests[before:]

        unrelated, warm = ([opened(write) for _ in range(ROUNDS)] for write in (reports.unrelated, reports.typical))
        workflow.lose_cache()
        cold = [opened(reports.typical) for _ in range(3)]

    def most(rounds):
        return max(len(requests) for _, requests in rounds)

    def median(rounds):
        return statistics.median(seconds for seconds, _ in rounds)

    writes = sum(request.is_write for _, requests in unrelated for request in requests)
    yield Figure("Action: an unrelated issue", f"{most(unrelated)} requests, {writes} writes", "no write", not writes)
    yield Figure("Action: a diagnosis, warm cache", f"{most(warm)} requests", "≤ 12", most(warm) <= 12)
    allowed = 12 + HISTORY // 100 + 1
    name = f"Action: a diagnosis, no cache, {HISTORY:,} issues and pull requests"
    yield Figure(name, f"{most(cold)} requests, {median(cold):.1f} s", f"≤ {allowed} requests", most(cold) <= allowed)
    measured = f"{median(warm):.2f} s"
    yield Figure(
        "Action: the whole command for a diagnosis, warm cache", measured, "about 1 s (≤ 1.5)", median(warm) <= 1.5
    )
    yield against_libraries("Action: the same, on the processor", processor[:ROUNDS])


def installation(directory):
    """The commands of `action.yml`, and an archive in place of GitHub's cache. It downloads from PyPI."""
    venv = directory / "venv"

    def seconds(*commands):
        shutil.rmtree(venv, ignore_errors=True)
        started = time.perf_counter()
        for command in commands:
            subprocess.run(command, cwd=directory, env=clean_environment(), check=True)
        return time.perf_counter() - started

    options = ["--no-cache-dir", "--no-deps", "--no-compile", "--require-hashes", "--only-binary", ":all:"]
    pip = [
        venv / "bin/pip",
        "install",
        "-q",
        "--disable-pip-version-check",
        *options,
        "-r",
        ROOT / "requirements-action.txt",
    ]
    fresh = statistics.median(seconds([sys.executable, "-m", "venv", venv], pip) for _ in range(3))
    first_run = [venv / "bin/python", "-c", "import bot.cli.action"]  # it compiles what it imports
    subprocess.run(first_run, cwd=ROOT, env=clean_environment(), check=True)
    subprocess.run(["tar", "-czf", "cache.tgz", "venv"], cwd=directory, check=True)
    cached = statistics.median(seconds(["tar", "-xzf", "cache.tgz"]) for _ in range(3))
    size = (directory / "cache.tgz").stat().st_size / 1e6
    measured = f"{fresh:.0f} s without a cache; {cached:.1f} s to unpack one of {size:.0f} MB"
    yield Figure("Action: installing its libraries", measured, "≤ 30 s; ≤ 5 s", fresh <= 30 and cached <= 5)
