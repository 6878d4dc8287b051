"""What the benchmarks start: a database, the bot beside a fake GitHub, and the bare receiver."""

import os
import subprocess
import sys
from contextlib import contextmanager, nullcontext

from tests.databases import postgres_database
from tests.fake_github import FakeGitHub
from tests.running import Server


def fresh_database(directory):
    server_url = os.environ.get("TEST_POSTGRES_URL")
    return postgres_database(server_url) if server_url else nullcontext(f"sqlite:///{directory}/bot.db")


@contextmanager
def running_bot(directory, **settings):
    """Yields the fake GitHub and the server. Afterwards it checks that no job has failed."""
    with (
        FakeGitHub(validate=False) as github,
        fresh_database(directory) as url,
        Server(directory, github.environment | {"DATABASE_URL": url} | settings) as bot,
    ):
        github.webhooks.url = f"{bot.url}/webhook"
        yield github, bot
        assert not (troubles := [line for line in bot.logs if line["level"] != "info"]), troubles[:3]


@contextmanager
def bare_receiver(github):
    """Yields its address."""
    argv = [sys.executable, "-m", "tests.benchmarks.bare_receiver"]
    environment = os.environ | {"WEBHOOK_SECRET": github.app.webhook_secret}
    with subprocess.Popen(argv, env=environment, stdout=subprocess.PIPE) as process:
        try:
            yield f"http://127.0.0.1:{int(process.stdout.readline())}"
        finally:
            process.kill()
