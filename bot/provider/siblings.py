"""What an attribute's neighbours show about it."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.provider.go.values import Write
from bot.provider.model import Handling, Operation, ResourceSource, Store


class Misreading(NamedTuple):
    """An attribute is stored from the field of the answer that is another attribute's."""

    sibling: str
    field: str
    own_field: str  # in which the attribute is sent
    stores: list[Store]


def misread(source: ResourceSource, attribute: str, operations: Iterable[Operation]) -> Misreading | None:
    """Each of the two is sent in a field of its own, and both are stored from one of those fields."""
    own, paths = _sent_in(source, attribute), set(_answers(source, attribute, operations).values())
    path = paths.pop() if len(paths) == 1 else ()
    if not (own and path) or path[-1] == own:
        return None
    for sibling in source.members(attribute.rpartition(".")[0]):
        if _sent_in(source, sibling) == path[-1] and path in _answers(source, sibling, source.runs).values():
            stores = [store for store, theirs in _answers(source, attribute, source.runs).items() if theirs == path]
            return Misreading(sibling, path[-1], own, stores)
    return None


def sole_write(handling: Handling) -> Write | None:
    """The one statement or element that puts the value into a request."""
    writes = {send.write for send in handling.sends}
    return writes.pop() if len(writes) == 1 else None


def _sent_in(source: ResourceSource, attribute: str) -> str | None:
    names = {send.write.key for send in source.handling("create", attribute).sends if send.write}
    return names.pop() if len(names) == 1 else None


def _answers(source: ResourceSource, attribute: str, operations: Iterable[Operation]) -> dict[Store, tuple[str, ...]]:
    """The field that each store copies from the answer. It is empty where the store computes its value."""
    stores = (one for name in operations for one in source.handling(name, attribute).stores)
    return {one: one.answer.path if one.answer and one.is_copy else () for one in stores if one.source == "answer"}
