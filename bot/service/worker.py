"""The durable queue, from the inside: dbos, running this process's share of the jobs."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import sqlalchemy as sa
from dbos import DBOS, DBOSConfig, DBOSPortableJSONSerializer

from bot.service.job import Job
from bot.service.queue import APPLICATION, APPLICATION_VERSION, BACKGROUND, LIVE, WORKFLOW, Queue, queue_of

# An installation takes at most one slot of each queue, so its waits hold up no other.
SLOTS = {LIVE: 64, BACKGROUND: 2}
DRAIN_SECONDS = 8  # containers are killed 10 s after SIGTERM; what is still running then resumes at the next start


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

    async def start(self, run: Callable[[Job], Awaitable[None]]) -> None:
        # One step, so that no later release has an order of steps to keep. An interrupted one runs again.
        @DBOS.step(name="run")
        async def step(job: Job) -> None:
            await run(job)

        @DBOS.workflow(name=WORKFLOW)
        async def workflow(stored: dict[str, Any]) -> None:
            job = Job.model_validate(stored)
            try:
                await step(job)
            finally:
                # The installation's next job can start once this one is marked done, which is just after it returns.
                for delay in (0.01, 0.1):
                    self._wake_after(delay, queue_of(job))

        DBOS.launch()
        self.queue = Queue(self._engine)
        for name, slots in SLOTS.items():
            await DBOS.register_queue_async(name, partition_concurrency=1, worker_concurrency=slots)
        self._running = True

    async def add(self, job: Job, delay: float = 0) -> None:
        await asyncio.to_thread(self.queue.add, job, delay)
        self._wake_after(delay, queue_of(job))

    async def take_over(self, executor_id: str) -> None:
        await DBOS.recover_workflows_async([executor_id])
        for name in SLOTS:
            self._wake_after(0, name)

    async def stop(self) -> None:
        """Call it last: dbos takes the loop's thread pool with it."""
        self._running = False
        with ThreadPoolExecutor(1) as thread:
            drain = partial(DBOS.destroy, destroy_registry=True, workflow_completion_timeout_sec=DRAIN_SECONDS)
            await asyncio.get_running_loop().run_in_executor(thread, drain)

    def _wake_after(self, delay: float, queue: str) -> None:
        asyncio.get_running_loop().call_later(delay, lambda: self._running and DBOS.wake_queue(queue))
