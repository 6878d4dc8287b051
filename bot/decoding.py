"""The one place where a file's bytes become text: UTF-8, or the UTF-8 or UTF-16 that a byte order mark announces."""

from collections.abc import Iterable, Iterator

import webencodings


class EncodingError(ValueError):
    def __init__(self) -> None:
        super().__init__("not UTF-8 text, nor UTF-16 with a byte order mark; save it as UTF-8")


def decode_stream(chunks: Iterable[bytes], *, strict: bool = False) -> Iterator[str]:
    """Logs and source code hold stray bytes, which become U+FFFD. `strict` raises EncodingError for them instead."""
    try:
        yield from webencodings.iter_decode(chunks, "utf-8", "strict" if strict else "replace")[0]
    except UnicodeDecodeError:
        raise EncodingError from None


def decode(content: bytes, *, strict: bool = False) -> str:
    return "".join(decode_stream([content], strict=strict))
