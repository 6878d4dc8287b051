"""Take attributes' names out of the index, since format 0002 could take a user's key for one, even for a path's first.

A digest takes their place, so that each entry is still found and compared until the backfill has read its issue again.
The lookup keys are digests already.
"""

import json
from hashlib import blake2b
from typing import Any
from zlib import crc32

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    connection = op.get_bind()
    is_postgres = connection.dialect.name == "postgresql"
    if is_postgres:  # or a row that a running replica writes meanwhile would be lost
        op.execute("LOCK TABLE entries")
    entries = sa.table("entries", *map(sa.column, ("repository_id", "number", "updated_at", "digest", "entry")))
    rows = [dict(row) for row in connection.execute(entries.select()).mappings()]
    if is_postgres:  # a large index takes longer to convert than a transaction may usually idle
        op.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
    for row in rows:
        row["entry"] = json.dumps(_converted(json.loads(row["entry"])), separators=(",", ":"))
    # An update would leave the old rows in PostgreSQL's files. SQLite's are rewritten after any migration.
    op.execute("TRUNCATE entries" if is_postgres else "DELETE FROM entries")
    if rows:
        connection.execute(entries.insert(), rows)
    if is_postgres:  # its statistics keep samples of the old rows
        op.execute("ANALYZE entries")


def _converted(entry: dict[str, Any]) -> dict[str, Any]:
    if lead := entry.get("lead"):
        lead["attribute"] = None
    for fingerprint in entry.get("fingerprints", ()):
        if path := fingerprint.get("attribute"):
            fingerprint |= {"attribute": _digested(path), "hints": _hints(path)}
    return entry


def _digested(path: str) -> str:
    if path in ("id", "name"):
        return path
    return ".".join(blake2b(part.encode(), digest_size=8).hexdigest() for part in (path.partition(".")[0], path))


def _hints(path: str) -> list[int]:
    names = path.split(".")
    return sorted({crc32(name.encode()) & 0xFFFF for name in (names[-1], ".".join(names[-2:]))})
