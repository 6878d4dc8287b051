"""One run of the Action, from its environment to its writes. Start reading here."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count

from bot.action import cache, provider_files
from bot.action.cached_issues import CachedIssues
from bot.action.events import ActionError, RunContext
from bot.action.installation import WORKFLOWS
from bot.action.job_summary import add_to_job_summary
from bot.action.pull_request import lint_pull_request
from bot.action.schedule import ScheduledRun
from bot.action.visits import Visits
from bot.diagnosis.rules.documents import DocumentError
from bot.github.connection import Connection, Host
from bot.github.credentials import FixedToken
from bot.github.errors import Forbidden, GitHubError, Gone, RateLimited
from bot.github.repository import RepositoryApi
from bot.github.retrying import with_retries
from bot.github.session import open_session
from bot.pipeline.deciding import Pipeline
from bot.pipeline.provider_cache import ProviderCache
from bot.pipeline.settings_file import read_config_text
from bot.pipeline.triggers import EVENTS, Trigger
from bot.second_reader.reader import SecondReader
from bot.triage.backlog import Selection
from bot.triage.config import Config, parse_config

MAX_VISITS = 21  # the event's issue, and later ones whose comments may rest on it
PROVIDER_SECONDS = 20
UNPACED_WRITES = 20  # then one a second, within GitHub's 80 a minute


async def handle(context: RunContext) -> None:
    """Raises ActionError."""
    if context.event_name in ("schedule", "workflow_dispatch"):
        await _on_schedule(context)
    elif context.event_name == "pull_request":
        async with _repository(context) as api:
            await lint_pull_request(context, api, await _config(api))
    elif context.event_name not in EVENTS:
        print("Nothing to do: tf-triage handles issues, issue_comment, pull_request, schedule and workflow_dispatch.")
    elif triggers := context.triggers():
        await _on_issue(context, triggers)
    else:
        print("Nothing to do: pull requests and the weekly summary are not triaged.")


async def _on_issue(context: RunContext, triggers: list[Trigger]) -> None:
    saved = cache.load(context.cache, context.repository)
    async with _repository(context) as api:
        issue = None
        with suppress(Gone):  # read first: once the repository has answered, an absent settings file costs one request
            issue = await with_retries(partial(api.issue, triggers[0].number))
        async with _pipeline(context, api) as (pipeline, files):
            api.assume_labels(saved.label_names)
            issues = CachedIssues(api, pipeline, saved, context.now, has_event=True)
            visits = Visits(api, pipeline, files, issues, context.now)
            await visits.work_through(triggers, limit=MAX_VISITS, issue=issue)
            if visits.failure:
                raise visits.failure


async def _on_schedule(context: RunContext) -> None:
    saved = cache.load(context.cache, context.repository)
    async with _repository(context) as api, _pipeline(context, api) as (pipeline, files):
        is_manual = context.event_name == "workflow_dispatch"
        run = ScheduledRun(api, pipeline, files, saved, context.now, is_manual=is_manual)
        try:
            await run.run()
        finally:
            _save(context, saved)
        if run.is_manual and context.job_summary:
            resource, cause = ((context.said("inputs", name) or "").lower() or None for name in ("resource", "cause"))
            add_to_job_summary(context.job_summary, await run.backlog(Selection(resource, cause)), "The backlog")


def _save(context: RunContext, saved: cache.Saved) -> None:
    try:
        if context.cache:
            cache.save(context.cache, saved)
    except OSError as error:
        print(f"The cache was not written ({error.strerror}), so later runs will list all issues.")


@asynccontextmanager
async def _repository(context: RunContext) -> AsyncIterator[RepositoryApi]:
    writes = count(1)

    async def pace() -> None:
        if next(writes) > UNPACED_WRITES:
            await asyncio.sleep(1)

    try:
        async with open_session() as session:
            connection = Connection(Host(session, context.api_url), FixedToken(context.token), before_write=pace)
            api = RepositoryApi(connection, 0, context.repository, {})
            api.default_branch = context.said("repository", "default_branch")
            yield api
    except GitHubError as error:
        is_lint = context.event_name == "pull_request"
        raise ActionError(_lint_reason(error) if is_lint else _reason(error)) from None


async def _config(api: RepositoryApi) -> Config:
    try:
        text = await with_retries(partial(read_config_text, api))
        return Config() if text is None else parse_config(text)
    except DocumentError as error:  # it may have been meant to keep the bot quiet
        raise ActionError(f"{error}. The bot writes nothing until this file passes `tf-triage config check`") from None


@asynccontextmanager
async def _pipeline(context: RunContext, api: RepositoryApi) -> AsyncIterator[tuple[Pipeline, ProviderCache]]:
    config = await _config(api)
    files = ProviderCache(deadline=PROVIDER_SECONDS)
    with provider_files.kept_in(context.cache, files.answers):
        try:
            reader = SecondReader(context.model, context.daily_calls, _tell_outcome) if context.model else None
            yield Pipeline(api.full_name, config, api, partial(files.knowledge, api), WORKFLOWS, reader=reader), files
        finally:
            await files.close()


def _lint_reason(error: GitHubError) -> str:
    is_refused = isinstance(error, Forbidden | Gone)
    return f"{error}. " + ("Check that `permissions:` holds `contents: read`" if is_refused else "Nothing was linted")


def _tell_outcome(outcome: str) -> None:
    if outcome != "answered":
        print(f"::warning::The model gave no answer ({outcome}), so the rules decide alone.")


def _reason(error: GitHubError) -> str:
    lines = "`issues: write` and `contents: read`"
    if isinstance(error, Forbidden):
        # Reading issues is never enough, so the line for that says `write` too.
        needed = {"issues": "`issues: write`", "contents": "`contents: read`"}.get(error.needs.partition("=")[0], lines)
        return f"{error}. Under `permissions:` in the workflow, add {needed}"
    if isinstance(error, Gone):
        return f"{error}. Check that the repository has issues turned on, and that `permissions:` holds {lines}"
    if isinstance(error, RateLimited):
        return "the hourly quota that the repository's workflows share is used up. The next scheduled run catches up"
    return f"{error}. Check GITHUB_TOKEN" if error.status == 401 else f"{error}. The next scheduled run catches up"
