"""The bot's record of each issue that it has dealt with. Unlike the index, it cannot be rebuilt."""

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.store.database import insert
from bot.store.tables import records
from bot.triage.record import Record

_JSON = TypeAdapter(Record)


class Records:
    def __init__(self, engine: sa.Engine, repository_id: int) -> None:
        self._engine = engine
        self._repository_id = repository_id
        self._ours = records.c.repository_id == repository_id

    def get(self, number: int) -> Record | None:
        with self._engine.connect() as connection:
            found = connection.scalar(sa.select(records.c.record).where(self._ours, records.c.number == number))
        return None if found is None else _JSON.validate_json(found)

    def save(self, number: int, record: Record) -> None:
        values = {"provisional": record.provisional, "record": _JSON.dump_json(record).decode()}
        statement = insert(self._engine, records).values(repository_id=self._repository_id, number=number, **values)
        with self._engine.begin() as connection:
            connection.execute(statement.on_conflict_do_update(index_elements=records.primary_key, set_=values))

    def provisional(self) -> list[int]:
        query = sa.select(records.c.number).where(self._ours, records.c.provisional).order_by(records.c.number)
        with self._engine.connect() as connection:
            return list(connection.scalars(query))

    def delete(self, number: int) -> None:
        with self._engine.begin() as connection:
            connection.execute(records.delete().where(self._ours, records.c.number == number))
