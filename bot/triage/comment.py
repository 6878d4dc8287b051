"""The one comment on an issue. Its wording is in `templates/`."""

import re
from collections.abc import Iterator, Sequence

from bot.diagnosis.finding import Finding
from bot.triage.case import Case
from bot.triage.commands import BLOCKS
from bot.triage.entries import Assessment, kinship
from bot.triage.examine import MAX_FINDINGS
from bot.triage.forms import notice_text
from bot.triage.markup import fenced, prose, render
from bot.triage.misfiled import foreign_type
from bot.triage.places import places_of
from bot.triage.releases import release_news

# At the start of a line, these would open a fence, or define a link for the whole comment.
_BLOCK_OPENING = re.compile(r"^(?=~~~|\[(?:[^\]\\]|\\.)*+(?:\]:|\\?$))")
_TABLE_RULE = re.compile(r"^(?=.*\|)(?=.*-)[\s|:-]++$")


def render_comment(case: Case, findings: Sequence[Finding], assessment: Assessment) -> str | None:
    """None where there is nothing to say and nobody asked."""
    said, knowledge, news = case.corrections, case.knowledge, assessment.news
    note = case.note if findings or case.note == said.note else None
    if not (findings or note or said.notice or (said.asked and not case.is_deleted)):
        return None
    if case.author_diagnosis:  # the release must fit what is shown, which may be someone else's error
        news = release_news([f for f in findings if f.confidence != "low"], case.diagnosis.versions.provider, knowledge)
    shown = findings[:MAX_FINDINGS]
    return render(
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
        note_text=note and quoted_note(note.text),
        notice=notice_text(said),
        kinship=case.aside and kinship(case.aside, case, assessment),
    )


def quoted_note(markdown: str) -> str:
    """A person's paragraphs, list items and code blocks, in a quote from which nothing pings or breaks out."""
    return "\n".join(f"> {line}".rstrip() for line in "\n\n".join(_blocks(markdown)).split("\n"))


def _blocks(markdown: str) -> Iterator[str]:
    bullet = ""
    for token in BLOCKS.parse(markdown):
        if token.type == "list_item_open":
            bullet = f"{token.info}{token.markup} "
        elif token.type == "list_item_close":
            bullet = ""
        elif token.type in ("fence", "code_block"):
            yield fenced(token.content, token.info if token.info.isalnum() else "text")
        elif token.content:
            yield _paragraph(token.content, bullet)
            bullet = ""


def _paragraph(text: str, bullet: str) -> str:
    lines = text.split("\n")
    if any(map(_TABLE_RULE.match, lines)):  # a table's cells would cut a code span, and set a mention in it free
        return fenced(text, "text")
    return bullet + "\n".join(_BLOCK_OPENING.sub(r"\\", prose(line)) for line in lines)
