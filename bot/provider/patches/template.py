"""What a patch template is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.provider.patches.complaint import Complaint
from bot.provider.patches.splices import Splice


class Proposal(NamedTuple):
    splices: Sequence[Splice | None]  # None is an edit for which the code has no room, and cancels the others
    request_change: str | None = None  # what the API is sent afterwards, if that differs


@dataclass(frozen=True, slots=True, kw_only=True)
class Template:
    name: str
    kinds: tuple[str, ...]  # of fix
    words: str  # they follow "it"
    propose: Callable[[Complaint], Proposal | None]  # None unless the model shows that each condition holds
    trials: str  # for the lab, as YAML: see docs/contributing/lab.md
