"""Real servers on one database, behind a balancer that takes them in turn and knows nothing of their health."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor

from bot.service.jobs.queue import Queue
from bot.store.database import connect
from tests.running import Server

PATIENCE = 90  # seconds; only a failing test waits this long


class Fleet:
    def __init__(self, github, database_url, directory):
        self.replicas = []
        self._github, self._directory = github, directory
        self._settings = github.environment | {"DATABASE_URL": database_url}
        self._engine = connect(database_url)
        self._turns = itertools.count()
        github.webhooks.url = lambda: f"{self.replicas[next(self._turns) % len(self.replicas)].url}/webhook"

    def start(self, count, **settings):
        """All at once. Returns the new replicas."""
        numbers = range(len(self.replicas), len(self.replicas) + count)
        new = [Server(self._directory / f"replica{number}", self._settings | settings) for number in numbers]
        self.replicas += new
        with ThreadPoolExecutor() as threads:
            return list(threads.map(Server.start, new))

    def deliver_only_to(self, replica):
        self._github.webhooks.url = f"{replica.url}/webhook"

    def logged(self, message):
        return [line for replica in self.replicas for line in replica.logs if line["message"] == message]

    def settle(self, timeout=PATIENCE):
        """Wait until no job is left, and see that none has failed for good."""
        queue, deadline = Queue(self._engine), time.monotonic() + timeout
        while depth := queue.backlog()[0]:
            assert time.monotonic() < deadline, f"{depth} jobs are left"
            time.sleep(0.5)
        assert queue.failed() == []

    def close(self):
        self._engine.dispose()
        for replica in self.replicas:
            if replica.process:
                replica.kill()
            print(replica.directory.name, *replica.output.splitlines()[-60:], sep="\n")  # shown when the test fails
