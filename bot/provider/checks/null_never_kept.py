"""An argument that is left out is planned as null, and must stay null."""

from collections.abc import Iterator

from bot.provider.checks.check import Check, Flaw, Mend, can_be_left_out, line_of, reachable, updatable
from bot.provider.go.syntax import Spot
from bot.provider.model import ResourceSource, Store

_ERROR = "Provider produced inconsistent result after apply: was null, but now …"


def _find(source: ResourceSource) -> Iterator[Flaw]:
    can_update = bool(updatable(source))
    for path, declared in reachable(source):
        if (
            not declared.optional
            or declared.computed
            or not can_be_left_out(source, path)
            or "WriteOnly" in (declared.entry.fields if declared.entry else ())
        ):
            continue
        if any(one.type and one.type.is_basic for one in source.fields.get(path, ())):  # it cannot even be read
            continue
        if at := _always_fills(source.handling("create", path).stores):
            failure = f"Leaving `{path}` out fails: it is not Computed, and the create always stores a value here."
            yield Flaw(
                path, at, failure, _ERROR, "null-became-empty", Mend("keep-prior-value", ("create",), "nil", "blank")
            )
        elif can_update and (at := _always_fills(source.handling("update", path).stores)):
            failure = (
                f"With `{path}` left out, each update fails: "
                "it is not Computed, and the update always stores a value here."
            )
            yield Flaw(
                path, at, failure, _ERROR, "null-became-empty", Mend("keep-prior-value", ("update",), "nil", "blank")
            )
        elif at := _always_fills(source.handling("read", path).stores):
            failure = (
                f"With `{path}` left out, no plan is empty: "
                "it is not Computed, and the read always stores a value here."
            )
            error = "Each plan changes it to null"
            yield Flaw(
                path, at, failure, error, "null-vs-empty-diff", Mend("keep-prior-value", ("read",), "nil", "blank")
            )


def _always_fills(stores: tuple[Store, ...]) -> Spot | None:
    is_proven = all(one.source in ("answer", "constant", "input") and "nil" not in one.may for one in stores)
    for_nothing_first = sorted(stores, key=lambda one: "blank" not in one.may)
    return next(filter(None, map(line_of, for_nothing_first)), None) if is_proven else None


CHECK = Check(
    id="null-never-kept",
    title="An optional attribute is never stored as null",
    causes=("null-vs-empty",),
    find=_find,
)
