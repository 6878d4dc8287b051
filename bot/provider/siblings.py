"""What an attribute's neighbours show about it."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.provider.model import Operation, ResourceSource, Store


class Misreading(NamedTuple):
    """An attribute is stored from the field of the answer that is another attribute's."""

    sibling: str
    field: str
    own_field: str  # in which the attribute is sent
    has_own_field: bool  # the answer is known to have that field, and to hold the same type in it
    stores: list[Store]
    siblings_stores: list[Store]


def misread(source: ResourceSource, attribute: str, operations: Iterable[Operation]) -> Misreading | None:
    """Each of the two is sent in a field of its own, and both are stored from one of those fields."""
    own = _sent_in(source, attribute)
    stores = [one for name in operations for one in source.handling(name, attribute).stores if one.source == "answer"]
    fields = {one.answer.path[-1] if one.answer else None for one in stores}
    field = fields.pop() if len(fields) == 1 else None
    if not (own and field) or field == own:
        return None
    for sibling in source.members(attribute.rpartition(".")[0]):
        theirs = [one for name in source.runs for one in source.handling(name, sibling).stores if one.answer]
        is_theirs = any(one.answer and stores[0].answer and one.answer.path == stores[0].answer.path for one in theirs)
        if is_theirs and _sent_in(source, sibling) == field:
            every = [one for name in source.runs for one in source.handling(name, attribute).stores]
            wrong = [one for one in every if one.answer and one.answer.path[-1] == field]
            return Misreading(sibling, field, own, _has_field(source, attribute, sibling, stores[0]), wrong, theirs)
    return None


def _sent_in(source: ResourceSource, attribute: str) -> str | None:
    names = {send.write.key for send in source.handling("create", attribute).sends if send.write}
    return names.pop() if len(names) == 1 else None


def _has_field(source: ResourceSource, attribute: str, sibling: str, store: Store) -> bool:
    """The answer has the request's type, in which both fields take the same expression."""
    own, theirs = (
        next(one.write for one in source.handling("create", path).sends if one.write) for path in (attribute, sibling)
    )
    shapes = {one.at.text.rpartition(".")[2] for one in (own, theirs)}
    sent_as = own.holder and own.holder.type
    is_same = source.attributes[attribute].type == source.attributes[sibling].type and len(shapes) == 1
    return is_same and store.answer_type is not None and store.answer_type == sent_as
