"""Searching text whose sentences may be wrapped anywhere."""

import re
from collections.abc import Iterator, Sequence

import re2


def phrase(pattern: str) -> re.Pattern[str]:
    """Compile a pattern whose spaces stand for any white space, or none: joining wrapped lines can lose them."""
    return re.compile(pattern.replace(" ", r"\s*+"))


def up_to_next(matches: Sequence[re.Match[str]], end: int) -> Iterator[tuple[re.Match[str], int]]:
    """Each match, and where its text ends: at the next match, or for the last one at `end`."""
    return zip(matches, [*(found.start() for found in matches[1:]), end], strict=False)


class Phrases:
    """Any of several phrases. In a phrase, ` ... ` stands for any words of the same sentence."""

    def __init__(self, *phrases: str, whole_words: bool = True) -> None:
        self.pattern = "|".join(phrase.replace(" ... ", r"\b[^.!?\n]*\b").replace(" ", r"\s+") for phrase in phrases)
        self._compiled = re2.compile((rf"\b(?:{self.pattern})" if whole_words else self.pattern).encode())

    def is_in(self, text: str) -> bool:
        return self._compiled.search(text.lower().encode(errors="replace")) is not None

    def removed_from(self, text: str) -> str:
        return str(self._compiled.sub(b" . ", text.lower().encode(errors="replace")).decode(errors="replace"))
