from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.diagnosis.identity.fingerprints import Fingerprint
from bot.store.database import DatabaseError, open_database
from bot.store.index import Index
from bot.store.pacing import Pacing
from bot.store.repositories import Repositories
from bot.store.tables import metadata
from bot.terraform.errors.consistency import INCONSISTENT_RESULT
from bot.triage.history import Entry, MemoryHistory
from bot.triage.issue import Issue

START = datetime(2026, 1, 1, tzinfo=UTC)
LARGE_ID = 2**40


def entry(number, closed=None):
    fingerprint = Fingerprint(INCONSISTENT_RESULT, "example_cache", "tier")
    return Entry(number, START, START, closed and START + timedelta(days=closed), fingerprints=(fingerprint,))


@pytest.fixture
def index(engine):
    Repositories(engine).add(LARGE_ID, LARGE_ID, "example/one")
    return Index(engine, LARGE_ID)


def test_the_migrations_lead_to_the_declared_tables(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_refused(engine, database_url):
    with engine.begin() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(DatabaseError, match="newer release"):
        open_database(database_url)


def test_the_index_offers_the_same_candidates_as_a_replays_memory(index, engine):
    memory = MemoryHistory()
    for number in range(1, 60):
        stored = entry(number, closed=100 - number if number % 3 else None)
        memory.add(stored)
        index.add(stored)
    now = START + timedelta(days=200)
    issue, keys = Issue(50, "", "", None, now, now), entry(1).keys
    assert set(index.candidates(keys, issue)) == set(memory.candidates(keys, issue)) != set()
    assert Index(engine, 7).candidates(keys, issue) == []


def test_a_backfill_does_not_overwrite_live_work_but_replaces_what_is_stale(engine, index):
    live, listed_earlier = replace(entry(1, closed=1), updated_at=START + timedelta(days=1)), entry(1)
    earlier, later = (Index(engine, LARGE_ID, digest) for digest in ("one", "two"))
    earlier.add(live)
    earlier.add(listed_earlier, fresh=False)
    assert (index.entry(1), later.stale()) == (live, [1])
    later.add(listed_earlier, fresh=False)
    assert (index.entry(1), later.stale()) == (listed_earlier, [])


def test_writers_that_share_a_database_never_share_a_slot(engine):
    with ThreadPoolExecutor(4) as threads:
        waits = threads.map(lambda _: Pacing(engine).reserve_write(LARGE_ID, 1000), range(4))
        assert sorted(round(wait / 1000) for wait in waits) == list(range(4))
    assert Pacing(engine).reserve_write(2, 1000) <= 0
