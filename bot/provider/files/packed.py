"""A commit's files as a zip in memory: a fraction of their size, and any one can be read alone."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

MAX_FILES = 40_000
MAX_BYTES = 256 << 20
MAX_PACKED_BYTES = 32 << 20


class SourceTooLarge(Exception):
    """Past a limit. Unlike a failed read, another try would end in the same way."""


def pack(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Of two files with one path, the first counts."""
    packed, paths, size = BytesIO(), set[str](), 0
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files:
            if path not in paths:
                paths.add(path)
                archive.writestr(path, content)
            size += len(content)
            if len(paths) > MAX_FILES or size > MAX_BYTES or packed.tell() > MAX_PACKED_BYTES:
                raise SourceTooLarge
    return packed.getvalue()


class PackedTree:
    def __init__(self, packed: bytes) -> None:
        self._packed, self._archive = packed, ZipFile(BytesIO(packed))
        self.paths: Sequence[str] = sorted(self._archive.namelist())
        self.size = sum(file.file_size for file in self._archive.infolist())  # unpacked

    def __reduce__(self) -> tuple[type["PackedTree"], tuple[bytes]]:
        return PackedTree, (self._packed,)

    def read(self, path: str) -> bytes:
        try:
            return self._archive.read(path)
        except KeyError:
            return b""
