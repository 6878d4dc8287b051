"""The `{names}` that a rule's text may use. Each gives Markdown without a pasted value, and reads well without data."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bot.diagnosis.differences.comparison import DETAILS, kind_of
from bot.diagnosis.repairs.source_facts import misreading
from bot.diagnosis.symptoms.symptom import Symptom
from bot.terraform.errors.consistency import INCONSISTENT_RESULT
from bot.terraform.privacy.attributes import ShownAttribute
from bot.terraform.report import Reason
from bot.terraform.values import Bool, Items, Members, Number, Text

MAX_NAMES = 4

_PLACEHOLDER = re.compile(r"(?<![$%])\{([a-z_]+)\}")  # `${x}` and `%{x}` are Terraform's
_EMPTY_FORMS = {Text: '`""`', Items: "`[]`", Members: "`{}`", Number: "`0`", Bool: "`false`"}


@dataclass(frozen=True, slots=True)
class Placeholder:
    description: str
    read: Callable[[Symptom], str | None]
    fallback: str
    read_in_sentence: Callable[[Symptom], str | None] | None = None  # where a clause's wording would not do


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def joined_with_and(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _code(name: str | None) -> str | None:
    return f"`{name}`" if name else None


def _attribute(shown: ShownAttribute | None, unnamed: str) -> str | None:
    return shown.worded(unnamed) if shown else None


def _attribute_in_advice(symptom: Symptom) -> str | None:
    """Advice is not about just any attribute inside it; nor about a whole list or map, where one entry is wrong."""
    shown, change = symptom.shown_attribute, symptom.change
    ends_in_entry = any(not isinstance(step, str) for step in change.path.steps[-1:])
    is_one_value = change.reason is Reason.VALUE_CHANGED and symptom.difference.kind != "order"
    if shown and not shown.is_inside and ends_in_entry and is_one_value:
        return f"the affected entry of `{shown.path}`"
    return _attribute(shown, "the affected attribute")


def _moved(symptom: Symptom, side: int, unnamed: str) -> str | None:
    dotted = symptom.move and symptom.move[side]
    path = next((change.path for change in symptom.report.changes if change.path.dotted == dotted), None)
    return _attribute(symptom.shown(path), unnamed) if path else None


def _may_name_member(symptom: Symptom, name: str) -> bool:
    path = symptom.change.path
    shown = symptom.shown(replace(path, steps=(*path.steps, name)))
    return shown == ShownAttribute(f"{symptom.attribute}.{name}")


def _members(symptom: Symptom, names: Sequence[str], kind: str) -> str:
    shown = [f"`{name}`" for name in islice((one for one in names if _may_name_member(symptom, one)), MAX_NAMES)]
    if not shown:
        return f"the one that is {kind}" if len(names) == 1 else f"the {len(names)} that are {kind}"
    more = [f"{len(names) - len(shown)} more"] if len(names) > len(shown) else []
    return f"{joined_with_and(shown + more)} ({kind})"


def _empty_form(symptom: Symptom) -> str | None:
    values = (symptom.change.expected, symptom.change.actual)
    return next((_EMPTY_FORMS[type(value)] for value in values if kind_of(value) in ("empty", "zero")), None)


def _suspects(symptom: Symptom) -> str | None:
    element = symptom.change.expected
    if not isinstance(element, Members) or element.is_map:
        return None
    kinds = {name: kind_of(value) for name, value in element.members.items()}
    # After apply an unknown member matches anything, so it cannot be the one that differs.
    order = ("null", "empty") if symptom.report.signature == INCONSISTENT_RESULT else ("unknown", "null", "empty")
    groups = {wanted: [name for name, kind in kinds.items() if kind == wanted] for wanted in order}
    return "; ".join(_members(symptom, names, kind) for kind, names in groups.items() if names) or None


PLACEHOLDERS = {
    "attribute": Placeholder(
        "The attribute's dotted path; or \"an attribute inside `rules`\", where the rest may be the user's",
        lambda s: _attribute(s.shown_attribute, "an attribute"),
        "the attribute",
        _attribute_in_advice,
    ),
    "resource_type": Placeholder("The resource type", lambda s: _code(s.report.resource_type), "the resource"),
    "provider": Placeholder(
        "The provider that the error blames",
        lambda s: s.report.provider and f"the `{s.report.provider}` provider",
        "the provider named in the error",
    ),
    "upstream_type": Placeholder("Where the value came from", lambda s: _code(s.upstream_type), "another resource"),
    "moved_from": Placeholder(
        "The attribute in which a value was expected", lambda s: _moved(s, 0, "one attribute"), "one attribute"
    ),
    "moved_to": Placeholder("The one in which it came back", lambda s: _moved(s, 1, "another one"), "another one"),
    "sibling": Placeholder(
        "The attribute from whose field of the API's answer it is stored",
        lambda s: _code(wrong.sibling) if (wrong := misreading(s)) else None,
        "another attribute",
    ),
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
    is_sentence = text.rstrip().endswith((".", "?"))

    def words(match: re.Match[str]) -> str:
        placeholder = PLACEHOLDERS[match[1]]
        read = (is_sentence and placeholder.read_in_sentence) or placeholder.read
        found = read(symptom) or placeholder.fallback
        starts_sentence = text.endswith(". ", 0, match.start())
        return capitalised(found) if starts_sentence else found

    return _PLACEHOLDER.sub(words, text)
