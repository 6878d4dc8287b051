import asyncio
import pickle

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.github import connection
from bot.github.app import GitHubApp, token_repository
from bot.github.errors import Gone, RateLimited, Rejected, Transient, VersionRetired
from bot.github.session import open_session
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
    fault = github.faults.refuse(401, "Bad credentials", path="/issues", times=5)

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
    github.faults.reply(
        422, '{"message": "Invalid", "errors": [{"message": "was submitted too quickly"}]}', path="/comments"
    )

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


CALLS = {
    "token": ("/access_tokens", lambda api: api.issue(1)),
    "issue": ("/issues/1$", lambda api: api.issue(1)),
    "file": ("/contents/", lambda api: api.file("README.md")),
    "commit": ("/commits/", lambda api: api.commit_of("main")),
    "archive": ("/tarball/", lambda api: api.archive("main")),
    "role": ("/permission", lambda api: api.role("maintainer")),
    "label": ("/labels", lambda api: api.add_labels(1, ["bug"])),
    "edit": ("/comments/", lambda api: api.update_comment(1, "text")),
    "delete": ("/comments/", lambda api: api.delete_comment(1)),
}


async def test_a_reply_that_is_not_githubs_is_a_passing_failure_on_every_call(make_app, repo, github):
    for path, call in CALLS.values():
        api = make_app().repository(repo.installation.id, repo.id, repo.full_name)
        faults = [github.faults.proxy_page(status, path=path) for status in (200, 302, 400, 403, 404, 407, 410, 429)]
        faults += [
            github.faults.reply(200, " <HTML>Sign in", {"content-type": "text/plain"}, path=path),
            github.faults.reply(404, "404 page not found", {"content-type": "text/plain"}, path=path),
            github.faults.reply(403, '{"error": "blocked"}', path=path),
            github.faults.reply(302, "", {"location": f"{github.url}/login"}, path=path),
        ]
        for fault in faults:
            with pytest.raises(Transient):
                await call(api)
            assert fault.hits == 1


async def test_a_redirect_to_the_same_path_elsewhere_is_not_githubs(api, repo, github):
    location = f"{github.url}/repos/{repo.full_name}/issues/1"
    github.faults.reply(302, "", {"location": location}, path="/issues/1$")

    with pytest.raises(Transient):
        await api.issue(1)


async def test_a_refused_token_is_not_taken_for_a_removed_installation(api, github):
    github.faults.refuse(403, "Your IP address is not permitted", path="/access_tokens")

    with pytest.raises(Transient, match="token"):
        await api.issue(1)


async def test_the_newest_api_version_that_the_host_offers_is_used(api, github):
    def versions():
        asked = [request.headers["x-github-api-version"][:4] for request in github.requests]
        github.requests.clear()
        return asked

    await api.issue(1)
    assert versions() == ["2026", "2026"]

    github.api_versions = {"2022-11-28"}
    await api.create_comment(1, "once")
    assert len(await api.comments(1)) == 1
    assert versions() == ["2026", "2022", "2022"]

    github.api_versions, github.retired_api_versions = {"2026-03-10"}, {"2022-11-28"}
    await api.issue(1)
    assert versions() == ["2022", "2026"]

    github.retired_api_versions.add("2026-03-10")
    with pytest.raises(VersionRetired, match="upgrade tf-triage"):
        await api.issue(1)


async def test_netrc_is_never_read(github, repo, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login me password hunter2\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))

    async with open_session() as session:
        app = GitHubApp(session, app_id=str(github.app.id), private_key=github.app.private_key, api_url=github.api_url)
        assert (await app.details()).id == github.app.id
        await token_repository(session, repo.full_name, None, github.api_url).issue(1)
    assert "authorization" not in github.requests[-1].headers


@pytest.mark.parametrize("no_proxy", ["", "127.0.0.1"])
async def test_the_proxy_comes_from_the_environment(github, repo, monkeypatch, no_proxy):
    seen = []

    async def proxy(request):
        seen.append((request.headers["host"], request.headers["proxy-authorization"], request.headers["authorization"]))
        return web.json_response([])

    async with RawTestServer(proxy) as server:
        monkeypatch.setenv("http_proxy", f"http://me:secret@127.0.0.1:{server.port}")
        monkeypatch.setenv("no_proxy", no_proxy)
        async with open_session() as session:
            assert (
                await token_repository(session, repo.full_name, github.personal_token, github.api_url).comments(1) == []
            )

    through_proxy = (github.url.removeprefix("http://"), "Basic bWU6c2VjcmV0", f"token {github.personal_token}")
    assert seen == ([] if no_proxy else [through_proxy])
