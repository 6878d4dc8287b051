"""What the server remembers of a repository's issues: the pipeline's `IssueStore`, on the database."""

from asyncio import to_thread
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from bot.github.errors import Gone
from bot.service.context import RepositoryJob
from bot.triage.case import Case
from bot.triage.decide import Decision
from bot.triage.history import Entry, History
from bot.triage.record import Record


class StoredIssues:
    """For one job."""

    knows_last_entries = True

    def __init__(self, work: RepositoryJob) -> None:
        self._work = work
        self._saved: Record | None = None

    async def history(self, number: int, *, is_needed: bool) -> History:
        return self._work.index

    async def last_entry(self, number: int) -> Entry | None:
        return await to_thread(self._work.index.entry, number)

    async def later_issues(
        self, keys: Collection[str] | None, number: int, *, limit: int | None, only_handled: bool = False
    ) -> list[int]:
        return await to_thread(self._work.index.later_issues, keys or (), number, limit, only_handled)

    async def drop_deleted(self, numbers: Collection[int]) -> bool:
        return False  # a webhook tells of each

    async def is_new(self, case: Case) -> bool:
        return case.issue.created_at >= (self._work.stored.installed_at or await self._installed_at())

    async def record(self, number: int) -> Record | None:
        return await to_thread(self._work.records.get, number)

    async def keep(self, decision: Decision, record: Record) -> None:
        """What is judged during a backfill is looked at again when that ends."""
        has_effect = (decision.governs_comment or decision.governs_labels) and bool(decision.entry.fingerprints)
        if record != self._saved:
            provisional = has_effect and not self._work.index.is_whole
            await to_thread(self._work.records.save, decision.entry.number, record, provisional=provisional)
        self._saved = record

    async def forget(self, number: int) -> None:
        await to_thread(self._work.records.delete, number)

    async def _installed_at(self) -> datetime:
        work = self._work
        installed_at = work.stored.first_seen_at
        with suppress(Gone):
            found = await work.bot.github.installation(work.stored.installation_id)
            # A selected repository may have been added at any time up to the installation's last change.
            installed_at = found.created_at if found.repository_selection == "all" else found.updated_at
        await work.remember(installed_at=installed_at)
        return installed_at
