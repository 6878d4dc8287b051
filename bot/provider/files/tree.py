"""All that the analysis sees of a repository."""

from collections.abc import Mapping, Sequence
from typing import Protocol


class Tree(Protocol):
    """The files of one commit that `selection.is_kept` names. Threads may share it, and it can be pickled."""

    paths: Sequence[str]  # sorted, with forward slashes, and relative to the root

    def read(self, path: str) -> bytes:
        """Empty where there is no such file."""


class MemoryTree:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self.paths: Sequence[str] = sorted(files)

    def read(self, path: str) -> bytes:
        return self._files.get(path, b"")
