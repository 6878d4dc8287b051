"""The parts of a standing comment that people decide, where the rest cannot be written anew."""

import re

from bot.triage.case import Case
from bot.triage.comment import render_note
from bot.triage.footprint import FOLD, QUOTED_NOTE
from bot.triage.forms import notice_text

_CLAIM = re.compile(
    r"^(?:\*\*(?:Reported before|Possible regression)\*\* |(?:\*\*.*\n)?The same bug is in #).*\n++", re.MULTILINE
)


def with_peoples_words(case: Case) -> str:
    """The standing comment, with the note, a withdrawn claim and the answer to a command brought up to date."""
    visible, fold_start, fold = case.standing.words.partition(FOLD)
    note = render_note(case.note)
    visible, count = QUOTED_NOTE.subn(lambda _: f"{note}\n" if note else "", visible, count=1)
    if case.claim_withdrawn:
        visible = _CLAIM.sub("", visible)
    folded = "".join(fold.rpartition("</details>")[:2])
    notice = notice_text(case.corrections)
    parts = (visible, None if count else note, f"{fold_start}{folded}", notice and f"---\n\n{notice}")
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(part.strip() for part in parts if part))
