"""The entry point: an issue body or a log, as typed reports and evidence."""

from dataclasses import dataclass
from functools import cached_property

from bot.terraform.evidence import Configuration, Expression, GoCode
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
    return Paste()
