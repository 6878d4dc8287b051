"""The server and the Action, each with a repository of its own in which the same things happen."""

import asyncio
import re
import time
from collections import deque
from contextlib import AsyncExitStack
from uuid import uuid4

import yaml
from gidgethub.sansio import Event

from bot.github.app import GitHubApp
from bot.github.session import open_session
from bot.pipeline.provider_cache import ProviderCache
from bot.service.context import Bot
from bot.service.features.issues import is_needless
from bot.service.jobs.job import SECOND_LOOK
from bot.service.jobs.replicas import Replica
from bot.service.jobs.runner import JobRunner
from bot.service.webhook import ROUTER
from bot.store.pacing import Pacing
from tests.action.runner import Workflow, documented_workflows
from tests.fake_github import shapes


class Side:
    """People's events pile up until `work`."""

    def __init__(self, repo):
        self.repo, self.events = repo, []
        repo.announce = self._collect

    def _collect(self, event, action, by, **payload):
        if by not in self.repo.world.bot_logins:
            self.events.append((event, action, by, payload))

    def take_events(self):
        events, self.events = self.events, []
        return events

    def shown(self):
        """Each issue's labels, reactions and comments, without what names the repository, a commit or a comment."""
        lines = []
        for issue in self.repo.visible_issues:
            reactions = [comment.bot_reactions for comment in issue.comments if comment.bot_reactions]
            lines.append(f"#{issue.number} {sorted(issue.labels)} {reactions}")
            for comment in issue.bot_comments:
                body = comment.body.replace(self.repo.full_name, "")
                lines += filter(None, re.sub(r"[0-9a-f]{40}|issuecomment-\d+", "", body).splitlines())
        return lines


class ActionSide(Side):
    TYPES = yaml.safe_load(documented_workflows()[0])[True]  # YAML reads `on` as true

    def __init__(self, repo, directory, *, has_schedule=True):
        self.workflow, self.has_schedule = Workflow(repo, directory), has_schedule
        repo.workflow_quota.limit = repo.workflow_quota.remaining = 1_000_000
        super().__init__(repo)

    def work(self, order=int):
        """Of the runs that wait for one issue, GitHub keeps only the last."""
        last = {}
        for event, action, _, payload in self.take_events():
            if action in self.TYPES[event]["types"]:
                last[payload["issue"]["number"]] = event, {"action": action, **payload}
        for number in sorted(last, key=order):
            self.workflow.run(*last[number])

    def catch_up(self):
        if self.has_schedule:
            self.workflow.schedule()

    def lose_cache(self, position=None):
        """With a `position` between 0 and 1, one byte of each file changes instead."""
        if position is None:
            self.workflow.lose_cache()
        for file in (file for file in self.workflow.cache.rglob("*") if file.is_file()):
            content = bytearray(file.read_bytes())
            content[int(position * len(content))] ^= 1
            file.write_bytes(content)


class ServerSide(Side):
    def __init__(self, repo, server):
        self._server = server
        with repo.world.webhooks.held() as installed:
            repo.install()
        server.handle(installed)
        super().__init__(repo)

    def work(self, order=int):
        with self.repo.world.webhooks.held() as deliveries:
            for event, action, by, payload in sorted(
                self.take_events(), key=lambda one: order(one[3]["issue"]["number"])
            ):
                where = {"installation": {"id": self.repo.installation.id, "node_id": "I"}}
                self.repo.world.webhooks.emit(
                    event, action, by, repository=shapes.repository(self.repo), **where, **payload
                )
        self._server.handle(deliveries)

    def catch_up(self):
        self._server.catch_up()

    def lose_cache(self, position=None):
        self._server.lose_cache()


class ServerProcess:
    """The real `tf-triage serve`."""

    def __init__(self, github, server):
        self._github, self._server = github, server

    def handle(self, deliveries):
        for delivery in deliveries:
            self._github.webhooks.send(delivery)
        self._server.settle()

    def catch_up(self): ...

    def lose_cache(self): ...


class ServerWithoutWaits:
    """The server's router, jobs and database. A list stands in for its queue, so that no story waits for a clock."""

    queue = None

    def __init__(self, github, engine):
        self._loop, self._stack = asyncio.Runner(), AsyncExitStack()
        self._due, self._later, self._seen = deque(), [], set()
        self._runner = JobRunner(Pacing(engine), Replica(engine), write_interval=0)
        self._bot = Bot(self._loop.run(self._app(github)), engine, self)

    async def _app(self, github):
        session = await self._stack.enter_async_context(open_session())
        return GitHubApp(session, app_id=github.app.id, private_key=github.app.private_key, api_url=github.api_url)

    def close(self):
        self._loop.run(self._stack.aclose())
        self._loop.close()

    async def add(self, job):
        is_waiting = job.work and any(job.work == other.work for other in self._due)
        if not is_waiting and (job.workflow_id not in self._seen or job.id.startswith(SECOND_LOOK)):
            self._seen.add(job.workflow_id)
            (self._later if job.not_before > time.time() + 30 else self._due).append(job)

    def claim_on(self, job):
        return None

    def handle(self, deliveries):
        self._loop.run(self._handle(deliveries))

    def catch_up(self):
        self.lose_cache()  # with its memory of failed requests
        self._due += self._later
        self._later = []
        self.handle([])

    def lose_cache(self):
        self._bot.providers = ProviderCache(deadline=60)

    async def _handle(self, deliveries):
        self.queue, jobs = self, []
        for delivery in deliveries:
            await ROUTER.dispatch(Event(delivery.payload, event=delivery.event, delivery_id=uuid4().hex), jobs)
        for job in jobs:
            if not await is_needless(self._bot, job):
                await self.add(job)
        while self._due:
            job = self._due.popleft()
            assert not job.failures, job
            await self._runner.run(self._bot, job.model_copy(update={"not_before": 0}))
