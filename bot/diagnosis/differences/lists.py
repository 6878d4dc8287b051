"""What the errors about one list show together, and none of them alone."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from bot.diagnosis.differences.comparison import identity, kind_of
from bot.terraform.report import Change, Reason, Steps
from bot.terraform.values import Bool, Items

_RESIZING = {
    Reason.ELEMENT_APPEARED,
    Reason.ELEMENT_VANISHED,
    Reason.LENGTH_CHANGED,
    Reason.BLOCK_COUNT_CHANGED,
    Reason.BLOCK_SET_LENGTH_CHANGED,
}


def lists_with_moved_values(changes: Sequence[Change]) -> frozenset[Steps]:
    """The lists in which a value expected at one index turned up at another."""
    expected_at: dict[Hashable, set[int]] = defaultdict(set)
    for change in changes:
        if _can_be_traced(change) and kind_of(change.expected) == "value":
            for _, index, slot in _slots(change):
                expected_at[slot, identity(change.expected)].add(index)
    return frozenset(
        parent
        for change in changes
        if _can_be_traced(change)
        for parent, index, slot in _slots(change)
        if not expected_at.get((slot, identity(change.actual)), set()) <= {index}
    )


def permuted_lists(changes: Sequence[Change]) -> frozenset[Steps]:
    """The lists whose errors, taken together, hold the same values on both sides."""
    balance: dict[Steps, Counter[Hashable]] = defaultdict(Counter)
    for change in filter(_can_be_traced, changes):
        for parent, _, slot in _slots(change):
            balance[parent][slot, identity(change.expected)] += 1
            balance[parent][slot, identity(change.actual)] -= 1
    return frozenset(parent for parent, counts in balance.items() if not any(counts.values()))


def resized_collections(changes: Sequence[Change]) -> frozenset[Steps]:
    """The lists and sets whose length changed. Their other errors follow from that."""
    steps = (change.path.steps for change in changes if _resizes(change))
    return frozenset(path[:-1] if path and isinstance(path[-1], int) else path for path in steps)


def is_within(change: Change, collections: frozenset[Steps]) -> bool:
    steps = change.path.steps
    return bool(collections) and any(steps[:length] in collections for length in range(1, len(steps) + 1))


def _resizes(change: Change) -> bool:
    one, other = change.expected, change.actual
    if isinstance(one, Items) and isinstance(other, Items) and not (one.cut_off or other.cut_off):
        return len(one.items) != len(other.items)
    return change.reason in _RESIZING


def _can_be_traced(change: Change) -> bool:
    """Flags flip by chance, and masks hide which value is which, so neither proves a move."""
    if change.reason is not Reason.VALUE_CHANGED or isinstance(change.expected, Bool):
        return False
    return identity(change.expected) != identity(change.actual)


def _slots(change: Change) -> list[tuple[Steps, int, Hashable]]:
    """For each list on the path: the list, the index in it, and the path without that index."""
    steps = change.path.steps
    return [(steps[:at], step, (steps[:at], steps[at + 1 :])) for at, step in enumerate(steps) if isinstance(step, int)]
