"""Diagnosing a long export on more than one core. Each issue's first look needs nothing but its own text."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from itertools import islice

from bot import processes
from bot.diagnosis.finding import Diagnosis
from bot.provider.names import provider_name
from bot.triage.config import Config
from bot.triage.examine import Examination
from bot.triage.issue import Issue

ISSUES_WITHOUT_WORKERS = 1000  # these take about as long as a worker takes to start
WORKERS = 2  # with more, reading the file is the limit, and each costs memory
BATCH = 100

Listed = tuple[str, Issue]  # with its repository's name
_Text = tuple[str, str, str | None]  # the body, the title and the provider

_NOTHING_FOUND = Diagnosis()
_config: Config  # in a worker


def with_first_looks(
    issues: Iterable[Listed], config: Config, notes_unknown_errors: bool
) -> Iterator[tuple[str, Issue, Diagnosis | None]]:
    """In the order given. None where the caller is left to diagnose the issue."""
    remaining = iter(issues)
    alone = ISSUES_WITHOUT_WORKERS if (os.cpu_count() or 1) > 1 else None
    yield from ((repository, issue, None) for repository, issue in islice(remaining, alone))
    waiting: deque[tuple[list[Listed], Future[list[Diagnosis | None]]]] = deque()
    if not (batch := list(islice(remaining, BATCH))):
        return
    with processes.pool(WORKERS, _start, config) as pool:
        while batch or waiting:
            if batch:
                texts = [(issue.body, issue.title, provider_name(repository)) for repository, issue in batch]
                waiting.append((batch, pool.submit(_diagnose, texts, notes_unknown_errors)))
            if not batch or len(waiting) > 2 * WORKERS:
                done, diagnoses = waiting.popleft()
                for (repository, issue), diagnosis in zip(done, diagnoses.result(), strict=True):
                    yield repository, issue, diagnosis or _NOTHING_FOUND
            batch = list(islice(remaining, BATCH))


def _start(config: Config) -> None:
    global _config
    _config = config


def _diagnose(texts: list[_Text], notes_unknown_errors: bool) -> list[Diagnosis | None]:
    """Most find nothing, and None is quicker to send."""
    found = (
        Examination(body, title, _config, provider, notes_unknown_error=notes_unknown_errors).diagnose()
        for body, title, provider in texts
    )
    return [None if diagnosis == _NOTHING_FOUND else diagnosis for diagnosis in found]
