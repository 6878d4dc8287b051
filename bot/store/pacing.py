"""When each installation may next call GitHub. It is in the database so that it holds across replicas and restarts."""

import time

import sqlalchemy as sa

from bot.store.database import by_key, insert
from bot.store.tables import pacing

# An installation's jobs write one at a time, so a slot further ahead than this means that the clock was set back.
MAX_SLOTS_AHEAD = 4


class Pacing:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def reserve_write(self, installation_id: int, interval: float) -> float:
        """Take the next free slot, and return the seconds until it."""
        now, column = time.time(), pacing.c.next_write_at
        slot = sa.case((column > now + MAX_SLOTS_AHEAD * interval, now + interval), (column > now, column), else_=now)
        return self._set(installation_id, column, now + interval, slot + interval) - interval - time.time()

    def block(self, installation_id: int, seconds: float) -> None:
        until, column = time.time() + seconds, pacing.c.blocked_until
        self._set(installation_id, column, until, sa.case((column > until, column), else_=until))

    def blocked_for(self, installation_id: int) -> float:
        with self._engine.connect() as connection:
            row = connection.execute(by_key(pacing), {"installation_id": installation_id}).first()
        return max(0.0, float(row.blocked_until) - time.time()) if row else 0.0

    def _set(
        self, installation_id: int, column: sa.ColumnClause[float], first: float, later: sa.ColumnElement[float]
    ) -> float:
        statement = insert(self._engine, pacing).values({"installation_id": installation_id, column.name: first})
        upsert = statement.on_conflict_do_update(index_elements=pacing.primary_key, set_={column.name: later})
        with self._engine.begin() as connection:
            return float(connection.execute(upsert.returning(column)).scalar_one())
