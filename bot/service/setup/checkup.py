"""What `tf-triage doctor` checks. It changes nothing on GitHub, and does not migrate the database."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import aiohttp
import sqlalchemy as sa

from bot.diagnosis.rules.documents import DocumentError
from bot.github.app import GitHubApp
from bot.github.errors import Forbidden, GitHubError, Gone, Rejected, VersionRetired
from bot.github.manifest import load_manifest, webhook_url
from bot.github.models import AppDetails
from bot.github.session import open_session
from bot.pipeline.settings_file import read_config_text
from bot.second_reader.client import ModelError
from bot.service.setup.wording import START_AFRESH, in_words, no_answer
from bot.settings import Settings, SettingsError, load_settings
from bot.store.database import DatabaseError, connect
from bot.triage.config import CONFIG_PATH, parse_config

MAX_REPOSITORIES = 100  # whose settings files are read
_LEVELS = {"read": 1, "write": 2, "admin": 3}
_PROBE_TIMEOUT = aiohttp.ClientTimeout(total=10)  # as long as GitHub waits
_CORRECT_THE_ADDRESS = (
    "start the tunnel or proxy, or set PUBLIC_URL to the server's own address, "
    "and the webhook URL in the App's settings to that address followed by /webhook"
)


@dataclass(frozen=True, slots=True)
class CheckupLine:
    verdict: Literal["ok", "warn", "FAIL"]
    subject: str
    found: str
    remedy: str = ""


async def check_everything() -> list[CheckupLine]:
    try:
        settings = load_settings()
    except SettingsError as error:
        return [CheckupLine("FAIL", "Settings", str(error), "correct it in the environment or in .env")]
    async with open_session() as session:
        return [*await _check_app(session, settings), _check_database(settings), *await _check_model(settings)]


async def _check_model(settings: Settings) -> list[CheckupLine]:
    if (model := settings.language_model) is None:
        return []
    try:
        await model.choose("Answer none.", "This is a test.", {"rule": ["none"]})
    except ModelError as error:
        remedy = "check MODEL_URL, MODEL_NAME and MODEL_API_KEY, and that the service takes a JSON schema"
        return [CheckupLine("FAIL", "Model", f"no usable answer ({error}), so the rules decide alone", remedy)]
    return [CheckupLine("ok", "Model", f"{model.name} answers")]


async def _check_app(session: aiohttp.ClientSession, settings: Settings) -> list[CheckupLine]:
    try:
        credentials = settings.credentials()
    except SettingsError as error:
        return [
            CheckupLine("FAIL", "Credentials", str(error), "the App's settings on GitHub can make a new key or secret")
        ]
    if credentials is None:
        remedy = "run `tf-triage serve` and open the link that it prints, or set them in .env"
        return [CheckupLine("FAIL", "Credentials", f"missing: {', '.join(settings.missing)}", remedy)]

    api_url = settings.github_api_url
    github = GitHubApp(session, app_id=credentials.app_id, private_key=credentials.private_key, api_url=api_url)
    checks = []
    try:
        app = await github.details()
        checks += [_check_key(settings, app), _check_permissions(app), _check_events(app)]
        checks.append(webhook := await _check_webhook(session, github, settings))
        checks.append(await _check_deliveries(github, is_address_right=webhook.verdict == "ok"))
        checks.append(await _check_installations(github, app))
        checks += [*await _check_settings_files(github), _check_api_version(github)]
    except VersionRetired as error:
        checks.append(CheckupLine("FAIL", "API version", str(error), "install a newer release"))
    except GitHubError as error:
        if isinstance(error, Gone | Rejected) and not checks:
            remedy = (
                "check APP_ID, GITHUB_API_URL and this machine's clock, or make a new key in the App's settings. "
                f"If the App was deleted, {START_AFRESH}"
            )
            return [
                CheckupLine("FAIL", "Key", f"GitHub does not accept it for App {credentials.app_id}: {error}", remedy)
            ]
        remedy = "check GITHUB_API_URL and the network, and try again"
        checks.append(CheckupLine("FAIL", "GitHub", in_words(error, api_url), remedy))
    return checks


def _check_key(settings: Settings, app: AppDetails) -> CheckupLine:
    path = None if settings.private_key else settings.private_key_path
    if path and path.stat().st_mode & 0o077:
        return CheckupLine("warn", "Key", "GitHub accepts it, but other users can read its file", f"chmod 600 {path}")
    return CheckupLine("ok", "Key", f"GitHub accepts it for {app.slug}")


def _lacking(granted: Mapping[str, str], needed: Mapping[str, str]) -> str:
    short = (name for name in needed if _LEVELS.get(granted.get(name, ""), 0) < _LEVELS.get(needed[name], 0))
    return _listed({name: needed[name] for name in short})


def _listed(permissions: Mapping[str, str]) -> str:
    return ", ".join(f"{name} ({level})" for name, level in permissions.items())


def _check_permissions(app: AppDetails) -> CheckupLine:
    needed = load_manifest()["default_permissions"]
    where = "under Permissions & events in the App's settings"
    if lacking := _lacking(app.permissions, needed):
        return CheckupLine(
            "FAIL", "Permissions", f"missing: {lacking}", f"grant that {where}, then accept it where installed"
        )
    if extra := _lacking(needed, app.permissions):
        return CheckupLine("warn", "Permissions", f"not needed: {extra}", f"take that away {where}")
    return CheckupLine("ok", "Permissions", _listed(needed))


def _check_events(app: AppDetails) -> CheckupLine:
    needed = load_manifest()["default_events"]
    if missing := [event for event in needed if event not in app.events]:
        remedy = "subscribe under Permissions & events in the App's settings"
        return CheckupLine("FAIL", "Events", f"missing: {', '.join(missing)}", remedy)
    return CheckupLine("ok", "Events", ", ".join(needed))


async def _check_webhook(session: aiohttp.ClientSession, github: GitHubApp, settings: Settings) -> CheckupLine:
    expected = webhook_url(settings.public_url or "https://YOUR-SERVER")
    remedy = f"in the App's settings, make the webhook active with the URL {expected}"
    try:
        hook = await github.hook_config()
    except Gone:
        return CheckupLine("FAIL", "Webhook", "the App has none", remedy)
    if settings.public_url and hook.url != expected:
        return CheckupLine("FAIL", "Webhook", f"GitHub sends to {hook.url}", f"{remedy}, or correct PUBLIC_URL")
    if not hook.has_secret:
        return CheckupLine(
            "FAIL", "Webhook", "it has no secret", "enter the value of WEBHOOK_SECRET in the App's settings"
        )
    probed = await _probe_webhook(session, hook.url)
    if probed.verdict != "FAIL" and not hook.url.endswith("/webhook"):
        return CheckupLine("warn", "Webhook", f"GitHub sends to {hook.url}, but the server listens at /webhook", remedy)
    return probed


async def _probe_webhook(session: aiohttp.ClientSession, url: str) -> CheckupLine:
    """A GET leaves no refused delivery in the server's log. The POST is for a proxy that lets nothing else through."""
    for method, servers_answer in (("GET", 405), ("POST", 401)):
        try:
            async with session.request(method, url, allow_redirects=False, timeout=_PROBE_TIMEOUT) as response:
                status = response.status
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:  # GitHub may reach what this machine cannot
            remedy = "start the server and its tunnel or proxy, unless only GitHub can reach that address"
            return CheckupLine("warn", "Webhook", no_answer(url, error), remedy)
        if status == servers_answer:
            return CheckupLine("ok", "Webhook", f"GitHub sends to {url}")
    found = f"GitHub sends to {url}, which answers {status}"
    return CheckupLine("FAIL" if status == 404 else "warn", "Webhook", found, _CORRECT_THE_ADDRESS)


