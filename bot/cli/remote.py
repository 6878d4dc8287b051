"""GitHub, from the command line."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from inspect import iscoroutinefunction
from typing import Any

import aiohttp

from bot.cli.histories import progress_bar
from bot.cli.inputs import InputError
from bot.github.app import GitHubApp, token_repository
from bot.github.errors import GitHubError, Gone, RateLimited
from bot.github.repository import RepositoryApi
from bot.github.retrying import with_retries
from bot.github.session import open_session
from bot.pipeline.deciding import Pipeline
from bot.pipeline.ports import ProviderFiles
from bot.pipeline.provider_cache import ProviderCache
from bot.pipeline.replay import explain_issue
from bot.pipeline.settings_file import read_config_text
from bot.second_reader.reader import SecondReader
from bot.settings import Settings, SettingsError, load_settings
from bot.triage.config import Config, parse_config
from bot.triage.decide import Decision
from bot.triage.footprint import Identity
from bot.triage.issue import Issue

PROVIDER_SECONDS = 120  # what is printed cannot be edited when an archive arrives
_ISSUE_URL = re.compile(r"(https?://[^/]+)/([\w.-]+/[\w.-]+)/issues/(\d+)/?(?:\?[^#]*)?(?:#(?:issuecomment-(\d+)|.*))?")


@asynccontextmanager
async def open_repository(name: str, *, as_app: bool = False) -> AsyncIterator[tuple[RepositoryApi, Identity]]:
    """With GITHUB_TOKEN, or as the App. GitHub's errors become InputError."""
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
) -> tuple[RepositoryApi, Identity]:
    api_url = settings.github_api_url
    if not as_app:
        token = settings.github_token.get_secret_value() if settings.github_token else None
        return token_repository(session, name, token, api_url), Identity()
    credentials = settings.credentials()
    if credentials is None:
        raise InputError(f"--post writes as the App. Missing: {', '.join(settings.missing)}")
    app = GitHubApp(session, app_id=credentials.app_id, private_key=credentials.private_key, api_url=api_url)
    try:
        installation = await app.installation_for(name)
    except Gone:
        raise InputError(f"the App is not installed in {name}") from None
    details = await app.identity()
    return app.repository(installation.id, 0, name), Identity(details.login, details.id)


@asynccontextmanager
async def repository_pipeline(
    api: RepositoryApi, config: Config | None, files: ProviderFiles | None, identity: Identity
) -> AsyncIterator[Pipeline]:
    """With the repository's own settings and files, unless others are given."""
    if config is None:
        text = await with_retries(lambda: read_config_text(api))
        config = Config() if text is None else parse_config(text)
    cache = ProviderCache(deadline=PROVIDER_SECONDS)
    try:
        files = files or partial(cache.knowledge, api)
        yield Pipeline(api.full_name, config, _Retrying(api), files, identity, only_reads=True)
    finally:
        await cache.close()


async def all_issues(api: RepositoryApi) -> AsyncIterator[Issue]:
    with progress_bar() as progress:
        task = progress.add_task(f"Reading {api.full_name}", total=None)
        cursor = None
        while True:
            page = await with_retries(partial(api.issue_page, cursor))
            for issue in page.issues:
                if not issue.is_pull_request:
                    yield issue
            progress.update(task, advance=1, total=page.last_page)
            if not (cursor := page.next_cursor):
                return


async def explain_url(
    url: str, config: Config | None, files: ProviderFiles | None, reader: SecondReader | None, *, is_private: bool
) -> Decision:
    """What /explain would answer there."""
    match = _ISSUE_URL.fullmatch(url)
    if not match:
        raise InputError("an issue's address looks like https://github.com/OWNER/REPO/issues/123")
    site, name, number, comment_id = match.groups()
    async with open_repository(name) as (api, identity):
        if site.lower().replace("://www.", "://") not in (api.html_url.removesuffix(f"/{name}"), "https://github.com"):
            raise InputError(f"{site} is not the GitHub at GITHUB_API_URL")
        issue = await with_retries(lambda: api.issue(int(number)))
        async with repository_pipeline(api, config, files, identity) as pipeline:
            focus = int(comment_id) if comment_id else None
            return await explain_issue(replace(pipeline, is_private=is_private, reader=reader), issue, focus)


class _Retrying:
    """A tracker that repeats a read after a passing failure, since a command has no queue to run it again."""

    def __init__(self, api: RepositoryApi) -> None:
        self._api = api

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._api, name)
        return (lambda *arguments: with_retries(partial(method, *arguments))) if iscoroutinefunction(method) else method
