"""Issues and comments, as the rest of the program sees them."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Person:
    login: str
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class Logs:
    """What lies behind a text's links to gists and attached files."""

    text: str = ""
    digests: frozenset[str] = frozenset()  # of each file that was read
    is_partial: bool = False  # something was left out, for any reason
    missing: int = 0  # links that failed or were skipped
    may_come: bool = False  # one failed in a way that passes

    def after(self, body: str) -> str:
        return f"{body}\n\n{self.text}" if self.text else body


NO_LOGS = Logs()


@dataclass(frozen=True, slots=True, kw_only=True)
class _Written:
    """What an issue and a comment share."""

    logs: Logs = NO_LOGS


@dataclass(frozen=True, slots=True)
class Issue(_Written):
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

    @property
    def text(self) -> str:
        return self.logs.after(self.body)


@dataclass(frozen=True, slots=True)
class Comment(_Written):
    id: int
    body: str
    author: Person | None
    created_at: datetime
    url: str = ""
    thumbs_down: int = 0
    app_id: int | None = None  # of the GitHub App through which it was written
    association: str = ""  # GitHub's `author_association`
    reactions: frozenset[str] = frozenset()  # the kinds that anyone has given

    @property
    def text(self) -> str:
        return self.logs.after(self.body)


@dataclass(frozen=True, slots=True)
class LabelEvent:
    label: str
    added: bool
    actor: Person | None

    @property
    def is_removal_by_person(self) -> bool:
        return not self.added and not (self.actor and self.actor.is_bot)


@dataclass(frozen=True, slots=True)
class Closure:
    """What closed an issue. The numbers are all in the issue's own repository."""

    duplicate_of: int | None = None
    pull_requests: tuple[int, ...] = ()  # merged ones, the one that closed it first
    commit: str | None = None  # that closed it, or that merged the pull request that did
    merged_at: datetime | None = None  # when the last of these landed
