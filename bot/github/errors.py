"""What can go wrong with a call, sorted by what the caller should do about it.

Messages hold a method and a status, never a body, a token or anyone's text, so they are safe to log.
"""


class GitHubError(Exception):
    def __init__(self, message: str = "", status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Transient(GitHubError):
    """A 5xx, a network fault or an unreadable reply. A write may have landed: read again before repeating it."""


class RateLimited(GitHubError):
    """A primary or secondary limit. `retry_after` is in seconds, and None when GitHub names no time."""

    def __init__(self, retry_after: float | None = None) -> None:
        super().__init__("GitHub's rate limit is exceeded")
        self.retry_after = retry_after

    def __reduce__(self) -> tuple[type["RateLimited"], tuple[float | None]]:
        return RateLimited, (self.retry_after,)


class Gone(GitHubError):
    """Deleted, transferred or invisible, or the installation is removed or suspended."""


class NotFound(Gone):
    """A 404 for the very thing that was asked for."""


class Forbidden(GitHubError):
    """A locked issue, an archived repository or a missing permission."""


class Rejected(GitHubError):
    """Any other 4xx: the same request would fail again."""


class TooLarge(GitHubError):
    """The reply is larger than the caller allows."""
