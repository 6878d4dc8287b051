"""Issues and comments, as the rest of the program sees them."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Person:
    login: str
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class Issue:
    number: int
    title: str
    body: str
    author: Person | None  # None for a deleted account
    created_at: datetime
    updated_at: datetime
    closed_at: datetime | None = None  # None while open
    state_reason: str | None = None  # completed, not_planned, duplicate or reopened
    labels: tuple[str, ...] = ()
    locked: bool = False
    is_pull_request: bool = False
    comment_count: int = 0
    reactions: int = 0


@dataclass(frozen=True, slots=True)
class Comment:
    id: int
    body: str
    author: Person | None
    created_at: datetime
    url: str = ""
    thumbs_down: int = 0
    app_id: int | None = None  # of the GitHub App through which it was written


@dataclass(frozen=True, slots=True)
class LabelEvent:
    label: str
    added: bool
    actor: Person | None


@dataclass(frozen=True, slots=True)
class Closure:
    """What closed an issue. The numbers are all in the issue's own repository."""

    duplicate_of: int | None = None
    pull_requests: tuple[int, ...] = ()  # merged ones, the one that closed it first
    commit: str | None = None  # that closed it, or that merged the pull request that did
    merged_at: datetime | None = None  # when the last of these landed
