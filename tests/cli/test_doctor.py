import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.doctor import doctor
from bot.settings import Settings
from tests.fake_github.world import new_key, pem_of


@pytest.fixture
def repo(github):
    repo = github.create_repository().install()
    github.webhooks.last().status = 202
    return repo


@pytest.fixture
def address():
    """What stands at the webhook's address. It answers as the server does, until `answers` is changed."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append((self.command, self.path))
            if status := 202 if "x-hub-signature-256" in self.headers else server.answers[self.command]:
                self.send_response_only(status)
                self.send_header("Location", "/elsewhere")
                self.end_headers()

        def do_POST(self):
            self.do_GET()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        server.answers = {"GET": 405, "POST": 401}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def run(github, repo, address, tmp_path, monkeypatch):
    """Runs the doctor on a healthy set-up, changed by the settings given. Returns its exit code and its lines."""
    monkeypatch.chdir(tmp_path)
    github.webhooks.url = f"{address.url}/bot/webhook"
    app = typer.Typer()
    app.command()(doctor)

    def run(**settings):
        unset = dict.fromkeys(map(str.upper, Settings.model_fields))
        healthy = github.environment | {"PUBLIC_URL": f"{address.url}/bot/"}
        result = CliRunner().invoke(app, env=unset | healthy | settings, catch_exceptions=False)
        assert github.app.webhook_secret not in result.output
        return result.exit_code, " ".join(result.output.split())

    return run


def test_a_healthy_set_up_passes(run, github):
    code, output = run()

    assert code == 0
    assert "To mend" not in output
    assert all(f"ok {subject}" in output for subject in ("Key", "Permissions", "Events", "Webhook", "Database"))
    assert github.writes == []


@pytest.mark.parametrize(
    ("get", "post", "code", "said"),
    [
        (404, 404, 1, "FAIL Webhook GitHub sends to {}, which answers 404"),
        (404, 401, 0, "ok Webhook GitHub sends to {}"),
        (302, 302, 0, "warn Webhook GitHub sends to {}, which answers 302"),
        (200, 200, 0, "warn Webhook GitHub sends to {}, which answers 200"),
        (None, None, 0, "warn Webhook {} did not answer (the connection broke)"),
    ],
)
def test_it_tries_the_webhooks_address_and_no_other(run, github, address, get, post, code, said):
    address.answers = {"GET": get, "POST": post}

    result = run()

    assert (result[0], said.format(github.webhooks.url) in result[1]) == (code, True)
    assert {path for _, path in address.requests} == {"/bot/webhook"}


@pytest.mark.parametrize(
    ("path", "code"), [("/webhook", 0), ("/setup./webhook", 1), ("/setup/webhook", 1), ("/,/webhook", 1), ("/hook", 1)]
)
def test_a_wrong_path_on_the_real_server_fails(run, github, start_bot, path, code):
    bot = start_bot()
    github.webhooks.url = f"{bot.url}{path}"

    result = run(PUBLIC_URL=None)

    assert (result[0], "which answers 404" in result[1]) == (code, bool(code))
    assert "refused a delivery" not in bot.output


def test_a_delivery_that_got_404_fails_until_the_address_answers(run, github, address):
    github.webhooks.last().status = 404
    assert run()[0] == 0

    address.answers["GET"] = None
    code, output = run()
    assert (code, "FAIL Deliveries" in output) == (1, True)


def test_a_space_after_the_public_address_is_no_fault(run, address):
    assert run(PUBLIC_URL=f"{address.url}/bot ")[0] == 0


def test_a_network_fault_is_told_in_words(run, github):
    github.faults.drop(times=9)

    assert f"FAIL GitHub {github.api_url} did not answer (the connection broke)" in run()[1]


def test_it_says_why_a_repositorys_settings_cannot_be_used(run, github, repo):
    github.faults.refuse(403, "Resource not accessible by integration", path="tf-triage.yml")
    github.faults.proxy_page(404, path="tf-triage.yml")
    repo.put_files({".github/tf-triage.yml": "mode: dry-rn"})

    for cause in ("GitHub answered a GET with 403", "such as a proxy", "line 1: mode"):
        code, output = run()
        assert (code, f"FAIL Settings file {repo.full_name}" in output, cause in output) == (1, True, True)


def test_it_warns_of_the_end_of_the_api_version(run, github):
    github.sunset = "Fri, 10 Mar 2028 00:00:00 GMT"
    assert "warn API version GitHub will stop serving 2026-03-10 on Fri, 10 Mar 2028" in run()[1]

    github.retired_api_versions = github.api_versions
    assert "FAIL API version" in run()[1]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"APP_ID": None, "PRIVATE_KEY": None}, "FAIL Credentials missing: APP_ID, PRIVATE_KEY"),
        ({"PRIVATE_KEY": "not a key"}, "FAIL Credentials PRIVATE_KEY is not an RSA private key"),
        ({"PRIVATE_KEY": None, "PRIVATE_KEY_PATH": "absent.pem"}, "FAIL Credentials cannot read PRIVATE_KEY_PATH"),
        ({"APP_ID": "1"}, "FAIL Key GitHub does not accept it for App 1"),
        ({"APP_ID": "1"}, "If the App was deleted, stop the server, remove APP_ID"),
        ({"PUBLIC_URL": "https://new.example.com"}, "with the URL https://new.example.com/webhook"),
        ({"DATABASE_URL": "mysql://ana:hunter2@db/bot"}, "FAIL Database DATABASE_URL must be"),
        ({"DATABASE_URL": "sqlite:///."}, "FAIL Database unable to open"),
        ({"PORT": "http"}, "FAIL Settings PORT"),
    ],
)
def test_a_wrong_setting_is_named_with_its_remedy(run, settings, said):
    code, output = run(**settings)

    assert (code, output.count("FAIL"), output.count("To mend")) == (1, 1, 1)
    assert said in output
    assert "hunter2" not in output


def test_the_key_of_another_app_fails_and_the_database_is_still_checked(run):
    code, output = run(PRIVATE_KEY=pem_of(new_key()))

    assert code == 1
    assert "FAIL Key" in output
    assert "ok Database" in output


def test_a_key_file_that_others_can_read_is_a_warning(run, github, tmp_path):
    (tmp_path / "key.pem").write_text(github.app.private_key)
    (tmp_path / "key.pem").chmod(0o644)

    code, output = run(PRIVATE_KEY=None, PRIVATE_KEY_PATH="key.pem")

    assert code == 0
    assert "chmod 600 key.pem" in output


@pytest.mark.parametrize(
    ("change", "code", "said"),
    [
        (lambda github, _: github.app.permissions.update(issues="read"), 1, "FAIL Permissions missing: issues (write)"),
        (lambda github, _: github.app.permissions.update(contents="write"), 0, "not needed: contents (write)"),
        (lambda github, _: github.app.events.remove("issue_comment"), 1, "FAIL Events missing: issue_comment"),
        (lambda github, _: setattr(github.webhooks, "url", None), 1, "FAIL Webhook the App has none"),
        (lambda github, _: setattr(github.webhooks.last(), "status", 401), 1, "make WEBHOOK_SECRET equal"),
        (lambda github, _: setattr(github.webhooks.last(), "status", 0), 0, "got no answer"),
        (lambda github, _: github.faults.fail(503), 1, "FAIL GitHub GitHub answered a GET with 503"),
        (lambda _, installation: installation.permissions.pop("contents"), 1, "example has not granted contents"),
        (lambda _, installation: installation.suspend(), 0, "example has suspended it"),
        (lambda _, installation: installation.uninstall(), 0, "/apps/tf-triage/installations/new"),
    ],
)
def test_a_fault_on_github_is_named(run, github, repo, change, code, said):
    change(github, repo.installation)

    result = run()

    assert result[0] == code
    assert said in result[1]
