"""An error that no rule explains, as far as it is needed to notice that it keeps coming."""

import re
from dataclasses import dataclass
from zlib import crc32

from bot.terraform.any_message import http_status
from bot.terraform.pastes import Pastes

_QUOTED = re.compile(r'"[^"]*+"|\([^()]*+\)')
_PLAIN_WORD = re.compile(r"(?<!\S)[a-z]++(?=:|\s|$)")


@dataclass(frozen=True, slots=True)
class UnknownError:
    """Part of an index entry: give any new field a default."""

    resource_type: str | None
    status: int | None  # HTTP's
    wording: int  # two bytes of a digest of its plain words, which cannot give a word back


def first_unknown_error(pastes: Pastes) -> UnknownError | None:
    for report in (report for paste in pastes.each for report in paste.diagnostics):
        if (said := report.diagnostic) and said.is_error:
            status = http_status(said.message)
            # The user's own names follow soon, as in "Error creating team platform", so a status stands in for more.
            words = _plain_words(said.summary)[:2] if status and report.resource_type else _plain_words(said.message)
            if status or report.resource_type:
                return UnknownError(report.resource_type, status, crc32(" ".join(words).encode()) & 0xFFFF)
    return None


def _plain_words(text: str) -> list[str]:
    return _PLAIN_WORD.findall(_QUOTED.sub("", text.lower()))
