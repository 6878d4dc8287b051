"""The repository that the kept databases were made against. Its ids repeat from run to run, so never change it.

To keep a new format, run `python -m tests.releases.scene NUMBER`, which needs PostgreSQL's programs. Never rewrite an
old file.
"""

import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

from tests import samples
from tests.databases import postgres_database
from tests.fake_github import FakeGitHub
from tests.postgres import Postgres
from tests.running import Server

IDS_OF_THE_SECOND_ACT = 50_000  # well past any that the bot's own writes take


def play(github, settle=lambda: None):
    """A listening bot deals with the first act. The second act's webhooks are left in `pending`."""
    repo = github.create_repository()
    indexed = repo.open_issue(samples.CASE_CHANGE, at=datetime(2020, 1, 1, tzinfo=UTC))
    repo.install()
    settle()
    retracted = repo.open_issue(samples.VANISHED)
    settle()
    retracted.comment("/explain none", by="maintainer")
    settle()
    while github.new_id() < IDS_OF_THE_SECOND_ACT:
        pass
    with github.webhooks.held() as pending:
        running, queued = repo.open_issue(samples.COUNTER), repo.open_issue(samples.CASE_CHANGE)
        command = indexed.comment("/explain", by="maintainer")
    return SimpleNamespace(retracted=retracted, running=running, queued=queued, command=command, pending=pending)


def leave_jobs_unfinished(directory, database_url):
    with FakeGitHub() as github, Server(directory, github.environment | {"DATABASE_URL": database_url}) as bot:
        github.webhooks.url = f"{bot.url}/webhook"
        scene = play(github, bot.settle)
        held = github.faults.hold(path=r"/issues/\d+$")
        for delivery in scene.pending:
            github.webhooks.send(delivery)
            held.wait_reached()


def record_sqlite(target):
    with tempfile.TemporaryDirectory() as directory:
        leave_jobs_unfinished(directory, f"sqlite:///{directory}/bot.db")
        with closing(sqlite3.connect(Path(directory, "bot.db"))) as database:
            target.write_text("".join(f"{line}\n" for line in database.iterdump()))


def record_postgres(target):
    with tempfile.TemporaryDirectory() as directory, Postgres() as postgres, postgres_database(postgres.url) as url:
        leave_jobs_unfinished(directory, url)
        # Without comments and psql's own commands, any driver can run it.
        target.write_text(re.sub(r"(?m)^(?:--.*|\\.*|)\n", "", postgres.dump(url)))


if __name__ == "__main__":
    record_sqlite(Path(__file__).with_name(f"{sys.argv[1]}.sql"))
    record_postgres(Path(__file__).with_name(f"{sys.argv[1]}.postgresql.sql"))
