"""Starting and stopping the bot behind the routes: database, GitHub client, queue and upkeep."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from bot.github.app import GitHubApp
from bot.github.session import open_session
from bot.second_reader.reader import SecondReader
from bot.service import logs, metrics
from bot.service.context import Bot
from bot.service.jobs.replicas import Replica
from bot.service.jobs.runner import JobRunner
from bot.service.jobs.upkeep import Upkeep
from bot.service.jobs.worker import Worker
from bot.service.redelivery import Redeliveries
from bot.settings import AppCredentials, Settings
from bot.store.database import open_database
from bot.store.health import sole_server
from bot.store.pacing import Pacing


@asynccontextmanager
async def running_bot(settings: Settings, credentials: AppCredentials) -> AsyncIterator[Bot]:
    async with AsyncExitStack() as stack:
        stack.enter_context(sole_server(settings.database_url))
        engine = open_database(settings.database_url)
        stack.callback(engine.dispose)
        replica = Replica(engine)
        replica.hold_lock()
        stack.callback(replica.release)
        runner = JobRunner(Pacing(engine), replica, settings.write_interval)
        github = GitHubApp(
            await stack.enter_async_context(open_session()),
            app_id=credentials.app_id,
            private_key=credentials.private_key,
            api_url=settings.github_api_url,
            before_write=runner.before_write,
            on_response=metrics.count_response,
        )
        model = settings.language_model
        reader = SecondReader(model, settings.model_daily_calls, _count_model_call) if model else None
        bot = Bot(github, engine, Worker(engine, replica.id), reader)
        stack.push_async_callback(bot.providers.close)
        await bot.worker.start(lambda job: runner.run(bot, job))
        stack.push_async_callback(bot.worker.stop)
        redeliveries = Redeliveries(github, Pacing(engine), settings.write_interval)
        for loop in Upkeep(bot, replica, redeliveries, settings.recovery_interval).loops():
            stack.callback(asyncio.create_task(loop).cancel)
        yield bot


def _count_model_call(outcome: str) -> None:
    metrics.MODEL_CALLS.labels(outcome).inc()
    if outcome != "answered":
        logs.warning("the model gave no answer, so the rules decide alone", reason=outcome)
