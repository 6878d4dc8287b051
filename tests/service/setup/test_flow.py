import html
import json
import re
import stat
import time

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer
from yarl import URL

from bot.service.setup import Setup
from bot.settings import Settings

PUBLIC_URL = "https://triage.example.com"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


class Visitor:
    """A browser without scripts, on a server that has no credentials."""

    def __init__(self, github):
        self.github, self.configured = github, []

    async def __aenter__(self):
        self.setup = Setup(Settings(), self.on_configured)
        self.token = dict(URL(self.setup.link).query)
        app = web.Application()
        app.add_routes(self.setup.routes())
        self.client = await TestClient(TestServer(app)).__aenter__()
        return self

    async def __aexit__(self, *_):
        await self.client.close()

    async def on_configured(self, settings):
        self.configured.append(settings)

    async def open(self, path):
        response = await self.client.get(path)
        return response.status, await response.text()

    async def submit(self, path, **form):
        response = await self.client.post(f"/setup/{path}", params=self.token, data=form)
        return response.status, await response.text()

    async def form_for_github(self, **form):
        _, page = await self.submit("register", **{"public_url": PUBLIC_URL, "github_url": self.github.url} | form)
        action, manifest = re.search(r'action="(.*?)".*name="manifest" value="(.*?)"', page, re.DOTALL).groups()
        return html.unescape(action), html.unescape(manifest)

    async def confirm_on_github(self, **form):
        """Returns the query with which GitHub sends the browser back."""
        action, manifest = await self.form_for_github(**form)
        async with aiohttp.ClientSession(raise_for_status=True) as session:
            await session.post(action, data={"manifest": manifest})
            back = await session.post(f"{self.github.url}/settings/apps", data={"name": "Bot"}, allow_redirects=False)
        return dict(URL(back.headers["location"]).query)

    async def come_back(self, query):
        response = await self.client.get("/setup/callback", params=query)
        return response.status, await response.text()


@pytest.fixture
async def visitor(github):
    async with Visitor(github) as visitor:
        yield visitor


async def test_registering_stores_what_the_next_start_reads(visitor, github, tmp_path):
    status, page = await visitor.come_back(await visitor.confirm_on_github())

    assert status == 200
    assert f'href="{github.url}/apps/bot/installations/new"' in page
    assert github.app.webhook_secret not in page
    [settings] = visitor.configured
    assert settings.model_dump() == Settings().model_dump()
    assert (settings.app_id, settings.github_api_url, settings.public_url) == ("4711", github.api_url, PUBLIC_URL)
    assert settings.webhook_secret.get_secret_value() == github.app.webhook_secret
    assert settings.private_key_path.read_text() == github.app.private_key
    assert {stat.S_IMODE(path.stat().st_mode) for path in ((tmp_path / ".env"), settings.private_key_path)} == {0o600}


async def test_the_manifest_asks_for_the_least(visitor):
    _, manifest = await visitor.form_for_github(public_url=f"{PUBLIC_URL}/")
    manifest = json.loads(manifest)

    assert manifest["default_permissions"] == {"issues": "write", "contents": "read", "metadata": "read"}
    assert manifest["default_events"] == ["issues", "issue_comment", "repository"]
    assert manifest["hook_attributes"]["url"] == f"{PUBLIC_URL}/webhook"
    assert manifest["public"] is False


@pytest.mark.parametrize(
    ("form", "address"),
    [
        ({"github_url": ""}, "https://github.com/settings/apps/new"),
        ({"github_url": "", "organization": " @acme "}, "https://github.com/organizations/acme/settings/apps/new"),
        ({"github_url": "https://git.example.com/"}, "https://git.example.com/settings/apps/new"),
    ],
)
async def test_where_the_app_is_registered(visitor, form, address):
    action, _ = await visitor.form_for_github(**form)

    assert action.startswith(f"{address}?state=")


