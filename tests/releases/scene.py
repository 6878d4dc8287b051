"""The repository that the kept databases were made against. Its ids repeat from run to run, so never change it.

To keep a new format, run `python -m tests.releases.scene tests/releases/NAME.sql`. Never rewrite an old file.
"""

import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

from tests import samples
from tests.fake_github import FakeGitHub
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


def record(target):
    with FakeGitHub() as github, tempfile.TemporaryDirectory() as directory:
        with Server(directory, github.environment) as bot:
            github.webhooks.url = f"{bot.url}/webhook"
            scene = play(github, bot.settle)
            held = github.faults.hold(path=r"/issues/\d+$")
            for delivery in scene.pending:
                github.webhooks.send(delivery)
                held.wait_reached()
        with closing(sqlite3.connect(Path(directory, "data/tf-triage.db"))) as database:
            Path(target).write_text("".join(f"{line}\n" for line in database.iterdump()))


if __name__ == "__main__":
    record(sys.argv[1])
