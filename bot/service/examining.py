"""Diagnosing a live issue, with what the provider's repository adds. The work is done off the event loop."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace

from bot.diagnosis.fingerprints import fingerprints_of
from bot.provider.names import provider_name
from bot.service.context import Workplace
from bot.triage.case import Case
from bot.triage.examine import Examination, resource_types
from bot.triage.issue import Comment, Issue
from bot.triage.record import Record
from bot.triage.thread import text_to_diagnose


async def examine(place: Workplace, issue: Issue, record: Record, thread: Sequence[Comment]) -> Case:
    provider = provider_name(place.api.full_name)
    title = "" if record.focus_comment_id else issue.title
    examination = Examination(
        text_to_diagnose(issue, thread, record), title, place.config, provider, record.pinned_rule
    )
    case = Case(issue, await to_thread(examination.diagnose), place.config, record, provider)
    if record.is_managed and (types := resource_types(case.diagnosis)):
        knowledge = await place.bot.providers.knowledge(place.api, types, provider, case.diagnosis.versions.provider)
        case = replace(
            case, diagnosis=await to_thread(examination.refine, case.diagnosis, knowledge), knowledge=knowledge
        )
    if not record.asked:
        return case
    body_alone = await to_thread(replace(examination, text=issue.body, title=issue.title).diagnose, case.knowledge)
    firm = (finding for finding in body_alone.findings if finding.confidence != "low")
    names_a_bug = any(fingerprint.is_located for fingerprint in fingerprints_of(firm))
    return replace(case, body_diagnosis=body_alone) if names_a_bug else case
