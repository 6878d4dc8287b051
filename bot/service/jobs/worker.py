"""The durable queue, from the inside: dbos, running this process's share of the jobs."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import sqlalchemy as sa
from dbos import DBOS, DBOSConfig, DBOSPortableJSONSerializer

from bot.service.jobs.job import Job
from bot.service.jobs.queue import APPLICATION, APPLICATION_VERSION, BACKGROUND, LIVE, WORKFLOW, Queue, queue_of

# An installation takes at most one slot of each queue, so its waits hold up no other.
SLOTS = {LIVE: 64, BACKGROUND: 2}
DRAIN_SECONDS = 8  # containers are killed 10 s after SIGTERM; what is still running then resumes at the next start
# GitHub waits ten seconds for a webhook and never repeats it, so storing jobs comes before running them. In a rush,
# only dbos's own poll hands out jobs, once a second, and they start some way apart.
LULL_SECONDS = 0.01  # with nothing to store, which end a rush
RUSH_SPACING_SECONDS = 0.2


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
        # A burst waits here, in order. With a thread each, they would poll SQLite's write lock at growing intervals.
        self._writers = ThreadPoolExecutor(1 if engine.dialect.name == "sqlite" else 4)
        self._unstored = 0
        self._stored_at = 0.0
        self._starting = asyncio.Lock()
        self._wakings: dict[str, asyncio.TimerHandle] = {}

    async def start(self, run: Callable[[Job], Awaitable[None]]) -> None:
        # One step, so that no later release has an order of steps to keep. An interrupted one runs again.
        @DBOS.step(name="run")
        async def step(job: Job) -> None:
            async with self._starting:
                if self._in_rush():
                    await asyncio.sleep(RUSH_SPACING_SECONDS)
            await run(job)

        @DBOS.workflow(name=WORKFLOW)
        async def workflow(stored: dict[str, Any]) -> None:
            job = Job.model_validate(stored)
            if task := asyncio.current_task():
                # The installation's next job can start once dbos has marked this one done, with which the task ends.
                task.add_done_callback(lambda _: self._wake_in_lull(queue_of(job)))
            await step(job)

        DBOS.launch()
        self.queue = Queue(self._engine)
        for name, slots in SLOTS.items():
            await DBOS.register_queue_async(name, partition_concurrency=1, worker_concurrency=slots)
        self._running = True

    async def add(self, job: Job, delay: float = 0) -> None:
        self._unstored += 1
        try:
            await asyncio.get_running_loop().run_in_executor(self._writers, self.queue.add, job, delay)
        finally:
            self._unstored -= 1
            self._stored_at = time.monotonic()
        self._wake_in_lull(queue_of(job))

    async def take_over(self, executor_id: str) -> None:
        await DBOS.recover_workflows_async([executor_id])
        for name in SLOTS:
            self._wake_in_lull(name)

    async def stop(self) -> None:
        """Call it last: dbos takes the loop's thread pool with it."""
        self._running = False
        with ThreadPoolExecutor(1) as thread:
            drain = partial(DBOS.destroy, destroy_registry=True, workflow_completion_timeout_sec=DRAIN_SECONDS)
            await asyncio.get_running_loop().run_in_executor(thread, drain)

    def _in_rush(self) -> bool:
        return self._unstored > 0 or time.monotonic() - self._stored_at < LULL_SECONDS

    def _wake_in_lull(self, queue: str) -> None:
        def wake() -> None:
            if self._in_rush():
                self._wake_in_lull(queue)
            elif self._running:
                DBOS.wake_queue(queue)

        if earlier := self._wakings.get(queue):
            earlier.cancel()
        self._wakings[queue] = asyncio.get_running_loop().call_later(LULL_SECONDS, wake)
