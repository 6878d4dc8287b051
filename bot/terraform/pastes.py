"""One text as several pastes, which share no output: one for each file, and in it one for each failed Go test."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.terraform.evidence.secrets import holds_secret
from bot.terraform.go_failures import PANIC, Failure
from bot.terraform.go_tests import GoTest, split_by_test
from bot.terraform.limits import MAX_CHARACTERS, MAX_FILES, MAX_PASTES, Budget
from bot.terraform.long_logs import cut_down
from bot.terraform.paste import Paste, SharedInputs
from bot.terraform.privacy.attributes import Schemas
from bot.terraform.unwrapping.cleaning import COLOUR

_FILE_SEPARATOR = "\n\x1c\n"
_LEAST_ROOM = 32 * 1024
_MAX_DESCRIBED = 12  # tests; what a reporter writes beside more is not about each of them


@dataclass(frozen=True, slots=True)
class Pastes:
    each: list[Paste]  # the first holds the reporter's own words
    failures: tuple[Failure, ...]
    holds_secret: bool  # also in the output of a test that passed

    @property
    def partial(self) -> bool:
        return self.each[0].partial  # they share one budget


@dataclass(frozen=True, slots=True)
class _Part:
    text: str
    test: Failure | None = None
    is_inside: bool = False  # the last part that is not, whose words and configuration it shares


def joined(texts: Iterable[str]) -> str:
    """One text, which `read_pastes` takes apart again."""
    return _FILE_SEPARATOR.join(texts)


def read_pastes(text: str, *, title: str = "", provider: str | None = None, schemas: Schemas | None = None) -> Pastes:
    shared = SharedInputs(title, provider, schemas, Budget())
    files = text.split(_FILE_SEPARATOR, MAX_FILES - 1)
    parts: list[_Part] = []
    failed: list[Failure] = []
    for file in files:
        # More than can be read is kept at first, since the output of the tests that passed will be dropped.
        parts += _parts(_within(COLOUR.sub("", file), 4 * MAX_CHARACTERS // len(files), shared.budget), failed)
    if not shared.budget.allows(len(parts) - 1, MAX_PASTES):
        del parts[MAX_PASTES:]
    untitled = replace(shared, title="")
    room = _fair_share([len(part.text) for part in parts])
    pastes: list[Paste] = []
    around = None
    for part in parts:
        excerpt = _within(part.text, room, shared.budget)
        if not part.is_inside:
            pastes.append(around := Paste(excerpt, shared, part.test))
        elif len(parts) <= _MAX_DESCRIBED:
            pastes.append(Paste(excerpt, shared, part.test, around))
        else:
            pastes.append(Paste(excerpt, untitled, part.test, Paste("", untitled)))
    if len(pastes) > 1 and any(not report.prose_only for paste in pastes for report in paste.reports):
        for paste in pastes:  # as within one paste, words count only where there is no output
            paste.reports = tuple(report for report in paste.reports if not report.prose_only)
    _mark_several_panics(pastes)
    has_secret = any(paste.holds_secret for paste in pastes) or (len(parts) > 1 and holds_secret(text))
    return Pastes(pastes, tuple(sorted(set(failed))), has_secret)


def _parts(text: str, failed: list[Failure]) -> list[_Part]:
    """Adds the text's failures to `failed`."""
    if not (run := split_by_test(text)):
        return [_Part(text)]
    failed += (test.failure for test in run.failed)
    if only := run.only_test:  # all of the text is about it, however it was cut or pasted
        has_passed = any(test.result in ("PASS", "SKIP") for test in run.tests)
        return [_Part(run.whole, None if has_passed else _shown_by(only))]
    tests = (test for test in run.tests if test.result in ("FAIL", None) and _has_output(test.lines))
    return [
        _Part("\n".join(run.around)),
        *(_Part("\n".join(test.lines), _shown_by(test), is_inside=True) for test in tests),
    ]


def _shown_by(test: GoTest) -> Failure | None:
    """The failure that an error in its output explains. A package's log records do not say why it exited."""
    return test.failure if test.name or (test.result and test.death == PANIC) else None


def _mark_several_panics(pastes: list[Paste]) -> None:
    panics = (report.panic for paste in pastes for report in paste.reports if report.panic)
    if len({(panic.function, panic.line) for panic in panics if panic.function}) > 1:
        for paste in pastes:
            paste.reports = tuple(
                replace(one, panic=replace(one.panic, is_one_of_several=True)) if one.panic else one
                for one in paste.reports
            )


def _has_output(lines: list[str]) -> bool:
    return any("=== " not in line for line in lines)


def _within(text: str, room: int, budget: Budget) -> str:
    excerpt = cut_down(text, max(room, _LEAST_ROOM))
    budget.exceeded |= excerpt.partial
    return excerpt.text


def _fair_share(sizes: list[int]) -> int:
    """The most that any one part may take, if short parts are read whole and long ones share the rest."""
    left = MAX_CHARACTERS
    for count, size in enumerate(sorted(sizes)):
        if size > (share := left // (len(sizes) - count)):
            return share
        left -= size
    return MAX_CHARACTERS
