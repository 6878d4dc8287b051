"""Names that format 0001 took from pasted values leave the database."""

import json
from datetime import UTC, datetime
from pathlib import Path

from alembic import command
from alembic.config import Config

from bot.store.database import connect, open_database
from bot.store.index import Index
from bot.store.tables import entries, lookup_keys, records, repositories
from tests.databases import dump

NOW = datetime(2026, 2, 1, tzinfo=UTC)
RECORD = '{"live":true,"pinned_rule":"case-changed","corrected_by_maintainer":true}'


def leaky_entry(number):
    place = {"signature": "inconsistent-result", "resource_type": f"acme_zqmark{number}", "attribute": "body.zqmark"}
    closed = {"closed_at": "2026-02-01T00:00:00Z", "resolution": "completed"} if number % 2 else {}
    dates = {"created_at": "2026-01-01T00:00:00Z", "updated_at": "2026-02-01T00:00:00Z"}
    gist = place | {"cause": "case-normalized", "rule": "case-changed", "owner": "provider"}
    return json.dumps({"number": number, **dates, **closed, "gist": gist, "fingerprints": [place]})


def test_no_name_is_left_in_a_row_or_in_the_files_and_corrections_stay(database_url):
    old = connect(database_url)
    with old.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "bot.store:migrations")
        command.upgrade(config, "0001")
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
    if engine.dialect.name == "sqlite":
        path = Path(engine.url.database)
        assert [file.name for file in path.parent.glob(f"{path.name}*") if b"zqmark" in file.read_bytes()] == []
    index = Index(engine, 1, "old")
    assert (len(index.stale()), index.entry(1).resolution) == (100, "completed")
    with engine.connect() as connection:
        assert connection.execute(lookup_keys.select()).all() == []
        assert connection.execute(records.select()).one().record == RECORD
        assert connection.execute(repositories.select()).one().index_digest is None
    old.dispose()
    engine.dispose()
