"""A unit of durable work. It holds ids only, and queued ones outlive upgrades: give any new field a default."""

import math
import time
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from pydantic import BaseModel, ConfigDict

from bot.pipeline.triggers import Occurrence, Trigger

MAX_DOUBTS = 4  # waits of 1, 2, 4 and 8 seconds, for GitHub's reads to catch up with its events
SECOND_LOOK = "second-look-"  # starts the id of a visit that follows a failed read, or a write that was never confirmed


class Kind(StrEnum):
    ISSUE_OPENED = Occurrence.OPENED
    ISSUE_EDITED = Occurrence.EDITED
    ISSUE_CHANGED = Occurrence.CHANGED
    ISSUE_GONE = Occurrence.GONE
    COMMENT = Occurrence.COMMENT
    REPLY = Occurrence.REPLY
    INSTALLED = "installed"
    UNINSTALLED = "uninstalled"
    RENAMED = "renamed"
    LISTING_CHANGED = "listing-changed"  # an installation's repositories, in ways that the event does not spell out
    RESUMED = "resumed"
    CATCH_UP = "catch-up"
    BACKFILL_PAGE = "backfill-page"
    BACKFILL_END = "backfill-end"
    REINDEX = "reindex"
    DAILY = "daily"
    CONFIG_FAULT = "config-fault"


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
    changed_at: datetime | None = None  # the issue's `updated_at`, as the webhook gave it
    run: str | None = None  # of a backfill
    page: int = 0
    cursor: str | None = None
    retries: int = 0  # after failed reads of logs or of the provider's files
    failures: int = 0
    doubts: int = 0  # refusals and stale reads that were put down to lag
    postponements: int = 0
    not_before: float = 0  # seconds since the epoch

    @property
    def workflow_id(self) -> str:
        return f"{self.id}:{self.postponements}" if self.postponements else self.id

    @property
    def trigger(self) -> Trigger:
        """Of a job about one issue."""
        return Trigger(self.number, Occurrence(self.kind), self.comment_id, self.changed_at, self.retries)

    @property
    def is_urgent(self) -> bool:
        """Whether it goes before the installation's queued reports."""
        return self.kind in (Kind.COMMENT, Kind.RESUMED) or self.id.startswith(SECOND_LOOK)

    @property
    def work(self) -> str | None:
        """Equal for jobs that would do the same, since each reads its issue afresh. None where no other would."""
        if self.kind not in (Kind.ISSUE_EDITED, Kind.ISSUE_CHANGED) or self.id.startswith(SECOND_LOOK):
            return None
        return f"{self.kind} {self.installation_id} {self.repository_id} {self.number}"

    @property
    def may_doubt(self) -> bool:
        return self.doubts < MAX_DOUBTS

    def follow_up(self, kind: Kind, id: str, **fields: Any) -> "Job":
        """Another job for the same repository, which carries the same delivery in its log lines."""
        same = self.model_dump(include={"installation_id", "repository_id", "delivery"})
        return Job(id=id, kind=kind, **same | fields)

    def following(self, trigger: Trigger) -> "Job":
        if trigger.wait:
            return self.second_look(trigger.wait, within=trigger.wait, retries=trigger.retries)
        id = uuid5(NAMESPACE_OID, f"{self.workflow_id} {trigger.occurrence} {trigger.number}").hex
        return self.follow_up(Kind(trigger.occurrence), id, number=trigger.number)

    def second_look(self, seconds: float, *, within: float, retries: int = 0) -> "Job":
        """It is due up to `within` seconds later, so that repeated failures share it."""
        due = math.ceil((time.time() + seconds) / within) * within
        id = f"{SECOND_LOOK}{self.repository_id}-{self.number}-{due:.0f}-{retries}"
        return self.follow_up(Kind.ISSUE_CHANGED, id, number=self.number, not_before=due, retries=retries)

    def doubted(self) -> "Job":
        return self.postponed(2**self.doubts, failed=False).model_copy(update={"doubts": self.doubts + 1})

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
