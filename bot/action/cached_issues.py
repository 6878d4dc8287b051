"""The pipeline's `IssueStore` for one run: the cached entries, brought up to date from GitHub's list of issues."""

from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from bot.action.cache import Saved
from bot.action.installation import Installation
from bot.github.errors import Gone
from bot.github.repository import RepositoryApi
from bot.github.retrying import with_retries
from bot.pipeline.deciding import Depth, Occasion, Pipeline
from bot.pipeline.diagnosing import is_settled, names_a_bug
from bot.pipeline.replay import without_text
from bot.triage.case import Case
from bot.triage.decide import Decision
from bot.triage.guidance import NO_GUIDANCE
from bot.triage.history import Entry, MemoryHistory
from bot.triage.issue import Issue
from bot.triage.labels import resource_labels
from bot.triage.record import Record
from bot.triage.thread import is_summary

# For a run that an issue triggers.
MAX_PAGES = 100
MAX_THREADS = 8

RECENTLY = timedelta(days=7)
SHARE_LEFT_TO_OTHERS = 0.5  # of the hourly quota, which all the repository's workflows share


def has_spare_quota(api: RepositoryApi) -> bool:
    return api.quota is None or api.quota.remaining > api.quota.limit * SHARE_LEFT_TO_OTHERS


class CachedIssues:
    # Only a scheduled run can save the cache, so later issues may have been judged against any version since.
    knows_last_entries = False

    def __init__(self, api: RepositoryApi, pipeline: Pipeline, saved: Saved, now: datetime, *, has_event: bool) -> None:
        """`has_event` if an issue's own event started the run."""
        self._api, self._pipeline, self._saved, self._now, self.has_event = api, pipeline, saved, now, has_event
        self._is_cached = saved.listed_at is not None and saved.digest == pipeline.config.catalog.digest
        self._cached = {entry.number: entry for entry in saved.entries} if self._is_cached else {}
        self._is_refreshed = False
        self.known = MemoryHistory()
        self._installation = Installation(api, saved, self.known, now)
        self.listed: dict[int, Issue] = {}  # in this run
        self.changed: set[int] = set()  # those of them that differ from the cache, and may hold an error or a command
        self.last_number = 0
        self.listed_at: datetime | None = None  # set by a listing that the quota did not cut short

    async def history(self, number: int, *, is_needed: bool) -> MemoryHistory:
        cached = self._cached.get(number)
        if not self._is_refreshed and (is_needed or (cached and cached.lead)):
            await self.refresh(max_pages=MAX_PAGES, max_threads=MAX_THREADS, since=self._saved.listed_at, but=number)
        return self.known

    async def last_entry(self, number: int) -> Entry | None:
        return self._cached.get(number) or self.known.entry(number)

    async def later_issues(
        self, keys: Collection[str] | None, number: int, *, limit: int | None, only_handled: bool = False
    ) -> list[int]:
        def is_handled(entry: Entry) -> bool:
            listed = self.listed.get(entry.number)
            has_comments = listed and listed.comment_count and listed.updated_at > self._now - RECENTLY
            return bool(entry.number in self._saved.labelled or self._installation.precedes(entry) or has_comments)

        def shares_a_key(entry: Entry) -> bool:
            own = entry.keys | self._cached.get(entry.number, entry).keys
            return bool(own) if keys is None else not own.isdisjoint(keys)

        later = (entry for entry in self.known.entries.values() if entry.number > number)
        found = [entry for entry in later if shares_a_key(entry) and (not only_handled or is_handled(entry))]
        found.sort(key=lambda entry: (entry.closed_at is not None, -entry.number))
        return [entry.number for entry in found[:limit]]

    async def drop_deleted(self, numbers: Collection[int]) -> bool:
        """No list says that a cached issue was deleted or transferred."""
        gone = []
        for number in sorted(set(numbers) - self.listed.keys()):
            cached, entry = self._cached.get(number), self.known.entry(number)
            if cached and cached.thread_unread and entry and not entry.thread_unread:
                continue  # its thread has just been read
            try:
                self.listed[number] = await self._api.issue(number)
            except Gone:
                gone.append(number)
                self.known.remove(number)
        return bool(gone)

    async def is_new(self, case: Case) -> bool:
        return await self._installation.covers(case, has_event=self.has_event)

    async def record(self, number: int) -> None:
        """There is none: the thread and the comment's stamp tell what it would."""

    async def keep(self, decision: Decision, record: Record) -> None:
        if decision.comment:
            self._saved.labelled.add(decision.entry.number)

    async def forget(self, number: int) -> None: ...

    async def refresh(
        self, *, max_pages: int, max_threads: int, since: datetime | None, keeps_text: bool = False, but: int = 0
    ) -> None:
        """Read what has changed `since`; everything where that is None, or nothing is cached.

        `but` is an issue whose thread the caller has read.
        """
        since = since if self._is_cached else None
        bodies_only = replace(self._pipeline, tracker=None, files=None)
        cases: dict[int, Case] = {}
        in_thread: dict[int, bool] = {}  # the issues whose bug may be there, and whether that is likely
        async for issue in self._list(since, max_pages):
            self.listed[issue.number] = issue if keeps_text else replace(issue, title="", body="")
            self._note_labels(issue)
            if not self._is_unchanged(issue):
                case = await bodies_only.examine(issue, Occasion(depth=Depth.BODY))
                cases[issue.number] = without_text(case)
                may_get_something = case.diagnosis.findings or resource_labels(case)
                if may_get_something or issue.comment_count or self._api.links_to_logs(issue.body):
                    self.changed.add(issue.number)
                if issue.number != but and (likely := self._has_its_bug_in_the_thread(case)) is not None:
                    in_thread[issue.number] = likely
        self._restore(since, changed=cases.keys())
        for number in sorted(in_thread, key=lambda number: (in_thread[number], number))[-max_threads:]:
            with suppress(Gone):
                cases[number] = await with_retries(partial(self._with_thread, number))
        for _, case in sorted(cases.items()):
            await self._add(bodies_only, case)
        for number in [one for one in self._may_follow_anew(cases.keys()) if one != but][:max_threads]:
            with suppress(Gone):
                await self._add(bodies_only, await with_retries(partial(self._with_thread, number)))
        self._is_refreshed = True

    async def _add(self, pipeline: Pipeline, case: Case) -> None:
        entry = (await pipeline.decide(case, self.known)).entry
        entry = replace(entry, model_choice=self._cached.get(entry.number, entry).model_choice)
        self.known.add(replace(entry, thread_unread=True) if self._is_provisional(entry) else entry)

    def _may_follow_anew(self, changed: Collection[int]) -> list[int]:
        """Reports that may hold a maintainer's words, of a bug that an edit has now put in an earlier issue."""
        gained: dict[str, int] = {}
        for number in sorted(self._cached.keys() & changed, reverse=True):
            keys = set(self.known.entries[number].bug_keys).difference(self._cached[number].bug_keys)
            gained |= dict.fromkeys(keys, number)
        unread = (one for one in self.known.entries.values() if one.thread_unread and one.number not in changed)
        return sorted(
            one.number for one in unread if any(gained.get(key, one.number) < one.number for key in one.bug_keys)
        )

    def _is_provisional(self, entry: Entry) -> bool:
        """Its link to an earlier report rests on what was not read: the changelog, or that report's thread."""
        original = self.known.entry(entry.duplicate_of) if entry.duplicate_of else None
        return bool(entry.regression_of or entry.awaits_fix_of or (original and original.thread_unread))

    def _restore(self, since: datetime | None, changed: Collection[int]) -> None:
        for entry in self._cached.values():
            if entry.number in self.listed or since or not self.known.is_whole:  # or else it was deleted
                is_stale = (entry.original or entry.regression_of) in changed
                self.known.add(replace(entry, thread_unread=True) if is_stale else entry)

    def changed_today(self) -> int:
        """No run knows of another's calls to the model, so each issue that has changed stands for one."""
        return max(sum(entry.updated_at.date() == self._now.date() for entry in self.known.entries.values()) - 1, 0)

    def to_save(self) -> list[Entry]:
        """Without maintainers' notes: deleting a comment need not show in the list, so they are read where needed."""
        entries = self.known.entries.values()
        return [replace(one, guidance=NO_GUIDANCE, thread_unread=True) if one.guidance else one for one in entries]

    async def _list(self, since: datetime | None, max_pages: int) -> AsyncIterator[Issue]:
        """Newest first, so that the bound costs the oldest issues."""
        cursor, self.known.is_whole = None, False
        for number in range(max_pages):
            if number and not has_spare_quota(self._api):
                return
            page = await with_retries(partial(self._api.issue_page, cursor, since=since, newest_first=True))
            for issue in page.issues:
                self.last_number = max(self.last_number, issue.number)
                if not (issue.is_pull_request or is_summary(issue)):
                    yield issue
            if not (cursor := page.next_cursor):
                self.known.is_whole = True
                break
        self.listed_at = self._now

    def _note_labels(self, issue: Issue) -> None:
        if names := self._pipeline.config.labels.names.intersection(map(str.lower, issue.labels)):
            self._saved.labelled.add(issue.number)
            self._saved.label_names |= names
            self._api.assume_labels(names)

    def _is_unchanged(self, issue: Issue) -> bool:
        """Times are whole seconds, so an equal one proves nothing in the second of the last listing."""
        entry, listed_at = self._cached.get(issue.number), self._saved.listed_at
        return entry is not None and listed_at is not None and entry.updated_at == issue.updated_at < listed_at

    def _has_its_bug_in_the_thread(self, case: Case) -> bool | None:
        """In a later comment or a linked log. None where it cannot be there, and False where nothing suggests it."""
        issue, labels, before = case.issue, self._pipeline.config.labels, self._cached.get(case.issue.number)
        is_labelled = not (labels.names - labels.claims).isdisjoint(map(str.lower, issue.labels))
        has_links, is_located = self._api.links_to_logs(issue.body), names_a_bug(case.diagnosis)
        has_replies = issue.comment_count > (is_labelled and is_located)  # of a labelled issue's, one is the bot's own
        is_recent = issue.updated_at > self._now - RECENTLY
        if is_settled(case.diagnosis):
            # A reply may name another original, which only a scheduled run would otherwise come across.
            return False if has_replies and is_recent and not self._is_cached else None
        if not (has_links or has_replies):
            return None
        if not is_located and (is_labelled or (before and before.lead)):
            return True
        return False if has_links or is_recent else None

    async def _with_thread(self, number: int) -> Case:
        examine = partial(replace(self._pipeline, files=None).examine, await self._api.issue(number), Occasion())
        case = await examine()
        return await examine() if case.may_read_more_logs else case
