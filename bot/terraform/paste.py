"""The entry point: an issue body or a log, as typed reports and evidence."""

from dataclasses import dataclass
from functools import cached_property

from bot.terraform.evidence import Configuration, Expression, GoCode
from bot.terraform.diagnostics import read_diagnostics
from bot.terraform.imports import read_import_differences
from bot.terraform.limits import Budget
from bot.terraform.old_mismatch import read_old_mismatches
from bot.terraform.output import Output
from bot.terraform.panics import read_panics
from bot.terraform.provider_errors import read_provider_errors
from bot.terraform.report import Report, Versions


@dataclass(frozen=True)
class Paste:
    """The reports are read at once, and the rest when first asked for."""

    reports: tuple[Report, ...] = ()
    partial: bool = False  # a limit was reached, so some of the text went unread

    @cached_property
    def versions(self) -> Versions:
        return Versions()

    @cached_property
    def holds_secret(self) -> bool:
        return False

    @cached_property
    def configuration(self) -> Configuration:
        return Configuration()

    @cached_property
    def go(self) -> GoCode:
        return GoCode()

    @cached_property
    def prose(self) -> str:
        """The title and the reporter's own sentences, without code blocks, output or template comments."""
        return ""

    @cached_property
    def prose_expressions(self) -> Expression:
        """The functions and references that the prose mentions, as in "the hash is `filemd5(var.zip)`"."""
        return Expression()


def read_paste(text: str, *, title: str = "", provider: str | None = None) -> Paste:
    """`provider` is the short name of the repository's provider, such as `aws`."""
    budget = Budget()
    output = Output.of(text, budget)
    reports = [
        *read_panics(output),
        *read_diagnostics(output),
        *read_old_mismatches(output),
        *read_provider_errors(output),
        *read_import_differences(output),
    ]
    return Paste(tuple(sorted(reports, key=lambda r: r.resource_type is None)), budget.exceeded)
