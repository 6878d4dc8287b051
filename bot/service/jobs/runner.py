"""Running one job: its handler, the pace of its writes, and what follows when it cannot finish."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import exc

from bot.github.errors import GitHubError, RateLimited, Rejected, Transient, VersionRetired
from bot.pipeline.deciding import NotYetVisible
from bot.service import logs, metrics, visits
from bot.service.context import Bot
from bot.service.features import backfill, installations, resuming, summary
from bot.service.jobs import refusals
from bot.service.jobs.job import Job, JobFailed, Kind, Later
from bot.service.jobs.queue import Claim, Queue
from bot.service.jobs.replicas import Replica
from bot.service.jobs.worker import EARLY_SECONDS
from bot.store.database import DatabaseError
from bot.store.pacing import Pacing

HANDLERS: dict[Kind, Callable[[Bot, Job], Awaitable[None]]] = {
    **visits.HANDLERS,
    **installations.HANDLERS,
    **resuming.HANDLERS,
    **backfill.HANDLERS,
    **summary.HANDLERS,
}

LONGEST_WAIT = 3600
MAX_FAILURES = 36  # waits of 1, 2, 4… seconds, then hourly: about a day in all
MAX_UNEXPECTED_FAILURES = 8  # a bug will not mend itself
LANDING_SECONDS = 12  # GitHub gives up on a request after ten
SECOND_LOOK_SECONDS = (LANDING_SECONDS, 40)

_PASSING = (Transient, RateLimited, VersionRetired, DatabaseError, exc.OperationalError, exc.TimeoutError)


@dataclass(slots=True)
class _Attempt:
    queue: Queue
    job: Job
    claim: Claim | None = None
    has_written: bool = False


_attempt: ContextVar[_Attempt] = ContextVar("attempt")


class JobRunner:
    def __init__(self, pacing: Pacing, replica: Replica, write_interval: float) -> None:
        self._pacing = pacing
        self._replica = replica
        self._write_interval = write_interval
        self._started_at = datetime.now(UTC)

    async def before_write(self, installation_id: int) -> None:
        attempt = _attempt.get()
        if self._write_interval:
            await asyncio.sleep(
                await asyncio.to_thread(self._pacing.reserve_write, installation_id, self._write_interval)
            )
        if self._replica.has_peers and not await asyncio.to_thread(self._is_ours, attempt):
            raise Transient("Another replica may have taken over this job")
        attempt.has_written = True

    async def run(self, bot: Bot, job: Job) -> None:
        """A long wait is a new job with a delay, since sleeping here would hold up the installation's other jobs."""
        about = {"repository_id": job.repository_id or None, "issue": job.number or None}
        logs.context.set({"delivery": job.delivery, "job": job.workflow_id, "kind": job.kind, **about})
        _attempt.set(attempt := _Attempt(bot.worker.queue, job))
        outcome = "failed"
        try:
            outcome, successor = await self._outcome(bot, attempt)
            if successor:
                await _store(bot, successor)
        except JobFailed as failure:
            logs.warning("job failed for good", failure)
            raise
        finally:
            metrics.JOBS.labels(job.kind, outcome).inc()

    async def _outcome(self, bot: Bot, attempt: _Attempt) -> tuple[str, Job | None]:
        """With the job that carries on later, if any. Raises JobFailed."""
        job = attempt.job
        try:
            try:
                await self._handle(bot, attempt)
            except GitHubError as error:
                if not refusals.is_refusal(error):
                    raise
                successor = await refusals.successor_after(error, bot, job)
                logs.info("GitHub will be asked again" if successor else "nothing left to do", reason=str(error))
                return "retried" if successor else "gone", successor
        except Later as later:
            return "postponed", job.postponed(later.seconds, failed=False)
        except NotYetVisible:
            return "postponed", job.doubted()
        except JobFailed:
            raise
        except Exception as error:
            return "retried", await self._retry(bot, attempt, error)
        return "done", None

    async def _handle(self, bot: Bot, attempt: _Attempt) -> None:
        job = attempt.job
        await asyncio.sleep(min(job.not_before - time.time(), EARLY_SECONDS))
        if self._replica.has_peers or job.received_at is None or job.received_at < self._started_at:
            attempt.claim = await asyncio.to_thread(attempt.queue.claim_on, job)
            if attempt.claim and attempt.claim.follows_a_crash:
                await _look_again(bot, job)
        if blocked := await asyncio.to_thread(self._pacing.blocked_for, job.installation_id):
            raise Later(blocked)
        await HANDLERS[job.kind](bot, job)

    async def _retry(self, bot: Bot, attempt: _Attempt, error: Exception) -> Job:
        job, wait = attempt.job, _backoff(error, attempt.job)
        if isinstance(error, RateLimited):
            await _until_stored(lambda: asyncio.to_thread(self._pacing.block, job.installation_id, wait))
        if isinstance(error, Transient) and attempt.has_written:
            await _look_again(bot, job)
            # A write that timed out may well still land. The summary gets no second look, and is in no hurry.
            wait = max(wait, LANDING_SECONDS) if error.status == 504 or not job.number else wait
        allowed = MAX_FAILURES if isinstance(error, _PASSING) else MAX_UNEXPECTED_FAILURES
        if isinstance(error, Rejected) or job.failures >= allowed:
            raise JobFailed(logs.describe(error)) from None
        log = logs.error if isinstance(error, VersionRetired) else logs.warning
        log("job will be retried", error, wait=round(wait, 1))
        return job.postponed(wait, failed=True)

    def _is_ours(self, attempt: _Attempt) -> bool:
        """The claim shows that no peer has taken the job since it began; the lock, that none is about to."""
        replica, claim = self._replica, attempt.claim
        began_as_ours = claim is not None and claim.executor_id == replica.id
        return began_as_ours and replica.is_alive(replica.id) and attempt.queue.claim_on(attempt.job) == claim


def _backoff(error: Exception, job: Job) -> float:
    if isinstance(error, RateLimited) and error.retry_after is not None:
        return max(error.retry_after, 1.0)
    first = 60 if isinstance(error, RateLimited) else 1
    return float(min(first * 2**job.failures, LONGEST_WAIT))


async def _look_again(bot: Bot, job: Job) -> None:
    """A write that was never confirmed can land after the job has repeated it. Any visit deletes a doubled comment."""
    for seconds in SECOND_LOOK_SECONDS if job.number else ():
        await _store(bot, job.second_look(seconds, within=10))


async def _store(bot: Bot, job: Job) -> None:
    await _until_stored(lambda: bot.worker.add(job))


async def _until_stored(store: Callable[[], Awaitable[None]]) -> None:
    """The job may have failed because the database is down; it must not end before what follows it is stored."""
    while True:
        try:
            return await store()
        except Exception as error:
            logs.warning("cannot store the retry yet", error)
            await asyncio.sleep(1)
