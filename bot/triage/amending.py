"""The parts of a standing comment that people decide, where the rest cannot be written anew."""

import re

from bot.triage.case import Case
from bot.triage.comment import render_stated_fix
from bot.triage.fixed import stated_status
from bot.triage.footprint import FOLD
from bot.triage.forms import notice_text
from bot.triage.leading_note import joined, led_by, without_note

_CLAIM = re.compile(
    r"^(?:\*\*(?:Reported before|Possible regression)\*\* |(?:\*\*(?:Probably f|F)ixed.*\n++)?The same bug is in #).*",
    re.MULTILINE,
)
_STATED = re.compile(r"^\*\*.*, says \[a maintainer\].*", re.MULTILINE)
_ON_THE_FIX = re.compile(
    r"^\*\*(?:(?:Possibly f|Probably f|F)ixed|Changelog entry|Possible regression or).*"
    r"| It was fixed by .*| The fix was .*",
    re.MULTILINE,
)


def with_peoples_words(case: Case) -> str:
    """The standing comment, with all that maintainers have said and the answer to a command brought up to date."""
    words = _STATED.sub("", without_note(case.standing.words))
    if status := stated_status(case):
        words = _ON_THE_FIX.sub("", words)
        if status.stage != "regression":
            words = words.replace("**Possible regression** of #", "The same bug is in #")
    visible, fold_start, fold = words.partition(FOLD)
    if case.claim_withdrawn:
        visible = _CLAIM.sub("", visible)
    folded = "".join(fold.rpartition("</details>")[:2])
    notice = notice_text(case.corrections)
    return led_by(
        case.note, joined(visible, render_stated_fix(case), fold_start + folded, notice and f"---\n\n{notice}")
    )
