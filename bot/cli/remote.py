"""GitHub, from the command line."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

import aiohttp
from rich.progress import Progress

from bot.cli.inputs import InputError
from bot.github.app import GitHubApp, token_repository
from bot.github.errors import GitHubError, Gone, RateLimited, Transient
from bot.github.repository import RepositoryApi
from bot.github.session import open_session
from bot.service.config_cache import read_config_text
from bot.service.settings import Settings, SettingsError, load_settings
from bot.triage.config import Config, parse_config
from bot.triage.issue import Issue
from bot.triage.record import Record
from bot.triage.thread import text_to_diagnose

T = TypeVar("T")

_ISSUE_URL = re.compile(r"(https?://[^/]+)/([\w.-]+/[\w.-]+)/issues/(\d+)/?(?:\?[^#]*)?(?:#(?:issuecomment-(\d+)|.*))?")


@asynccontextmanager
async def open_repository(name: str, *, as_app: bool = False) -> AsyncIterator[tuple[RepositoryApi, str | None]]:
    """With GITHUB_TOKEN, or as the App, whose login then comes too. GitHub's errors become InputError."""
    try:
        settings = load_settings()
        async with open_session() as session:
            yield await _sign_in(session, settings, name, as_app=as_app)
    except SettingsError as error:
        raise InputError(str(error)) from None
    except Gone:
        raise InputError(f"not found in {name} on GitHub. A private repository needs GITHUB_TOKEN") from None
    except RateLimited:
        raise InputError("GitHub's rate limit is used up. Set GITHUB_TOKEN, or try again later") from None
    except GitHubError as error:
        raise InputError(f"{name}: {error}" + (". Check GITHUB_TOKEN" if error.status == 401 else "")) from None


async def _sign_in(
    session: aiohttp.ClientSession, settings: Settings, name: str, *, as_app: bool
) -> tuple[RepositoryApi, str | None]:
    api_url = settings.github_api_url
    if not as_app:
        token = settings.github_token.get_secret_value() if settings.github_token else None
        return token_repository(session, name, token, api_url), None
    credentials = settings.credentials()
    if credentials is None:
        raise InputError(f"--post writes as the App. Missing: {', '.join(settings.missing)}")
    app = GitHubApp(session, app_id=credentials.app_id, private_key=credentials.private_key, api_url=api_url)
    try:
        installation = await app.installation_for(name)
    except Gone:
        raise InputError(f"the App is not installed in {name}") from None
    return app.repository(installation.id, 0, name), await app.login()


async def repository_config(api: RepositoryApi) -> Config:
    text = await patiently(lambda: read_config_text(api))
    return Config() if text is None else parse_config(text)


async def all_issues(api: RepositoryApi, progress: Progress) -> AsyncIterator[Issue]:
    task = progress.add_task(f"Reading {api.full_name}", total=None)
    cursor = None
    while True:
        page = await patiently(partial(api.issue_page, cursor))
        for issue in page.issues:
            if not issue.is_pull_request:
                yield issue
        progress.update(task, advance=1, total=page.last_page)
        if not (cursor := page.next_cursor):
            return


async def fetch_thread(url: str) -> tuple[str, str, str]:
    """The repository, title and text that /explain would read there."""
    match = _ISSUE_URL.fullmatch(url)
    if not match:
        raise InputError("an issue's address looks like https://github.com/OWNER/REPO/issues/123")
    site, name, number, comment_id = match.groups()
    async with open_repository(name) as (api, _):
        if site.lower().replace("://www.", "://") not in (api.html_url.removesuffix(f"/{name}"), "https://github.com"):
            raise InputError(f"{site} is not the GitHub at GITHUB_API_URL")
        issue = await patiently(lambda: api.issue(int(number)))
        thread = await patiently(lambda: api.comments(issue.number))
    record = Record(
        asked=True,
        last_command_id=thread[-1].id if thread else 0,
        focus_comment_id=int(comment_id) if comment_id else None,
    )
    return name, "" if comment_id else issue.title, text_to_diagnose(issue, thread, record)


async def patiently(read: Callable[[], Awaitable[T]]) -> T:
    for wait in (1, 2, 4):
        try:
            return await read()
        except Transient:
            await asyncio.sleep(wait)
    return await read()
