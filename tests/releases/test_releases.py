"""What each release stored still opens, whole. The PostgreSQL files are tried where TEST_POSTGRES_URL is set."""

import os
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from bot.store.database import connect
from bot.store.index import Index
from tests import samples
from tests.releases.scene import play

FOLDER = Path(__file__).parent
SUFFIX = ".postgresql.sql" if os.environ.get("TEST_POSTGRES_URL") else ".sql"
FORMATS = sorted(path.stem for path in FOLDER.glob("????.sql"))


def restore(database_url, script):
    engine = connect(database_url)
    with closing(engine.raw_connection()) as pooled:
        connection = pooled.driver_connection
        if engine.dialect.name == "sqlite":
            connection.executescript(f"PRAGMA foreign_keys=off; {script}")
        else:
            connection.execute(script)
        connection.commit()
    engine.dispose()


@pytest.mark.parametrize("format", FORMATS)
def test_its_jobs_finish_and_its_index_and_corrections_hold(github, start_bot, database_url, format):
    restore(database_url, (FOLDER / f"{format}{SUFFIX}").read_text())
    scene = play(github)
    github.webhooks.deliveries.clear()  # or they would be recovered, and do the kept jobs' work
    bot = start_bot()
    scene.retracted.edit(f"{samples.VANISHED}Any news?")
    bot.settle()
    assert len(scene.running.bot_comments) == 1
    assert "duplicate" in scene.queued.labels
    assert (scene.command.bot_reactions, len(scene.command.issue.bot_comments)) == (["+1"], 1)
    assert scene.retracted.bot_comments == []
    assert [line for line in bot.logs if line["level"] != "info"] == []


def test_indexing_again_after_format_0001_writes_to_no_issue(github, bot, engine):
    repo = github.create_repository()
    repo.open_issue(samples.COUNTER).close()
    repo.install()
    _, duplicate, deleted, unlabelled, *_ = (repo.open_issue(samples.CASE_CHANGE) for _ in range(5))
    bot.settle()
    bot.stop()
    with github.webhooks.muted():
        deleted.delete()
    unlabelled.labels.clear()  # as if the earlier release had given it none
    unlabelled.events.clear()
    with engine.begin() as connection:
        connection.execute(sa.text("DROP TABLE probe"))
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '0001'"))
    writes = len(github.writes)

    backfill = github.faults.hold(method="GET", path="/issues$")
    bot.start()
    duplicate.edit(title="While the index is empty")
    github.wait_until(lambda: bot.metric('tf_triage_jobs_total{kind="issue-edited"'))
    backfill.release()
    bot.settle()

    assert github.writes[writes:] == []
    entries = {entry.number: entry for entry in Index(engine, repo.id).all()}
    assert sorted(entries) == [1, 2, 3, 5, 6]
    assert all(entry.fingerprints for entry in entries.values())
