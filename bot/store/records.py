"""The bot's record of each issue that it has dealt with. Unlike the index, it cannot be rebuilt."""

import json

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.store.database import by_key, upsert
from bot.store.tables import records
from bot.triage.corrections import Corrections
from bot.triage.footprint import Footprint
from bot.triage.record import Record

# A record is one flat JSON object, from which each part takes its own fields.
_CORRECTIONS = TypeAdapter(Corrections)
_FOOTPRINT = TypeAdapter(Footprint)


class Records:
    def __init__(self, engine: sa.Engine, repository_id: int) -> None:
        self._engine = engine
        self._repository_id = repository_id

    def get(self, number: int) -> Record | None:
        with self._engine.connect() as connection:
            row = connection.execute(by_key(records), {"repository_id": self._repository_id, "number": number}).first()
        if row is None:
            return None
        found = row.record
        return Record(json.loads(found)["live"], _CORRECTIONS.validate_json(found), _FOOTPRINT.validate_json(found))

    def save(self, number: int, record: Record, *, provisional: bool = False) -> None:
        """`provisional`: it was judged before the repository's history was all indexed."""
        fields = {
            "live": record.live,
            **_CORRECTIONS.dump_python(record.corrections, mode="json"),
            **_FOOTPRINT.dump_python(record.footprint, mode="json"),
        }
        values = {"provisional": provisional, "record": json.dumps(fields)}
        with self._engine.begin() as connection:
            connection.execute(
                upsert(self._engine, records), {"repository_id": self._repository_id, "number": number, **values}
            )

    def provisional(self) -> list[int]:
        query = (
            sa.select(records.c.number)
            .where(records.c.repository_id == self._repository_id, records.c.provisional)
            .order_by(records.c.number)
        )
        with self._engine.connect() as connection:
            return list(connection.scalars(query))

    def delete(self, number: int) -> None:
        with self._engine.begin() as connection:
            connection.execute(
                records.delete().where(records.c.repository_id == self._repository_id, records.c.number == number)
            )
