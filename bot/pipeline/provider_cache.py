"""What to read from a provider's repository on GitHub for one issue, and how long to wait for it."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.github.repository import RepositoryApi
from bot.pipeline.provider_repository import ANSWER_BYTES, PARSED_BYTES, ProviderRepository, Shared, Unavailable
from bot.provider.changelog.parsing import Changelog
from bot.provider.inquiry import Inquiry
from bot.provider.knowledge import Part, ProviderKnowledge
from bot.provider.source import Source, read_source
from bot.provider.versions import parse_version, tags_of, version_text

DEADLINE_SECONDS = 3.0

OnLate = Callable[[], Awaitable[None]]

logger = logging.getLogger(__name__)


class ProviderCache:
    """For use on one event loop."""

    def __init__(
        self,
        *,
        deadline: float = DEADLINE_SECONDS,
        answer_bytes: int = ANSWER_BYTES,
        parsed_bytes: int = PARSED_BYTES,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._deadline = deadline
        self._shared = Shared(clock, answer_bytes, parsed_bytes)
        self._overdue: Counter[tuple[str, Part]] = Counter()
        self.answers = self._shared.answers

    async def knowledge(
        self, api: RepositoryApi, inquiry: Inquiry, *, on_late: OnLate | None = None, at_release: bool = True
    ) -> ProviderKnowledge:
        """What is known by the deadline; it never raises. Reading goes on, and calls `on_late` if it learns more.

        Without `at_release`, the source is the default branch's, whatever the reporter's version.
        """
        repository = ProviderRepository(api, self._shared)
        reading = _Reading(repository, inquiry, at_release)

        async def wait_for(part: Part) -> None:
            task, key = self._shared.start(reading.read(part)), (repository.key, part)
            # Jobs wait in line. Once one has waited in vain, the next allow only for what is at hand.
            await asyncio.wait([task], timeout=self._deadline / (20 if self._overdue[key] else 1))
            if not task.done():
                self._overdue[key] += 1
                self._shared.start(self._see_out(task, key, on_late))

        await asyncio.gather(*map(wait_for, reading.unread))
        reading.is_wanted = on_late is not None
        return replace(reading.source, changelog=reading.changelog, unread=frozenset(reading.unread))

    async def arrival(self, seconds: float) -> None:
        """Wait for what is still being read, at most for so long."""
        if running := self._shared.running.values():
            await asyncio.wait(running, timeout=seconds)

    async def close(self) -> None:
        """Stop what is still being read. Call it before closing the HTTP session."""
        tasks = list(self._shared.running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._shared.threads.shutdown(wait=False, cancel_futures=True)

    async def _see_out(self, task: Awaitable[bool], key: tuple[str, Part], on_late: OnLate | None) -> None:
        is_read = await task
        self._overdue -= Counter([key])
        try:
            if is_read and on_late:
                await on_late()
        except Exception as error:
            logger.warning("Could not pass on that a provider's files have arrived (%s)", type(error).__name__)


class _Reading:
    """For one inquiry. It is sound at every moment, so a caller need not wait for the end."""

    def __init__(self, repository: ProviderRepository, inquiry: Inquiry, at_release: bool) -> None:
        self.source, self.changelog = ProviderKnowledge(), Changelog()
        self.unread: set[Part] = {"source", "changelog"} if inquiry.subjects or inquiry.frames else {"changelog"}
        self.is_wanted = True
        self._failed: set[Part] = set()
        self._repository = repository
        self._inquiry = replace(inquiry, version=version_text(inquiry.version))
        self._tags = tags_of(inquiry.version) if at_release else []

    async def read(self, part: Part) -> bool:
        """Whether it was read to its end."""
        with self._attempt(part):
            if head := await self._repository.commit():
                await (self._read_source if part == "source" else self._read_changes)(head)
        if part not in self._failed:
            self.unread.remove(part)
        return part not in self.unread

    @contextmanager
    def _attempt(self, part: Part) -> Iterator[None]:
        """A step that fails costs only its own lines."""
        try:
            yield
        except Exception as error:
            if not isinstance(error, Unavailable):
                logger.exception("Could not make sense of a provider's files")
            self._failed.add(part)

    async def _read_source(self, head: str) -> None:
        today, release = await asyncio.gather(self._repository.source(head, is_head=True), self._release(head))

        def analyse() -> None:
            if today and self.is_wanted:  # or a backfill would leave a line of analyses in front of new issues
                self.source = read_source(self._inquiry, today, release)

        await self._repository.compute("source", analyse)

    async def _release(self, head: str) -> Source | None:
        with self._attempt("source"):
            for tag in self._tags:
                if commit := await self._repository.commit(tag):
                    return await self._repository.source(commit, is_head=commit == head)
        return None

    async def _read_changes(self, head: str) -> None:
        paths = ["CHANGELOG.md"]
        with self._attempt("changelog"):
            paths = await self._repository.changelog_paths(head)
        for path in paths:
            with self._attempt("changelog"):
                self.changelog += await self._repository.changelog(head, path)

        # Some providers stop keeping the file and leave it in place.
        recorded = {release.version for release in self.changelog.releases}
        newest = max(filter(None, map(parse_version, recorded)), default=None)
        reported = parse_version(self._inquiry.version)
        if newest is None or (reported and reported > newest):
            notes = await self._repository.release_notes()
            entries = tuple(entry for entry in notes.entries if entry.release.version not in recorded)
            self.changelog += replace(notes, entries=entries)
