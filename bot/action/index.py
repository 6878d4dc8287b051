"""The repository's history for one run: the cached entries, brought up to date from GitHub's list of issues."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from bot.action.cache import Saved
from bot.github.errors import Gone
from bot.github.patience import patiently
from bot.github.repository import RepositoryApi
from bot.pipeline.deciding import Depth, Occasion, Pipeline
from bot.pipeline.diagnosing import names_a_bug
from bot.pipeline.replay import without_text
from bot.triage.case import Case
from bot.triage.guidance import NO_GUIDANCE
from bot.triage.history import Entry, MemoryHistory
from bot.triage.issue import Issue
from bot.triage.thread import is_summary

SHARE_LEFT_TO_OTHERS = 0.5  # of the hourly quota, which all the repository's workflows share


def has_spare_quota(api: RepositoryApi) -> bool:
    return api.quota is None or api.quota.remaining > api.quota.limit * SHARE_LEFT_TO_OTHERS


class Issues:
    def __init__(self, api: RepositoryApi, pipeline: Pipeline, saved: Saved) -> None:
        self._api, self._pipeline, self._saved = api, pipeline, saved
        self._is_cached = saved.listed_at is not None and saved.digest == pipeline.config.catalog.digest
        self.cached = {entry.number: entry for entry in saved.entries} if self._is_cached else {}
        self.history = MemoryHistory()
        self.listed: dict[int, Issue] = {}  # in this run
        self.changed: set[int] = set()  # those of them that differ from the cache, and may hold an error or a command
        self.last_number = 0
        self.listed_at: datetime | None = None  # set by a listing that the quota did not cut short
        self.is_whole = False  # the listing reached its last page
        self.is_refreshed = False

    async def refresh(
        self, *, max_pages: int, max_threads: int, since: datetime | None, keeps_text: bool = False
    ) -> None:
        """Read what has changed `since`; everything where that is None, or nothing is cached."""
        since = since if self._is_cached else None
        bodies_only = replace(self._pipeline, tracker=None, files=None)
        cases: dict[int, Case] = {}
        async for issue in self._list(since, max_pages):
            self.listed[issue.number] = issue if keeps_text else replace(issue, title="", body="")
            self._note_labels(issue)
            if not self._is_unchanged(issue):
                case = await bodies_only.examine(issue, Occasion(depth=Depth.BODY))
                cases[issue.number] = without_text(case)
                if case.diagnosis.findings or issue.comment_count or self._api.links_to_logs(issue.body):
                    self.changed.add(issue.number)
        for entry in self.cached.values():
            if entry.number in self.listed or since or not self.is_whole:  # or else it was deleted
                self.history.add(entry)
        in_thread = sorted(number for number, case in cases.items() if self._has_its_bug_in_the_thread(case))
        for number in in_thread[-max_threads:]:
            with suppress(Gone):
                cases[number] = await patiently(partial(self._with_thread, number))
        for _, case in sorted(cases.items()):
            self.history.add((await bodies_only.decide(case, self.history)).entry)
        self.is_refreshed = True

    async def drop_deleted(self, numbers: Iterable[int]) -> bool:
        """No list says that a cached issue was deleted or transferred, so ask before citing it. True if one was."""
        gone = []
        for number in sorted(set(numbers) - self.listed.keys()):
            cached, entry = self.cached.get(number), self.history.entry(number)
            if cached and cached.thread_unread and entry and not entry.thread_unread:
                continue  # its thread has just been read
            try:
                self.listed[number] = await self._api.issue(number)
            except Gone:
                gone.append(number)
                self.history.remove(number)
        return bool(gone)

    def followers(self, keys: set[str], number: int) -> list[Entry]:
        """The later issues whose comments may rest on an entry with these keys."""
        return [entry for later, entry in sorted(self.history.entries.items()) if later > number and entry.keys & keys]

    def to_save(self) -> list[Entry]:
        """Without maintainers' notes: deleting a comment need not show in the list, so they are read where needed."""
        entries = self.history.entries.values()
        return [replace(one, guidance=NO_GUIDANCE, thread_unread=True) if one.guidance else one for one in entries]

    async def _list(self, since: datetime | None, max_pages: int) -> AsyncIterator[Issue]:
        """Newest first, so that the bound costs the oldest issues."""
        started, cursor = datetime.now(UTC).replace(microsecond=0), None
        for number in range(max_pages):
            if number and not has_spare_quota(self._api):
                return
            page = await patiently(partial(self._api.issue_page, cursor, since=since, newest_first=True))
            for issue in page.issues:
                self.last_number = max(self.last_number, issue.number)
                if not (issue.is_pull_request or is_summary(issue)):
                    yield issue
            if not (cursor := page.next_cursor):
                self.is_whole = True
                break
        self.listed_at = started

    def _note_labels(self, issue: Issue) -> None:
        if names := self._pipeline.config.labels.names.intersection(map(str.lower, issue.labels)):
            self._saved.labelled.add(issue.number)
            self._saved.label_names |= names
            self._api.assume_labels(names)

    def _is_unchanged(self, issue: Issue) -> bool:
        """Times are whole seconds, so an equal one proves nothing in the second of the last listing."""
        entry, listed_at = self.cached.get(issue.number), self._saved.listed_at
        return entry is not None and listed_at is not None and entry.updated_at == issue.updated_at < listed_at

    def _has_its_bug_in_the_thread(self, case: Case) -> bool:
        """The bot has labelled it, but its body does not say where the bug is: a later comment or a linked log does."""
        before = self.cached.get(case.issue.number)
        labels = self._pipeline.config.labels
        was_diagnosed = (labels.names - labels.claims) & {name.lower() for name in case.issue.labels} or (
            before and before.lead
        )
        return bool(was_diagnosed) and not names_a_bug(case.diagnosis)

    async def _with_thread(self, number: int) -> Case:
        return await replace(self._pipeline, files=None).examine(await self._api.issue(number), Occasion())
