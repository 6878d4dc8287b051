"""Whether a Go file is generated, and from what, by the comments above its package clause."""

import re

from bot.decoding import decode
from bot.provider.model import Generator

_HEADER_BYTES = 4000
_MARK = re.compile(r"\b(?:code|file(?: is| was)?|auto(?:matically)?)[ -]?generated\b", re.IGNORECASE)
_FORBIDS = re.compile(r"do not (?:edit|modify)|overwritten|clobbered", re.IGNORECASE)
_ORIGINS = (
    re.compile(r"(?:configuration|source(?: file)?):\s+(?:https://\S+?/(?:tree|blob)/[^/\s]+/)?([\w./-]+)", re.I),
    re.compile(
        r"generated ((?:from|by|with|using) [\w./@`\"' -]{1,100}?)(?:[.;,]\s|[.;,]?$| do not| - | and )", re.I | re.M
    ),
)


def generator_of(content: bytes) -> Generator | None:
    header = re.split(r"^package ", decode(content[:_HEADER_BYTES]), maxsplit=1, flags=re.M)[0]
    if not _MARK.search(header):
        return None
    file, phrase = (pattern.search(header.replace("\r", "")) for pattern in _ORIGINS)
    origin = f"from {file[1]}" if file else phrase[1] if phrase else None
    return Generator(origin, overwrites=bool(_FORBIDS.search(header)))
