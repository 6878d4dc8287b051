"""Whether the reporter says that they took an argument out of their configuration, or put one in."""

import re
from dataclasses import dataclass

from bot.terraform.syntax.searching import Phrases

_SENTENCE_END = re.compile(r"[.!?](?=\s)|\n")
_WORD = re.compile(r"[a-z0-9]++")
_CODE_NAME = re.compile(r"`|[a-z]_[a-z]")
_DIFF_LINE = re.compile(r"^([-+]) {2,}+(\w++) *+=(?![^\n]*->)", re.MULTILINE)

_TAKE_OUT = (
    r"(?:(?:remov|delet|revok)(?:e|es|ed|ing|al)|drop(?:s|ped|ping)?|clear(?:s|ed|ing)?|un-?set(?:ting)?|rid of"
    r"|blank(?:ed|ing)|(?:comment(?:ed|ing)?|tak(?:e|en|ing)|took) (?:\S+ ){0,3}out|stop(?:ped)? (?:setting|using)"
    r"|no longer set|(?:set|setting|chang\w+) (?:\S+ ){1,6}(?:to|=) `?null"
    r"|(?:second|then) (?:re-?)?(?:apply|update|run) (?:\w+ ){0,2}without)\b"
)
_REMOVAL = Phrases(_TAKE_OUT)
_TOOL = r"(?:terraform|tofu|plans?|diff|provider|api|server|service|it|wants|tries|keeps)\b`?"
_REPORTERS_OWN = Phrases(
    rf"(?:i|we|you)(?:'ve|'d)? (?:(?:have|had|then|just|later|now|only|\w+ly|tr\w+(?: to)?) )*{_TAKE_OUT}",
    rf"(?:after|when|upon|on|by|then|cannot|can't|unable to|fails? to|does not|doesn't|allow|support) {_TAKE_OUT}",
    rf"^\W*{_TAKE_OUT}|{_TAKE_OUT} from (?:\w+ ){{0,2}}(?:config|code|hcl)",
)
# "Terraform wants to remove it" tells of a diff.
_BY_TOOL = Phrases(
    rf"{_TOOL} (?:[^\s,]+ ){{0,6}}{_TAKE_OUT}",
    rf"{_TAKE_OUT} ... (?:by (?:the )?{_TOOL}|(?:every|each) (?:plan|apply|run))",
)
_ANOTHER_MATTER = Phrases(
    r"from (?:\w+ ){0,2}(?:state|logs?|output|paste|error|trace)\b|state rm\b|redact|privacy|brevity|anonymi",
    r"(?:sensitive|private|confidential|irrelevant|unrelated) (?:values|data|info|details|parts|lines|fields)",
    rf"{_TAKE_OUT} ... (?:re-?creat|creat\w+ ... again|import(?:ed|ing)?\b)",
    r"(?:removed|deleted) and (?:then )?(?:re-?)?added",
    rf"(?:never|(?:did|have|had)(?: not|n't)) {_TAKE_OUT}",
    r"(?:(?:left|leav\w+) (?:\S+ )?|(?:is|are|was|when|if) )unset|(?:is|it's|isn't) (?:not )?clear\b",
)
_ARGUMENT = r"(?:the|this|that|these|those) (?:\w+ )?(?:line|argument|attribute|block|setting|field|value|option)s?"
_SOME_ARGUMENT = Phrases(
    rf"{_TAKE_OUT} (?:it|them|{_ARGUMENT})\b", rf"(?:comment\w*|tak\w+|took) (?:it|them|{_ARGUMENT}) out\b"
)
_SOME_ENTRY = Phrases(rf"{_TAKE_OUT} (?:an?|one|some) ... (?:entr(?:y|ies)|items?|elements?|\w*list)\b")
_PUT_IN = r"(?:add(?:ed|ing)?|set(?:ting)?|specif(?:y|ied|ying)|uncomment(?:ed|ing)?|enabl(?:e|ed|ing))\b"
_ADDITION = Phrases(rf"(?:\A|(?:i|we|then|after|when) (?:(?:have|just|later|now|tr\w+ to) )*){_PUT_IN}")
_AS_A_REMEDY = Phrases(r"work.?around|avoid|fix|solve|goes away|disappear|helps|works\b|explicitly|ignore_changes")


@dataclass(frozen=True, slots=True)
class Removals:
    words: frozenset[str]  # of the sentences that tell of one
    is_unnamed: bool  # "I commented the line out"
    of_entry: bool  # "I removed an address from the list"

    def include(self, attribute: str) -> bool:
        """By its own name, or that of a block around it."""
        names = (_WORD.findall(name.lower()) for name in attribute.split("."))
        return self.is_unnamed or any(words and self.words.issuperset(map(_singular, words)) for words in names)


def read_removals(prose: str) -> Removals:
    sentences = (one for one in _SENTENCE_END.split(prose.lower()) if _REMOVAL.is_in(one))
    told = [
        one
        for one in sentences
        if not _ANOTHER_MATTER.is_in(one) and (_REPORTERS_OWN.is_in(one) or not _BY_TOOL.is_in(one))
    ]
    unnamed = [one for one in told if not _CODE_NAME.search(one)]
    return Removals(
        frozenset(_singular(word) for one in told for word in _WORD.findall(one)),
        any(map(_SOME_ARGUMENT.is_in, unnamed)),
        any(map(_SOME_ENTRY.is_in, unnamed)),
    )


def words_of_additions(prose: str) -> frozenset[str]:
    """Those of the sentences that tell of setting something, as a step towards the failure."""
    sentences = (one.lstrip(" -*") for one in _SENTENCE_END.split(prose.lower()))
    told = (one for one in sentences if _ADDITION.is_in(one) and not _AS_A_REMEDY.is_in(one))
    return frozenset(word for one in told for word in re.findall(r"\w++", one))


def removed_by_diff(text: str) -> frozenset[str]:
    """The arguments that a diff of the configuration takes out, and does not put back."""
    lines = set(_DIFF_LINE.findall(text))
    return frozenset(name for _, name in lines if ("+", name) not in lines)


def _singular(word: str) -> str:
    return word.removesuffix("s")
