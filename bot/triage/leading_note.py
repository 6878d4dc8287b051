"""A maintainer's note at the head of a comment, with the bot's own diagnosis folded below it.

This works on the finished text, since a comment that cannot be written anew must follow a note too.
"""

import re

from bot.triage.conversation import Note
from bot.triage.footprint import FOLD, QUOTED_NOTE
from bot.triage.markup import url
from bot.triage.notes import quoted_note

_OWN_FOLD = "<details><summary>The bot's own diagnosis</summary>"
_ANSWERS = "\n---\n"  # what follows is the answer to a command
_STAYS = re.compile(
    r"\*\*(?:Reported before|Possible regression|Related:)\*\*|The same bug is in #|\*\*.*, says \[a maintainer\]"
    # Warnings against a loss. Those against a workaround fold away with it, since the note may advise just that.
    r"|Do not .*\b(?:apply|retry|state|post)\b"
    r"|[A-Z].*(?:(?<!nothing) is tainted|may be tainted|may well exist|be gone|in state\.)"
)


def led_by(note: Note | None, words: str) -> str:
    if note is None:
        return words
    visible, fold_start, rest = words.partition(FOLD)
    diagnosis, rule, answers = visible.partition(_ANSWERS) if fold_start else ("", "", visible)
    paragraphs = diagnosis.strip().split("\n\n")
    if not fold_start:  # nothing is diagnosed, and only an alert goes before the note
        paragraphs = [one for one in answers.split("\n\n")[:1] if one.startswith("> [!")]
        answers = answers.removeprefix("".join(paragraphs))
    alerts = [one for one in paragraphs if one.startswith("> [!")]
    staying = list(filter(_STAYS.match, paragraphs))
    own = [one for one in paragraphs if one not in (*alerts, *staying)]
    quote = f"**From [a maintainer]({url(note.url)}):**\n\n{quoted_note(note.text)}"
    folded = [_OWN_FOLD, *own, "</details>"] if own else []
    return joined(*alerts, quote, *staying, *folded, rule + answers, fold_start + rest)


def without_note(words: str) -> str:
    """With the diagnosis unfolded again."""
    before, _, after = QUOTED_NOTE.sub("\0", f"{words}\n", count=1).partition("\0")
    staying, _, folded = after.partition(_OWN_FOLD)
    own, _, rest = folded.partition("</details>")
    return joined(before, own, staying, rest)


def joined(*parts: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(filter(None, (part.strip("\n") for part in parts))))
