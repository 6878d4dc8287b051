"""A run as a workflow's annotations and job summary. Its names may be a stranger's, and must not act in either."""

import re
from collections.abc import Sequence
from string import punctuation

from bot.lint.run import Outcome
from bot.lint.wording import Remark, by_line, tally

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_IN_MARKDOWN = str.maketrans({sign: f"\\{sign}" for sign in punctuation})


def as_annotations(outcome: Outcome, remarks: Sequence[Remark], level: str = "warning") -> str:
    commands = (
        f"::{level} file={one.flaw.path.translate(_IN_PROPERTY)},line={one.flaw.line},title={one.flaw.check}::"
        + "\n".join(one.lines).translate(_IN_MESSAGE)
        for one in by_line(remarks)
    )
    return "\n".join([*commands, tally(outcome)]).replace("##[", "## [")  # the runner obeys that anywhere in a line


def as_job_summary(outcome: Outcome, remarks: Sequence[Remark]) -> str:
    items = (
        f"- **{one.flaw.check}** at <code>{one.flaw.path.translate(_IN_MARKDOWN)}:{one.flaw.line}</code><br>"
        + "<br>".join(map(_inert, one.lines))
        for one in by_line(remarks)
    )
    return "\n".join(["## tf-triage lint", "", _inert(tally(outcome)), "", *items])


def _inert(text: str) -> str:
    """Every sign is escaped, also inside what the text marks as code."""
    pieces = [piece.translate(_IN_MARKDOWN) for piece in re.split(r"`([^`]+)`", text)]
    return "".join(f"<code>{piece}</code>" if index % 2 else piece for index, piece in enumerate(pieces))
