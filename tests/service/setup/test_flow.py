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
from tests import samples

PUBLIC_URL = "https://triage.example.com"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())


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
        return await self.create_app("Bot")

    async def create_app(self, name):
        async with aiohttp.ClientSession(raise_for_status=True) as session:
            back = await session.post(f"{self.github.url}/settings/apps", data={"name": name}, allow_redirects=False)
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
    [
        *(f"{start}{PUBLIC_URL}" for start in ("https://", "http://", "https:", "https:/")),
        *(f"{PUBLIC_URL}{between}{PUBLIC_URL}" for between in ("", "/", " ", ", ", "/setup?token=abc")),
        *(f"{PUBLIC_URL}{end}" for end in ("/setup", "/Setup/", "/setup?token=abc", "/setup.", "/setup/webhook")),
        *(f"{PUBLIC_URL}{end}" for end in (",", "/,", ".", ").", " |", "/webhook/webhook", "/webhook,", "/healthz")),
        f"<{PUBLIC_URL}>",
    ],
)
async def test_a_pasted_address_is_mended_and_shown(visitor, github, typed):
    _, page = await visitor.come_back(await visitor.confirm_on_github(public_url=typed))

    assert github.webhooks.url == f"{PUBLIC_URL}/webhook"
    assert f"GitHub will send webhooks to {PUBLIC_URL}/webhook " in text_of(page)


@pytest.mark.parametrize("typed", [f"{PUBLIC_URL}:8443/bots/setup-bot", "https://setup", "http://[2001:db8::1]"])
async def test_an_unusual_address_is_kept(visitor, typed):
    _, manifest = await visitor.form_for_github(public_url=typed)

    assert json.loads(manifest)["hook_attributes"]["url"] == f"{typed}/webhook"


@pytest.mark.parametrize("end", ["/setup", "/setup.", "/setup/webhook", ",", PUBLIC_URL])
async def test_a_wrong_address_in_the_settings_is_refused(github, monkeypatch, end):
    monkeypatch.setenv("PUBLIC_URL", f"{PUBLIC_URL}{end}")
    async with Visitor(github) as visitor:
        status, page = await visitor.submit("register")

    assert status == 422
    assert f"would send webhooks to “{PUBLIC_URL}{end}" in page and f"probably “{PUBLIC_URL}”" in page


@pytest.mark.parametrize("setting", [f"{PUBLIC_URL} ", f"\t{PUBLIC_URL}/\r\n", f"{PUBLIC_URL}/webhook", " "])
async def test_a_harmless_slip_in_the_setting_is_accepted(github, monkeypatch, setting):
    monkeypatch.setenv("PUBLIC_URL", setting)
    async with Visitor(github) as visitor:
        _, page = await visitor.come_back(await visitor.confirm_on_github())

    assert f"webhooks to {PUBLIC_URL}/webhook " in text_of(page)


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
        ({"public_url": "https://a.example.comhttps://b.example.com"}, "more than one address"),
        ({"public_url": "https://a.example.com/my bot"}, "It holds a blank"),
        ({"public_url": "https://a,example.com"}, "It holds “,”"),
        ({"public_url": "https://a.example.com/<b>x"}, "It holds “&lt;”"),
        ({"public_url": "https://a..example.com"}, "host or port is not valid"),
        ({"public_url": "https://a.example.com:port"}, "host or port is not valid"),
        ({"public_url": "a.example.com"}, "must start with https://"),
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

    assert f"could not be stored. Cannot write {tmp_path / 'data'}:" in page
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
    assert [PUBLIC_URL in page for _, page in pages] == [True, *[False] * 7]
    assert ["second App" in page for _, page in pages] == [False, True, *[False] * 6]
    assert len(visitor.configured) == 1


