"""The routes that a browser uses: the first-run page, its paste box, and the trip to GitHub and back."""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.typedefs import Handler
from cachetools import TTLCache

from bot.github.errors import GitHubError, Gone, Rejected
from bot.github.manifest import Registration, load_manifest, redeem, registration_url
from bot.github.session import open_session
from bot.service.setup import storage
from bot.service.setup.choices import Choices
from bot.service.setup.home import Home, SecondApp
from bot.service.setup.pages import example_report, notice, page
from bot.service.setup.preview import Preview
from bot.service.setup.wording import in_words
from bot.settings import Settings

log = logging.getLogger(__name__)

_ATTEMPT_SECONDS = 3600  # what GitHub allows for the whole flow
_PASTE_LIMIT = 65_536  # characters, as for an issue's body

Form = Mapping[str, object]


@dataclass(frozen=True, slots=True)
class _Draft:
    """What was typed into the page, and what came of it."""

    form: Form = field(default_factory=dict)
    problems: Mapping[str, str] = field(default_factory=dict)  # by field
    preview: Preview | None = None


@dataclass(frozen=True, slots=True)
class _Redeemed:
    code: str
    choices: Choices
    registration: Registration


class Setup:
    """`on_configured` gets the new settings once they are stored. Then every route leads to the install link."""

    def __init__(self, settings: Settings, on_configured: Callable[[Settings], Awaitable[None]]) -> None:
        self._settings = settings
        self._on_configured = on_configured
        self._token = secrets.token_urlsafe(24)
        self._drafts: TTLCache[str, _Draft] = TTLCache(16, _ATTEMPT_SECONDS)
        self._attempts: TTLCache[str, Choices] = TTLCache(32, _ATTEMPT_SECONDS)  # by `state`
        # Never expires: until it is stored, this is the only copy of the credentials.
        self._redeemed: dict[str, _Redeemed] = {}
        self._code_in_use = ""  # each App has its own, while Back on GitHub repeats the `state`
        self._finishing = asyncio.Lock()
        self._home = None if settings.missing else Home(settings)
        self._has_failed_to_start = False

    @property
    def link(self) -> str:
        """For a browser on this machine. The same path works at any other address of the server."""
        host = self._settings.host
        host = "localhost" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        return f"http://{host}:{self._settings.port}/setup?token={self._token}"

    def routes(self) -> list[web.RouteDef]:
        return [
            *(web.get(path, self._show) for path in ("/", "/setup", "/setup/", "/setup/explain", "/setup/register")),
            web.post("/setup/explain", self._for_form(self._explain)),
            web.post("/setup/register", self._for_form(self._register)),
            web.get("/setup/callback", self._finish, allow_head=False),
        ]

    def _has_token(self, request: web.Request) -> bool:
        return secrets.compare_digest(ascii(request.query.get("token")), ascii(self._token))

    def _for_form(self, handler: Callable[[web.Request, Form], Awaitable[web.Response]]) -> Handler:
        async def checked(request: web.Request) -> web.Response:
            if self._home:
                raise web.HTTPSeeOther("/")
            if not self._has_token(request):
                return notice(403, "This link does not work", _OPEN_THE_LINK)
            return await handler(request, await request.post())

        return checked

    async def _show(self, request: web.Request) -> web.Response:
        if self._home:
            return await self._registered_page(self._home, is_owner=self._has_token(request))
        if self._has_token(request):
            return self._start_page(self._drafts.get(request.query.get("draft", "")) or _Draft())
        if "token" in request.query:
            return notice(403, "This link does not work", _OPEN_THE_LINK)
        text = f"This server runs a GitHub App that diagnoses Terraform provider errors in issues. {_OPEN_THE_LINK}"
        return notice(200 if request.path == "/" else 403, "This bot is not set up yet", text)

    def _back_to_page(self, draft: _Draft, section: str = "") -> web.Response:
        """By a redirect, so that a reload or Back never asks to send the form again."""
        key = secrets.token_urlsafe(6)
        self._drafts[key] = draft
        return web.Response(status=303, headers={"Location": f"/setup?token={self._token}&draft={key}{section}"})

    async def _explain(self, request: web.Request, form: Form) -> web.Response:
        report = example_report() if "example" in form else str(form.get("report", "")).replace("\r\n", "\n")
        form = {**form, "report": report}
        if not report.strip():
            draft = _Draft(form, {"report": "Paste Terraform’s output first."})
        elif len(report) > _PASTE_LIMIT:
            problem = f"An issue holds at most {_PASTE_LIMIT:,} characters, and this has {len(report):,}. Paste less."
            draft = _Draft(form, {"report": problem})
        else:
            draft = _Draft(form, preview=await asyncio.to_thread(Preview.of, report))
        return self._back_to_page(draft, "#try")

    async def _register(self, request: web.Request, form: Form) -> web.Response:
        choices = Choices.of(self._settings, form)
        if (problems := choices.problems()) or storage.obstacle():
            return self._back_to_page(_Draft(form, problems))
        state = secrets.token_urlsafe(24)
        self._attempts[state] = choices
        # Behind a tunnel or a proxy, only the browser knows the address that it can come back to.
        origin = request.headers.get("Origin", "")
        origin = origin if origin.startswith("http") else str(request.url.origin())
        return page(
            "leaving",
            action=registration_url(choices.api_url(self._settings), choices.organization, state),
            manifest=json.dumps(choices.manifest(f"{origin}/setup/callback", suffix=secrets.token_hex(3))),
        )

    async def _finish(self, request: web.Request) -> web.Response:
        state, code = request.query.get("state", ""), request.query.get("code", "")
        async with self._finishing:
            if not self._home:
                if state not in self._redeemed and not (code and state in self._attempts):
                    text = f"Or it began over an hour ago, or the server restarted. {_START_AGAIN}"
                    return notice(403, "This registration did not start here", text)
                if state not in self._redeemed and (failure := await self._redeem(state, code)):
                    return failure
                try:
                    self._home = self._store(self._redeemed[state])
                except storage.StorageError as error:
                    text = f"{error}. Mend that and reload this page. Do not stop the server: it holds the only copy."
                    return notice(500, "The credentials could not be stored", text)
                await self._start_bot()
        return await self._registered_page(
            self._home, is_owner=state in self._redeemed, second_app=self._second_app(code)
        )

    def _second_app(self, code: str) -> SecondApp:
        if code in ("", self._code_in_use):
            return "no"
        return "yes" if self._code_in_use else "maybe"  # after a restart, it may be a reload of the first App's page

    async def _redeem(self, state: str, code: str) -> web.Response | None:
        """Returns the page to show if it fails."""
        choices = self._attempts[state]
        api_url = choices.api_url(self._settings)
        try:
            async with open_session() as session:
                self._redeemed[state] = _Redeemed(code, choices, await redeem(session, api_url, code))
        except (Gone, Rejected):
            text = f"It works once, within an hour of starting. {_START_AGAIN}"
            return notice(400, "GitHub refused the registration code", text)
        except GitHubError as error:
            text = f"{in_words(error, api_url)}. Reload this page to try again."
            return notice(502, "The credentials could not be fetched", text)
        return None

    def _store(self, redeemed: _Redeemed) -> Home:
        choices, registration = redeemed.choices, redeemed.registration
        self._settings = storage.store(
            self._settings, registration, api_url=choices.api_url(self._settings), public_url=choices.public_url
        )
        self._code_in_use = redeemed.code
        return Home(self._settings, registration.details)

    async def _start_bot(self) -> None:
        try:
            await self._on_configured(self._settings)
        except Exception:
            log.exception("the bot did not start with its new credentials")
            self._has_failed_to_start = True

    async def _registered_page(self, home: Home, *, is_owner: bool, second_app: SecondApp = "no") -> web.Response:
        if self._has_failed_to_start:
            text = (
                "Its credentials are stored. Run “tf-triage doctor” to see what is wrong, then start the server again."
            )
            return notice(500, "The App is registered, but the bot did not start", text)
        return await home.page(is_owner=is_owner, second_app=second_app)

    def _start_page(self, draft: _Draft) -> web.Response:
        return page(
            "start",
            status=422 if draft.problems else 200,
            token=self._token,
            choices=Choices.of(self._settings, draft.form),
            settings=self._settings,
            permissions=load_manifest()["default_permissions"],
            obstacle=storage.obstacle(),
            problems=draft.problems,
            report=draft.form.get("report", ""),
            preview=draft.preview,
        )


_OPEN_THE_LINK = "To set it up, open the link that the server printed when it started. Each start prints a new one."
_START_AGAIN = (
    "Open the link that the server printed, and register again. Delete any half-made App in GitHub’s settings."
)
