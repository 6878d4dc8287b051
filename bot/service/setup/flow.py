"""The routes under /setup: the page, its paste box, and the trip to GitHub and back."""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler
from cachetools import TTLCache

import bot
from bot.github.errors import GitHubError, Gone, Rejected
from bot.github.manifest import Registration, load_manifest, redeem, registration_url
from bot.github.session import open_session
from bot.service.settings import ENV_FILE, Settings
from bot.service.setup import storage
from bot.service.setup.choices import Choices
from bot.service.setup.pages import comment_html, example_report, notice, page

log = logging.getLogger(__name__)

_ATTEMPT_SECONDS = 2 * 3600  # an hour at GitHub's form, and the hour that its code lasts
_PASTE_LIMIT = 65_536  # characters, as for an issue's body

Form = Mapping[str, object]


@dataclass(slots=True)
class _Attempt:
    choices: Choices
    registration: Registration | None = None  # kept, so that a reload can store it after a failure


class Setup:
    """`on_configured` gets the new settings once they are stored. From then on every route answers 404."""

    def __init__(self, settings: Settings, on_configured: Callable[[Settings], Awaitable[None]]) -> None:
        self._settings = settings
        self._on_configured = on_configured
        self._token = secrets.token_urlsafe(24)
        self._attempts: TTLCache[str, _Attempt] = TTLCache(32, _ATTEMPT_SECONDS)  # by `state`
        self._finishing = asyncio.Lock()
        self._configured = False

    @property
    def link(self) -> str:
        """For a browser on this machine. The same path works at any other address of the server."""
        host = self._settings.host
        host = "localhost" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        return f"http://{host}:{self._settings.port}/setup?token={self._token}"

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/setup", self._with_token(self._show)),
            web.post("/setup/explain", self._with_token(self._explain)),
            web.post("/setup/register", self._with_token(self._register)),
            web.get("/setup/callback", self._finish, allow_head=False),
        ]

    def _with_token(self, handler: Callable[[web.Request, Form], Awaitable[web.Response]]) -> Handler:
        async def checked(request: web.Request) -> web.Response:
            if self._configured:
                raise web.HTTPNotFound
            if not secrets.compare_digest(ascii(request.query.get("token")), ascii(self._token)):
                text = "Open the link that the server printed when it started. Each start prints a new one."
                return notice(403, "This link does not work", text)
            return await handler(request, await request.post())

        return checked

    async def _show(self, request: web.Request, form: Form) -> web.Response:
        return self._start_page(form)

    async def _explain(self, request: web.Request, form: Form) -> web.Response:
        report = example_report() if "example" in form else str(form.get("report", "")).replace("\r\n", "\n")
        if not report.strip():
            return self._start_page(form, {"report": "Paste Terraform’s output first."})
        if len(report) > _PASTE_LIMIT:
            return self._start_page(
                form, {"report": f"An issue holds at most {_PASTE_LIMIT:,} characters. Paste less."}
            )
        explanation = await asyncio.to_thread(bot.explain, report)
        return self._start_page(form, report=report, comment=comment_html(explanation.comment))

    async def _register(self, request: web.Request, form: Form) -> web.Response:
        choices = Choices.of(self._settings, form)
        if (problems := choices.problems()) or storage.obstacle():
            return self._start_page(form, problems)
        state = secrets.token_urlsafe(24)
        self._attempts[state] = _Attempt(choices)
        # Behind a tunnel or a proxy, only the browser knows the address that it can come back to.
        origin = request.headers.get("Origin", "")
        origin = origin if origin.startswith("http") else str(request.url.origin())
        return page(
            "leaving",
            action=registration_url(choices.api_url(self._settings), choices.organization, state),
            manifest=json.dumps(choices.manifest(f"{origin}/setup/callback", suffix=secrets.token_hex(3))),
        )

    async def _finish(self, request: web.Request) -> web.Response:
        async with self._finishing:
            if self._configured:
                raise web.HTTPNotFound
            attempt, code = self._attempts.get(request.query.get("state", "")), request.query.get("code", "")
            if attempt is None or not code:
                return notice(403, "This registration did not start here", f"Or the server restarted. {_START_AGAIN}")
            api_url = attempt.choices.api_url(self._settings)
            try:
                async with open_session() as session:
                    registration = attempt.registration = attempt.registration or await redeem(session, api_url, code)
                settings = storage.store(
                    self._settings, registration, api_url=api_url, public_url=attempt.choices.public_url
                )
            except (GitHubError, OSError) as error:
                return _failure(error)
            self._configured = True
        return await self._start_bot(settings, registration)

    async def _start_bot(self, settings: Settings, registration: Registration) -> web.Response:
        try:
            await self._on_configured(settings)
        except Exception:
            log.exception("the bot did not start with its new credentials")
            text = (
                "Its credentials are stored. Run “tf-triage doctor” to see what is wrong, then start the server again."
            )
            return notice(500, "The App is registered, but the bot did not start", text)
        return page("registered", app=registration.details, files=(ENV_FILE, settings.private_key_path))

    def _start_page(
        self, form: Form, problems: Mapping[str, str] | None = None, *, report: str = "", comment: str = ""
    ) -> web.Response:
        return page(
            "start",
            status=422 if problems else 200,
            token=self._token,
            choices=Choices.of(self._settings, form),
            settings=self._settings,
            permissions=load_manifest()["default_permissions"],
            obstacle=storage.obstacle(),
            problems=problems or {},
            report=report,
            comment=comment,
        )


_START_AGAIN = (
    "Open the link that the server printed, and register again. Delete any half-made App in GitHub’s settings."
)


def _failure(error: GitHubError | OSError) -> web.Response:
    if isinstance(error, OSError):
        text = f"{error.strerror}. Mend that and reload this page. Do not stop the server: it holds the only copy."
        return notice(500, "The credentials could not be stored", text)
    if isinstance(error, Gone | Rejected):
        return notice(400, "GitHub refused the registration code", f"It works once, within an hour. {_START_AGAIN}")
    return notice(502, "The credentials could not be fetched", f"{error}. Reload this page to try again.")
