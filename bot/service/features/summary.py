"""The summary issue: rewritten once a week, and the place to tell maintainers of a broken settings file."""

import re
from asyncio import to_thread
from datetime import UTC, datetime, timedelta

from bot.diagnosis.rules.documents import DocumentError
from bot.pipeline.feedback import gather_feedback
from bot.pipeline.settings_file import read_config_text
from bot.pipeline.summary_issue import SummaryIssue
from bot.service import logs
from bot.service.context import Bot, RepositoryJob
from bot.service.jobs.job import Job, Kind
from bot.triage.summary import Week, last_due, render_config_fault, render_summary

SETTLING_IN = timedelta(days=1)  # so that installing on the summary's day posts nothing
_DRY_RUN = re.compile(r"""^[ \t\ufeff]*+["']?mode["']?[ \t]*+:[ \t"']*+dry-run""", re.MULTILINE)


async def daily(bot: Bot, job: Job) -> None:
    """The stored week, not the job, makes it happen once; so a later day's job catches up after downtime."""
    work = await bot.repository_job(job)
    if work is None or work.stored.index_run:
        return
    config, stored = work.pipeline.config, work.stored
    if not config.summary or config.mode in ("dry-run", "explain-only"):
        return
    until, last = last_due(config.summary, datetime.now(UTC)), stored.summarised_until
    # Calendar weeks, so that changing the day does not give two summaries in one.
    if until < stored.first_seen_at + SETTLING_IN or (last and until.isocalendar()[:2] <= last.isocalendar()[:2]):
        return
    week = await to_thread(lambda: Week(work.index.all(), until))
    if week.has_news:
        feedback = await gather_feedback(work.api, week, work.pipeline.identity, config)
        summary = await to_thread(render_summary, week, feedback)
        number = await _summary_issue(work).publish(summary, week)
        await work.remember(summary_issue=number)
        logs.info("summary posted", number=number)
    await work.remember(summarised_until=until)


async def tell_config_fault(bot: Bot, job: Job) -> None:
    work = await bot.repository_job(job)
    if work and (fault := work.stored.config_fault) and fault != work.stored.config_fault_told:
        if await _is_dry_run(work):
            logs.warning("the settings file is broken, and a dry run posts no notice; run `tf-triage config check`")
            await work.remember(config_fault_told=fault)
            return
        notice = render_config_fault(fault, has_last_good=work.stored.config_text is not None)
        number = await _summary_issue(work).tell(notice)
        await work.remember(summary_issue=number, config_fault_told=fault)


async def _is_dry_run(work: RepositoryJob) -> bool:
    """Without good settings to go by, the broken file's own wish for silence counts."""
    if work.stored.config_text is not None:
        return work.pipeline.config.mode == "dry-run"
    try:
        return bool(_DRY_RUN.search(await read_config_text(work.api) or ""))
    except DocumentError:
        return False


def _summary_issue(work: RepositoryJob) -> SummaryIssue:
    return SummaryIssue(work.api, work.pipeline.identity, work.stored.summary_issue)


HANDLERS = {Kind.DAILY: daily, Kind.CONFIG_FAULT: tell_config_fault}
