"""A unit of durable work. It holds ids only, and queued ones outlive upgrades: give any new field a default."""

import time
from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel, ConfigDict


class Kind(StrEnum):
    ISSUE_OPENED = "issue-opened"
    ISSUE_EDITED = "issue-edited"
    ISSUE_CHANGED = "issue-changed"  # its state, its labels or the history around it
    ISSUE_GONE = "issue-gone"
    COMMENT = "comment"
    INSTALLED = "installed"
    UNINSTALLED = "uninstalled"
    RENAMED = "renamed"
    BACKFILL_PAGE = "backfill-page"
    BACKFILL_END = "backfill-end"
    DAILY = "daily"
    CONFIG_FAULT = "config-fault"

    @property
    def changes_evidence(self) -> bool:
        """Whether an issue's fingerprints may be new, so that later issues deserve a second look."""
        return self in (Kind.ISSUE_OPENED, Kind.ISSUE_EDITED, Kind.COMMENT)


class Job(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str  # two jobs with one id run once
    kind: Kind
    installation_id: int
    delivery: str | None = None  # the webhook that led to it
    repository_id: int = 0
    repository: str | None = None  # its name, as the webhook gave it
    number: int = 0
    comment_id: int = 0
    repositories: dict[int, str] | None = None  # of an installation event; None means all of them
    received_at: datetime | None = None
    run: str | None = None  # of a backfill
    page: int = 0
    cursor: str | None = None
    failures: int = 0
    postponements: int = 0
    not_before: float = 0  # seconds since the epoch

    @property
    def workflow_id(self) -> str:
        return f"{self.id}:{self.postponements}" if self.postponements else self.id

    def postponed(self, seconds: float, *, failed: bool) -> "Job":
        """The successor that carries on later."""
        counts = {"failures": self.failures + failed, "postponements": self.postponements + 1}
        return self.model_copy(update={**counts, "not_before": time.time() + seconds})


class Later(Exception):
    """Raised by a job that should wait, without having failed."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class JobFailed(Exception):
    """For good, until someone retries it. The message is stored, so it holds no one's text."""
