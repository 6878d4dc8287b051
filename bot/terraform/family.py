"""What a family of errors declares beside its reader. `families.py` lists them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from bot.terraform.report import Change, Reason, Report, Signature
from bot.terraform.syntax.searching import Phrases
from bot.terraform.unwrapping.output import Output


def _without_detail(signature: Signature, prose: str) -> Report:
    return Report(signature, changes=(Change(Reason.UNSTATED),), prose_only=True)


@dataclass(frozen=True, slots=True)
class Family:
    signature: Signature
    name: str  # as comments and summaries call it
    # Lower-case RE2 phrases, one of which is in any text that the readers know; other text reaches no reader.
    # A margin may split a long phrase, so list short pieces of it too.
    marks: tuple[str, ...] = ()
    readers: tuple[Callable[[Output], list[Report]], ...] = ()  # one that several families share runs once
    described_as: Phrases | None = None  # how people tell of it without pasting it
    from_description: Callable[[Signature, str], Report | None] = _without_detail
    reasons: tuple[StrEnum, ...] = ()  # its own values of the `reason` fact, beside those in `Reason`
    rank: int = 1  # in a paste with several families, the highest leads
