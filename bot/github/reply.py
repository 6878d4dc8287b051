"""One HTTP reply from GitHub, and the error that it stands for."""

import json
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from yarl import URL

from bot.github.errors import (
    Forbidden,
    GitHubError,
    Gone,
    NotFound,
    RateLimited,
    Rejected,
    TooLarge,
    Transient,
)

T = TypeVar("T")

# A secondary limit may come with no header at all. Creating content too fast can even be a 422.
_LIMIT_WORDS = (b"rate limit", b"abuse detection", b"submitted too quickly")


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes
    links: Mapping[str, URL]  # by `rel`
    from_cache: bool = False

    @property
    def is_json(self) -> bool:
        return self.headers.get("content-type", "").startswith("application/json")

    def parse(self, convert: Callable[[Any], T]) -> T:
        """Convert the JSON body. A proxy's HTML page, a cut-off body or a wrong shape is worth another try."""
        try:
            return convert(json.loads(self.body))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Transient("GitHub's reply is unreadable", self.status) from None


class Moved(Gone):
    """A redirect. Only `RepositoryApi` can tell a renamed repository from a transferred issue."""

    location: str = ""


def error_of(method: str, reply: Reply) -> GitHubError:
    """The error for a reply that is not a success."""
    status, text = reply.status, reply.body.lower()
    message = f"GitHub answered a {method} with {status}"
    if status >= 500 or status == 408:
        return Transient(message, status)
    if status < 400:
        moved = Moved(message, status)
        moved.location = reply.headers.get("location", "")
        return moved
    if _is_limit(reply):
        return RateLimited(_wait(reply.headers))
    if status == 404:
        return NotFound(message, status)
    if status in (410, 451) or (status == 403 and b"suspended" in text):
        return Gone(message, status)
    if status == 403:
        return TooLarge(message, status) if b"too_large" in text else Forbidden(message, status)
    return Rejected(message, status)


def _is_limit(reply: Reply) -> bool:
    if reply.status == 403 and ("retry-after" in reply.headers or reply.headers.get("x-ratelimit-remaining") == "0"):
        return True
    says_so = any(words in reply.body.lower() for words in _LIMIT_WORDS)
    return reply.status == 429 or (reply.status in (403, 422) and says_so)


def _wait(headers: Mapping[str, str]) -> float | None:
    try:
        if "retry-after" in headers:
            return max(float(headers["retry-after"]), 0.0)
        if headers.get("x-ratelimit-remaining") == "0":
            return max(float(headers["x-ratelimit-reset"]) - time.time(), 1.0)
    except (KeyError, ValueError):
        pass
    return None