@pytest.mark.parametrize("first_is_stored", [True, False])
async def test_a_second_app_from_the_same_form_is_said_to_be_unused(visitor, tmp_path, first_is_stored):
    first = await visitor.confirm_on_github()
    if not first_is_stored:
        (tmp_path / "data").rmdir()
    await visitor.come_back(first)
    (tmp_path / "data").mkdir(exist_ok=True)

    _, page = await visitor.come_back(await visitor.create_app("Second"))

    assert "The second App is not in use This server keeps one App, bot. Delete the other one" in text_of(page)
    assert "keeps one App" not in (await visitor.come_back(first))[1]


async def test_a_second_app_after_a_restart_is_mentioned(visitor, github):
    await visitor.come_back(await visitor.confirm_on_github())
    async with Visitor(github) as restarted:
        _, page = await restarted.come_back(await restarted.create_app("Bot"))

    assert "If you have just created another, delete it" in page


async def test_after_the_app_is_deleted_the_page_says_how_to_start_again(visitor, github, tmp_path):
    await visitor.come_back(await visitor.confirm_on_github())
    github.app.id += 1
    async with Visitor(github) as restarted:
        _, page = await restarted.open("/")
    assert "Reload in a minute" not in page and "is registered" not in page

    names = tuple(re.findall(r"[A-Z_]{6,}", re.search(r"remove (.*) from \.env", page)[1]))
    lines = (tmp_path / ".env").read_text().splitlines(keepends=True)
    (tmp_path / ".env").write_text("".join(line for line in lines if not line.startswith(names)))
    async with Visitor(github) as afresh:
        assert "The App is registered" in (await afresh.come_back(await afresh.confirm_on_github()))[1]


@pytest.mark.parametrize(("status", "is_refused"), [(404, True), (401, True), (503, False)])
async def test_a_running_server_tells_a_deleted_app_or_key_from_an_outage(
    visitor, github, monkeypatch, status, is_refused
):
    monkeypatch.setattr("bot.service.setup.home._FRESH_SECONDS", 0)
    await visitor.come_back(await visitor.confirm_on_github())
    fault = github.faults.refuse(status, "No", times=9)

    _, page = await visitor.open("/")
    assert ("does not accept this App" in page, "Install on GitHub" in page) == (is_refused, not is_refused)
    fault.release()
    assert "Install on GitHub" in (await visitor.open("/"))[1]


@pytest.mark.parametrize("name", [".env", "data/app-4711.private-key.pem"])
async def test_a_failed_save_names_the_file_and_leaves_no_stray_copy(visitor, tmp_path, name):
    query = await visitor.confirm_on_github()
    (tmp_path / name).mkdir()

    status, page = await visitor.come_back(query)

    assert (status, f"Cannot write {tmp_path / name}: Is a directory" in page) == (500, True)
    assert not list(tmp_path.rglob("tmp*"))


async def test_an_unreadable_dot_env_is_named(visitor, tmp_path):
    query = await visitor.confirm_on_github()
    (tmp_path / ".env").write_bytes(b"NOTE=caf\xe9\n")

    assert f"{tmp_path / '.env'} is " in (await visitor.come_back(query))[1]


async def test_a_failed_fetch_is_told_in_words(visitor, github):
    query = await visitor.confirm_on_github()
    github.faults.drop(after=False)

    status, page = await visitor.come_back(query)

    assert (status, f"{github.api_url} did not answer (the connection broke). Reload" in page) == (502, True)
    assert (await visitor.come_back(query))[0] == 200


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


async def test_the_preview_says_what_a_new_issue_gets(visitor, github, start_bot):
    bot, outcomes = start_bot(), []
    for number, report in enumerate(
        (samples.COUNTER, samples.HEADLINE_ONLY, samples.UNRELATED, samples.WITHOUT_A_CAUSE + samples.ITS_CONFIGURATION)
    ):
        issue = github.create_repository(f"owner{number}/terraform-provider-example").install().open_issue(report)
        bot.settle()
        outcomes.append("a" if issue.bot_comments else "no")

        assert f"would get {outcomes[-1]} comment unasked" in text_of(
            (await visitor.submit("explain", report=report))[1]
        )
    assert set(outcomes) == {"a", "no"}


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
