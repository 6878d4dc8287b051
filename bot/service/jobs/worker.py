"""The durable queue, from the inside: dbos, running this process's share of the jobs."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from functools import partial
from typing import Any

import sqlalchemy as sa
from dbos import DBOS, DBOSConfig, DBOSPortableJSONSerializer

from bot.service.jobs.job import Job
from bot.service.jobs.queue import APPLICATION, APPLICATION_VERSION, BACKGROUND, LIVE, WORKFLOW, Queue, queue_of
from bot.store.database import ping
from bot.store.health import Health

# An installation takes at most one slot of each queue, so its waits hold up no other.
SLOTS = {LIVE: 64, BACKGROUND: 2}
DRAIN_SECONDS = 8  # containers are killed 10 s after SIGTERM; what is still running then resumes at the next start
GATHER_SECONDS = 0.1  # for more jobs to end before dbos is asked for the next ones
# dbos releases a delayed job up to two seconds late. So it is due that much early, and sleeps off the rest.
EARLY_SECONDS = 2


class _Batch:
    stored: asyncio.Task[None]

    def __init__(self) -> None:
        self.jobs: list[tuple[Job, float]] = []


class Worker:
    """One in a process, as dbos is global."""

    def __init__(self, engine: sa.Engine, executor_id: str) -> None:
        config: DBOSConfig = {
            "name": APPLICATION,
            "application_version": APPLICATION_VERSION,
            "executor_id": executor_id,
            "system_database_url": engine.url.render_as_string(hide_password=False),
            "sys_db_pool_size": 2 if engine.dialect.name == "sqlite" else 8,
            "serializer": DBOSPortableJSONSerializer(),
            "log_level": "WARNING",
        }
        DBOS(config=config)
        self._engine = engine
        self._running = False
        self._health = Health(engine)
        self._writer = ThreadPoolExecutor(1)  # its own, so that a webhook never waits for a thread that jobs hold
        self._storing = asyncio.Lock()
        self._batch: _Batch | None = None  # the one that still takes jobs
        self._has_failed = False
        self._probed_at = 0.0
        self._busy: Counter[tuple[str, int]] = Counter()  # by queue and installation
        self._gathering: set[str] = set()

    async def start(self, run: Callable[[Job], Coroutine[Any, Any, None]]) -> None:
        # No steps: dbos would record each, and a later release would have their order to keep. An interrupted job
        # runs again from its start. It has a context of its own, or dbos would make steps of its calls to the queue.
        @DBOS.workflow(name=WORKFLOW)
        async def workflow(stored: dict[str, Any]) -> None:
            job = Job.model_validate(stored)
            if task := asyncio.current_task():
                # The installation's next job can start once dbos has marked this one done, with which the task ends.
                self._busy[queue_of(job), job.installation_id] += 1
                task.add_done_callback(lambda _: self._finished(queue_of(job), job.installation_id))
            await asyncio.create_task(run(job), context=Context())

        DBOS.launch()
        self.queue = Queue(self._engine)
        for name, slots in SLOTS.items():
            await DBOS.register_queue_async(name, partition_concurrency=1, worker_concurrency=slots)
        self._running = True

    async def add(self, job: Job) -> None:
        """Returns once the job is safely stored. Jobs that arrive during one commit share the next."""
        delay = max(0, job.not_before - time.time() - EARLY_SECONDS)
        if self._batch is None:
            self._batch = _Batch()
            self._batch.stored = asyncio.create_task(self._store(self._batch))
            self._batch.stored.add_done_callback(lambda task: task.cancelled() or task.exception())  # if all gave up
        self._batch.jobs.append((job, delay))
        await asyncio.shield(self._batch.stored)
        if not delay and not self._busy[queue_of(job), job.installation_id]:  # or the running job's end will do it
            self._wake(queue_of(job))

    async def check_storage(self) -> None:
        """Raises what storing a job would raise now. It writes at most once a second while all is well."""
        self._health.check_files()
        await asyncio.to_thread(ping, self._engine)
        async with self._storing:
            if self._has_failed or time.monotonic() - self._probed_at > 1:
                await self._write(partial(self._health.try_writing, after_failure=self._has_failed))
                self._probed_at = time.monotonic()

    async def take_over(self, executor_id: str) -> None:
        await DBOS.recover_workflows_async([executor_id])
        for name in SLOTS:
            self._wake(name)

    async def stop(self) -> None:
        """Call it last: dbos takes the loop's thread pool with it."""
        self._running = False
        with ThreadPoolExecutor(1) as thread:
            drain = partial(DBOS.destroy, destroy_registry=True, workflow_completion_timeout_sec=DRAIN_SECONDS)
            await asyncio.get_running_loop().run_in_executor(thread, drain)
        self._health.close()

    async def _store(self, batch: _Batch) -> None:
        async with self._storing:
            self._batch = None
            await self._write(partial(self.queue.add, batch.jobs))
            self._health.check_files()

    async def _write(self, write: Callable[[], None]) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._writer, write)
        except Exception:
            self._has_failed = True
            raise
        self._has_failed = False

    def _finished(self, queue: str, installation_id: int) -> None:
        self._busy -= Counter([(queue, installation_id)])
        if not self._busy:
            self._wake(queue)
        elif queue not in self._gathering:  # others are about to end too, and one poll serves them all
            self._gathering.add(queue)
            asyncio.get_running_loop().call_later(GATHER_SECONDS, self._wake, queue)

    def _wake(self, queue: str) -> None:
        """Have dbos hand out jobs before its next poll."""
        self._gathering.discard(queue)
        if self._running:
            DBOS.wake_queue(queue)
