"""Every fault at once: no acknowledged issue lacks its comment, and none has two."""

import random
import time

import pytest

from bot.service.jobs.replicas import GRACE_SECONDS
from tests import samples
from tests.fake_github import FakeGitHub
from tests.faults.fleet import PATIENCE

pytestmark = [pytest.mark.faults, pytest.mark.timeout(1500)]

SEED = 8
DELIVERIES = 1000  # every tenth repeats an earlier one; the webhooks of the bot's own writes come on top
INSTALLATIONS = 20
POST_COMMENT = {"method": "POST", "path": "/comments$"}


@pytest.fixture
def github():
    with FakeGitHub(validate=False) as fake:
        yield fake


def break_the_api(github):
    faults = github.faults
    return [
        faults.fail(500, probability=0.01, seed=SEED),
        faults.fail(503, probability=0.01, seed=SEED + 1),
        faults.secondary_limit(retry_after=1, method="POST", path="^/repos/", probability=0.01, seed=SEED + 2),
        faults.fail(502, after=True, **POST_COMMENT, probability=0.03, seed=SEED + 3),
        faults.drop(**POST_COMMENT, probability=0.03, seed=SEED + 4),
        faults.drop(probability=0.005, seed=SEED + 5),
    ]


class Reporters:
    """Each call of `send` is one delivery."""

    def __init__(self, github):
        self._github, self._random = github, random.Random(SEED)
        self._repos = [
            github.create_repository(f"owner{number}/terraform-provider-example").install()
            for number in range(INSTALLATIONS)
        ]
        self._first_deliveries = {}  # by issue
        self.sent = []  # (issue, delivery)

    def send(self):
        webhooks = self._github.webhooks
        if len(self.sent) % 10 == 9:
            issue = self._random.choice(list(self._first_deliveries))
            delivery = webhooks.repeat(self._first_deliveries[issue], new_id=self._random.random() < 0.5)
        else:
            body = samples.result_error(address=f"example_thing{self._random.randrange(100)}.main")
            with webhooks.held() as held:
                issue = self._random.choice(self._repos).open_issue(body)
            delivery = self._first_deliveries[issue] = webhooks.send(held[0])
        self.sent.append((issue, delivery))

    def send_until(self, total):
        while len(self.sent) < total:
            self.send()

    @property
    def issues(self):
        return list(self._first_deliveries)

    @property
    def acknowledged(self):
        return {issue for issue, delivery in self.sent if delivery.ok}


def test_the_fault_run(github, fleet, postgres):
    replicas = fleet.start(2)
    reporters = Reporters(github)
    fleet.settle()
    # No failed deliveries are listed, or a lost job could hide behind a redelivery.
    github.faults.reply(200, "[]", path="/deliveries$", probability=1)
    faults = break_the_api(github)

    for replica, total in zip(replicas, (200, 450), strict=True):
        reporters.send_until(total)
        # The replica dies among comments that GitHub has taken and not yet confirmed.
        held = github.faults.hold(after=True, **POST_COMMENT, times=INSTALLATIONS // 2)
        reporters.send_until(total + 30)
        github.wait_until(lambda held=held: held.hits == INSTALLATIONS // 2, PATIENCE)
        replica.kill()
        held.release()
        reporters.send_until(total + 50)
        replica.start()

    reporters.send_until(750)
    with postgres.stopped("immediate"):
        reporters.send_until(770)
        time.sleep(GRACE_SECONDS + 2)  # with every lock free
    reporters.send_until(DELIVERIES)
    fleet.settle(timeout=600)

    assert all(fault.hits for fault in faults)
    assert fleet.logged("took over a dead replica's jobs")
    assert {delivery.status for _, delivery in reporters.sent} == {202, 503, 0}
    assert len(reporters.acknowledged) > 750
    assert [issue for issue in reporters.acknowledged if len(issue.bot_comments) != 1] == []

    # What was not acknowledged is asked for again at the next start.
    github.faults.clear()
    replicas[0].stop()
    fleet.deliver_only_to(replicas[1])
    replicas[0].start()
    github.wait_until(lambda: all(issue.bot_comments for issue in reporters.issues), PATIENCE)
    fleet.settle()

    assert [issue for issue in reporters.issues if len(issue.bot_comments) != 1] == []
    assert [issue for issue in reporters.issues if "inconsistent-result" not in issue.labels] == []
    assert [write for write in github.writes if write.method == "DELETE" and "/comments/" in write.path] == []
