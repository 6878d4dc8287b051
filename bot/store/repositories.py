"""The repositories that the App is installed in."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from bot.store.database import by_key, insert
from bot.store.tables import pacing, repositories


@dataclass(frozen=True, slots=True)
class StoredRepository:
    id: int
    installation_id: int
    name: str
    first_seen_at: datetime
    installed_at: datetime | None  # None until an event or GitHub has said
    config_read: bool
    config_text: str | None  # the last good settings file; None where there is no file
    config_fault: str | None  # what is wrong with the present one
    config_fault_told: str | None
    index_digest: str | None  # of the catalog that the index is built, or being built, with
    index_run: str | None  # names the backfill in progress
    summary_issue: int | None
    summarised_until: datetime | None


class Repositories:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def get(self, id: int) -> StoredRepository | None:
        with self._engine.connect() as connection:
            row = connection.execute(by_key(repositories), {"id": id}).mappings().first()
        return StoredRepository(**row) if row else None

    def all(self) -> list[StoredRepository]:
        return self._select(sa.true())

    def of_installation(self, installation_id: int) -> list[StoredRepository]:
        return self._select(repositories.c.installation_id == installation_id)

    def add(self, id: int, installation_id: int, name: str) -> StoredRepository:
        """Or, for a known one, follow its renaming or its transfer to another installation."""
        known = self.get(id)
        if known and (known.installation_id, known.name) == (installation_id, name):
            return known
        values = {"installation_id": installation_id, "name": name}
        statement = insert(self._engine, repositories).values(id=id, first_seen_at=datetime.now(UTC), **values)
        upsert = statement.on_conflict_do_update(index_elements=["id"], set_=values).returning(repositories)
        with self._engine.begin() as connection:
            return StoredRepository(**connection.execute(upsert).mappings().one())

    def update(self, repository: StoredRepository, **values: Any) -> StoredRepository:
        updated = replace(repository, **values)
        if updated != repository:
            with self._engine.begin() as connection:
                connection.execute(repositories.update().where(repositories.c.id == repository.id).values(values))
        return updated

    def forget(self, installation_id: int, id: int | None = None) -> None:
        """Delete all that is known of one of an installation's repositories, or of the whole installation."""
        delete = repositories.delete().where(repositories.c.installation_id == installation_id)
        with self._engine.begin() as connection:
            connection.execute(delete if id is None else delete.where(repositories.c.id == id))
            if id is None:
                connection.execute(pacing.delete().where(pacing.c.installation_id == installation_id))

    def _select(self, condition: sa.ColumnElement[bool]) -> list[StoredRepository]:
        with self._engine.connect() as connection:
            return [
                StoredRepository(**row) for row in connection.execute(repositories.select().where(condition)).mappings()
            ]
