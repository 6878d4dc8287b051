"""The values in Terraform's errors, which are printed as Go source: `cty.StringVal("a")`.

Nothing here fails. What is cut off or mangled is marked `cut_off`, or is `Hidden`.
"""

import re
from decimal import Decimal

from bot.terraform.limits import MAX_ELEMENTS, MAX_NESTING, Budget
from bot.terraform.report import SCHEMA_NAME
from bot.terraform.syntax.literals import CONSTANTS, NUMBER, QUOTED, unescape
from bot.terraform.syntax.searching import phrase
from bot.terraform.values import Hidden, Items, Members, Null, Number, Text, Unknown, Value

_CONSTANTS: dict[str, Value] = {
    **CONSTANTS,
    "nilval": Null(),
    "unknown": Unknown(),
    "dynamicval": Unknown(),
    "emptytupleval": Items(()),
    "emptyobjectval": Members({}),
}
_TYPED_CONSTANTS: dict[str, Value] = {
    "nullval": Null(),
    "unknownval": Unknown(),
    "listvalempty": Items(()),
    "setvalempty": Items((), is_set=True),
    "mapvalempty": Members({}, is_map=True),
}

# Without `cty.` too, and as plain literals, since people retype values.
_START = re.compile(rf"[\s`]*+(?:(?:cty\.\s?)?([A-Za-z]++|\[\]|\{{\}})|({QUOTED})|({NUMBER}))", re.DOTALL)
_STRING_ARGUMENT = re.compile(rf"\(\s*+({QUOTED})\s*+\)", re.DOTALL)
_STRING_OPENING = re.compile(r'\(\s*+"')
# The closing `")`, or else the words that follow a value.
_STRING_ENDING = phrase(r'("\))(?=[\s,.}`]|\Z)|but now (?:cty\.|null)|does not (?:correlate|match config)')
_NUMBER_ARGUMENT = re.compile(rf'\(\s*+"?({NUMBER})"?\s*+\)')
_COLLECTION_OPENING = phrase(r"\( (?:\[\]|map\[string\])? (?:cty\.)?(?:Value)? \{")
_COLLECTION_CLOSING = phrase(r" ,? \} \)?")
_COMMA = phrase(" ,")
_MEMBER_NAME = re.compile(rf"\s*+({QUOTED})\s*+:", re.DOTALL)
# A call on a value, such as `.RefineNotNull()` or `.Mark(marks.Sensitive)`.
_METHOD = re.compile(r"\.(?:Refine\w*|NotNull|Null|StringPrefix\w*|\w+Bound|CollectionLength|NewValue|\w*Marks?)(?=\()")
_BRACKET = re.compile(r'[()]|"(?:[^"\\]++|\\.)*+"?|but\s+now', re.DOTALL)
_LINE_BREAKS = re.compile(r"\n+")


class ValueReader:
    """Reads values from `text[position:end]`, and moves `position` past them."""

    def __init__(self, text: str, position: int, end: int, budget: Budget) -> None:
        self.text = text
        self.position = position
        self.end = end
        self.budget = budget

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.position, self.end)
        if found:
            self.position = found.end()
        return found

    def read(self, depth: int = 0) -> Value:
        before = self.position
        start = self.take(_START) if self.budget.allows(depth, MAX_NESTING) else None
        if not start:
            return Hidden()
        if start[2]:
            return _text(start[2][1:-1])
        if start[3]:
            return Number(Decimal(start[3]))
        value = self._constructed(start[1].lower(), depth)
        if value is None:
            self.position = before
            return Hidden()
        while self.take(_METHOD):
            self._skip_arguments()
        return value

    def _constructed(self, name: str, depth: int) -> Value | None:
        if name in _TYPED_CONSTANTS:
            self._skip_arguments()
            return _TYPED_CONSTANTS[name]
        if name == "stringval":
            return self._string()
        if name in ("numberintval", "numberfloatval", "numberuintval", "numberval", "mustparsenumberval"):
            number = self.take(_NUMBER_ARGUMENT)
            if not number:
                self._skip_arguments()
            return Number(Decimal(number[1])) if number else Hidden()
        if name in ("listval", "setval", "tupleval"):
            return self._items(depth, is_set=name == "setval")
        if name in ("mapval", "objectval"):
            return self._members(depth, is_map=name == "mapval")
        return _CONSTANTS.get(name)

    def _string(self) -> Value:
        if whole := self.take(_STRING_ARGUMENT):
            return _text(whole[1][1:-1])
        if not self.take(_STRING_OPENING):
            self._skip_arguments()
            return Hidden()
        # Either it is cut off, or Markdown ate the backslashes before its inner quotes.
        start = self.position
        ending = _STRING_ENDING.search(self.text, start, self.end)
        if ending and ending[1]:
            self.position = ending.end()
            return _text(self.text[start : ending.start()])
        self.position = ending.start() if ending else self.end
        return _text(self.text[start : self.position].partition("\n\n")[0].rstrip(", \n`"), cut_off=True)

    def _items(self, depth: int, *, is_set: bool) -> Items:
        items: list[Value] = []
        more = self.take(_COLLECTION_OPENING)
        while more and not _COLLECTION_CLOSING.match(self.text, self.position, self.end):
            before = self.position
            item = self.read(depth + 1)
            if self.position == before:
                break
            items.append(item)
            more = self._comma(len(items))
        return Items(tuple(items), is_set, cut_off=not self.take(_COLLECTION_CLOSING))

    def _members(self, depth: int, *, is_map: bool) -> Members:
        members: dict[str, Value] = {}
        more = self.take(_COLLECTION_OPENING)
        while more and (name := self.take(_MEMBER_NAME)):
            members[_unwrap(name[1][1:-1])] = self.read(depth + 1)
            more = self._comma(len(members))
        # An object of dynamic type has the user's keys for names.
        is_map = is_map or not all(map(SCHEMA_NAME.fullmatch, members))
        return Members(members, is_map, cut_off=not self.take(_COLLECTION_CLOSING))

    def _comma(self, elements: int) -> re.Match[str] | None:
        comma = self.take(_COMMA)
        return comma if comma and self.budget.allows(elements, MAX_ELEMENTS) else None

    def _skip_arguments(self) -> None:
        if not self.text.startswith("(", self.position, self.end):
            return
        depth = 0
        for token in _BRACKET.finditer(self.text, self.position, self.end):
            if token[0].startswith("but"):
                self.position = token.start()
                return
            depth += (token[0] == "(") - (token[0] == ")")
            if depth == 0:
                self.position = token.end()
                return
        self.position = self.end


def _unwrap(quoted: str) -> str:
    return unescape(_LINE_BREAKS.sub(" ", quoted) if "\n" in quoted else quoted)


def _text(quoted: str, *, cut_off: bool = False) -> Text:
    value = _unwrap(quoted)
    shortened = value.removesuffix("...").removesuffix("…")
    return Text(shortened, cut_off=cut_off or shortened != value, rewrapped="\n" in quoted)
