"""Who is alive. On PostgreSQL each replica holds an advisory lock on its id, and a free lock means a dead replica."""

import secrets
import time
from collections.abc import Iterable
from contextlib import suppress

import sqlalchemy as sa

# After a database restart every lock is free for a moment, though no one has died.
GRACE_SECONDS = 3
# A replica that hangs, or whose machine vanishes, closes no socket. The server frees its lock after this silence.
SILENCE_SECONDS = 10


class Replica:
    """All of it blocks. On SQLite there is one process, whose fixed id lets a restart resume its jobs."""

    def __init__(self, engine: sa.Engine) -> None:
        self.has_peers = engine.dialect.name == "postgresql"
        self.id = str(secrets.randbits(63)) if self.has_peers else "main"
        self._engine = engine
        self._connection: sa.Connection | None = None
        self._missing_since: dict[str, float] = {}

    def hold_lock(self) -> None:
        """Takes the lock, or shows a sign of life to keep it."""
        if not self.has_peers:
            return
        try:
            if self._connection is None:
                self._connection = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
                self._connection.exec_driver_sql(f"SET idle_session_timeout = '{SILENCE_SECONDS}s'")
                self._connection.execute(sa.select(sa.func.pg_advisory_lock(int(self.id))))
            self._connection.execute(sa.select(1))
        except sa.exc.SQLAlchemyError:
            self._missing_since.clear()
            self.release()
            raise

    def is_alive(self, id: str) -> bool:
        with self._engine.begin() as connection:
            return not connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock_shared(int(id))))

    def dead_among(self, ids: Iterable[str]) -> list[str]:
        now = time.monotonic()
        missing = (id for id in ids if id != self.id and not self.is_alive(id))
        self._missing_since = {id: self._missing_since.get(id, now) for id in missing}
        return [id for id, since in self._missing_since.items() if now - since >= GRACE_SECONDS]

    def release(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            with suppress(sa.exc.SQLAlchemyError):
                connection.invalidate()  # back in the pool, it would keep the lock
                connection.close()
