"""A work tree, as it is on disk."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from bot.provider.files.selection import is_kept, is_skipped


class DirectoryTree:
    def __init__(self, root: Path) -> None:
        self._files = dict(_kept_files(root))
        self._read: dict[str, bytes] = {}  # each search for a name goes through all the files
        self.paths: Sequence[str] = sorted(self._files)

    def read(self, path: str) -> bytes:
        if path not in self._read:
            with suppress(KeyError, OSError):
                self._read[path] = self._files[path].read_bytes()
        return self._read.get(path, b"")


def _kept_files(root: Path) -> Iterator[tuple[str, Path]]:
    """Without links, which an archive does not follow either."""
    for parent, directories, names in os.walk(root):
        directories[:] = [name for name in directories if not is_skipped(name)]
        for file in (Path(parent, name) for name in names):
            with suppress(OSError):
                path, status = file.relative_to(root).as_posix(), file.lstat()
                if stat.S_ISREG(status.st_mode) and is_kept(path, status.st_size):
                    yield path, file