async def _check_deliveries(github: GitHubApp, *, is_address_right: bool) -> CheckupLine:
    """Only GitHub's own record can tell whether it reaches the server, and whether the secrets agree."""
    try:
        latest = await anext(github.deliveries(), None)
    except Gone:
        return CheckupLine("warn", "Deliveries", "GitHub does not list them, so missed webhooks cannot be recovered")
    # GitHub pings a new App before the server can have its secret.
    if latest is None or (latest.event == "ping" and latest.status_code == 503):
        return CheckupLine("ok", "Deliveries", "none to judge by yet")
    the_latest = f"the latest ({latest.delivered_at:%Y-%m-%d %H:%M} UTC)"
    if latest.succeeded:
        return CheckupLine("ok", "Deliveries", f"{the_latest} arrived")
    if latest.status_code == 401:
        remedy = "make WEBHOOK_SECRET equal to the App's webhook secret, and restart the server"
        return CheckupLine("FAIL", "Deliveries", f"{the_latest} was refused for its signature", remedy)
    if latest.status_code == 404 and not is_address_right:
        return CheckupLine("FAIL", "Deliveries", f"{the_latest} got status 404", _CORRECT_THE_ADDRESS)
    answer = f"status {latest.status_code}" if latest.status_code else "no answer"
    remedy = "start the server and its tunnel or proxy; it then asks GitHub for what it missed"
    return CheckupLine("warn", "Deliveries", f"{the_latest} got {answer}", remedy)


