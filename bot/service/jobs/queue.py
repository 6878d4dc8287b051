"""The durable queue, from the outside: adding, listing, retrying and pruning jobs. All of it blocks."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import uuid4

import sqlalchemy as sa
from dbos import DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions, WorkflowStatus
from dbos import error as dbos_error

from bot.service.jobs.job import SECOND_LOOK, Job, Kind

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
_COLUMNS = ("workflow_uuid", "status", "queue_name", "deduplication_id", "delay_until_epoch_ms", "created_at")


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

    @property
    def follows_a_crash(self) -> bool:
        return (self.turn or 0) > 1


def queue_of(job: Job) -> str:
    """Whatever writes to GitHub is on the live queue, where an installation's jobs run one at a time."""
    return BACKGROUND if job.kind is Kind.BACKFILL_PAGE else LIVE


class Queue:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        # dbos's own table, for the two things that its client can do only by loading every job.
        schema = "dbos" if engine.dialect.name == "postgresql" else None
        self._rows = sa.table("workflow_status", *map(sa.column, _COLUMNS), schema=schema)
        self._client = DBOSClient(
            system_database_engine=engine,
            serializer=DBOSPortableJSONSerializer(),
            application_name=APPLICATION,
            retry_connection_errors=False,  # a webhook must be refused in time, not held until the database is back
        )

    def add(self, jobs: Sequence[tuple[Job, float]]) -> None:
        """Each with its delay in seconds. All are stored, in one transaction, or none."""
        try:
            self._add(jobs)
        except dbos_error.DBOSQueueDeduplicatedError:  # a peer has just queued the same work
            self._add(jobs)

    def _add(self, jobs: Sequence[tuple[Job, float]]) -> None:
        with self._engine.begin() as connection:
            # In one order on every replica, or two batches with the same ids could deadlock.
            for job, delay in sorted(jobs, key=lambda pair: pair[0].workflow_id):
                options: EnqueueOptions = {
                    "workflow_name": WORKFLOW,
                    "workflow_id": job.workflow_id,
                    "queue_name": queue_of(job),
                    "queue_partition_key": str(job.installation_id),
                    "priority": 1 if job.is_urgent else 2,
                    "app_version": APPLICATION_VERSION,
                }
                if delay:
                    options["delay_seconds"] = delay
                if job.work:
                    if self._is_waiting(connection, job, delay):
                        continue
                    options["deduplication_id"] = job.work
                stored = job.model_dump(mode="json", exclude_defaults=True)
                self._client.enqueue_in_transaction(connection, options, stored)

    def _is_waiting(self, connection: sa.Connection, job: Job, delay: float) -> bool:
        """Whether a job that has yet to start will do this one's work, and no later.

        dbos holds a `deduplication_id` until its job ends. But a running job may have read the issue before this
        change, so it gives the id up here.
        """
        row = self._rows.c
        same_work = (row.queue_name == queue_of(job)) & (row.deduplication_id == job.work)
        other = connection.execute(sa.select(row.status, row.delay_until_epoch_ms).where(same_work)).first()
        if other is None:
            return False
        due = (time.time() + delay + 1) * 1000
        if other.status == "ENQUEUED" or (other.status == "DELAYED" and other.delay_until_epoch_ms <= due):
            return True
        connection.execute(self._rows.update().where(same_work).values(deduplication_id=None))
        return False

    def backlog(self) -> tuple[int, float]:
        """How many jobs are unfinished, and the age of the oldest in seconds. A second look counts once it is due."""
        row = self._rows.c
        not_due = (row.status == "DELAYED") & row.workflow_uuid.startswith(SECOND_LOOK)
        unfinished = row.status.in_([sa.literal_column(f"'{status}'") for status in _WAITING])  # as its index has them
        with self._engine.connect() as connection:
            query = sa.select(sa.func.count(), sa.func.min(row.created_at)).where(unfinished, ~not_due)
            depth, oldest = connection.execute(query).one()
        return depth, max(0.0, time.time() - oldest / 1000) if depth else 0.0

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
        afresh = {"id": f"retry-{uuid4()}", "failures": 0, "doubts": 0, "postponements": 0}
        self.add([(job.model_copy(update=afresh), 0)])
        self._client.delete_workflow(job.workflow_id)

    def resume(self, installation_id: int) -> None:
        """Retry the installation's failed jobs, and end the waits of those that were to be retried later."""
        for failed in self.failed():
            if failed.job.installation_id == installation_id:
                self.retry(failed.job)
        for status in self._list(["DELAYED"]):
            if status.queue_partition_key == str(installation_id) and not status.workflow_id.startswith(SECOND_LOOK):
                self._client.set_workflow_delay(status.workflow_id, delay_seconds=0)

    def prune(self, now: datetime) -> None:
        """Failed jobs stay until someone retries them."""
        before = (now - KEEP_FINISHED).isoformat()
        while finished := self._list(["SUCCESS"], completed_before=before, limit=_PRUNE_BATCH):
            self._client.delete_workflows([status.workflow_id for status in finished])

    def _list(self, statuses: list[str], **filters: Any) -> list[WorkflowStatus]:
        return self._client.list_workflows(status=statuses, load_input=False, load_output=False, **filters)
