"""One HTTP reply: whether it is GitHub's own, and the error that it stands for.

A proxy, a firewall or a sign-in page can answer in GitHub's place, with any status. Such a reply says nothing about
what was asked for, so it is always `Transient`.
"""

import json
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

from yarl import URL

from bot.github.errors import (
    Forbidden,
    GitHubError,
    Gone,
    Moved,
    NotFound,
    RateLimited,
    Rejected,
    Suspended,
    TooLarge,
    Transient,
)

T = TypeVar("T")

JSON = "application/vnd.github+json"
REPOSITORY_PATH = re.compile(r"(?P<root>/repositories/(?P<id>\d+)|/repos/[^/]+/[^/]+)(?P<rest>/.*|)")

# A secondary limit may come with no header at all. Creating content too fast can even be a 422.
_LIMIT_WORDS = (b"rate limit", b"abuse detection", b"submitted too quickly")
_PERMISSIONS = re.compile(r"[\w=,; ]{1,200}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes
    links: Mapping[str, URL]  # by `rel`
    from_cache: bool = False

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    @property
    def is_json(self) -> bool:
        return self.media_type in ("application/json", JSON)

    @property
    def is_web_page(self) -> bool:
        if self.media_type.startswith("application/vnd.github"):  # a repository's own file may be HTML
            return False
        return "html" in self.media_type or self.body[:100].lstrip().lower().startswith((b"<!doctype html", b"<html"))

    @property
    def message(self) -> str | None:
        """In lower case. Each of GitHub's refusals is a JSON object that has one."""
        try:
            return self.parse(lambda data: str(data["message"]).lower())
        except Transient:
            return None

    def parse(self, convert: Callable[[Any], T]) -> T:
        """Convert the JSON body. A cut-off body or a wrong shape is worth another try."""
        try:
            return convert(json.loads(self.body))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise Transient("GitHub's reply is unreadable", self.status) from None


def check(reply: Reply, method: str, path: str, accept: str) -> None:
    """Raises unless the reply is GitHub's, and a success."""
    status = reply.status
    summary = f"GitHub answered a {method} with {status}"
    if status >= 500 or status == 408:
        raise Transient(summary, status)
    if not _is_githubs(reply, path, accept):
        if wait := _wait(reply.headers) if status in (403, 429) else None:
            raise RateLimited(wait)
        raise Transient(f"Something other than GitHub, such as a proxy, answered a {method} with {status}", status)
    if status >= 400:
        raise _refusal(reply, summary)
    if status >= 300:
        moved = Moved(summary, status)
        moved.path = _redirect_path(reply)
        raise moved


def _is_githubs(reply: Reply, path: str, accept: str) -> bool:
    if reply.status >= 400:
        return reply.message is not None
    if reply.is_web_page:
        return False
    if reply.status >= 300:
        target = _redirect_path(reply)
        return bool(REPOSITORY_PATH.fullmatch(target)) and target != path.partition("?")[0]
    return reply.is_json or accept != JSON or not reply.body


def _redirect_path(reply: Reply) -> str:
    """The host is not needed, so it is not trusted."""
    try:
        return urlsplit(reply.headers.get("location", "")).path.removeprefix("/api/v3")
    except ValueError:
        return ""


def _refusal(reply: Reply, summary: str) -> GitHubError:
    status = reply.status
    if is_limit(reply):
        return RateLimited(_wait(reply.headers))
    if status == 404:
        return NotFound(summary, status)
    if status in (410, 451):
        return Gone(summary, status)
    if status != 403:
        return Rejected(summary, status)
    if "suspended" in (reply.message or ""):
        return Suspended("The installation is suspended", status)
    if b"too_large" in reply.body:
        return TooLarge(summary, status)
    needs = _PERMISSIONS.fullmatch(reply.headers.get("x-accepted-github-permissions", ""))
    forbidden = Forbidden(f"{summary}; the call needs the permission {needs[0]}" if needs else summary, status)
    forbidden.needs = needs[0] if needs else ""
    return forbidden


def is_limit(reply: Reply) -> bool:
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
