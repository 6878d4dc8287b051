"""The body of a resource in a plan from before 0.12, or from an old test: `rule.0.port: "80" => "443"`."""

import re
from collections import defaultdict
from dataclasses import replace

from bot.terraform.limits import MAX_PAIRED_BLOCKS
from bot.terraform.plans.pairing import likest_pairs
from bot.terraform.report import Change, Reason
from bot.terraform.syntax.flatmaps import flat_changes
from bot.terraform.syntax.literals import QUOTED, unescape
from bot.terraform.syntax.paths import flat_path
from bot.terraform.values import Hidden, Items, Null, Text, Unknown, Value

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
    found = flat_changes(after, before, has_objects=False)
    for key in _counts_of_blanks(before, after):
        found[key] = replace(found[key], expected=Items(()), actual=Null())
    changes = [replace(change, forces_replacement=key in forcing) for key, change in found.items()]
    changes += (
        Change(Reason.VALUE_CHANGED, flat_path(key, before), _SENSITIVE, _SENSITIVE, forces_replacement=key in forcing)
        for key in secret
    )
    return changes, number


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
        gone = {element: _members(element, elements[element], before) for element in leaving[:MAX_PAIRED_BLOCKS]}
        new = {element: _members(element, elements[element], after) for element in coming[:MAX_PAIRED_BLOCKS]}
        pairs = likest_pairs(gone, new)
        for element in leaving:
            if element in pairs:
                _join(element, pairs[element], elements, before, after, forcing)
            else:  # its members are printed as zeros, which nobody configured
                after.update((key, Null()) for key in elements[element] if after[key] != before[key])


def _members(element: str, keys: list[str], side: _Side) -> set[tuple[str, object]]:
    texts = ((key.removeprefix(element), value.value) for key in keys if isinstance(value := side[key], Text))
    return {(name, text.lower()) for name, text in texts if text not in ("0", "false")}


def _join(old: str, new: str, elements: dict[str, list[str]], before: _Side, after: _Side, forcing: set[str]) -> None:
    is_unknown = "~" in new  # a hash that cannot be worked out yet: the element changes as a whole
    for key in elements[new] + (elements[old] if is_unknown else []):
        joined = old if is_unknown else old + key.removeprefix(new)
        was, becomes = before.pop(key), after.pop(key)
        before.setdefault(joined, Hidden() if is_unknown else was)
        after[joined] = Unknown() if is_unknown else becomes
        if key in forcing:
            forcing.add(joined)


def _counts_of_blanks(before: _Side, after: _Side) -> list[str]:
    """`roles.#: "0" => "1"` with no value under it: an empty block or an empty string, which is never stored."""
    filled = {key.partition(".")[0] for key in before if before[key] != after[key] and not key.endswith(".#")}
    counts = (key for key in before if key.endswith(".#") and key.count(".") == 1 and key[:-2] not in filled)
    return [key for key in counts if before[key] in (Null(), Text("0")) and after[key] == Text("1")]
