"""The one comment on an issue. Its wording is in `templates/`."""

from collections.abc import Sequence

from bot.diagnosis.finding import Finding
from bot.triage.case import Case
from bot.triage.duplicates import Verdict
from bot.triage.markup import render
from bot.triage.misfiled import foreign_type
from bot.triage.places import places_of
from bot.triage.releases import ReleaseNews
from bot.triage.thread import DIAGNOSIS_MARKER

MAX_FINDINGS = 3


def render_comment(case: Case, findings: Sequence[Finding], verdict: Verdict, news: ReleaseNews) -> str | None:
    """None where there is nothing to say and nobody asked."""
    record, knowledge = case.record, case.knowledge
    if not (findings or record.asked or record.notice):
        return None
    shown = findings[:MAX_FINDINGS]
    body = render(
        "comment.md.j2",
        findings=shown,
        unshown=len(findings) - len(shown),
        diagnosis=case.diagnosis,
        verdict=verdict,
        news=news,
        places=[place for finding in shown for place in places_of(finding, knowledge)],
        at_release=knowledge.at_release,
        foreign_type=foreign_type(findings, case.provider, knowledge),
        local_advice=list(dict.fromkeys(a.text for a in case.config.advice if any(map(a.applies_to, shown))))[:3],
        record=record,
    )
    return f"{body}\n\n{DIAGNOSIS_MARKER}"
