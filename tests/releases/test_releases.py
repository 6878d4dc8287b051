"""What each release stored still opens, whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests import samples
from tests.releases.scene import play


@pytest.mark.parametrize("kept", sorted(Path(__file__).parent.glob("*.sql")), ids=lambda path: path.stem)
def test_its_jobs_finish_and_its_index_and_corrections_hold(github, start_bot, tmp_path, kept):
    with closing(sqlite3.connect(tmp_path / "kept.db")) as database:
        database.executescript(kept.read_text())
    scene = play(github)
    github.webhooks.deliveries.clear()  # or they would be recovered, and do the kept jobs' work
    bot = start_bot(DATABASE_URL=f"sqlite:///{tmp_path}/kept.db")
    scene.retracted.edit(f"{samples.VANISHED}Any news?")
    bot.settle()
    assert len(scene.running.bot_comments) == 1
    assert "duplicate" in scene.queued.labels
    assert (scene.command.bot_reactions, len(scene.command.issue.bot_comments)) == (["+1"], 1)
    assert scene.retracted.bot_comments == []
    assert [line for line in bot.logs if line["level"] != "info"] == []
