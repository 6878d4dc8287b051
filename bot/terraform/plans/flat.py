"""The body of a resource in a plan from before 0.12, or from an old test: `rule.0.port: "80" => "443"`."""

import re
from collections import defaultdict
from dataclasses import replace

from bot.terraform.report import Change, Path, Reason
from bot.terraform.syntax.flatmaps import flat_changes
from bot.terraform.syntax.literals import QUOTED, unescape
from bot.terraform.syntax.paths import flat_path
from bot.terraform.values import Hidden, Null, Text, Unknown, Value

_VALUE = rf"{QUOTED}|<computed>|<sensitive>"
# `rule.0.port: "80" => "443"`, as the key, the old value if there is one, and the new value.
FLAT_ENTRY = re.compile(rf'([a-z_]\w*+(?:\.[^"]{{1,600}}?)?):\s*+(?:({_VALUE})\s*+=>\s*+)?({_VALUE}|"(?=.))')
# The `.1234567` in `rule.1234567.port`; `.~1234567` if it is not known yet.
_SET_HASH = re.compile(r"\.~?-?\d{5,}(?=\.|$)")

_SENSITIVE = Hidden(sensitive=True)

_Side = dict[str, Value]


def read_flat_body(lines: list[str], start: int, end: int) -> tuple[list[Change], int]:
    """Read entries while there are any. Return the next line's number too."""
    before: _Side = {}
    after: _Side = {}
    forcing: set[str] = set()
    secret: list[str] = []  # changed, though both sides read alike
    number = start
    while number < end and ((entry := FLAT_ENTRY.match(line := lines[number].strip())) or line in ("", "...")):
        number += 1
        if entry and entry[2]:
            before[entry[1]], after[entry[1]] = _value(entry[2]), _value(entry[3])
            if "forces new resource" in line:
                forcing.add(entry[1])
            if entry[2] == entry[3] == "<sensitive>" and line.endswith(("changed)", "resource)")):
                secret.append(entry[1])
    _pair_set_elements(before, after, forcing)
    changes = [
        replace(change, forces_replacement=key in forcing) for key, change in flat_changes(after, before).items()
    ]
    changes += (
        Change(Reason.VALUE_CHANGED, flat_path(key, before), _SENSITIVE, _SENSITIVE, forces_replacement=key in forcing)
        for key in secret
    )
    return changes + _blank_elements(before, after), number


def _value(printed: str) -> Value:
    if printed == "<sensitive>":
        return _SENSITIVE
    if printed.strip('"') == "<computed>" or printed.startswith('"${'):
        return Unknown()
    if printed == '"':
        return Hidden()
    # These plans print an absent value as an empty string.
    return Null() if printed == '""' else Text(unescape(printed[1:-1]))


def _pair_set_elements(before: _Side, after: _Side, forcing: set[str]) -> None:
    """An edited element leaves under one hash and comes back under another. Give the new one the old one's keys."""
    elements: dict[str, list[str]] = defaultdict(list)
    for key in before:
        if found := _SET_HASH.search(key):
            elements[key[: found.end()]].append(key)
    sets: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for element, keys in elements.items():
        leaving, coming = sets[element.rpartition(".")[0]]
        if all(before[key] == Null() for key in keys):
            coming.append(element)
        elif all(after[key] in (Null(), Text("0"), Text("false")) for key in keys):
            leaving.append(element)
    for leaving, coming in sets.values():
        if len(leaving) == len(coming) == 1:
            _join(leaving[0], coming[0], elements, before, after, forcing)
        elif not coming:  # the members of a removed element are printed as zeros, which nobody configured
            after.update((key, Null()) for element in leaving for key in elements[element] if after[key] != before[key])


def _join(old: str, new: str, elements: dict[str, list[str]], before: _Side, after: _Side, forcing: set[str]) -> None:
    is_unknown = "~" in new  # a hash that cannot be worked out yet: the element changes as a whole
    for key in elements[new] + (elements[old] if is_unknown else []):
        joined = old if is_unknown else old + key.removeprefix(new)
        was, becomes = before.pop(key), after.pop(key)
        before.setdefault(joined, Hidden() if is_unknown else was)
        after[joined] = Unknown() if is_unknown else becomes
        if key in forcing:
            forcing.add(joined)


def _blank_elements(before: _Side, after: _Side) -> list[Change]:
    """`roles.0: "" => ""` under a count that grows: an empty string, which is never stored."""
    return [
        Change(Reason.VALUE_CHANGED, Path((name, int(index))), expected=Text(""), actual=Null())
        for name, _, index in (key.partition(".") for key in before if before[key] == after[key] == Null())
        if index.isdecimal() and len(index) < 12 and before.get(f"{name}.#") != after.get(f"{name}.#")
    ]
