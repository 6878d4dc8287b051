"""Whether the reporter says that they took an argument out of their configuration."""

import re
from dataclasses import dataclass

from bot.terraform.syntax.searching import Phrases

_SENTENCE_END = re.compile(r"[.!?](?=\s)|\n")
_WORD = re.compile(r"[a-z0-9]++")
_CODE_NAME = re.compile(r"`|[a-z]_[a-z]")

_TAKE_OUT = (
    r"(?:remov(?:e|ed|ing)|delet(?:e|ed|ing)|drop(?:ped|ping)?|clear(?:ed|ing)?|un-?set(?:ting)?|blank(?:ed|ing)"
    r"|(?:comment(?:ed|ing)?|tak(?:e|en|ing)|took) (?:\S+ ){0,3}out|stop(?:ped)? (?:setting|using)|no longer set"
    r"|(?:set|setting|chang\w+) (?:\S+ ){1,3}to `?null)\b"
)
_TAKEN_OUT = r"(?:removed|deleted|dropped|cleared|unset|commented out|taken out)"
# The one who removes must be a person: "Terraform wants to remove it" tells of a diff.
_BY_REPORTER = Phrases(
    rf"(?:^|\b)(?:i|we|you)(?:'ve|'d)? (?:(?:have|had|then|just|later|now|only|\w+ly|tr\w+(?: to)?) )*{_TAKE_OUT}",
    rf"\b(?:i|we) ... (?:and|then) {_TAKE_OUT}",
    rf"(?:^[\W\d]*(?:bug\W+)?|^[\w`\[\]]+: |\b(?:after|when|upon|on|then|by) ){_TAKE_OUT}",
    rf"\b(?:cannot|can't|can not|unable to|impossible to|no way to) {_TAKE_OUT}",
    rf"\b(?:cannot|can't|can not) be {_TAKEN_OUT}|\bcommented out|^\W*removal of\b",
    rf"\b{_TAKEN_OUT} (?:from|of) (?:\w+ ){{0,2}}(?:config|code|hcl|resource block|module|\S*\.tf\b)",
    whole_words=False,
)
_ARGUMENT = r"(?:line|argument|attribute|block|setting|field|value|option|parameter)s?"
_SOME_ARGUMENT = Phrases(
    rf"{_TAKE_OUT} (?:it|them|(?:\w+ ){{0,2}}{_ARGUMENT})\b",
    rf"(?:comment\w*|tak\w+|took) (?:it|them|\w+ {_ARGUMENT}) out\b",
)
_OF_STATE = Phrases(r"from (?:\w+ ){0,2}state\b|state rm\b")


@dataclass(frozen=True, slots=True)
class Removals:
    words: frozenset[str]  # of the sentences that tell of one
    is_unnamed: bool  # "I commented the line out"

    def include(self, attribute: str) -> bool:
        """By its own name, or that of a block around it."""
        names = (_WORD.findall(name.lower()) for name in attribute.split("."))
        return self.is_unnamed or any(words and self.words.issuperset(map(_singular, words)) for words in names)


def read_removals(prose: str) -> Removals:
    sentences = (one for one in _SENTENCE_END.split(prose.lower()) if _BY_REPORTER.is_in(one))
    told = [one for one in sentences if not _OF_STATE.is_in(one)]
    return Removals(
        frozenset(_singular(word) for one in told for word in _WORD.findall(one)),
        any(_SOME_ARGUMENT.is_in(one) and not _CODE_NAME.search(one) for one in told),
    )


def _singular(word: str) -> str:
    return word.removesuffix("s")
