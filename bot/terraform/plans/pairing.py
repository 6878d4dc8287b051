"""A set shows an edited element as one removed and one added. This finds which belong together."""

from collections.abc import Hashable, Mapping, Set
from typing import TypeVar

_Element = TypeVar("_Element", bound=Hashable)


def likest_pairs(
    removed: Mapping[_Element, Set[Hashable]], added: Mapping[_Element, Set[Hashable]]
) -> dict[_Element, _Element]:
    """By the members that they share. Elements with nothing in common are a pair only if no other is left."""
    scored = [
        (len(before & after) / len(before | after), old, new)
        for old, before in removed.items()
        for new, after in added.items()
        if not before.isdisjoint(after)
    ]
    pairs: dict[_Element, _Element] = {}
    for _, old, new in sorted(scored, key=lambda candidate: -candidate[0]):
        if old not in pairs and new not in pairs.values():
            pairs[old] = new
    if len(removed) == len(added) == len(pairs) + 1:
        (old,), (new,) = removed.keys() - pairs.keys(), added.keys() - pairs.values()
        pairs[old] = new
    return pairs
