"""Searching text whose sentences may be wrapped anywhere."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import re2

_TOKEN = re.compile(r"\\.|\[(?:\\.|[^\]\\])*+\]|[()|]")


def phrase(pattern: str) -> re.Pattern[str]:
    """Compile a pattern whose spaces stand for any white space, or none: joining wrapped lines can lose them."""
    return re.compile(pattern.replace(" ", r"\s*+"))


def up_to_next(matches: Sequence[re.Match[str]], end: int) -> Iterator[tuple[re.Match[str], int]]:
    """Each match, and where its text ends: at the next match, or for the last one at `end`."""
    return zip(matches, [*(found.start() for found in matches[1:]), end], strict=False)


class Phrases:
    """Any of several phrases. In a phrase, ` ... ` stands for any words of the same sentence."""

    def __init__(self, *phrases: str, whole_words: bool = True) -> None:
        self.pattern = "|".join(map(_spelled_out, phrases))
        self._whole_words = whole_words

    @cached_property
    def _compiled(self) -> Any:
        return re2.compile((rf"\b(?:{self.pattern})" if self._whole_words else self.pattern).encode())

    def is_in(self, text: str) -> bool:
        return self._compiled.search(text.encode(errors="replace").lower()) is not None

    def removed_from(self, text: str) -> str:
        return str(self._compiled.sub(b" . ", text.lower().encode(errors="replace")).decode(errors="replace"))


class PhraseSet:
    """Tells which of several phrases a text holds. Each alternative of a phrase counts as one of its own."""

    def __init__(self, *phrases: str) -> None:
        self._set = re2.Set.SearchSet()
        alternatives = dict.fromkeys(one for phrase in phrases for one in _alternatives(phrase))
        self._numbers: dict[str, int] = {one: self._set.Add(_spelled_out(one).encode()) for one in alternatives}
        self._set.Compile()

    def numbers_of(self, *phrases: str) -> frozenset[int]:
        return frozenset(self._numbers[one] for phrase in phrases for one in _alternatives(phrase))

    def found_in(self, text: str) -> list[int]:
        """A number for each."""
        return self._set.Match(text.encode(errors="replace").lower()) or []


def _spelled_out(phrase: str) -> str:
    return phrase.replace(" ... ", r"\b[^.!?\n]*\b").replace(" ", r"\s+")


def _alternatives(pattern: str) -> Iterator[str]:
    start = depth = 0
    for token in _TOKEN.finditer(pattern):
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == "|" and not depth:
            yield pattern[start : token.start()]
            start = token.end()
    yield pattern[start:]
