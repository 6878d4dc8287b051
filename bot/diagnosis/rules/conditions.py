"""A rule's conditions: how they are written, checked and tested."""

from collections.abc import Iterable, Mapping, Sequence, Set
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any

import re2
from packaging.version import InvalidVersion, Version
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt, StrictStr
from pydantic_core import PydanticCustomError

from bot.diagnosis.rules.facts import FACTS, Fact, FactValue
from bot.diagnosis.symptoms.symptom import Symptom

Scalar = StrictBool | StrictInt | StrictStr


def as_list(value: object) -> Sequence[object]:
    """One item may be written without its list."""
    return value if isinstance(value, list | tuple) else [value]


def suggestion(word: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(word, list(known), n=1)
    return f"; did you mean {nearest[0]}?" if nearest else ""


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    return re2.compile(pattern, options)


def _valid_pattern(pattern: str) -> str:
    try:
        _compiled(pattern)
    except re2.error as error:
        raise ValueError(f"not an RE2 pattern: {error.args[0].decode(errors='replace')}") from None
    return pattern


def _scalars(value: Any) -> object:
    """YAML reads a bare `null` as nothing, but here it names a kind of value."""
    items = as_list(value)
    if not all(item is None or isinstance(item, bool | int | str) for item in items):
        raise ValueError("should be a word, a whole number, true or false; put anything else in quotes")
    return ["null" if item is None else item for item in items]


def _bound(value: object) -> object:
    if isinstance(value, float):
        raise ValueError('put a version in quotes, as in "1.10"')
    return str(value) if isinstance(value, int) else value


def _phrase(value: object) -> object:
    return " ".join(str(value).split()) if type(value) in (str, int) else value


def _valid_bound(bound: str) -> str:
    Version(bound)
    return bound


_WHOLE_MESSAGE = "would have to equal the whole message; write `{contains: PHRASE}`"
_SETS = (set, frozenset)  # built once: every condition of every rule asks
_OneOrMore = Scalar | list[Scalar | None] | None
Scalars = Annotated[tuple[Scalar, ...], BeforeValidator(_scalars, json_schema_input_type=_OneOrMore)]
Bound = Annotated[str, AfterValidator(_valid_bound), BeforeValidator(_bound, json_schema_input_type=str | int)]


class Check(BaseModel):
    """What one fact must be. A fact that the paste does not give passes `none_of` and fails the rest."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    any_of: Scalars = ()
    none_of: Scalars = ()
    matches: Annotated[str, Field(max_length=1000), AfterValidator(_valid_pattern)] | None = None
    contains: Annotated[str, Field(min_length=1, max_length=1000), BeforeValidator(_phrase)] | None = None
    at_least: Bound | None = None
    below: Bound | None = None

    def passes(self, value: FactValue, searches: dict[tuple[str, str], bool]) -> bool:
        if self.any_of and not _is_among(value, self.any_of):
            return False
        if self.none_of and _is_among(value, self.none_of):
            return False
        if self.matches is not None and not (isinstance(value, str) and _search(self.matches, value, searches)):
            return False
        if self.contains and not (isinstance(value, str) and _search(_in_any_case(self.contains), value, searches)):
            return False
        return (self.at_least is None and self.below is None) or self._is_in_range(value)

    def _is_in_range(self, value: FactValue) -> bool:
        try:
            version = Version(str(value))
        except InvalidVersion:
            return False
        return Version(self.at_least or "0") <= version and (self.below is None or version < Version(self.below))

    def __str__(self) -> str:
        parts = [
            self.any_of and " or ".join(map(show, self.any_of)),
            self.none_of and "not " + " or ".join(map(show, self.none_of)),
            self.matches and f"matching {self.matches}",
            self.contains and f'containing "{self.contains}"',
            self.at_least and f"at least {self.at_least}",
            self.below and f"below {self.below}",
        ]
        return " and ".join(part for part in parts if part)


def show(value: FactValue) -> str:
    if isinstance(value, Set):
        return ", ".join(sorted(value)) or "none"
    return "not known" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _is_among(value: FactValue, wanted: tuple[Scalar, ...]) -> bool:
    return not value.isdisjoint(wanted) if isinstance(value, _SETS) else value in wanted


@lru_cache(maxsize=1024)
def _in_any_case(phrase: str) -> str:
    return "(?i)" + r"\s+".join(map(re2.escape, phrase.split()))


def _search(pattern: str, text: str, searches: dict[tuple[str, str], bool]) -> bool:
    if (pattern, text) not in searches:
        searches[pattern, text] = _compiled(pattern).search(text.encode(errors="replace")) is not None
    return searches[pattern, text]


def _misuse(fact: Fact, check: Check) -> str | None:
    words = (*check.any_of, *check.none_of)
    has_range = check.at_least is not None or check.below is not None
    wanted = {"flag": bool, "count": int}.get(fact.type, str)
    searches = check.matches is not None or check.contains is not None
    if not (words or has_range or searches):
        return "says nothing about the fact"
    if any(type(word) is not wanted for word in words):
        return {bool: "should be true or false", int: "should be a whole number", str: "should be text"}[wanted]
    if strange := [word for word in words if fact.values and word not in fact.values]:
        return f"is never {strange[0]}; it is one of {', '.join(fact.values)}"
    if searches and fact.type != "text":
        return f"is not text, so `{'contains' if check.contains else 'matches'}` does not apply"
    if has_range and fact.type not in ("count", "version"):
        return "is not a count or a version, so `at_least` and `below` do not apply"
    return None


def _valid_conditions(conditions: dict[str, Check]) -> dict[str, Check]:
    for name, check in conditions.items():
        if name == "message" and (check.any_of or check.none_of):
            raise PydanticCustomError("condition", "{reason}", {"reason": _WHOLE_MESSAGE, "key": name})
        reason = _misuse(FACTS[name], check) if name in FACTS else f"unknown fact{suggestion(name, FACTS)}"
        if reason:
            raise PydanticCustomError("condition", "{reason}", {"reason": reason, "key": name})
    return {name: conditions[name] for name in FACTS if name in conditions}


def _check(value: object) -> object:
    return value if isinstance(value, Mapping | Check) else {"any_of": value}


Conditions = Annotated[
    dict[str, Annotated[Check, BeforeValidator(_check, json_schema_input_type=Check | _OneOrMore)]],
    Field(json_schema_extra={"propertyNames": {"enum": list(FACTS)}}),
    AfterValidator(_valid_conditions),
]
# All of one mapping must hold, and any one mapping of the list is enough.
Alternatives = Annotated[
    tuple[Conditions, ...], BeforeValidator(as_list, json_schema_input_type=Conditions | list[Conditions])
]


def passes(name: str, check: Check, symptom: Symptom) -> bool:
    return check.passes(FACTS[name].read(symptom), symptom.within.context.searches)


def holds(alternatives: Iterable[Mapping[str, Check]], symptom: Symptom) -> bool:
    searches = symptom.within.context.searches
    for conditions in alternatives:
        for name, check in conditions.items():
            if not check.passes(FACTS[name].read(symptom), searches):
                break
        else:
            return True
    return False
