"""What a snapshot reads from."""

from collections.abc import Sequence
from typing import Protocol


class Reader(Protocol):
    async def file(self, commit: str, path: str) -> bytes | None: ...

    async def search(self, commit: str, paths: Sequence[str], word: str, pattern: str) -> list[str] | None: ...
