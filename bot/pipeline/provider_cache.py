"""A provider's repository on GitHub, read through one cache of bounded size and never waited on for long."""

import asyncio
import logging
import pickle
import time
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from cachetools import TLRUCache

from bot.github.errors import Forbidden, GitHubError, RateLimited, TooLarge
from bot.github.repository import RepositoryApi
from bot.provider.changelog import ReleaseNotes
from bot.provider.gathering import Gathering
from bot.provider.knowledge import ProviderKnowledge
from bot.provider.reader import MAX_FILE_BYTES, Unavailable

T = TypeVar("T")

DEADLINE_SECONDS = 3.0
MAX_BYTES = 32 << 20
FAILURE_SECONDS = 60
MOVING_SECONDS = 10 * 60  # the default branch, release notes, and a tag that is missing
LASTING_SECONDS = 24 * 60 * 60

_MEMORY_PER_PICKLED_BYTE = 6  # about 2 for a layout, 4 for a changelog and 6 for a schema
_ENTRY_BYTES = 600
_CONCURRENT_REQUESTS = 8

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Kept:
    value: Any
    seconds: float
    failed: bool = False

    def size(self) -> int:
        return _ENTRY_BYTES + _MEMORY_PER_PICKLED_BYTE * len(pickle.dumps(self.value))


class ProviderCache:
    """For use on one event loop."""

    def __init__(
        self,
        *,
        deadline: float = DEADLINE_SECONDS,
        max_bytes: int = MAX_BYTES,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._deadline = deadline
        self._memory = _Memory(max_bytes, clock)
        self._requests = asyncio.Semaphore(_CONCURRENT_REQUESTS)

    async def knowledge(
        self, repo: RepositoryApi, resource_types: Iterable[str], provider: str | None, version: str | None
    ) -> ProviderKnowledge:
        """What is known by the deadline; it never raises. Reading goes on after that, for the next issue's sake."""
        gathering = Gathering(_GitHubReader(repo, self._memory, self._requests), resource_types, provider, version)
        await asyncio.wait([self._memory.start(gathering.run())], timeout=self._deadline)
        return gathering.known

    async def close(self) -> None:
        """Stop what is still being read. Call it before closing the HTTP session."""
        await self._memory.stop()


class _Memory:
    """Results by key, and the work in progress, so that issues that arrive together share one read."""

    def __init__(self, max_bytes: int, clock: Callable[[], float]) -> None:
        self._kept: TLRUCache[Hashable, _Kept] = TLRUCache(
            max_bytes, lambda _, kept, now: now + kept.seconds, clock, _Kept.size
        )
        self._working: dict[Hashable, asyncio.Task[_Kept]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    async def recall(self, key: Hashable, work: Callable[[], Awaitable[T]], seconds: Callable[[T], float]) -> T:
        kept = self._kept.get(key)
        if kept is None:
            if key not in self._working:
                self._working[key] = self.start(self._learn(key, work, seconds))
            kept = await asyncio.shield(self._working[key])
        if kept.failed:
            raise Unavailable
        return cast(T, kept.value)

    def has_failed(self, key: Hashable) -> bool:
        return key in self._kept

    def note_failure(self, key: Hashable, seconds: float) -> None:
        self._kept[key] = _Kept(None, seconds, failed=True)

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._working.clear()

    async def _learn(self, key: Hashable, work: Callable[[], Awaitable[T]], seconds: Callable[[T], float]) -> _Kept:
        try:
            value = await work()
            kept = _Kept(value, seconds(value))
        except Exception as error:
            if not isinstance(error, Unavailable):
                logger.exception("Could not make sense of a provider's files")
            kept = _Kept(None, FAILURE_SECONDS, failed=True)
        finally:
            self._working.pop(key, None)
        with suppress(ValueError):  # larger than the whole cache
            self._kept[key] = kept
        return kept


class _GitHubReader:
    def __init__(self, repo: RepositoryApi, memory: _Memory, requests: asyncio.Semaphore) -> None:
        self._repo = repo
        self._memory = memory
        self._requests = requests
        self._key = (repo.id, repo.full_name)  # links hold the name, so a renamed repository starts afresh

    async def commit(self, tag: str | None) -> str | None:
        return await self._memory.recall(
            (self._key, "commit", tag),
            lambda: self._ask(lambda: self._repo.commit_of(tag)),
            lambda commit: LASTING_SECONDS if tag and commit else MOVING_SECONDS,
        )

    async def paths(self, commit: str) -> tuple[Sequence[str], bool]:
        tree = await self._ask(lambda: self._repo.tree(commit))
        return tree.paths, not tree.truncated

    async def file(self, commit: str, path: str) -> bytes | None:
        async def fetch() -> bytes | None:
            try:
                return await self._repo.file(path, commit, MAX_FILE_BYTES)
            except TooLarge:
                return None

        return await self._ask(fetch)

    async def releases(self) -> Sequence[ReleaseNotes]:
        return [
            ReleaseNotes(release.tag, release.body, release.url, release.published_at and release.published_at.date())
            for release in await self._ask(self._repo.releases)
            if not release.prerelease
        ]

    def url(self, commit: str) -> str:
        return f"{self._repo.html_url}/blob/{commit}"

    async def remember(self, key: tuple[Hashable, ...], work: Callable[[], Awaitable[T]], *, lasting: bool = True) -> T:
        return await self._memory.recall(
            (self._key, *key), work, lambda _: LASTING_SECONDS if lasting else MOVING_SECONDS
        )

    async def _ask(self, request: Callable[[], Awaitable[T]]) -> T:
        refused = (self._key, "refused")
        async with self._requests:
            if self._memory.has_failed(refused):
                raise Unavailable
            try:
                return await request()
            except GitHubError as error:
                logger.warning("Could not read the contents of %s: %s", self._repo.full_name, error)
                if isinstance(error, Forbidden | RateLimited):  # every other request would fare the same
                    wait = error.retry_after if isinstance(error, RateLimited) else None
                    self._memory.note_failure(refused, max(wait or 0, FAILURE_SECONDS))
                raise Unavailable from error
