"""Missed webhooks, failed jobs, pruning and metrics."""

import math
from datetime import UTC, datetime, timedelta

from bot.service.jobs.queue import Queue
from tests import samples
from tests.databases import dump
from tests.running import run_command


def test_webhooks_missed_while_down_are_recovered_at_start(github, bot, repo):
    bot.stop()
    issue = repo.open_issue(samples.CASE_CHANGE)
    issue.lock()
    issue.unlock()
    bot.start()
    github.wait_until(lambda: issue.bot_comments)
    assert [delivery.action for delivery in github.webhooks.deliveries if delivery.redelivery] == ["opened"]


def test_webhooks_missed_while_out_of_reach_are_recovered_periodically_and_once(github, start_bot):
    bot = start_bot(RECOVERY_INTERVAL="1")
    repo = github.create_repository().install()
    with github.webhooks.held() as held:
        issue = repo.open_issue(samples.CASE_CHANGE)
    held[0].status = 502
    github.webhooks.deliveries.append(held[0])
    github.wait_until(lambda: issue.bot_comments)
    asked = len(github.requests)
    github.wait_until(lambda: sum(request.path.endswith("deliveries") for request in github.requests[asked:]) >= 2)
    bot.settle()
    assert sum(delivery.redelivery for delivery in github.webhooks.deliveries) == 1


def test_a_job_that_failed_for_good_is_kept_listed_and_retried(github, bot, repo, database_url, engine):
    def jobs(*arguments):
        return run_command("jobs", *arguments, cwd=bot.directory, settings={"DATABASE_URL": database_url})

    refusal = github.faults.reply(
        403, '{"message": "Not accessible"}', method="POST", path="/comments$", times=math.inf
    )
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    Queue(engine).prune(datetime.now(UTC) + timedelta(days=365))
    [line] = jobs("list").stdout.splitlines()
    assert f"{repo.full_name}#1" in line and "Forbidden" in line
    assert "no failed job has the id typo" in jobs("retry", "typo").stderr

    refusal.release()
    assert jobs("retry", line.split()[0]).returncode == 0
    github.wait_until(lambda: issue.bot_comments)
    assert jobs("list").stdout == "No job has failed.\n"


def test_finished_jobs_are_pruned_after_three_days(github, bot, repo, engine):
    repo.open_issue(samples.UNRELATED)
    bot.settle()
    delivery = github.webhooks.last().guid
    for days, is_kept in ((2, True), (4, False)):
        Queue(engine).prune(datetime.now(UTC) + timedelta(days=days))
        assert (delivery in dump(engine)) is is_kept


def test_metrics(github, bot, repo):
    held = github.faults.hold(method="POST", path="/comments$")
    repo.open_issue(samples.CASE_CHANGE)
    held.wait_reached()
    assert bot.metric("tf_triage_queue_depth") == 1
    assert bot.metric("tf_triage_queue_age_seconds") > 0
    held.release()
    bot.settle()
    assert bot.metric('tf_triage_deliveries_total{outcome="queued"}') == 2
    assert bot.metric("tf_triage_api_requests_total") == len(github.requests)
    installation = repo.installation
    assert bot.metric(f'tf_triage_api_remaining{{installation="{installation.id}"}}') == installation.quota.remaining
