"""What maintainers said once about a bug, for all its reports: a note, a corrected cause, and its fix."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.triage.conversation import Note, StatedFix


@dataclass(frozen=True, slots=True)
class Choice:
    """A maintainer's `/explain RULE-ID` or `/explain CAUSE`."""

    comment_id: int
    number: int  # of the issue on which it was made
    name: str
    cause: str  # for a report that shows the bug as another kind of error, which the rule does not fit


@dataclass(frozen=True, slots=True)
class Guidance:
    """Part of an index entry: give any new field a default."""

    note: Note | None = None
    choice: Choice | None = None
    fix: StatedFix | None = None

    def __bool__(self) -> bool:
        return bool(self.note or self.choice or self.fix)


NO_GUIDANCE = Guidance()


def newest(given: Iterable[Guidance]) -> Guidance:
    """Comment ids grow across a repository, so they order what was said on different issues."""
    if not (given := list(filter(None, given))):
        return NO_GUIDANCE
    return Guidance(
        max((one.note for one in given if one.note), key=lambda note: note.comment_id, default=None),
        max((one.choice for one in given if one.choice), key=lambda choice: choice.comment_id, default=None),
        max((one.fix for one in given if one.fix), key=lambda fix: fix.comment_id, default=None),
    )
