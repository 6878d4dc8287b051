"""What can go wrong with a call, sorted by what the caller should do about it.

Messages hold a method and a status, never a body, a token or anyone's text, so they are safe to log.
"""


class GitHubError(Exception):
    def __init__(self, message: str = "", status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Transient(GitHubError):
    """A 5xx, a network fault, or a reply that is not GitHub's. A write may have landed: read before repeating it."""


class RateLimited(GitHubError):
    """A primary or secondary limit. `retry_after` is in seconds, and None when GitHub names no time."""

    def __init__(self, retry_after: float | None = None) -> None:
        super().__init__("GitHub's rate limit is exceeded")
        self.retry_after = retry_after

    def __reduce__(self) -> tuple[type["RateLimited"], tuple[float | None]]:
        return RateLimited, (self.retry_after,)


class Gone(GitHubError):
    """Deleted, transferred or invisible. Just after an event, it may only be that GitHub's reads lag behind."""


class NotFound(Gone):
    """A 404 for the very thing that was asked for."""


class Moved(Gone):
    """GitHub's redirect to `path`. Only the caller can tell a renamed repository from a transferred issue."""

    path: str = ""


class Forbidden(GitHubError):
    """A locked issue, an archived repository or a missing permission."""

    needs: str = (
        ""  # `X-Accepted-GitHub-Permissions`, such as "issues=write; pull_requests=write", where any one will do
    )


class Suspended(GitHubError):
    """The account has suspended the installation. Nothing is gone, and nothing can be read."""


class Rejected(GitHubError):
    """Any other 4xx: the same request would fail again."""


class VersionRetired(GitHubError):
    """The host serves none of the API versions that this release knows."""


class TooLarge(GitHubError):
    """The reply is larger than the caller allows."""
