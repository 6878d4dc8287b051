"""Every fault at once: no acknowledged issue lacks its comment, and none has two.

`make faults DELIVERIES=10000` sets the size.
"""

import gc
import os
import random
import time

import pytest

from bot.service.jobs.replicas import GRACE_SECONDS
from tests import samples
from tests.fake_github import FakeGitHub
from tests.faults.fleet import PATIENCE

pytestmark = [pytest.mark.faults, pytest.mark.timeout(3000)]

SEED = 8
# Every tenth repeats an earlier one; the webhooks of the bot's own writes come on top.
DELIVERIES = max(int(os.environ.get("DELIVERIES") or 0), 1000)
INSTALLATIONS = 20
POST_COMMENT = {"method": "POST", "path": "/comments$"}


@pytest.fixture
def github():
    with FakeGitHub(validate=False) as fake:
        fake.webhooks.keeps_echoes = False
        yield fake
    gc.unfreeze()


def break_the_api(github):
    faults = github.faults
    return [
        faults.fail(500, probability=0.01, seed=SEED),
        faults.fail(503, probability=0.01, seed=SEED + 1),
        faults.secondary_limit(retry_after=1, method="POST", path="^/repos/", probability=0.01, seed=SEED + 2),
        faults.fail(502, after=True, **POST_COMMENT, probability=0.03, seed=SEED + 3),
        faults.drop(**POST_COMMENT, probability=0.03, seed=SEED + 4),
        faults.drop(probability=0.005, seed=SEED + 5),
        *(faults.proxy_page(status, probability=0.002, seed=status) for status in (200, 302, 403, 404)),
        faults.refuse(404, "Not Found", method="GET", path=r"/issues/\d+$", probability=0.01, seed=SEED + 6),
        faults.refuse(401, "Bad credentials", path="^/repos/", probability=0.002, seed=SEED + 7),
        faults.refuse(403, "Forbidden", path="/access_tokens$", times=3),
        faults.fail(504, lands_after=3, **POST_COMMENT, probability=0.01, seed=SEED + 8),
    ]


def move_things(github, repos):
    """While jobs are queued for each."""
    repos[0].transfer(repos[1].installation)
    repos[2].installation.rename_account("renamed")
    repos[3].rename("terraform-provider-renamed")
    repos[4].installation.suspend()
    repos[5].installation.permissions["issues"] = "read"
    github.rename_app("renamed-app")
    time.sleep(3)
    repos[4].installation.unsuspend()
    repos[5].installation.accept_permissions()


def doubled(issues):
    return [issue for issue in issues if len(issue.bot_comments) > 1]


class Reporters:
    """Each call of `send` is one delivery."""

    def __init__(self, github):
        self._github, self._random = github, random.Random(SEED)
        self.repos = [
            github.create_repository(f"owner{number}/terraform-provider-example{number}").install()
            for number in range(INSTALLATIONS)
        ]
        for repo in self.repos:  # a run takes minutes, where GitHub would spread this much over hours
            repo.installation.quota.limit = repo.installation.quota.remaining = 10 * DELIVERIES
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
                issue = self._random.choice(self.repos).open_issue(body)
            delivery = self._first_deliveries[issue] = webhooks.send(held[0])
        self.sent.append((issue, delivery))

    def send_until(self, total):
        while len(self.sent) < total:
            self.send()
        gc.freeze()  # or each collection would stop the fake to walk its history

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
    late = github.faults.fail(502, lands_after=5, **POST_COMMENT, probability=0.005, seed=SEED + 9)

    for replica, total in zip(replicas, (DELIVERIES // 5, DELIVERIES * 9 // 20), strict=True):
        reporters.send_until(total)
        # The replica dies among comments that GitHub has taken and not yet confirmed.
        held = github.faults.hold(after=True, **POST_COMMENT, times=INSTALLATIONS // 2)
        reporters.send_until(total + 30)
        github.wait_until(lambda held=held: held.hits == INSTALLATIONS // 2, PATIENCE)
        replica.kill()
        held.release()
        reporters.send_until(total + 50)
        replica.start()

    reporters.send_until(DELIVERIES * 13 // 20)
    move_things(github, reporters.repos)
    reporters.send_until(DELIVERIES * 3 // 4)
    with postgres.stopped("immediate"):
        reporters.send_until(DELIVERIES * 3 // 4 + 20)
        time.sleep(GRACE_SECONDS + 2)  # with every lock free
    reporters.send_until(DELIVERIES)
    fleet.settle(timeout=DELIVERIES / 10 + 500)
    github.wait_until(lambda: not doubled(reporters.issues), timeout=60)

    assert all(fault.hits for fault in [*faults, late])
    assert fleet.logged("took over a dead replica's jobs")
    assert {delivery.status for _, delivery in reporters.sent} == {202, 503, 0}
    assert len(reporters.acknowledged) > DELIVERIES * 3 // 4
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
    # Only a comment that landed after its failure was reported may have been doubled for a while.
    deleted = [write for write in github.writes if write.method == "DELETE" and write.status == 204]
    assert len(deleted) <= late.hits + faults[-1].hits
