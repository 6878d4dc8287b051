"""What gathering needs of a repository, be it on GitHub or on disk."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Protocol, TypeVar

from bot.provider.changelog.parsing import ReleaseNotes

T = TypeVar("T")

MAX_FILE_BYTES = 2 << 20


class Unavailable(Exception):
    """The repository could not be read just now. Unlike a missing file, this says nothing about what it holds."""


class Reader(Protocol):
    """Every coroutine may raise Unavailable."""

    allowance: int  # how many files, tags and trees one diagnosis may ask for, beside what the changelog needs

    async def commit(self, tag: str | None) -> str | None:
        """Of the tag, or else of the default branch. None where there is none."""

    async def paths(self, commit: str) -> tuple[Sequence[str], bool]:
        """The files' paths, and whether that is all of them."""

    async def file(self, commit: str, path: str) -> bytes | None:
        """None where it is missing, or larger than MAX_FILE_BYTES."""

    async def search(self, commit: str, paths: Sequence[str], word: str, pattern: str) -> list[str] | None:
        """Those of the files in which a line with the word matches the POSIX pattern. None if it cannot search."""

    async def releases(self) -> Sequence[ReleaseNotes]:
        """The published ones."""

    def url(self, commit: str) -> str | None:
        """What a file's path is appended to, for a link."""

    async def remember(self, key: tuple[Hashable, ...], work: Callable[[], Awaitable[T]], *, lasting: bool = True) -> T:
        """The result of `work`, which need not be done again for this key. Only what a commit fixes is `lasting`."""
