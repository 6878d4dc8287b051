"""Who is alive. On PostgreSQL each replica holds an advisory lock on its id, and a free lock means a dead replica."""

import secrets
import time
from collections.abc import Iterable
from contextlib import suppress

import sqlalchemy as sa

# After a database restart every lock is free for a moment, though no one has died.
GRACE_SECONDS = 3


class Replica:
    """All of it blocks. On SQLite there is one process, whose fixed id lets a restart resume its jobs."""

    def __init__(self, engine: sa.Engine) -> None:
        self.has_peers = engine.dialect.name == "postgresql"
        self.id = str(secrets.randbits(63)) if self.has_peers else "main"
        # Changes whenever the lock was lost, since a peer may then have taken over this replica's running jobs.
        self.term = 0
        self._engine = engine
        self._connection: sa.Connection | None = None
        self._missing_since: dict[str, float] = {}

    def hold_lock(self) -> None:
        if not self.has_peers:
            return
        try:
            if self._connection is None:
                self._connection = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
                # So that the server soon frees the lock of a machine that vanished without closing its socket.
                self._connection.exec_driver_sql(
                    "SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 3"
                )
                self._connection.execute(sa.select(sa.func.pg_advisory_lock(int(self.id))))
            self._connection.execute(sa.select(1))
        except sa.exc.SQLAlchemyError:
            self.term += 1
            self._missing_since.clear()
            self.release()
            raise

    def is_in_office(self, term: int) -> bool:
        """Whether a job that began in `term` is still this replica's alone."""
        return not self.has_peers or (self._is_alive(self.id) and term == self.term)

    def dead_among(self, ids: Iterable[str]) -> list[str]:
        now = time.monotonic()
        missing = (id for id in ids if id != self.id and not self._is_alive(id))
        self._missing_since = {id: self._missing_since.get(id, now) for id in missing}
        return [id for id, since in self._missing_since.items() if now - since >= GRACE_SECONDS]

    def release(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            with suppress(sa.exc.SQLAlchemyError):
                connection.invalidate()  # back in the pool, it would keep the lock
                connection.close()

    def _is_alive(self, id: str) -> bool:
        with self._engine.begin() as connection:
            return not connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock_shared(int(id))))
