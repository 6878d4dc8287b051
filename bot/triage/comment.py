"""The one comment on an issue. Its wording is in `templates/`."""

from collections.abc import Sequence

from bot.diagnosis.finding import Finding
from bot.triage.case import Case
from bot.triage.entries import Assessment, kinship
from bot.triage.examine import MAX_FINDINGS
from bot.triage.fixed import stated_status
from bot.triage.forms import notice_text
from bot.triage.leading_note import led_by
from bot.triage.markup import render, template_of
from bot.triage.misfiled import foreign_type
from bot.triage.places import places_of
from bot.triage.releases import release_news

_STATED_FIX = '{% import "earlier.md.j2" as past %}{{ past.stated_fix(fix, address) }}'


def render_comment(case: Case, findings: Sequence[Finding], assessment: Assessment) -> str | None:
    """None where there is nothing to say and nobody asked."""
    said, knowledge, news = case.corrections, case.knowledge, assessment.news
    note = case.note if findings or case.note == said.note else None
    if not (findings or note or said.notice or (said.asked and not case.is_deleted)):
        return None
    if case.author_diagnosis or case.unaided:  # the release must fit what is shown, which may be someone else's error
        news = release_news([f for f in findings if f.is_firm], case.diagnosis.versions, knowledge)
    shown = findings[:MAX_FINDINGS]
    words = render(
        "comment.md.j2",
        case=case,
        said=said,
        findings=shown,
        unshown=len(findings) - len(shown),
        diagnosis=case.diagnosis,
        verdict=assessment.verdict,
        news=news,
        places=[places_of(finding, knowledge) for finding in shown],
        at_release=knowledge.at_release,
        foreign_type=foreign_type(findings, case.provider, knowledge),
        local_advice=list(dict.fromkeys(a.text for a in case.config.advice if any(map(a.applies_to, shown))))[:3],
        note=note,
        stated=render_stated_fix(case),
        notice=notice_text(said),
        kinship=case.aside and kinship(case.aside, case, assessment),
    )
    return led_by(note, words)


def render_stated_fix(case: Case) -> str:
    stated = case.stated_fix
    return template_of(_STATED_FIX).render(fix=stated_status(case), address=stated.url).strip() if stated else ""
