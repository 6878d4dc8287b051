"""Names that earlier formats took from pasted values and keys leave the database."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.store.database import connect, open_database
from bot.store.index import Index
from bot.store.tables import entries, lookup_keys, records, repositories
from bot.triage.config import Config as Settings
from tests import samples
from tests.databases import dump

NOW = datetime(2026, 2, 1, tzinfo=UTC)
RECORD = '{"live":true,"pinned_rule":"case-changed","corrected_by_maintainer":true}'


def migrate_to(revision, connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.store:migrations")
    command.upgrade(config, revision)


def files_with_the_marker(engine):
    """PostgreSQL's own files are out of reach, so there `files_of_the_index` shows that they were replaced."""
    path = Path(engine.url.database)
    files = path.parent.glob(f"{path.name}*") if engine.dialect.name == "sqlite" else ()
    return [file.name for file in files if b"zqmark" in file.read_bytes()]


def files_of_the_index(engine):
    if engine.dialect.name == "sqlite":
        return set()
    with engine.connect() as connection:
        return set(connection.scalars(sa.text("SELECT pg_relation_filenode('entries')")))


def leaky_entry(number):
    place = {"signature": "inconsistent-result", "resource_type": f"acme_zqmark{number}", "attribute": "body.zqmark"}
    closed = {"closed_at": "2026-02-01T00:00:00Z", "resolution": "completed"} if number % 2 else {}
    dates = {"created_at": "2026-01-01T00:00:00Z", "updated_at": "2026-02-01T00:00:00Z"}
    gist = place | {"cause": "case-normalized", "rule": "case-changed", "owner": "provider"}
    return json.dumps({"number": number, **dates, **closed, "gist": gist, "fingerprints": [place]})


def test_no_name_is_left_in_a_row_or_in_the_files_and_corrections_stay(database_url):
    old = connect(database_url)
    with old.begin() as connection:
        migrate_to("0001", connection)
        stored = {"id": 1, "installation_id": 1, "name": "a/b", "first_seen_at": NOW, "index_digest": "old"}
        connection.execute(repositories.insert(), stored)
        rows = [{"repository_id": 1, "number": number} for number in range(1, 301)]
        values = {"updated_at": NOW, "digest": "old"}
        connection.execute(entries.insert(), [row | values | {"entry": leaky_entry(row["number"])} for row in rows])
        connection.execute(lookup_keys.insert(), [row | {"key": 7} for row in rows])
        connection.execute(records.insert(), rows[0] | {"provisional": False, "record": RECORD})
        connection.execute(entries.delete().where(entries.c.number > 100))  # SQLite keeps these in free pages

    engine = open_database(database_url)

    assert "zqmark" not in dump(engine)
    assert files_with_the_marker(engine) == []
    index = Index(engine, 1, "old")
    assert (len(index.stale()), index.entry(1).resolution) == (100, "completed")
    with engine.connect() as connection:
        assert connection.execute(lookup_keys.select()).all() == []
        assert connection.execute(records.select()).one().record == RECORD
        assert connection.execute(repositories.select()).one().index_digest is None
    old.dispose()
    engine.dispose()


def entry_of_format_0002(number):
    place = {
        "signature": "inconsistent-result",
        "resource_type": "example_cache",
        "attribute": "config.zqmark_key.role",
    }
    cause = {"cause": "case-normalized"}
    return json.dumps(
        {
            "number": number,
            "created_at": "2026-01-01T00:00:00Z",
            "updated_at": "2026-02-01T00:00:00Z",
            "lead": place | cause | {"rule": "case-changed", "owner": "provider", "provider_version": None},
            "fingerprints": [place | cause | {"change": "respelled/case/lower-cased", "hints": []}],
            "duplicate_of": 1 if number > 1 else None,
            "corrected_rule": "format-changed",
        }
    )


def test_format_0002_loses_its_attributes_names_and_nothing_else(database_url):
    old = connect(database_url)
    with old.begin() as connection:
        migrate_to("0002", connection)
        connection.execute(repositories.insert(), {"id": 1, "installation_id": 1, "name": "a/b", "first_seen_at": NOW})
        rows = [{"repository_id": 1, "number": number} for number in range(1, 301)]
        values = {"updated_at": NOW, "digest": "old"}
        stored = [row | values | {"entry": entry_of_format_0002(row["number"])} for row in rows]
        connection.execute(entries.insert(), stored)
        connection.execute(lookup_keys.insert(), [row | {"key": 7} for row in rows[:100]])
        connection.execute(records.insert(), rows[0] | {"provisional": False, "record": RECORD})
        connection.execute(entries.delete().where(entries.c.number > 100))
    files_before = files_of_the_index(old)

    engine = open_database(database_url)

    assert "zqmark" not in dump(engine)
    assert files_with_the_marker(engine) == [] and files_before.isdisjoint(files_of_the_index(engine))
    report = samples.result_error('.config.zqmark_key.role: was cty.StringVal("Admin"), but now cty.StringVal("admin")')
    today = explain_text(Pipeline("", Settings()), report).entry
    kept = Index(engine, 1).entry(2)
    dates = {"created_at": kept.created_at, "updated_at": NOW}
    lead = replace(today.lead, attribute=None, is_inside=False)
    assert kept == replace(today, number=2, lead=lead, duplicate_of=1, corrected_rule="format-changed", **dates)
    with engine.connect() as connection:
        assert len(connection.execute(lookup_keys.select()).all()) == len(Index(engine, 1).all()) == 100
        assert connection.execute(records.select()).one().record == RECORD
    old.dispose()
    engine.dispose()
