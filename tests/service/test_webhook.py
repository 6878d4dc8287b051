"""What the routes accept, and what the server needs to start."""

import hmac
import json
import socket

import pytest

from tests import samples
from tests.databases import dump
from tests.running import Server, run_command


def signed(github, body, digest="sha256", **changes):
    signature = hmac.new(github.app.webhook_secret.encode(), body, digest).hexdigest()
    headers = {
        "content-type": "application/json",
        "x-github-event": "issues",
        "x-github-delivery": "one",
        "x-hub-signature-256": f"{digest}={signature}",
    }
    headers |= {name.replace("_", "-"): value for name, value in changes.items()}
    return {name: value for name, value in headers.items() if value is not None}


def test_bad_signatures_get_401_and_malformed_requests_400(github, bot):
    body = b'{"action": "opened"}'
    for signature in (None, "", "sha256=" + "0" * 64, "sha256=é", signed(github, body, "sha1")["x-hub-signature-256"]):
        assert bot.request("/webhook", body, signed(github, body, x_hub_signature_256=signature))[0] == 401
    for broken in (body, b"", b"{", b"[]", b"\xff", b"[" * 100_000, b'{"action": "opened", "issue": 1}'):
        assert bot.request("/webhook", broken, signed(github, broken))[0] == 400
    for changes in ({"x_github_event": None}, {"x_github_delivery": None}, {"content_type": "text/plain"}):
        assert bot.request("/webhook", b"{}", signed(github, b"{}", **changes))[0] == 400
    assert bot.metric("tf_triage_queue_depth") == 0


def test_events_that_need_no_work_are_acknowledged_without_a_write(github, bot, repo, engine):
    with github.webhooks.muted():
        issue = repo.open_issue(samples.CASE_CHANGE)
    before, sent = dump(engine), len(github.webhooks.deliveries)
    issue.label("bug")
    issue.comment("Same here")
    issue.comment("Try:\n```\n/explain\n```", by="maintainer")
    issue.comment("/explain", by="other-app[bot]")
    issue.lock()
    assert [delivery.status for delivery in github.webhooks.deliveries[sent:]] == [200] * 5
    large = json.dumps({"action": "new-to-us", "padding": "x" * (2 << 20)}).encode()
    assert bot.request("/webhook", large, signed(github, large))[0] == 200
    assert bot.request("/webhook", b"{}", signed(github, b"{}", x_github_event="ping"))[0] == 200
    assert dump(engine) == before


def test_without_credentials_it_starts_says_what_is_missing_and_accepts_nothing(github, tmp_path):
    with Server(tmp_path, {}) as server:
        assert "Missing: APP_ID, PRIVATE_KEY (or PRIVATE_KEY_PATH), WEBHOOK_SECRET" in server.output
        assert [server.request(path)[0] for path in ("/healthz", "/readyz", "/metrics")] == [200, 503, 200]
        assert server.request("/webhook", b"{}", signed(github, b"{}"))[0] == 503


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"WEBHOOK_SECRET": ""}, "WEBHOOK_SECRET is empty"),
        ({"WEBHOOK_SECRET": "  "}, "WEBHOOK_SECRET is empty"),
        ({"PRIVATE_KEY": "hunter2"}, "PRIVATE_KEY is not an RSA private key"),
        ({"PRIVATE_KEY": "", "PRIVATE_KEY_PATH": "absent.pem"}, "cannot read PRIVATE_KEY_PATH"),
        ({"DATABASE_URL": "mysql://user:hunter2@localhost/db"}, "DATABASE_URL must be"),
        ({"PORT": "http"}, "PORT: "),
    ],
)
def test_unusable_settings_stop_it_with_their_cause(github, tmp_path, settings, cause):
    result = run_command("serve", cwd=tmp_path, settings=github.environment | {"PORT": "0"} | settings)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "hunter2" not in result.stderr


def test_a_taken_port_stops_it_before_it_opens_the_database(github, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run_command("serve", cwd=tmp_path, settings=github.environment | {"PORT": str(taken.getsockname()[1])})
    assert "cannot listen" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_settings_come_from_a_dotenv_as_windows_saves_it(github, tmp_path):
    settings = github.environment | {"PRIVATE_KEY": github.app.private_key.replace("\n", "\\n")}
    text = "".join(f"{name.lower()}={value}\r\n" for name, value in settings.items())
    (tmp_path / ".env").write_text(text, encoding="utf-8-sig", newline="")
    with Server(tmp_path, {}) as server:
        assert server.request("/readyz") == (200, "ready\n")
