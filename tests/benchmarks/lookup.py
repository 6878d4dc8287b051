"""Judging a new issue against a small index and a large one."""

import random
from datetime import UTC, datetime, timedelta
from functools import partial

from bot.diagnosis.identity.fingerprints import Fingerprint
from bot.store.database import open_database
from bot.store.index import Index
from bot.store.repositories import Repositories
from bot.terraform.errors.consistency import INCONSISTENT_RESULT
from bot.terraform.plans.resources import NON_EMPTY_PLAN
from bot.triage.duplicates import judge
from bot.triage.history import Entry, Lead
from bot.triage.issue import Issue
from tests.benchmarks.figures import Figure, median_seconds, ms
from tests.benchmarks.reports import skewed_place
from tests.benchmarks.servers import fresh_database

SMALL, LARGE = 500, 50_000
LOOKUPS = 300
_START = datetime(2020, 1, 1, tzinfo=UTC)


def lookup(directory):
    with fresh_database(directory / "small") as small_url, fresh_database(directory / "large") as large_url:
        engines = open_database(small_url), open_database(large_url)
        indexes = [_filled(engine, size) for engine, size in zip(engines, (SMALL, LARGE), strict=True)]
        chance = random.Random(2)
        questions = [(_fingerprint(chance),) for _ in range(LOOKUPS)]
        small, large = median_seconds(*(partial(_judge_all, index, questions) for index in indexes), rounds=7)
        for engine in engines:
            engine.dispose()
    measured = f"{large / small:.2f} × ({ms(large / LOOKUPS)} against {ms(small / LOOKUPS)})"
    yield Figure(f"A lookup among {LARGE:,} issues, against {SMALL}", measured, "≤ 2 ×", large <= 2 * small)


def _judge_all(index, questions):
    filed = _START + timedelta(days=10_000)
    issue = Issue(number=LARGE + 1, title="", body="", author=None, created_at=filed, updated_at=filed)
    verdicts = [judge(issue, question, index) for question in questions]
    assert any(verdict.duplicate for verdict in verdicts)


def _fingerprint(chance):
    signature = chance.choices([INCONSISTENT_RESULT, NON_EMPTY_PLAN], [2, 1])[0]
    return Fingerprint(signature, *skewed_place(chance), change=chance.choice(["changed", "respelled", None]))


def _filled(engine, size):
    """Every issue has an error. Four in five are closed, and each names the first open report of its bug."""
    index, chance, first_open = Index(engine, 1), random.Random(1), {}
    Repositories(engine).add(1, 1, "example/terraform-provider-example")
    for number in range(1, size + 1):
        fingerprint, filed = _fingerprint(chance), _START + timedelta(hours=number)
        closed_at = filed + timedelta(days=chance.randrange(1, 200)) if chance.random() < 0.8 else None
        entry = Entry(
            number,
            created_at=filed,
            updated_at=closed_at or filed,
            closed_at=closed_at,
            resolution=closed_at and "completed",
            lead=Lead(fingerprint.signature, "normalized", "case-normalized", "provider", fingerprint.resource_type),
            fingerprints=(fingerprint,),
            duplicate_of=first_open.get(fingerprint),
        )
        index.add(entry)
        if closed_at is None:
            first_open.setdefault(fingerprint, number)
    return index
