"""One fault at a time, with replicas on PostgreSQL."""

import math
import signal
import time
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from bot.store.repositories import Repositories
from bot.triage.summary import last_due
from tests import samples
from tests.faults.fleet import PATIENCE

pytestmark = [pytest.mark.faults, pytest.mark.timeout(400)]

POST_COMMENT = {"method": "POST", "path": "/comments$"}


def installed(github, fleet):
    repo = github.create_repository().install()
    fleet.settle()
    return repo


def comments_posted(github):
    return [write for write in github.writes if write.method == "POST" and write.path.endswith("/comments")]


def test_replicas_start_at_once_on_an_empty_database(github, fleet):
    replicas = fleet.start(2)
    assert [replica.request("/readyz")[0] for replica in replicas] == [200, 200]
    repo = installed(github, fleet)
    issues = [repo.open_issue(samples.CASE_CHANGE), repo.open_issue(samples.COUNTER)]
    fleet.settle()
    assert [len(issue.bot_comments) for issue in issues] == [1, 1]
    assert [line for replica in replicas for line in replica.logs if line["level"] == "error"] == []


@pytest.mark.parametrize("heir", ["peer", "replacement"])
def test_a_dead_replicas_job_is_taken_over(github, fleet, heir):
    [doomed] = fleet.start(1)
    repo = installed(github, fleet)
    held = github.faults.hold(after=True, **POST_COMMENT)
    running, waiting = repo.open_issue(samples.CASE_CHANGE), repo.open_issue(samples.COUNTER)
    held.wait_reached()
    if heir == "peer":
        fleet.start(1)
    doomed.kill()
    if heir == "replacement":
        doomed.start()
    fleet.settle()
    assert [(len(it.bot_comments), it.labels) for it in (running, waiting)] == [(1, ["inconsistent-result"])] * 2


def test_a_hung_replica_loses_its_job_and_does_not_write_when_it_wakes(github, fleet, engine):
    [sleeper] = fleet.start(1, WRITE_INTERVAL="1")
    repo = installed(github, fleet)
    # The job reads the issue, decides to comment, and waits here for its turn to write.
    with engine.connect() as connection:
        connection.exec_driver_sql("LOCK TABLE pacing IN EXCLUSIVE MODE")
        issue = repo.open_issue(samples.CASE_CHANGE)
        blocked = sa.text("SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'pacing'::regclass")
        github.wait_until(lambda: connection.scalar(blocked), PATIENCE)
        [peer] = fleet.start(1, WRITE_INTERVAL="1")
        fleet.deliver_only_to(peer)
        sleeper.process.send_signal(signal.SIGSTOP)
    github.wait_until(lambda: issue.labels, PATIENCE)

    sleeper.process.send_signal(signal.SIGCONT)
    github.wait_until(lambda: fleet.logged("job will be retried"), PATIENCE)
    fleet.settle()
    assert len(comments_posted(github)) == 1

    peer.kill()
    fleet.deliver_only_to(sleeper)
    later = repo.open_issue(samples.COUNTER)
    github.wait_until(lambda: later.bot_comments, PATIENCE)


def test_writes_are_paced_across_replicas(github, fleet):
    """The second replica has written nothing, so only the database can tell it to wait."""
    interval = 3
    replicas = fleet.start(2, WRITE_INTERVAL=str(interval))
    repo = installed(github, fleet)
    opened = time.monotonic()
    first = repo.open_issue(samples.CASE_CHANGE)
    fleet.settle()
    [writer] = [replica for replica in replicas if "comment posted" in replica.output]
    writer.kill()
    fleet.deliver_only_to(next(replica for replica in replicas if replica is not writer))
    second = repo.open_issue(samples.COUNTER)
    fleet.settle()
    assert len(first.bot_comments) == len(second.bot_comments) == 1
    assert all(write.time - opened >= turn * interval for turn, write in enumerate(github.writes))


def test_nothing_is_acknowledged_while_the_database_is_down_and_all_recovers(github, fleet, postgres):
    replicas = fleet.start(2, RECOVERY_INTERVAL="5")
    repo = installed(github, fleet)
    with postgres.stopped():
        for replica in replicas:
            assert [replica.request(path)[0] for path in ("/readyz", "/healthz", "/metrics")] == [503, 200, 200]
        listing = github.faults.hold(path="/deliveries$", times=math.inf)  # a redelivery that fails waits for minutes
        refused = [repo.open_issue(samples.CASE_CHANGE), repo.open_issue(samples.COUNTER)]
        assert [delivery.status for delivery in github.webhooks.deliveries[-2:]] == [503, 503]
    github.wait_until(lambda: all(replica.request("/readyz")[0] == 200 for replica in replicas), PATIENCE)
    listing.release()
    issues = [*refused, repo.open_issue(samples.VANISHED)]
    github.wait_until(lambda: all(issue.bot_comments for issue in issues), PATIENCE)
    fleet.settle()
    assert [len(issue.bot_comments) for issue in issues] == [1, 1, 1]


def test_a_rate_limit_that_cannot_be_stored_does_not_cost_the_job(github, fleet, postgres):
    fleet.start(1)
    repo = installed(github, fleet)
    held = github.faults.hold(method="GET", path=r"/issues/\d+$")
    issue = repo.open_issue(samples.CASE_CHANGE)
    held.wait_reached()
    with postgres.stopped():
        repo.installation.quota.remaining = 0
        repo.installation.quota.reset = int(time.time()) + 5
        held.release()
        github.wait_until(lambda: fleet.logged("cannot store the retry yet"), PATIENCE)
    fleet.settle()
    assert len(issue.bot_comments) == 1


def test_the_daily_job_runs_once_across_replicas(github, fleet, engine):
    due = last_due("monday", datetime.now(UTC))
    [first] = fleet.start(1)
    repo = installed(github, fleet)
    repo.open_issue(samples.CASE_CHANGE, at=due - timedelta(days=2))
    fleet.settle()
    first.kill()
    repositories = Repositories(engine)
    repositories.update(repositories.get(repo.id), first_seen_at=due - timedelta(days=60))
    with engine.begin() as connection:  # as if today's job were still to come
        connection.exec_driver_sql("DELETE FROM dbos.workflow_status WHERE starts_with(workflow_uuid, 'daily-')")

    replicas = fleet.start(2)
    fleet.deliver_only_to(replicas[0])
    github.wait_until(lambda: repo.bot_issues, PATIENCE)
    fleet.settle()
    assert len(repo.bot_issues) == 1
    assert sum(replica.metric('tf_triage_jobs_total{kind="daily"') for replica in replicas) == 1
