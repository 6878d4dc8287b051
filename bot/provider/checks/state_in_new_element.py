"""A new element has no state, and `UseStateForUnknown` then plans null."""

from collections.abc import Iterator

from bot.provider.checks.check import (
    Check,
    Flaw,
    Mend,
    can_be_left_out,
    is_planned_by_code,
    is_replaced_by_members,
    is_updatable,
    reachable,
)
from bot.provider.model import FIRST_TO_COPY_NULL, ResourceSource


def _find(source: ResourceSource) -> Iterator[Flaw]:
    for path, declared in reachable(source) if source.version and source.version >= FIRST_TO_COPY_NULL else ():
        holder = path.rpartition(".")[0]
        if not (holder and declared.entry and declared.computed and declared.plan_modifiers == ("UseStateForUnknown",)):
            continue
        outer = source.attributes[holder]
        can_be_new = outer.collection is not None or not (outer.required or outer.computed)
        if (
            declared.has_default
            or not (can_be_new and is_updatable(source, holder) and can_be_left_out(source, path))
            or is_replaced_by_members(source, holder)
            or is_planned_by_code(source, path)
        ):
            continue
        if source.handling("update", path).always_stores_answer:
            added = f"a new element of `{holder}`" if outer.collection else f"a new `{holder}`"
            added += f" without `{path.rpartition('.')[2]}`" if declared.optional else ""
            failure = (
                f"An update with {added} fails: this plans `{path}` as null, and the update always stores a value."
            )
            error = "Provider produced inconsistent result after apply: was null, but now …"
            mend = Mend("use-non-null-state", ("update",), "nil", "filled")
            yield Flaw(
                path, declared.entry.modifiers["UseStateForUnknown"], failure, error, "null-planned-from-state", mend
            )


CHECK = Check(
    id="state-in-new-element",
    title="`UseStateForUnknown` plans null in a new nested object",
    causes=("stale-computed",),
    find=_find,
)
