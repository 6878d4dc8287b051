"""`tf-triage summary`"""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated

import typer

from bot.cli.histories import decisions_in_file, names_repository
from bot.cli.inputs import ConfigOption, InputError, load_config
from bot.github.payloads import moment
from bot.github.retrying import with_retries
from bot.pipeline.deciding import Pipeline
from bot.pipeline.feedback import gather_feedback
from bot.pipeline.replay import AS_IT_STANDS, replay_repository
from bot.triage.config import Config
from bot.triage.decide import Decision
from bot.triage.history import Entry
from bot.triage.summary import Week, render_summary


def summary(
    target: Annotated[str, typer.Argument(metavar="FILE | OWNER/REPO")],
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="The week's last day, in UTC. Default: now.")
    ] = None,
    post: Annotated[bool, typer.Option("--post", help="Write it to the summary issue, as the App.")] = False,
    config_path: ConfigOption = None,
) -> None:
    """Print the weekly summary as Markdown, or post it."""
    end = _end_of(until)
    if names_repository(target):
        asyncio.run(_from_repository(target, end, load_config(config_path) if config_path else None, post=post))
        return
    if post:
        raise InputError("--post needs OWNER/REPO, not a file")
    weeks = _weeks(decisions_in_file(target, Pipeline("", load_config(config_path))), end) or {target: Week((), end)}
    for repository, week in weeks.items():
        print(f"# {repository}\n\n" * (len(weeks) > 1) + render_summary(week, None) + "\n")


def _end_of(until: str | None) -> datetime:
    if until is None:
        return datetime.now(UTC)
    try:
        is_time = len(until) > len("2026-01-31")
        return (
            moment(until) if is_time else datetime.combine(date.fromisoformat(until), time(), UTC) + timedelta(days=1)
        )
    except (ValueError, OverflowError):
        raise InputError("--until must be a date such as 2026-01-31") from None


def _weeks(decisions: Iterable[tuple[str, Decision]], until: datetime) -> dict[str, Week]:
    entries: defaultdict[str, list[Entry]] = defaultdict(list)
    for repository, decision in decisions:
        entries[repository].append(decision.entry)
    return {repository: Week(found, until) for repository, found in entries.items()}


async def _from_repository(name: str, until: datetime, config: Config | None, *, post: bool) -> None:
    from bot.cli.remote import all_issues, open_repository, repository_pipeline
    from bot.pipeline.summary_issue import SummaryIssue

    async with (
        open_repository(name, as_app=post) as (api, identity),
        repository_pipeline(api, config, None, identity) as pipeline,
    ):
        decisions = replay_repository(pipeline, all_issues(api), AS_IT_STANDS)
        week = Week([decision.entry async for decision in decisions], until)
        text = render_summary(week, await with_retries(lambda: gather_feedback(api, week, identity, pipeline.config)))
        if not post:
            print(text)
        elif pipeline.config.mode == "dry-run":
            print(text)
            raise InputError("--post: the mode is dry-run, so nothing was posted")
        elif week.has_news:
            number = await with_retries(lambda: SummaryIssue(api, identity).publish(text, week))
            print(f"Posted: {api.html_url}/issues/{number}")
        else:
            print("A quiet week, so nothing was posted.", file=sys.stderr)