@pytest.mark.parametrize(
    "typed",
    [f"https://{PUBLIC_URL}", f"http://{PUBLIC_URL}/setup", f"{PUBLIC_URL}/Setup/", f"{PUBLIC_URL}/setup?token=abc"],
)
async def test_a_pasted_address_is_mended(visitor, typed):
    _, manifest = await visitor.form_for_github(public_url=typed)

    assert json.loads(manifest)["hook_attributes"]["url"] == f"{PUBLIC_URL}/webhook"


async def test_a_wrong_address_in_the_settings_is_refused(github, monkeypatch):
    monkeypatch.setenv("PUBLIC_URL", f"{PUBLIC_URL}/setup")
    async with Visitor(github) as visitor:
        status, page = await visitor.submit("register")

    assert status == 422
    assert f"probably {PUBLIC_URL}." in page


async def test_settings_win_over_the_form(github, monkeypatch):
    monkeypatch.setenv("PUBLIC_URL", "https://set.example.com")
    monkeypatch.setenv("GITHUB_API_URL", "https://git.example.com/api/v3")
    async with Visitor(github) as visitor:
        action, manifest = await visitor.form_for_github()

    assert action.startswith("https://git.example.com/settings/")
    assert json.loads(manifest)["hook_attributes"]["url"] == "https://set.example.com/webhook"


@pytest.mark.parametrize(
    ("form", "problem"),
    [
        ({"public_url": ""}, "Enter an address"),
        ({"public_url": "https://a.example.com/\nAPP_ID=1"}, "Enter an address"),
        ({"public_url": "https://https//a.example.com"}, "Enter an address"),
        ({"public_url": "http://localhost:3000"}, "cannot reach a local address"),
        ({"public_url": "http://192.168.1.4"}, "cannot reach a local address"),
        ({"organization": '"><b>acme'}, "Enter the name"),
        ({"github_url": "git.example.com"}, "https://github.example.com."),
    ],
)
async def test_a_wrong_entry_is_named(visitor, form, problem):
    status, page = await visitor.submit("register", **{"public_url": PUBLIC_URL} | form)

    assert status == 422
    assert problem in page
    assert "<b>" not in page


async def test_other_lines_of_dot_env_stay(github, tmp_path):
    kept = '# mine\nPORT=4000\nNOTE="two\nAPP_ID=lines"\n'
    (tmp_path / ".env").write_text(
        f'\ufeffapp_id=1\n{kept}export PRIVATE_KEY="old\nkey"\nHOST=::1', "utf-8", newline="\r\n"
    )
    async with Visitor(github) as visitor:
        await visitor.come_back(await visitor.confirm_on_github())

    settings = Settings()
    assert (tmp_path / ".env").read_text().startswith(kept)
    assert (settings.app_id, settings.private_key, settings.port, settings.host) == ("4711", None, 4000, "::1")
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600


async def test_registration_is_not_offered_when_the_environment_would_override_it(visitor, monkeypatch):
    monkeypatch.setenv("APP_ID", "1")

    _, page = await visitor.submit("register", public_url=PUBLIC_URL)

    assert "The environment sets APP_ID" in page
    assert 'name="manifest"' not in page


async def test_registration_is_not_offered_when_nothing_can_be_stored(visitor, tmp_path):
    (tmp_path / "data").write_text("a file in the folder's place")

    _, page = await visitor.submit("register", public_url=PUBLIC_URL)

    assert "could not be stored" in page
    assert 'name="manifest"' not in page


@pytest.mark.parametrize("query", [{}, {"token": ""}, {"token": "wröng"}])
async def test_every_page_needs_the_token(visitor, query):
    for method, path in (("GET", "/setup"), ("POST", "/setup/explain"), ("POST", "/setup/register")):
        response = await visitor.client.request(method, path, params=query)
        assert response.status == 403
        assert visitor.token["token"] not in await response.text()


async def test_a_callback_needs_the_state_that_was_sent(visitor, github):
    query = await visitor.confirm_on_github()

    for state in ("", "other", visitor.token["token"]):
        assert (await visitor.come_back(query | {"state": state}))[0] == 403
    assert (visitor.configured, github.requests) == ([], [])


