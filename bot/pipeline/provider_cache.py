"""A provider's repository on GitHub, read through one cache of bounded size and never waited on for long."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, TypeVar

from bot.github.errors import Forbidden, GitHubError, RateLimited, TooLarge
from bot.github.repository import RepositoryApi
from bot.pipeline.memory import FAILURE_SECONDS, ResultMemory
from bot.pipeline.shelf import Shelf
from bot.provider.changelog.parsing import ReleaseNotes
from bot.provider.gathering import Gathering
from bot.provider.inquiry import Inquiry
from bot.provider.knowledge import ProviderKnowledge
from bot.provider.reader import MAX_FILE_BYTES, Unavailable

T = TypeVar("T")

MAX_SOURCE_REQUESTS = 12
DEADLINE_SECONDS = 3.0
MAX_BYTES = 32 << 20
MOVING_SECONDS = 10 * 60  # the default branch, release notes, and a tag that is missing
LASTING_SECONDS = 24 * 60 * 60

_CONCURRENT_REQUESTS = 8

logger = logging.getLogger(__name__)


class ProviderCache:
    """For use on one event loop."""

    def __init__(
        self,
        *,
        deadline: float = DEADLINE_SECONDS,
        max_bytes: int = MAX_BYTES,
        clock: Callable[[], float] = time.time,
        shelf: Shelf | None = None,
    ) -> None:
        """`shelf` also keeps GitHub's answers, for a later process."""
        self._deadline = deadline
        self._memory = ResultMemory(max_bytes, clock, shelf)
        self._requests = asyncio.Semaphore(_CONCURRENT_REQUESTS)

    async def knowledge(self, repo: RepositoryApi, inquiry: Inquiry) -> ProviderKnowledge:
        """What is known by the deadline; it never raises. Reading goes on after that, for the next issue's sake."""
        gathering = Gathering(_GitHubReader(repo, self._memory, self._requests), inquiry)
        await asyncio.wait([self._memory.start(gathering.run())], timeout=self._deadline)
        return gathering.known

    async def close(self) -> None:
        """Stop what is still being read. Call it before closing the HTTP session."""
        await self._memory.stop()


class _GitHubReader:
    allowance = MAX_SOURCE_REQUESTS

    def __init__(self, repo: RepositoryApi, memory: ResultMemory, requests: asyncio.Semaphore) -> None:
        self._repo = repo
        self._memory = memory
        self._requests = requests
        self._key = (repo.id, repo.full_name)  # links hold the name, so a renamed repository starts afresh

    async def commit(self, tag: str | None) -> str | None:
        def seconds(commit: str | None) -> float:
            return LASTING_SECONDS if tag and commit else MOVING_SECONDS

        return await self._kept(("commit", tag), lambda: self._repo.commit_of(tag), str | None, seconds)

    async def paths(self, commit: str) -> tuple[Sequence[str], bool]:
        async def fetch() -> tuple[Sequence[str], bool]:
            try:
                tree = await self._repo.tree(commit)
            except TooLarge:
                return (), False
            return tree.paths, not tree.truncated

        return await self._shelved(("tree", commit), fetch, tuple[Sequence[str], bool], lambda _: math.inf)

    async def file(self, commit: str, path: str) -> bytes | None:
        async def fetch() -> bytes | None:
            try:
                return await self._repo.file(path, commit, MAX_FILE_BYTES)
            except TooLarge:
                return None

        # Code is kept as it came, since the next issue may follow another attribute through it.
        keep = self._kept if path.endswith((".go", ".mod")) else self._shelved
        return await keep(("file", commit, path), fetch, bytes | None, lambda _: math.inf)

    async def search(self, commit: str, paths: Sequence[str], word: str, pattern: str) -> None:
        """GitHub's code search knows only the default branch, lags behind it, and allows ten requests a minute."""

    async def releases(self) -> Sequence[ReleaseNotes]:
        async def fetch() -> list[ReleaseNotes]:
            return [
                ReleaseNotes(one.tag, one.body, one.url, one.published_at and one.published_at.date())
                for one in await self._repo.releases()
                if not one.prerelease
            ]

        return await self._shelved(("release notes",), fetch, list[ReleaseNotes], lambda _: MOVING_SECONDS)

    def url(self, commit: str) -> str:
        return f"{self._repo.html_url}/blob/{commit}"

    async def remember(self, key: tuple[Hashable, ...], work: Callable[[], Awaitable[T]], *, lasting: bool = True) -> T:
        return await self._memory.recall(
            (self._key, *key), work, lambda _: LASTING_SECONDS if lasting else MOVING_SECONDS
        )

    async def _kept(
        self, key: tuple[Hashable, ...], request: Callable[[], Awaitable[T]], form: Any, seconds: Callable[[T], float]
    ) -> T:
        return await self._memory.recall(
            (self._key, *key),
            lambda: self._shelved(key, request, form, seconds),
            lambda answer: min(seconds(answer), LASTING_SECONDS),
        )

    async def _shelved(
        self, key: tuple[Hashable, ...], request: Callable[[], Awaitable[T]], form: Any, seconds: Callable[[T], float]
    ) -> T:
        return await self._memory.shelved((self._key, *key), lambda: self._ask(request), form, seconds)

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
