"""When each installation may next call GitHub. It is in the database so that it holds across replicas and restarts."""

import time

import sqlalchemy as sa

from bot.store.database import insert
from bot.store.tables import pacing


class Pacing:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def reserve_write(self, installation_id: int, interval: float) -> float:
        """Take the next free slot, and return the seconds until it."""
        now = time.time()
        return self._push(installation_id, pacing.c.next_write_at, now, interval) - interval - time.time()

    def block(self, installation_id: int, seconds: float) -> None:
        self._push(installation_id, pacing.c.blocked_until, time.time() + seconds, 0)

    def blocked_for(self, installation_id: int) -> float:
        query = sa.select(pacing.c.blocked_until).where(pacing.c.installation_id == installation_id)
        with self._engine.connect() as connection:
            return max(0.0, (connection.scalar(query) or 0.0) - time.time())

    def _push(self, installation_id: int, column: sa.ColumnClause[float], at_least: float, step: float) -> float:
        later = sa.case((column > at_least, column), else_=at_least) + step
        statement = insert(self._engine, pacing).values(
            {"installation_id": installation_id, column.name: at_least + step}
        )
        upsert = statement.on_conflict_do_update(index_elements=pacing.primary_key, set_={column.name: later})
        with self._engine.begin() as connection:
            return float(connection.execute(upsert.returning(column)).scalar_one())
