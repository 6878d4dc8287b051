"""The kept files of a commit's `.tar.gz`, read in one pass. Nothing is written to disk, and no link is followed."""

import tarfile
import zlib
from collections.abc import Iterator
from gzip import GzipFile
from io import BufferedIOBase
from typing import IO, cast

from bot.provider.files.packed import SourceTooLarge
from bot.provider.files.selection import MAX_FILE_BYTES, is_kept

MAX_UNPACKED_BYTES = 1 << 30
MAX_ENTRIES = 250_000

_CHUNK_BYTES = 1 << 16


class DamagedArchive(Exception):
    """Cut off, corrupt, or no archive at all."""


def kept_files(stream: BufferedIOBase) -> Iterator[tuple[str, bytes]]:
    """Their paths lose the one folder that holds all of a GitHub archive. Raises SourceTooLarge or DamagedArchive."""
    unpacked = _Unpacked(stream)
    try:
        with tarfile.TarFile(fileobj=cast(IO[bytes], unpacked), encoding="utf-8") as archive:
            for count, entry in enumerate(iter(archive.next, None)):
                archive.members.clear()  # type: ignore[attr-defined]  # or it would remember every entry
                if count >= MAX_ENTRIES:
                    raise SourceTooLarge
                folder, _, path = entry.name.partition("/")
                is_plain = entry.isreg() and not entry.issparse() and folder not in ("", "..")
                if is_plain and is_kept(path, entry.size):
                    yield path, unpacked.read(entry.size)
        if any(unpacked.last_read):  # tarfile takes a broken header for the end, but the real end is a block of zeros
            raise DamagedArchive
        while unpacked.read(_CHUNK_BYTES):  # only the checksum at the end shows that the archive is whole
            pass
    except (tarfile.TarError, zlib.error, OSError, EOFError, ValueError, RecursionError) as error:
        raise DamagedArchive from error


class _Unpacked:
    """What tarfile reads from. Left alone, it would hold a header of any size in memory, and follow one backwards."""

    def __init__(self, stream: BufferedIOBase) -> None:
        self._file = GzipFile(fileobj=stream, mode="rb")
        self._position = 0
        self.last_read = b""

    def read(self, size: int) -> bytes:
        if not 0 <= size <= MAX_FILE_BYTES:
            raise DamagedArchive
        content = self.last_read = self._file.read(size)
        self._position += len(content)
        if self._position > MAX_UNPACKED_BYTES:
            raise SourceTooLarge
        return content

    def seek(self, position: int) -> None:
        if position > MAX_UNPACKED_BYTES:  # no need to unpack a bomb to know it
            raise SourceTooLarge
        while self._position != position:
            if not self.read(min(position - self._position, _CHUNK_BYTES)):
                raise DamagedArchive

    def tell(self) -> int:
        return self._position
