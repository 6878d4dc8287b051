"""The entry point: an issue body or a log, as typed reports and evidence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from bot.terraform.destruction import shows_destruction, tells_of_destruction
from bot.terraform.errors.consistency import LEGACY_TOLERATED
from bot.terraform.errors.other import may_hold_diagnostic, read_diagnostics, with_ends_marked
from bot.terraform.errors.progress import Progress
from bot.terraform.evidence.configuration import Configuration, Expression
from bot.terraform.evidence.expressions import expression_in_prose
from bot.terraform.evidence.go import GoCode, read_go
from bot.terraform.evidence.hcl import read_configuration
from bot.terraform.evidence.secrets import holds_secret, may_hold_secret
from bot.terraform.evidence.versions import read_versions
from bot.terraform.families import may_hold_report, read_descriptions, read_errors
from bot.terraform.go_failures import Failure
from bot.terraform.go_test_lines import without_test_output
from bot.terraform.limits import Budget
from bot.terraform.plans.recurrence import judge_plans
from bot.terraform.plans.resources import NON_EMPTY_PLAN, read_plans
from bot.terraform.privacy.attributes import Schemas, with_declared_names
from bot.terraform.privacy.resource_types import TypeNames
from bot.terraform.prose.removal import removed_by_diff
from bot.terraform.prose.sentences import read_prose
from bot.terraform.prose.subject import affected_types, guess_resource_type
from bot.terraform.report import Reason, Report, Versions
from bot.terraform.unwrapping.output import Output

_LONGEST_TITLE = 1000
_FAILED_STEP = re.compile(r"Step (\d++)/\d++ error")
_SIGNS_OF_A_TEST = [re.compile(one) for one in (r"step \d++(?:/\d++)? error", "--- fail: test", r"_test\.go:\d++: ")]


@dataclass(frozen=True, slots=True)
class SharedInputs:
    """What all the pastes of one text share."""

    title: str
    provider: str | None  # the short name of the repository's provider, such as `aws`
    schemas: Schemas | None
    budget: Budget


class Paste:
    """The reports are read at once, and the rest when first asked for."""

    def __init__(
        self, text: str, shared: SharedInputs, test: Failure | None = None, around: "Paste | None" = None
    ) -> None:
        """`around` holds the reporter's words and code, where `text` is only the output of one test."""
        # No-break spaces come from web pages. Terraform escapes one that belongs to a value.
        self._text = text = text.replace("\xa0", " ")
        self._title = shared.title[:_LONGEST_TITLE]
        self._provider, self._schemas, self._budget = shared.provider, shared.schemas, shared.budget
        self._shared, self._test, self._around = shared, test, around
        # Errors first, then plans; and only without either, what the prose describes.
        self.reports: tuple[Report, ...] = self._read() if may_hold_report(f"{self._title}\n{text}") else ()

    @property
    def partial(self) -> bool:
        """Whether a limit has left some of the text unread. Ask last, since evidence is read on demand."""
        return self._budget.exceeded

    @cached_property
    def versions(self) -> Versions:
        own = read_versions(self._output.folded, self._provider)
        return self._around.versions if self._around and own == Versions() else own

    @cached_property
    def diagnostics(self) -> tuple[Report, ...]:
        """Every error, whatever its family; or without any, every warning."""
        found, known = self._diagnostics, {one.resource_type for one in self.reports if not one.prose_only}
        is_needed = any(one.resource_type is None and one.provider is None for one in found)
        guess = (known.pop() if len(known) == 1 else self.guess_type()) if is_needed else None
        typed = (one if one.resource_type or one.provider else replace(one, resource_type=guess) for one in found)
        return tuple(replace(one, in_test=self._test is not None, test=self._test) for one in typed)

    @cached_property
    def _diagnostics(self) -> list[Report]:
        if not may_hold_diagnostic(self._text):
            return []
        closed = with_ends_marked(self._text)
        return read_diagnostics(
            self._output if closed == self._text else Output.of(closed, self._budget, self._provider)
        )

    @cached_property
    def named_types(self) -> frozenset[str]:
        """The resource types that the output names, and those under "Affected resources"."""
        printed = (one.resource_type for one in (*self.reports, *self._diagnostics) if not one.prose_only)
        return frozenset(filter(None, (*printed, *affected_types(self._text))))

    @cached_property
    def holds_secret(self) -> bool:
        return may_hold_secret(f"{self._title}\n{self._text}") and holds_secret(f"{self._title}\n{self._output.text}")

    @cached_property
    def outside_tests(self) -> "Paste":
        """A test destroys what it made, so only the rest has anything to protect."""
        rest = without_test_output(self._text)
        return self if rest == self._text else Paste(rest, self._shared, around=self._around)

    def is_only_in_tests(self, report: Report) -> bool:
        same = (one for one in self.outside_tests.reports if one.signature == report.signature)
        return self.outside_tests is not self and not any(report.prose_only or not one.prose_only for one in same)

    @cached_property
    def shows_destruction(self) -> bool:
        """Whether anything is destroyed or replaced, by the output or by the reporter's word."""
        plans = (report for report in self.reports if report.signature == NON_EMPTY_PLAN and not report.drifted)
        is_planned = any(plan.operation in ("delete", "replace") for plan in plans)
        is_told = not self._around and tells_of_destruction(self.prose)
        return is_planned or is_told or shows_destruction(f"{self._title.lower()}\n{self._output.folded}")

    @cached_property
    def removed_arguments(self) -> frozenset[str]:
        return removed_by_diff(self._output.text)

    @cached_property
    def configuration(self) -> Configuration:
        own = read_configuration(self._output.text, self._budget, self._types.is_type)
        return self._around.configuration if self._around and not own.blocks else own

    @cached_property
    def go(self) -> GoCode:
        return self._around.go if self._around else read_go(self._output.text, self._budget)

    @cached_property
    def prose(self) -> str:
        """The title and the reporter's own sentences, without code blocks, output or template comments."""
        if self._around:
            return self._around.prose
        return f"{self._title}\n\n{read_prose(self._output)}".strip().replace("’", "'")

    @cached_property
    def prose_expressions(self) -> Expression:
        """The functions and references that the prose mentions, as in "the hash is `filemd5(var.zip)`"."""
        return expression_in_prose(self.prose, self._provider, self._types.is_type)

    @cached_property
    def changed_types(self) -> tuple[str, ...]:
        """The resource types that a plan or a progress line shows being updated or replaced."""
        planned = (report.resource_type for report in self.reports if report.operation in ("update", "replace"))
        return tuple(dict.fromkeys(filter(None, (*planned, *Progress(self._output).changed_types))))

    def guess_type(self, provider: str | None = None) -> str | None:
        """The resource type that the text is about, for a report that names none."""
        return guess_resource_type(self._title, self.prose, self._output.text, self._types, provider or self._provider)

    @cached_property
    def _output(self) -> Output:
        return Output.of(self._text, self._budget, self._provider)

    @cached_property
    def _types(self) -> TypeNames:
        around = self._around._output.text if self._around else ""
        return TypeNames(f"{self._title}\n{self._output.text}\n{around}", self._provider)

    def _read(self) -> tuple[Report, ...]:
        output = self._output
        titled = (
            read_errors(Output.of(self._title, self._budget, self._provider)) if may_hold_report(self._title) else []
        )
        titled = [replace(report, prose_only=True) for report in titled]
        errors = read_errors(replace(output, titled=titled[0].signature) if titled else output)
        printed = [_completed(report, titled) for report in errors if not report.prose_only]
        warnings = [report for report in printed if report.signature == LEGACY_TOLERATED]
        printed = [report for report in printed if report.signature != LEGACY_TOLERATED]
        plans = judge_plans(read_plans(output), output, lambda: self.prose, has_errors=bool(printed))
        reports = [*printed, *(plan for plan in plans if plan.recurring), *warnings]
        if not reports and not self._around:
            reports = [*errors, *titled] or read_descriptions(self.prose)
        reports += [plan for plan in plans if not plan.recurring]
        in_test = self._test is not None or any(sign.search(output.folded) for sign in _SIGNS_OF_A_TEST)
        named = (with_declared_names(report, self._schemas) for report in self._located(reports))
        is_first = in_test and set(_FAILED_STEP.findall(output.text)) == {"1"}
        tested = (replace(report, in_test=True, test=self._test, in_first_step=is_first) for report in named)
        return tuple(tested if in_test else named)

    def _located(self, reports: list[Report]) -> Iterator[Report]:
        """Give a type to the reports without one, or drop them where a fuller report says as much."""
        guess = cache(self.guess_type)
        for report in reports:
            if report.resource_type:
                yield report
                continue
            peers = [other for other in reports if other.signature == report.signature]
            if not _says_nothing(report) or max(peers, key=_fullness) is report:
                types = {other.resource_type for other in peers if not other.is_data_source} - {None}
                named = types.pop() if len(types) == 1 else guess(report.provider)
                yield replace(report, resource_type=named)


def _completed(report: Report, titled: list[Report]) -> Report:
    """Where the output is cut off before its reason, the title often has it."""
    same = (one for one in titled if one.signature == report.signature and not _says_nothing(one))
    found = next(same, None) if _says_nothing(report) else None
    return replace(report, changes=found.changes) if found else report


def _says_nothing(report: Report) -> bool:
    return all(change.reason is Reason.UNSTATED and not change.path.steps for change in report.changes)


def _fullness(report: Report) -> tuple[bool, bool]:
    return not _says_nothing(report), report.resource_type is not None
