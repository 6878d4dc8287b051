"""All that the analysis sees of a repository."""

from collections.abc import Sequence
from typing import Protocol


class Tree(Protocol):
    """The files of one commit that `selection.is_kept` names. Threads may share it."""

    paths: Sequence[str]  # sorted, with forward slashes, and relative to the root

    def read(self, path: str) -> bytes:
        """Empty where there is no such file."""
