"""Running one job: its handler, the pace of its writes, and what follows when it cannot finish."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar

from bot.github.errors import Forbidden, Gone, RateLimited, Rejected, Transient
from bot.service import logs, metrics
from bot.service.context import Bot
from bot.service.features import backfill, comments, installations, issues, summary
from bot.service.job import Job, JobFailed, Kind, Later
from bot.service.replicas import Replica
from bot.store.pacing import Pacing

HANDLERS: dict[Kind, Callable[[Bot, Job], Awaitable[None]]] = {
    **issues.HANDLERS,
    **comments.HANDLERS,
    **installations.HANDLERS,
    **backfill.HANDLERS,
    **summary.HANDLERS,
}

LONGEST_WAIT = 3600
MAX_FAILURES = 36  # waits of 1, 2, 4… seconds, then hourly: about a day in all
MAX_UNEXPECTED_FAILURES = 8  # long enough for the database to come back; a bug will not mend itself

_term: ContextVar[int] = ContextVar("term")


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
        if not await asyncio.to_thread(self._replica.is_in_office, _term.get()):
            raise Transient("Another replica may have taken over this job")

    async def run(self, bot: Bot, job: Job) -> None:
        """A wait is a new job with a delay, since sleeping here would hold up the installation's other jobs."""
        _term.set(self._replica.term)
        about = {"repository_id": job.repository_id or None, "issue": job.number or None}
        logs.context.set({"delivery": job.delivery, "job": job.workflow_id, "kind": job.kind, **about})
        outcome = "done"
        try:
            if blocked := await asyncio.to_thread(self._pacing.blocked_for, job.installation_id):
                raise Later(blocked)
            await HANDLERS[job.kind](bot, job)
        except Later as later:
            outcome = "postponed"
            await _postpone(bot, job.postponed(failed=False), later.seconds)
        except Gone as error:
            outcome = "gone"
            logs.info("nothing left to do", reason=str(error))
        except Exception as error:
            outcome = "failed"
            wait = await self._wait_after(error, job)
            outcome = "retried"
            logs.warning("job will be retried", error, wait=round(wait, 1))
            await _postpone(bot, job.postponed(failed=True), wait)
        finally:
            metrics.JOBS.labels(job.kind, outcome).inc()

    async def _wait_after(self, error: Exception, job: Job) -> float:
        """Raises JobFailed where trying again is no use."""
        allowed = MAX_FAILURES if isinstance(error, Transient | RateLimited) else MAX_UNEXPECTED_FAILURES
        if isinstance(error, Forbidden | Rejected) or job.failures >= allowed:
            logs.warning("job failed for good", error)
            raise JobFailed(logs.describe(error)) from None
        if not isinstance(error, RateLimited):
            return float(min(2**job.failures, LONGEST_WAIT))
        wait = min(60 * 2**job.failures, LONGEST_WAIT) if error.retry_after is None else max(error.retry_after, 1)
        await asyncio.to_thread(self._pacing.block, job.installation_id, wait)
        return float(wait)


async def _postpone(bot: Bot, successor: Job, seconds: float) -> None:
    """The job may have failed because the database is down; it must not end before its successor is stored."""
    while True:
        try:
            return await bot.worker.add(successor, seconds)
        except Exception as error:
            logs.warning("cannot store the retry yet", error)
            await asyncio.sleep(1)
