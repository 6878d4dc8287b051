"""Which files hold logs, and the text in them. Archives are opened in memory, and only as far as there is room."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from bot.decoding import decode

MAX_FILES = 10  # of one gist or archive
MAX_DIRECTORY_BYTES = 256 << 10  # a zip file's list of members

_CHUNK = 64 << 10
_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_MEDIA = "bmp gif heic jpeg jpg mov mp3 mp4 png svg tif tiff wav webm webp"
_READABLE = "csv debug diff err go gz hcl json jsonc jsonl log md out patch sh tf trace tsv txt xml yaml yml zip"


@dataclass(slots=True)
class Unpacked:
    room: int
    texts: tuple[str, ...] = ()
    is_cut: bool = False  # by a limit
    has_gaps: bool = False  # a part is damaged, encrypted or no text

    def keep(self, content: bytes) -> None:
        kept = content[: self.room]
        self.is_cut |= len(kept) < len(content)
        self.room -= len(kept)
        if kept:
            self.texts += (decode(kept),)


def is_media(name: str) -> bool:
    """A picture or a recording is no log, so nothing is missed without it."""
    return name.rpartition(".")[2].lower() in _MEDIA.split()


def is_readable(name: str) -> bool:
    return name.rpartition(".")[2].lower() in _READABLE.split()


def unpack(content: bytes, room: int) -> Unpacked:
    unpacked = Unpacked(room)
    try:
        if content.startswith(_GZIP):
            _keep_member(_gunzipped(content, unpacked), unpacked)
        elif content.startswith(_ZIP):
            _unzip(content, unpacked)
        else:
            unpacked.keep(content)
    except Exception:  # zipfile has no one error for a damaged archive
        unpacked.has_gaps = True
    return unpacked


def _keep_member(chunks: Iterator[bytes], unpacked: Unpacked) -> None:
    content = bytearray(next(chunks, b""))
    if "\0" in decode(bytes(content[:512])):  # a program, or another archive
        unpacked.has_gaps = True
        return
    while len(content) <= unpacked.room and (chunk := next(chunks, None)) is not None:
        content += chunk
    unpacked.keep(bytes(content))


def _gunzipped(content: bytes, unpacked: Unpacked) -> Iterator[bytes]:
    """Not the gzip module, which would work through a million empty streams."""
    room = unpacked.room
    for _ in range(MAX_FILES):
        stream = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
        yield (chunk := stream.decompress(content, room + 1))
        room, content = room - len(chunk), stream.unused_data
        unpacked.has_gaps |= not stream.eof
        if not content.startswith(_GZIP):
            return
    unpacked.is_cut = True


class _SmallReads(io.BytesIO):
    """zipfile reads the list of members at once, and takes many seconds over a huge one."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_DIRECTORY_BYTES:
            raise zipfile.LargeZipFile
        return super().read(size)


def _unzip(content: bytes, unpacked: Unpacked) -> None:
    with zipfile.ZipFile(_SmallReads(content)) as archive:
        members = [one for one in archive.infolist() if one.file_size and not _is_clutter(one.filename)]
        members.sort(key=lambda one: not one.filename.lower().endswith((".log", ".txt", ".debug")))
        unpacked.is_cut = len(members) > MAX_FILES
        for member in members[:MAX_FILES]:
            # zipfile cannot bound what the other methods put out.
            if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                unpacked.has_gaps = True
                continue
            with archive.open(member) as file:
                _keep_member(iter(lambda: file.read(_CHUNK), b""), unpacked)


def _is_clutter(name: str) -> bool:
    return is_media(name) or name.startswith("__MACOSX/") or name.endswith(".DS_Store")
