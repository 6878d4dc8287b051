"""Other tests lean on the fake's own promises."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from gidgethub import sansio


def test_every_action_sends_a_webhook_that_fits_its_schema(github):
    repo, other = github.create_repository(), github.create_repository("example/other")
    installation = github.install(repo)
    installation.add(other)
    issue = repo.open_issue("text", labels=["bug"])
    issue.edit("more", title="Crash")
    issue.label("duplicate")
    issue.unlabel("duplicate")
    comment = issue.comment("hello")
    comment.edit("hello again")
    comment.delete()
    issue.close("duplicate")
    issue.reopen()
    issue.lock()
    issue.unlock()
    issue.transfer(other).delete()
    repo.open_issue(by=None)
    repo.open_issue(pull_request=True).comment("/explain")
    repo.rename("new")
    repo.archive()
    repo.delete()
    installation.remove(other)
    installation.suspend()
    installation.unsuspend()
    installation.uninstall()

    assert len(github.webhooks.deliveries) == 25
    assert github.checks.take_problems() == []


async def test_webhooks_are_signed_and_the_apps_writes_come_back(github, repo, api):
    events = asyncio.Queue()

    async def receive(request):
        events.put_nowait(
            sansio.Event.from_http(request.headers, await request.read(), secret=github.app.webhook_secret)
        )
        return web.Response(status=202)

    async with RawTestServer(receive) as server:
        github.webhooks.url = str(server.make_url("/webhook"))
        await asyncio.to_thread(repo.open_issue)
        assert github.webhooks.last().status == 202
        await api.create_comment(1, "hello")

        assert [(await events.get()).data["sender"]["login"] for _ in range(2)] == ["reporter", "tf-triage[bot]"]


async def test_a_request_outside_the_schema_is_noticed(github, repo, api):
    await api.react(repo.open_issue().comment("hi").id, "thumbsup")

    assert any("ReactionsPostBody.content" in problem for problem in github.checks.take_problems())


def test_a_problem_fails_the_test(github):
    with pytest.raises(AssertionError, match="no field colour"), type(github)() as fake:
        fake.checks.expect("ReposOwnerRepoLabelsPostBody", {"name": "a", "colour": "ffffff"}, closed=True)
