"""What a job has to work with: the bot as a whole, and one repository."""

from asyncio import gather, to_thread
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import uuid4

import sqlalchemy as sa

from bot.github.app import GitHubApp
from bot.github.repository import RepositoryApi
from bot.pipeline.deciding import Pipeline
from bot.pipeline.provider_cache import ProviderCache
from bot.second_reader.reader import SecondReader
from bot.service.config_cache import ConfigCache
from bot.service.jobs.job import Job, Kind
from bot.service.jobs.worker import Worker
from bot.store.index import Index
from bot.store.records import Records
from bot.store.repositories import Repositories, StoredRepository
from bot.triage.footprint import Identity


class Bot:
    def __init__(
        self, github: GitHubApp, engine: sa.Engine, worker: Worker, reader: SecondReader | None = None
    ) -> None:
        self.reader = reader
        self.github = github
        self.engine = engine
        self.worker = worker
        self.repositories = Repositories(engine)
        self.configs = ConfigCache(self.repositories)
        self.providers = ProviderCache()

    async def api_for(self, job: Job) -> RepositoryApi | None:
        """None where the repository was removed after the bot gave itself the job."""
        if job.repository and not job.postponements:
            return self.github.repository(job.installation_id, job.repository_id, job.repository)
        # A job that has waited may predate a renaming.
        known = await to_thread(self.repositories.get, job.repository_id)
        name = known.name if known and known.installation_id == job.installation_id else job.repository
        return self.github.repository(job.installation_id, job.repository_id, name) if name else None

    async def in_repository(self, job: Job, api: RepositoryApi) -> "RepositoryJob":
        """Also sets off what the repository is due: a backfill, or word of a broken settings file."""
        stored = await to_thread(self.repositories.add, api.id, job.installation_id, api.full_name)
        config, stored = await self.configs.load(stored, api)
        digest = config.catalog.digest
        if stored.index_digest != digest:
            stored = await to_thread(self.repositories.update, stored, index_digest=digest, index_run=uuid4().hex)
        app = await self.github.identity()
        files = partial(self.providers.knowledge, api, at_release=False)  # or a backfill would fetch every release
        pipeline = Pipeline(api.full_name, config, api, files, Identity(app.login, app.id), to_thread)
        index, records = Index(self.engine, api.id, digest, is_whole=not stored.index_run), Records(self.engine, api.id)
        work = RepositoryJob(self, job, api, stored, pipeline, index, records)
        if stored.index_run and job.run is None:
            # Repeated until the backfill ends, in case of a crash just above. Its id makes it run once.
            await work.follow_up(Kind.BACKFILL_PAGE, f"backfill-{stored.index_run}-1", run=stored.index_run, page=1)
        if stored.config_fault not in (None, stored.config_fault_told) and job.kind is not Kind.CONFIG_FAULT:
            await work.follow_up(Kind.CONFIG_FAULT, f"{job.id}-config")
        return work

    async def repository_job(self, job: Job) -> "RepositoryJob | None":
        api = await self.api_for(job)
        return await self.in_repository(job, api) if api else None


@dataclass(frozen=True, slots=True)
class RepositoryJob:
    """A job, with all that it needs of its repository."""

    bot: Bot
    job: Job
    api: RepositoryApi
    stored: StoredRepository
    pipeline: Pipeline
    index: Index
    records: Records

    async def remember(self, **values: object) -> None:
        await to_thread(self.bot.repositories.update, self.stored, **values)

    async def follow_up(self, kind: Kind, id: str, **fields: Any) -> None:
        await self.bot.worker.add(self.job.follow_up(kind, id, **fields))

    async def recheck(self, numbers: list[int], kind: Kind = Kind.ISSUE_CHANGED) -> None:
        name = f"{self.job.workflow_id}-{kind}"
        await gather(*(self.follow_up(kind, f"{name}-{number}", number=number) for number in numbers))
