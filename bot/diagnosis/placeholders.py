"""The `{names}` that a rule's text may use. Each gives Markdown without a pasted value, and reads well without data."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.diagnosis.comparison import DETAILS, kind_of
from bot.diagnosis.symptom import Symptom
from bot.terraform.errors.consistency import INCONSISTENT_RESULT
from bot.terraform.values import Bool, Items, Members, Number, Text

MAX_NAMES = 4

_PLACEHOLDER = re.compile(r"(?<![$%])\{([a-z_]+)\}")  # `${x}` and `%{x}` are Terraform's
_SCHEMA_NAME = re.compile(r"[a-z][a-z0-9_]{0,63}")
_EMPTY_FORMS = {Text: '`""`', Items: "`[]`", Members: "`{}`", Number: "`0`", Bool: "`false`"}


@dataclass(frozen=True, slots=True)
class Placeholder:
    description: str
    read: Callable[[Symptom], str | None]
    fallback: str


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def joined_with_and(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _code(name: str | None) -> str | None:
    return f"`{name}`" if name else None


def _names(names: Sequence[str]) -> str:
    shown = [f"`{name}`" for name in names[:MAX_NAMES]]
    if len(names) > MAX_NAMES:
        shown.append(f"{len(names) - MAX_NAMES} more")
    return joined_with_and(shown)


def _empty_form(symptom: Symptom) -> str | None:
    values = (symptom.change.expected, symptom.change.actual)
    return next((_EMPTY_FORMS[type(value)] for value in values if kind_of(value) in ("empty", "zero")), None)


def _suspects(symptom: Symptom) -> str | None:
    element = symptom.change.expected
    if not isinstance(element, Members) or element.is_map:
        return None
    kinds = {name: kind_of(value) for name, value in element.members.items() if _SCHEMA_NAME.fullmatch(name)}
    # After apply an unknown member matches anything, so it cannot be the one that differs.
    order = ("null", "empty") if symptom.report.signature == INCONSISTENT_RESULT else ("unknown", "null", "empty")
    groups = {wanted: [name for name, kind in kinds.items() if kind == wanted] for wanted in order}
    return "; ".join(f"{_names(names)} ({kind})" for kind, names in groups.items() if names) or None


PLACEHOLDERS = {
    "attribute": Placeholder("The attribute's dotted path", lambda s: _code(s.attribute), "the attribute"),
    "resource_type": Placeholder("The resource type", lambda s: _code(s.report.resource_type), "the resource"),
    "provider": Placeholder(
        "The provider that the error blames",
        lambda s: s.report.provider and f"the `{s.report.provider}` provider",
        "the provider named in the error",
    ),
    "upstream_type": Placeholder("Where the value came from", lambda s: _code(s.upstream_type), "another resource"),
    "moved_from": Placeholder(
        "The attribute in which a value was expected", lambda s: _code(s.move and s.move[0]), "one attribute"
    ),
    "moved_to": Placeholder("The one in which it came back", lambda s: _code(s.move and s.move[1]), "another one"),
    "difference": Placeholder(
        'The end of "the two values differ …"', lambda s: DETAILS.get(s.difference.detail or ""), "only in form"
    ),
    "empty": Placeholder('The empty side: `""`, `[]`, `{}`, `0` or `false`', _empty_form, "an empty value"),
    "suspects": Placeholder(
        "The members of a set element that are unknown, null or empty", _suspects, "those that are unset or empty"
    ),
    "function": Placeholder("The function that panicked", lambda s: _code(s.panic_function), "the provider"),
}


def placeholders_in(text: str) -> Iterable[str]:
    return _PLACEHOLDER.findall(text)


def fill(text: str, symptom: Symptom) -> str:
    def words(match: re.Match[str]) -> str:
        placeholder = PLACEHOLDERS[match[1]]
        found = placeholder.read(symptom) or placeholder.fallback
        starts_sentence = text.endswith(". ", 0, match.start())
        return capitalised(found) if starts_sentence else found

    return _PLACEHOLDER.sub(words, text)
