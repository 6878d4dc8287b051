"""Where GitHub's answers about a provider's repository outlive the process, for the Action."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Protocol

KEPT_SECONDS = 7 * 24 * 60 * 60


class Shelf(Protocol):
    """It may lose any value at any time."""

    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, value: bytes) -> None: ...


class FolderShelf:
    """A file for each value, after its checksum. A folder that is missing, damaged or read-only costs only requests."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with suppress(OSError):
            for file in folder.iterdir():
                if file.stat().st_mtime < time.time() - KEPT_SECONDS:
                    file.unlink()

    def get(self, key: str) -> bytes | None:
        try:
            checksum, _, value = self._path(key).read_bytes().partition(b"\n")
        except OSError:
            return None
        return value if checksum == _digest(value).encode() else None

    def put(self, key: str, value: bytes) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=self._folder, delete=False) as file:
                file.write(b"%s\n%s" % (_digest(value).encode(), value))
            Path(file.name).replace(self._path(key))

    def _path(self, key: str) -> Path:
        return self._folder / _digest(key.encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
