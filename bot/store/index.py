"""One repository's index of issues: the `History` that the server decides against."""

from collections.abc import Collection
from functools import cache
from hashlib import blake2b

import sqlalchemy as sa
from pydantic import TypeAdapter

from bot.store.database import by_key, insert
from bot.store.tables import entries, lookup_keys, records
from bot.triage.history import CANDIDATES_PER_KEY, Entry
from bot.triage.issue import Issue

_JSON = TypeAdapter(Entry)
_DELETE_KEYS = lookup_keys.delete().where(
    lookup_keys.c.repository_id == sa.bindparam("repository_id"), lookup_keys.c.number == sa.bindparam("number")
)


def _hashed(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), signed=True)


@cache
def _candidates_query() -> sa.Select[str]:
    """Both halves are a bounded walk along `lookup_keys_by_key`."""
    earlier = (
        sa.select(lookup_keys.c.number)
        .limit(CANDIDATES_PER_KEY)
        .where(
            lookup_keys.c.repository_id == sa.bindparam("repository"),
            lookup_keys.c.key == sa.bindparam("key"),
            lookup_keys.c.number < sa.bindparam("number"),
        )
    )
    closed_at = lookup_keys.c.closed_at
    halves = (
        # PostgreSQL follows the index only if the order names `closed_at` too.
        earlier.where(closed_at.is_(None)).order_by(closed_at, lookup_keys.c.number),
        earlier.where(closed_at.is_not(None)).order_by(closed_at.desc()),
    )
    numbers = sa.union_all(*(half.subquery().select() for half in halves))
    return sa.select(entries.c.entry).where(
        entries.c.repository_id == sa.bindparam("repository"), entries.c.number.in_(numbers)
    )


@cache
def _add_statement(engine: sa.Engine, fresh: bool) -> sa.Executable:
    statement = insert(engine, entries)
    new = statement.excluded
    outdated = None if fresh else (entries.c.updated_at < new.updated_at) | (entries.c.digest != new.digest)
    values = {"updated_at": new.updated_at, "digest": new.digest, "entry": new.entry}
    upsert = statement.on_conflict_do_update(index_elements=entries.primary_key, set_=values, where=outdated)
    return upsert.returning(entries.c.number)


@cache
def _later_issues_query(only_handled: bool) -> sa.Select[int]:
    keys = lookup_keys.c
    query = (
        sa.select(keys.number)
        .where(keys.repository_id == sa.bindparam("repository"), keys.key.in_(sa.bindparam("keys", expanding=True)))
        .where(keys.number > sa.bindparam("number"))
        .group_by(keys.number)
        .order_by(sa.func.count(keys.closed_at) > 0, keys.number.desc())
    )
    has_record = (records.c.repository_id == keys.repository_id) & (records.c.number == keys.number)
    return query.join(records, has_record) if only_handled else query


class Index:
    def __init__(self, engine: sa.Engine, repository_id: int, digest: str = "", *, is_whole: bool = True) -> None:
        """`digest` is that of the catalog that makes new entries."""
        self.is_whole = is_whole
        self._digest = digest
        self._engine = engine
        self._repository_id = repository_id

    @property
    def _ours(self) -> sa.ColumnElement[bool]:
        return entries.c.repository_id == self._repository_id

    def entry(self, number: int) -> Entry | None:
        with self._engine.connect() as connection:
            row = connection.execute(by_key(entries), self._place(number)).first()
        return _JSON.validate_json(row.entry) if row else None

    def all(self) -> list[Entry]:
        with self._engine.connect() as connection:
            return [
                _JSON.validate_json(entry) for entry in connection.scalars(sa.select(entries.c.entry).where(self._ours))
            ]

    def candidates(self, keys: Collection[str], issue: Issue) -> list[Entry]:
        if not keys:
            return []
        found: set[str] = set()
        with self._engine.connect() as connection:
            for key in keys:
                values = {"repository": self._repository_id, "key": _hashed(key), "number": issue.number}
                found.update(connection.scalars(_candidates_query(), values).all())
        return sorted(map(_JSON.validate_json, found), key=lambda entry: entry.number)

    def later_issues(self, keys: Collection[str], number: int, limit: int | None, only_handled: bool) -> list[int]:
        """Those above `number` that have one of the keys, and if `only_handled` a record. Open and new ones first."""
        if not keys:
            return []
        values = {"repository": self._repository_id, "keys": list(map(_hashed, keys)), "number": number}
        with self._engine.connect() as connection:
            return list(connection.scalars(_later_issues_query(only_handled).limit(limit), values))

    def add(self, entry: Entry, *, fresh: bool = True) -> None:
        """Unless `fresh`, the issue was read a while ago, and an entry that live work has written since is kept."""
        values = {"updated_at": entry.updated_at, "digest": self._digest, "entry": _JSON.dump_json(entry).decode()}
        with self._engine.begin() as connection:
            if connection.scalar(_add_statement(self._engine, fresh), self._place(entry.number) | values) is not None:
                self._write_keys(connection, entry)

    def amend(self, entry: Entry) -> None:
        update = entries.update().where(self._ours, entries.c.number == entry.number)
        with self._engine.begin() as connection:
            if connection.execute(update.values(entry=_JSON.dump_json(entry).decode())).rowcount:
                self._write_keys(connection, entry)

    def remove(self, number: int) -> None:
        with self._engine.begin() as connection:
            connection.execute(entries.delete().where(self._ours, entries.c.number == number))
            connection.execute(_DELETE_KEYS, self._place(number))

    def outdated(self, issues: list[Issue]) -> list[Issue]:
        """Those that have no entry from the present catalog, or have changed since."""
        query = sa.select(entries.c.number, entries.c.updated_at).where(
            self._ours, entries.c.digest == self._digest, entries.c.number.in_([issue.number for issue in issues])
        )
        with self._engine.connect() as connection:
            indexed = {row.number: row.updated_at for row in connection.execute(query)}
        return [issue for issue in issues if issue.number not in indexed or indexed[issue.number] < issue.updated_at]

    def stale(self) -> list[int]:
        """The issues whose entries another catalog made."""
        with self._engine.connect() as connection:
            return list(
                connection.scalars(sa.select(entries.c.number).where(self._ours, entries.c.digest != self._digest))
            )

    def _write_keys(self, connection: sa.Connection, entry: Entry) -> None:
        connection.execute(_DELETE_KEYS, self._place(entry.number))
        row = {"repository_id": self._repository_id, "number": entry.number, "closed_at": entry.closed_at}
        if keys := {_hashed(key) for key in entry.keys}:
            connection.execute(lookup_keys.insert(), [{**row, "key": key} for key in keys])

    def _place(self, number: int) -> dict[str, object]:
        return {"repository_id": self._repository_id, "number": number}
