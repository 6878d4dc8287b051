"""The durable queue, from the outside: adding, listing, retrying and pruning jobs. All of it blocks."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import uuid4

import sqlalchemy as sa
from dbos import DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions, WorkflowStatus

from bot.service.jobs.job import Job, Kind

# Queued jobs are found by these names. Changing one strands them, and blocks their installations.
APPLICATION = "tf-triage"
APPLICATION_VERSION = "1"
WORKFLOW = "job"
LIVE = "live"
BACKGROUND = "background"

KEEP_FINISHED = timedelta(days=3)
_WAITING = ["ENQUEUED", "DELAYED", "PENDING"]
_FAILED = ["ERROR", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_PRUNE_BATCH = 500


@dataclass(frozen=True, slots=True)
class FailedJob:
    job: Job
    failed_at: datetime
    reason: str


@dataclass(frozen=True, slots=True)
class Claim:
    """One replica's turn at a job. A takeover ends it, even if the job comes back to the same replica."""

    executor_id: str | None
    turn: int | None


def queue_of(job: Job) -> str:
    """Whatever writes to GitHub is on the live queue, where an installation's jobs run one at a time."""
    return BACKGROUND if job.kind is Kind.BACKFILL_PAGE else LIVE


class Queue:
    def __init__(self, engine: sa.Engine) -> None:
        self._client = DBOSClient(
            system_database_engine=engine,
            serializer=DBOSPortableJSONSerializer(),
            application_name=APPLICATION,
            retry_connection_errors=False,  # a webhook must be refused in time, not held until the database is back
        )

    def add(self, job: Job, delay: float = 0) -> None:
        options: EnqueueOptions = {
            "workflow_name": WORKFLOW,
            "workflow_id": job.workflow_id,
            "queue_name": queue_of(job),
            "queue_partition_key": str(job.installation_id),
            "app_version": APPLICATION_VERSION,
        }
        if delay:
            options["delay_seconds"] = delay
        self._client.enqueue(options, job.model_dump(mode="json", exclude_defaults=True))

    def backlog(self) -> tuple[int, float]:
        """How many jobs are unfinished, and the age of the oldest in seconds."""
        waiting = self._list(_WAITING)
        now = time.time() * 1000
        return len(waiting), (now - min((status.created_at or now for status in waiting), default=now)) / 1000

    def busy_executors(self) -> set[str]:
        return {status.executor_id for status in self._list(["PENDING"]) if status.executor_id}

    def claim_on(self, job: Job) -> Claim | None:
        running = self._list(["PENDING"], workflow_ids=[job.workflow_id])
        return next((Claim(status.executor_id, status.recovery_attempts) for status in running), None)

    def failed(self) -> list[FailedJob]:
        return [
            FailedJob(
                job=Job.model_validate(status.input["args"][0]),
                failed_at=datetime.fromtimestamp((status.updated_at or 0) / 1000, UTC),
                reason=str(status.error or "interrupted too many times"),
            )
            for status in self._client.list_workflows(status=_FAILED)
            if status.input
        ]

    def retry(self, job: Job) -> None:
        self.add(job.model_copy(update={"id": f"retry-{uuid4()}", "failures": 0, "postponements": 0}))
        self._client.delete_workflow(job.workflow_id)

    def prune(self, now: datetime) -> None:
        """Failed jobs stay until someone retries them."""
        before = (now - KEEP_FINISHED).isoformat()
        while finished := self._list(["SUCCESS"], completed_before=before, limit=_PRUNE_BATCH):
            self._client.delete_workflows([status.workflow_id for status in finished])

    def _list(self, statuses: list[str], **filters: Any) -> list[WorkflowStatus]:
        return self._client.list_workflows(status=statuses, load_input=False, load_output=False, **filters)