async def test_every_route_leads_to_the_install_link_once_configured(visitor, github):
    first, second = await visitor.confirm_on_github(), await visitor.confirm_on_github()
    await visitor.come_back(first)

    pages = [await visitor.come_back(first), await visitor.come_back(second), await visitor.submit("register")]
    pages += [await visitor.open(path) for path in ("/", "/setup", "/setup/", "/setup/register", "/setup/callback")]
    for status, page in pages:
        assert (status, "/apps/bot/installations/new" in page, "<form" in page) == (200, True, False)
    assert [".private-key.pem" in page for _, page in pages] == [True, *[False] * 7]
    assert len(visitor.configured) == 1


@pytest.mark.parametrize("path", ["/", "/setup/"])
async def test_a_stranger_is_told_what_this_server_is(visitor, path):
    _, page = await visitor.open(path)

    assert "diagnoses Terraform provider errors" in page and "open the link that the server printed" in page
    assert visitor.token["token"] not in page


async def test_after_a_restart_visitors_cost_one_request(github, monkeypatch):
    for name, value in github.environment.items():
        monkeypatch.setenv(name, value)
    async with Visitor(github) as visitor:
        for _ in range(3):
            assert "Install on GitHub" in (await visitor.open("/"))[1]
    assert len(github.requests) == 1


async def test_an_attempt_lasts_an_hour_but_fetched_credentials_are_kept(visitor, tmp_path):
    late, unstored = await visitor.confirm_on_github(), await visitor.confirm_on_github()
    (tmp_path / "data").rmdir()
    assert (await visitor.come_back(unstored))[0] == 500
    visitor.setup._attempts.expire(time.monotonic() + 3601)

    assert "over an hour ago" in (await visitor.come_back(late))[1]
    (tmp_path / "data").mkdir()
    assert (await visitor.come_back(unstored))[0] == 200


async def test_reloading_recovers_from_a_fault_at_github_and_on_disk(visitor, github, tmp_path):
    query = await visitor.confirm_on_github()
    github.faults.fail(502)
    (tmp_path / "data").rmdir()

    assert (await visitor.come_back(query))[0] == 502
    assert (await visitor.come_back(query))[0] == 500
    (tmp_path / "data").mkdir()
    assert (await visitor.come_back(query))[0] == 200
    assert Settings().app_id == "4711"


async def test_a_spent_code_says_to_start_again(visitor):
    status, page = await visitor.come_back(await visitor.confirm_on_github() | {"code": "spent"})

    assert status == 400
    assert "register again" in page


def comment_on(page):
    return re.search(r"<article.*</article>", page, re.DOTALL)[0]


async def test_the_example_gets_a_diagnosis(visitor):
    _, page = await visitor.submit("explain", example="yes")

    assert "<code>example_rule</code>" in comment_on(page)
    assert "Workaround" in comment_on(page)


async def test_pasted_text_stays_text(visitor):
    report = """</textarea><img src=x> When applying changes to example_rule.main, provider "example" produced an
    unexpected new value: .name: was cty.StringVal("<img src=y>"), but now cty.StringVal("<IMG SRC=Y>")."""

    status, page = await visitor.submit("explain", report=report)

    assert status == 200
    assert "<img" not in page.lower()
    assert "src=" not in comment_on(page).lower()


@pytest.mark.parametrize(("report", "problem"), [(" ", "Paste Terraform"), ("x" * 65_537, "Paste less")], ids=[0, 1])
async def test_an_empty_or_huge_paste_is_refused(visitor, report, problem):
    status, page = await visitor.submit("explain", report=report, organization="acme")

    assert status == 422
    assert problem in page
    assert f"\n{report}</textarea>" in page and 'value="acme"' in page


@pytest.mark.parametrize(("host", "shown"), [("0.0.0.0", "localhost"), ("::1", "[::1]"), ("127.0.0.1", "127.0.0.1")])
def test_the_link_can_be_opened_on_this_machine(host, shown):
    assert Setup(Settings(host=host, port=81), None).link.startswith(f"http://{shown}:81/setup?token=")
