"""One failure in a run of `go test`, and what it has in common with others. No word of its message is kept."""

import re
from dataclasses import dataclass, field
from hashlib import sha256

from bot.terraform.any_message import SOURCE_CONTEXT, http_status

NOT_BUILT = "did not build"
TIMEOUT = "timeout"
PANIC = "panic"
EXITED = "exited early"
CUT_SHORT = "cut short"  # by a panic that is not known to be its own
OTHER = "other"

_LONGEST_MESSAGE = 4000
# These are one cause, whichever request met them. Two 404s seldom are.
_WHOLE_CAUSES = {NOT_BUILT, CUT_SHORT, *(f"HTTP {status}" for status in (401, 429, 502, 503, 504))}
_TIMED_OUT = re.compile(r"timed out|deadline exceeded|timeout (?:while|exceeded|after)|(?:i/o|handshake) timeout")
_QUOTED_NAME = re.compile(r'(?<!":)(?<!": )"[\w.-]++"(?!:)|\([\w.-]++\)')  # but not a key or a code in JSON
_WORD = re.compile(r"\w++(?:[-./@:=+]++\w++)*+")
_PLAIN_WORD = re.compile(r"(?![a-f]{8,}$|Test[A-Z_])[^\W\d]++")


@dataclass(frozen=True, slots=True, order=True)
class Failure:
    """Its names are the user's text, and are not stored."""

    test: str  # empty for a package that failed outside any test that the log names
    package: str  # empty where the log does not say
    kind: str = field(default=OTHER, compare=False)
    message_key: str | None = field(default=None, compare=False)  # equal where the messages are; None without one


def failure_of(test: str, package: str, message: list[str], death: str | None) -> Failure:
    """`death` is the kind, where the way in which the process ended has told it."""
    said = " ".join(line for line in message if not SOURCE_CONTEXT.match(line))[:_LONGEST_MESSAGE]
    said = " ".join(said.replace("│", " ").split())  # Terraform breaks lines by the length of the ids
    kind = death or _kind_of(said.lower())
    if kind in _WHOLE_CAUSES:
        return Failure(test, package, kind, kind)
    words = " ".join(filter(_PLAIN_WORD.fullmatch, _WORD.findall(_QUOTED_NAME.sub(" ", said))))
    return Failure(test, package, kind, sha256(words.encode()).hexdigest() if words else None)


def _kind_of(message: str) -> str:
    if status := http_status(message):
        return f"HTTP {status}"
    return TIMEOUT if _TIMED_OUT.search(message) else OTHER
