"""What the errors about one list show together, and none of them alone."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from bot.diagnosis.comparison import identity, kind_of
from bot.terraform.report import Change, Key, Reason
from bot.terraform.values import Bool

Steps = tuple[str | int | Key, ...]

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


def resized_collections(changes: Sequence[Change]) -> frozenset[Steps]:
    """The lists and sets whose length changed. Their other errors follow from that."""
    steps = (change.path.steps for change in changes if change.reason in _RESIZING)
    return frozenset(path[:-1] if path and isinstance(path[-1], int) else path for path in steps)


def is_within(change: Change, collections: frozenset[Steps]) -> bool:
    steps = change.path.steps
    return bool(collections) and any(steps[:length] in collections for length in range(1, len(steps) + 1))


def _can_be_traced(change: Change) -> bool:
    """Flags flip by chance, so they prove no move."""
    return change.reason is Reason.VALUE_CHANGED and not isinstance(change.expected, Bool)


def _slots(change: Change) -> list[tuple[Steps, int, Hashable]]:
    """For each list on the path: the list, the index in it, and the path without that index."""
    steps = change.path.steps
    return [(steps[:at], step, (steps[:at], steps[at + 1 :])) for at, step in enumerate(steps) if isinstance(step, int)]
