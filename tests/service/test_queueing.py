"""In what order jobs run, and which need not run at all."""

import time

from bot.store.pacing import Pacing
from bot.store.tables import pacing
from tests import samples

READ_ISSUE = {"method": "GET", "path": r"/issues/\d+$"}


def test_a_command_goes_before_queued_reports(github, bot, repo):
    asked_about = repo.open_issue(samples.UNRELATED)
    bot.settle()
    held = github.faults.hold(**READ_ISSUE)
    for _ in range(20):
        repo.open_issue(samples.COUNTER)
    command = asked_about.comment("/explain", by="maintainer")
    held.release()
    bot.settle()

    commented = [write.path.split("/")[-2] for write in github.writes if write.path.endswith("/comments")]
    assert commented.index(str(asked_about.number)) == 1  # after the report that was already running
    assert command.bot_reactions == ["+1"]


def test_edits_that_wait_are_one_job_and_an_edit_during_a_run_is_not_lost(github, bot, repo):
    issue = repo.open_issue(samples.UNRELATED)
    bot.settle()
    held = github.faults.hold(after=True, **READ_ISSUE)
    issue.edit(samples.COUNTER)
    held.wait_reached()
    for number in range(50):
        issue.edit(f"{samples.CASE_CHANGE}Seen {number} times.")
    held.release()
    bot.settle()

    assert bot.metric('tf_triage_jobs_total{kind="issue-edited"') == 2
    assert "`tier`" in issue.bot_comments[0].body


def test_a_clock_that_was_set_back_delays_a_write_by_one_turn(engine):
    Pacing(engine).reserve_write(1, 1)
    with engine.begin() as connection:
        connection.execute(pacing.update().values(next_write_at=time.time() + 30))

    assert 0 < Pacing(engine).reserve_write(1, 1) <= 1


def test_edits_that_change_nothing_do_not_revisit_the_duplicates(bot, repo):
    original, *_ = (repo.open_issue(samples.CASE_CHANGE) for _ in range(4))
    bot.settle()
    before = bot.metric('tf_triage_jobs_total{kind="issue-changed"')
    for number in range(3):
        original.edit(f"{samples.CASE_CHANGE}Seen {number} times.")
        bot.settle()

    assert bot.metric('tf_triage_jobs_total{kind="issue-changed"') == before
