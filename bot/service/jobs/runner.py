"""Running one job: its handler, the pace of its writes, and what follows when it cannot finish."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar

from sqlalchemy import exc

from bot.github.errors import Forbidden, Gone, RateLimited, Rejected, Transient
from bot.service import logs, metrics
from bot.service.context import Bot
from bot.service.features import backfill, comments, installations, issues, summary
from bot.service.jobs.job import Job, JobFailed, Kind, Later
from bot.service.jobs.queue import Queue
from bot.service.jobs.replicas import Replica
from bot.store.pacing import Pacing

HANDLERS: dict[Kind, Callable[[Bot, Job], Awaitable[None]]] = {
    **issues.HANDLERS,
    **comments.HANDLERS,
    **installations.HANDLERS,
    **backfill.HANDLERS,
    **summary.HANDLERS,
}

# dbos releases a delayed job up to two seconds late. So it is due that much early, and sleeps off the rest.
EARLY_SECONDS = 2
LONGEST_WAIT = 3600
MAX_FAILURES = 36  # waits of 1, 2, 4… seconds, then hourly: about a day in all
MAX_UNEXPECTED_FAILURES = 8  # a bug will not mend itself

_PASSING = (Transient, RateLimited, exc.OperationalError, exc.TimeoutError)

# Whether the present job is still this replica's alone. It blocks.
_is_ours: ContextVar[Callable[[], bool]] = ContextVar("is_ours")


class Runner:
    def __init__(self, pacing: Pacing, replica: Replica, write_interval: float) -> None:
        self._pacing = pacing
        self._replica = replica
        self._write_interval = write_interval

    async def before_write(self, installation_id: int) -> None:
        if self._write_interval:
            await asyncio.sleep(
                await asyncio.to_thread(self._pacing.reserve_write, installation_id, self._write_interval)
            )
        if self._replica.has_peers and not await asyncio.to_thread(_is_ours.get()):
            raise Transient("Another replica may have taken over this job")

    async def run(self, bot: Bot, job: Job) -> None:
        """A long wait is a new job with a delay, since sleeping here would hold up the installation's other jobs."""
        about = {"repository_id": job.repository_id or None, "issue": job.number or None}
        logs.context.set({"delivery": job.delivery, "job": job.workflow_id, "kind": job.kind, **about})
        outcome = "done"
        try:
            await self._attempt(bot, job)
        except Later as later:
            outcome = "postponed"
            await _postpone(bot, job.postponed(later.seconds, failed=False))
        except Gone as error:
            outcome = "gone"
            logs.info("nothing left to do", reason=str(error))
        except Exception as error:
            outcome = "failed"
            wait = _wait_after(error, job)
            outcome = "retried"
            logs.warning("job will be retried", error, wait=round(wait, 1))
            await _postpone(bot, job.postponed(wait, failed=True))
        finally:
            metrics.JOBS.labels(job.kind, outcome).inc()

    async def _attempt(self, bot: Bot, job: Job) -> None:
        await asyncio.sleep(min(job.not_before - time.time(), EARLY_SECONDS))
        if blocked := await asyncio.to_thread(self._pacing.blocked_for, job.installation_id):
            raise Later(blocked)
        if self._replica.has_peers:
            _is_ours.set(await asyncio.to_thread(self._fence, bot.worker.queue, job))
        try:
            await HANDLERS[job.kind](bot, job)
        except RateLimited as limit:
            await asyncio.to_thread(self._pacing.block, job.installation_id, _backoff(limit, job))
            raise

    def _fence(self, queue: Queue, job: Job) -> Callable[[], bool]:
        """The claim shows that no peer has taken the job since it began; the lock, that none is about to."""
        replica, claim = self._replica, queue.claim_on(job)
        began_as_ours = claim is not None and claim.executor_id == replica.id
        return lambda: began_as_ours and replica.is_alive(replica.id) and queue.claim_on(job) == claim


def _wait_after(error: Exception, job: Job) -> float:
    """Raises JobFailed where trying again is no use."""
    allowed = MAX_FAILURES if isinstance(error, _PASSING) else MAX_UNEXPECTED_FAILURES
    if isinstance(error, Forbidden | Rejected) or job.failures >= allowed:
        logs.warning("job failed for good", error)
        raise JobFailed(logs.describe(error)) from None
    return _backoff(error, job)


def _backoff(error: Exception, job: Job) -> float:
    if isinstance(error, RateLimited) and error.retry_after is not None:
        return max(error.retry_after, 1.0)
    first = 60 if isinstance(error, RateLimited) else 1
    return float(min(first * 2**job.failures, LONGEST_WAIT))


async def _postpone(bot: Bot, successor: Job) -> None:
    """The job may have failed because the database is down; it must not end before its successor is stored."""
    while True:
        try:
            return await bot.worker.add(successor, max(0, successor.not_before - time.time() - EARLY_SECONDS))
        except Exception as error:
            logs.warning("cannot store the retry yet", error)
            await asyncio.sleep(1)
