"""The way out for unrelated text: one pass that finds nothing for any reader to look at.

It runs before margins are removed, and one may split any phrase. So each message is listed by several short pieces.
"""

from bot.terraform.prose.wording import DESCRIPTIONS, ON_EACH_RUN, PERPETUAL, RECURS
from bot.terraform.syntax.searching import Wording

_PIECES = (
    r"inconsistent|cty\.|but now|new value|final plan|planned (?:action|value|an inv)|expanding|applying changes",
    r"invalid (?:plan|result|object|identity)|null object|indicated|unknown value|write-only attribute|tolerating",
    r"has (?:appeared|vanished)|changed from \d|does not correlate|sensitive attribute|final value|mismatch reason",
    r"didn.{1,6}t match|conversion error|target type|unhandled|defines fields|framework type|missing resource state",
    r"panic:|goroutine|not respond|to respond|plugin crashed|cancelled|stack trace from|fatal error",
    r"not equivalent|top is actual|after import|no-op import|not empty|empty plan|after applying this",
    r"will be (?:updated|created|destroyed|read|replaced)|must be replaced|known after|plan to (?:update|replace)",
)
_SIGNS = (r"~[^\s>]* \S|-/\+|\+/-|[^-]-(?:>|&gt;)|[\";] =(?:>|&gt;)|<computed>",)

_ANYTHING = Wording(*_PIECES, *_SIGNS, whole_words=False)
_DESCRIBED = Wording(*(wording.pattern for wording in (ON_EACH_RUN, PERPETUAL, RECURS, *DESCRIPTIONS.values())))


def may_hold_report(text: str) -> bool:
    return _ANYTHING.is_in(text) or _DESCRIBED.is_in(text.replace("’", "'"))