async def _check_installations(github: GitHubApp, app: AppDetails) -> CheckupLine:
    installations = await github.installations()
    if not installations:
        return CheckupLine("warn", "Installations", "none", f"install the App at {app.install_url}")
    needed = load_manifest()["default_permissions"]
    where = "on that account's page for the App, under Settings > GitHub Apps"
    for installation in installations:
        if installation.suspended:
            return CheckupLine(
                "warn", "Installations", f"{installation.account} has suspended it", f"unsuspend it {where}"
            )
        if lacking := _lacking(installation.permissions, needed):
            return CheckupLine(
                "FAIL", "Installations", f"{installation.account} has not granted {lacking}", f"accept {where}"
            )
    return CheckupLine("ok", "Installations", ", ".join(installation.account for installation in installations))


async def _check_settings_files(github: GitHubApp) -> list[CheckupLine]:
    """Where the bot cannot read or use the file, it keeps to the last good one, or else writes nothing."""
    places = [
        (installation.id, repository)
        for installation in await github.installations()
        if not installation.suspended
        for repository in await github.installation_repositories(installation.id)
    ]
    faults = []
    for installation_id, repository in places[:MAX_REPOSITORIES]:
        name = repository.full_name
        try:
            parse_config(await read_config_text(github.repository(installation_id, repository.id, name)) or "")
        except DocumentError as fault:
            faults.append((f"{name}: {fault}", "correct the file; `tf-triage config check` tries it"))
        except Forbidden as error:
            faults.append((f"{name}: cannot read {CONFIG_PATH}: {error}", "let the App read the repository's contents"))
        except GitHubError as error:
            cause = in_words(error, github.host.api_url)
            faults.append((f"{name}: cannot read {CONFIG_PATH}: {cause}", "check the network and any proxy"))
    read = f"readable or absent in {min(len(places), MAX_REPOSITORIES)} of {len(places)} repositories"
    return [CheckupLine("FAIL", "Settings file", *it) for it in faults] or [CheckupLine("ok", "Settings file", read)]


def _check_api_version(github: GitHubApp) -> CheckupLine:
    host = github.host
    if host.sunset:
        found = f"GitHub will stop serving {host.api_version} on {host.sunset}"
        return CheckupLine("warn", "API version", found, "install a newer release before then")
    return CheckupLine("ok", "API version", host.api_version)


def _check_database(settings: Settings) -> CheckupLine:
    try:
        engine = connect(settings.database_url)
        tables = sa.inspect(engine).get_table_names()
    except (DatabaseError, OSError, sa.exc.DBAPIError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        remedy = "correct DATABASE_URL; its server must be running, or its folder writable"
        return CheckupLine("FAIL", "Database", cause, remedy)
    engine.dispose()
    state = "" if tables else "; the server creates the tables when it starts"
    return CheckupLine("ok", "Database", f"{engine.dialect.name} answers{state}")
