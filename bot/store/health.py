"""Whether this server may use its database, and whether what it stores there will last."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from bot.store.database import DatabaseError, database_url, upsert
from bot.store.tables import probe

_LARGER_THAN_A_JOB = 128 << 10


@contextmanager
def sole_server(url: str) -> Iterator[None]:
    """Raises DatabaseError if another server has the SQLite file: each would run the other's jobs as well."""
    parsed = database_url(url)
    if parsed.get_backend_name() != "sqlite":
        yield
        return
    # Beside the database, since SQLite takes locks of its own on that. The system frees it when the process dies.
    path = Path(f"{Path(parsed.database or '').resolve()}.lock")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = path.open("a")
    except OSError as error:
        raise DatabaseError(f"cannot open the database at DATABASE_URL: {error}") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise DatabaseError(
                "another server is already using the SQLite file at DATABASE_URL, and two would double each comment. "
                "Stop that one, or use PostgreSQL for replicas"
            ) from None
        yield


class Health:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._files: dict[Path, int] = {}
        self._connection: sa.Connection | None = None
        if engine.dialect.name == "sqlite":
            self._connection = engine.connect()  # SQLite deletes its log when the last connection closes
            path = Path(engine.url.database or "").resolve()
            self._connection.execute(probe.select()).all()
            self._connection.rollback()
            self._files = {file: file.stat().st_ino for file in (path, Path(f"{path}-wal")) if file.exists()}

    def check_files(self) -> None:
        """Raises DatabaseError. SQLite goes on writing to a deleted file, and all of that is lost at the next start."""
        try:
            if all(file.stat().st_ino == inode for file, inode in self._files.items()):
                return
        except OSError:
            pass
        raise DatabaseError("the database file was deleted or replaced; restart the server")

    def try_writing(self, *, after_failure: bool) -> None:
        """A full disk and a read-only database still answer reads. A nearly full one can even take a small write."""
        filler = os.urandom(_LARGER_THAN_A_JOB if after_failure else 8)
        with self._engine.begin() as connection:
            connection.execute(upsert(self._engine, probe), {"id": 1, "filler": filler})

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
