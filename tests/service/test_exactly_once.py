"""One comment, whatever goes wrong."""

import math
from itertools import pairwise

import pytest

from tests import samples

POST_COMMENT = {"method": "POST", "path": "/comments$"}


def test_redelivery_and_a_second_delivery_id(github, bot, repo):
    issue = repo.open_issue(samples.CASE_CHANGE)
    opened = github.webhooks.last("issues", "opened")
    for new_id in (False, True, False, True):
        assert github.webhooks.repeat(opened, new_id=new_id).ok
    bot.settle()
    assert len(issue.bot_comments) == 1
    assert len([write for write in github.writes if "comments" in write.path]) == 1


@pytest.mark.parametrize("fault", ["fail", "drop"])
def test_a_reply_that_is_lost_after_the_comment_was_created(github, bot, repo, fault):
    struck = getattr(github.faults, fault)(after=True, **POST_COMMENT)
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert (struck.hits, len(issue.bot_comments), issue.labels) == (1, 1, ["inconsistent-result"])


def test_a_comment_that_lands_after_its_failure_was_reported(github, bot):
    """After a timeout the job waits for it. After any other failure, a second look deletes the double."""
    issues = []
    for status in (504, 502):
        repo = github.create_repository(f"owner{status}/terraform-provider-example").install()
        github.faults.fail(status, lands_after=6, method="POST", path=f"{repo.full_name}.*/comments$")
        issues.append(repo.open_issue(samples.CASE_CHANGE))
    github.wait_until(lambda: len(issues[1].bot_comments) == 2)
    github.wait_until(lambda: len(issues[1].bot_comments) == 1 and issues[0].labels, timeout=60)

    assert [len(issue.bot_comments) for issue in issues] == [1, 1]
    assert sum(write.method == "DELETE" for write in github.writes) == 1


def test_a_comment_that_lands_after_a_crash_and_a_restart(github, bot, repo):
    held = github.faults.hold(lands_after=10, **POST_COMMENT)
    issue = repo.open_issue(samples.CASE_CHANGE)
    held.wait_reached()
    bot.kill()
    bot.start()
    github.wait_until(lambda: len(issue.bot_comments) == 2)
    github.wait_until(lambda: len(issue.bot_comments) == 1, timeout=60)


@pytest.mark.parametrize(
    "moment",
    [
        {"method": "GET", "path": r"/issues/\d+$"},
        {"after": True, **POST_COMMENT},
        {"after": True, "method": "POST", "path": r"/issues/\d+/labels$"},
    ],
    ids=["before-reading", "after-the-comment", "after-the-label"],
)
def test_kill_and_restart(github, bot, repo, moment):
    held = github.faults.hold(**moment)
    issue = repo.open_issue(samples.CASE_CHANGE)
    held.wait_reached()
    bot.kill()
    held.release()
    bot.start().settle()
    assert (len(issue.bot_comments), issue.labels) == (1, ["inconsistent-result"])

    issue.edit(samples.UNRELATED)  # both are still known to be the bot's own
    bot.settle()
    assert (issue.bot_comments, issue.labels) == ([], [])


def test_sigterm_lets_the_running_job_finish(github, bot, repo):
    slow = github.faults.delay(1.5, **POST_COMMENT)
    issue = repo.open_issue(samples.CASE_CHANGE)
    slow.wait_reached()
    assert bot.stop() == 0
    assert (len(issue.bot_comments), issue.labels) == (1, ["inconsistent-result"])
    assert bot.logs[-1]["message"] == "stopped"
    posted = next(line for line in bot.logs if line["message"] == "comment posted")
    assert posted["delivery"] == github.webhooks.last("issues", "opened").guid


def test_server_errors_are_retried_after_doubling_waits(github, bot, repo):
    github.faults.fail(503, times=3, **POST_COMMENT)
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert len(issue.bot_comments) == 1
    assert [line["wait"] for line in bot.logs if "wait" in line] == [1, 2, 4]
    attempts = [write.time for write in github.writes if write.path.endswith("/comments")]
    assert all(later - earlier >= wait for (earlier, later), wait in zip(pairwise(attempts), (1, 2, 4), strict=True))


@pytest.mark.parametrize("status", [403, 429])
def test_a_limit_is_waited_out_by_the_whole_installation(github, bot, repo, status):
    limit = github.faults.secondary_limit(retry_after=2, status=status, **POST_COMMENT)
    first = repo.open_issue(samples.CASE_CHANGE)
    limit.wait_reached()
    second = repo.open_issue(samples.COUNTER)
    bot.settle()
    assert len(first.bot_comments) == len(second.bot_comments) == 1
    refused, following = next(pair for pair in pairwise(github.requests) if pair[0].status == status)
    assert following.time - refused.time >= 2


def test_one_installations_wait_holds_up_no_other(github, bot, repo):
    other = github.create_repository("other/terraform-provider-example").install()
    limit = github.faults.primary_limit(seconds=600, installation=repo.installation.id, times=math.inf)
    waiting = [repo.open_issue(samples.CASE_CHANGE) for _ in range(70)]
    issue = other.open_issue(samples.CASE_CHANGE)
    github.wait_until(lambda: issue.bot_comments)
    assert limit.hits == 1
    assert not any(one.comments for one in waiting)


def test_writes_are_paced(github, start_bot):
    bot = start_bot(WRITE_INTERVAL="")  # the default
    repo = github.create_repository().install()
    repo.open_issue(samples.CASE_CHANGE)
    repo.open_issue(samples.COUNTER)
    bot.settle()
    assert len(github.writes) == 5
    assert github.writes[-1].time - github.writes[0].time > 3.5


@pytest.mark.parametrize("moment", [{"method": "GET", "path": r"/issues/\d+$"}, POST_COMMENT], ids=["read", "write"])
def test_a_deleted_locked_or_transferred_issue_ends_its_job_cleanly(github, bot, repo, moment):
    elsewhere = github.create_repository("example/elsewhere")
    for fate in (lambda one: one.delete(), lambda one: one.lock(), lambda one: one.transfer(elsewhere)):
        held = github.faults.hold(**moment)
        issue = repo.open_issue(samples.CASE_CHANGE)
        held.wait_reached()
        moved = fate(issue)
        held.release()
        bot.settle()
        assert (moved or issue).comments == []
    assert [line for line in bot.logs if line["level"] != "info"] == []
