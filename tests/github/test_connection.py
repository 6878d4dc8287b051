import asyncio
import pickle

import aiohttp
import pytest

from bot.github import connection
from bot.github.errors import Gone, RateLimited, Rejected, Transient
from tests.fake_github import FakeGitHub


@pytest.fixture(autouse=True)
def issue(repo):
    return repo.open_issue("text")


def mintings(github):
    return sum(request.path.endswith("/access_tokens") for request in github.requests)


async def test_concurrent_calls_share_one_token_and_one_renewal(api, repo, github):
    await asyncio.gather(*(api.issue(1) for _ in range(10)))
    assert mintings(github) == 1

    repo.installation.expire_tokens()
    await asyncio.gather(*(api.issue(1) for _ in range(10)))
    assert mintings(github) == 2


async def test_a_token_about_to_expire_is_not_used_again(api, repo, github):
    repo.installation.token_lifetime = 30
    await api.issue(1)
    await api.issue(1)

    assert mintings(github) == 2


async def test_a_new_token_is_tried_only_once(api, github):
    fault = github.faults.reply(401, path="/issues", times=5)

    with pytest.raises(Rejected, match="401"):
        await api.issue(1)
    assert fault.hits == 2


async def test_an_unchanged_issue_costs_no_quota(api, app, repo, github):
    first = await api.issue(1)

    assert await api.issue(1) == first
    assert github.requests[-1].status == 304
    assert app.remaining(repo.installation.id) == (4999, 5000, repo.installation.quota.reset)


async def test_installations_share_neither_tokens_nor_cached_replies(api, app, repo, github):
    other = github.create_repository("other/other").install()
    await api.issue(1)

    with pytest.raises(Gone):
        await app.repository(other.installation.id, repo.id, repo.full_name).issue(1)
    assert "if-none-match" not in github.requests[-1].headers


async def test_the_cache_forgets_when_it_is_full(api, repo, github):
    for issue in [repo.issues[1], *(repo.open_issue("x" * 60_000) for _ in range(40)), repo.issues[1]]:
        await api.issue(issue.number)

    assert github.requests[-1].status == 200


@pytest.mark.parametrize(
    "break_it",
    [
        lambda faults, **where: faults.fail(502, **where),
        lambda faults, **where: faults.fail(520, **where),
        lambda faults, **where: faults.fail(200, **where),
        lambda faults, **where: faults.reply(201, '{"id": 1, "bo', **where),
        lambda faults, **where: faults.reply(201, "[]", **where),
        lambda faults, **where: faults.drop(**where),
        lambda faults, **where: faults.hold(**where),
    ],
    ids=["502", "520", "html", "cut off", "wrong shape", "dropped", "timeout"],
)
async def test_a_lost_reply_is_transient_and_the_write_is_not_repeated(api, github, issue, break_it, monkeypatch):
    await api.issue(1)
    monkeypatch.setattr(connection, "TIMEOUT", aiohttp.ClientTimeout(total=1))
    break_it(github.faults, path="/comments$", after=True)

    with pytest.raises(Transient):
        await api.create_comment(1, "hello")
    github.wait_until(lambda: issue.comments)
    assert len(github.writes) == 1


@pytest.mark.parametrize("status", [403, 429])
async def test_limits_say_how_long_to_wait(api, github, status):
    github.faults.secondary_limit(7, status, path="/issues")
    github.faults.secondary_limit(None, status, path="/issues")
    github.faults.primary_limit(600, status, path="/issues")

    waits = []
    for _ in range(3):
        with pytest.raises(RateLimited) as raised:
            await api.issue(1)
        waits.append(pickle.loads(pickle.dumps(raised.value)).retry_after)  # as the queue stores it

    assert waits == [7, None, pytest.approx(600, abs=30)]


async def test_a_limit_on_minting_is_not_taken_for_a_suspension(api, github):
    github.faults.secondary_limit(3, path="/access_tokens")

    with pytest.raises(RateLimited):
        await api.issue(1)


async def test_content_created_too_quickly_is_a_limit(api, github):
    github.faults.reply(422, '{"errors": [{"message": "was submitted too quickly"}]}', path="/comments")

    with pytest.raises(RateLimited):
        await api.create_comment(1, "hello")


async def test_no_request_goes_to_a_host_that_a_reply_names(api, repo, github):
    with FakeGitHub(validate=False) as elsewhere:
        link = f'<{elsewhere.api_url}/repos/a/b/issues/1/comments?page=2>; rel="next"'
        github.faults.reply(200, "[]", {"link": link}, path="/comments$")
        location = f"{elsewhere.api_url}/repositories/{repo.id}/issues/1"
        github.faults.reply(307, headers={"location": location}, path="/issues/1$")

        assert await api.comments(1) == []
        assert (await api.issue(1)).body == "text"
        assert elsewhere.requests == []


async def test_errors_repeat_nothing_from_the_exchange(api, github):
    github.faults.reply(422, '{"message": "hunter2 is invalid"}', path="/labels")

    with pytest.raises(Rejected) as raised:
        await api.remove_label(1, "hunter2")
    assert str(raised.value) == "GitHub answered a DELETE with 422"


async def test_hooks_see_writes_and_replies(make_app, repo):
    seen, id = [], repo.installation.id

    async def before_write(installation_id):
        seen.append(("pace", installation_id))

    app = make_app(before_write=before_write, on_response=lambda *reply: seen.append(reply))
    api = app.repository(id, repo.id, repo.full_name)
    await api.issue(1)
    await api.create_comment(1, "hello")

    assert seen == [(None, "POST", 201, None), (id, "GET", 200, 4999), ("pace", id), (id, "POST", 201, 4998)]
