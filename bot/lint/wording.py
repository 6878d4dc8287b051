"""What every format says of a flaw, and of a run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.lint.run import Outcome
from bot.provider.checks.linting import Reported

_MAX_NAMES = 3


@dataclass(frozen=True, slots=True)
class Remark:
    """A flaw, as it is shown."""

    flaw: Reported
    count: int = 1  # in generated files, of which it is the first
    others: tuple[Reported, ...] = ()  # of the same check on the same line

    @property
    def lines(self) -> tuple[str, str]:
        """Which configuration fails, and with what error."""
        flaw = self.flaw
        types = [flaw.resource_type, *(other.resource_type for other in self.others)]
        failure = f"{_some(types)}: {flaw.failure}"
        if also := [f"`{one.attribute}`" for one in self.others if one.attribute not in (None, flaw.attribute)]:
            failure += f" The same goes for {_some(also)}."
        if self.count > 1:
            failure += f" It is the first of {self.count} in generated files."
        elif flaw.generator:
            failure += " The code is generated."
        return _printable(failure), _printable(f"Users get: {flaw.error} (rule {flaw.rule})")


def by_line(remarks: Iterable[Remark]) -> list[Remark]:
    """One for a line that several resources share."""
    groups: dict[object, list[Remark]] = {}
    for remark in remarks:
        groups.setdefault((remark.flaw.path, remark.flaw.line, remark.flaw.check), []).append(remark)
    return [Remark(first.flaw, first.count, tuple(one.flaw for one in rest)) for first, *rest in groups.values()]


def tally(outcome: Outcome) -> str:
    flaws = _counted(len(outcome.flaws), "new flaw" if outcome.is_of_change else "flaw")
    checked = _counted(len(outcome.checked), "resource") + (" that the change reaches" if outcome.is_of_change else "")
    unread = f": {_some(outcome.unread)}" if outcome.unread else ""
    large = f" Too large to check in full: {_some(outcome.too_large)}." if outcome.too_large else ""
    return _printable(f"Checked {checked}, and found {flaws}. {len(outcome.unread)} could not be read{unread}.{large}")


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _some(names: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(names))
    rest = len(distinct) - _MAX_NAMES
    return ", ".join(distinct[:_MAX_NAMES]) + (f" and {rest} more" if rest > 0 else "")


def _printable(text: str) -> str:
    """A name in the source may hold a line break or a terminal's escape."""
    return "".join(character if character.isprintable() else " " for character in text)
