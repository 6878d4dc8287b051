"""An argument that is set to an empty value must not come back as null."""

from collections.abc import Iterator

from bot.provider.checks.check import Check, Flaw, Mend, is_planned_by_code, line_of, reachable
from bot.provider.go.syntax import Spot
from bot.provider.model import Declaration, ResourceSource, Store

_EMPTY = {"list": "[]", "set": "[]", "map": "{}", "bool": "false", "string": '""'}
_BLANK_DEFAULTS = ('""', "0", "false")


def _find(source: ResourceSource) -> Iterator[Flaw]:
    for path, declared in reachable(source):
        how = _way_to_empty(source, path, declared)
        if not (how and declared.is_configurable) or is_planned_by_code(source, path):
            continue
        created, read = (source.handling(operation, path).stores for operation in ("create", "read"))
        # Where the API fills in the request, a test of its field is not followed. The read shows what that code does.
        is_same_code = set(map(_way, created)) == set(map(_way, read))
        in_read = _drops_empty(read)
        if at := _drops_empty(created) or (in_read if is_same_code else None):
            failure = f"{how} fails: the create stores null in place of an empty value."
            error = "Provider produced inconsistent result after apply: … but now null"
            yield Flaw(
                path, at, failure, error, "empty-became-null", Mend("keep-prior-value", ("create",), "blank", "nil")
            )
        elif at := in_read:
            failure = f"{how} gives a plan that is never empty: the read stores null in place of an empty value."
            error = "Each plan adds the empty value again"
            yield Flaw(
                path, at, failure, error, "null-vs-empty-diff", Mend("keep-prior-value", ("read",), "blank", "nil")
            )


def _way_to_empty(source: ResourceSource, path: str, declared: Declaration) -> str | None:
    """The API may well refuse 0, or an empty string that is required. Those count only as the provider's default."""
    if declared.default in _BLANK_DEFAULTS:
        return f"Leaving `{path}` at its default"
    empty = None if declared.required and declared.type == "string" else _EMPTY.get(declared.type or "")
    is_valid = not (declared.has_custom_type or declared.is_block or _may_refuse_empty(source, path, declared))
    return f"Setting `{path}` to `{empty}`" if empty and is_valid else None


def _may_refuse_empty(source: ResourceSource, path: str, declared: Declaration) -> bool:
    """A validator of the provider's own is seen to take a collection only if it never asks for a length."""
    validators = declared.entry.fields.get("Validators") if declared.entry else None
    functions = [one.at.function or one.at for one in source.readings(path, "validate")]
    if declared.collection and functions and not (validators and "validator." in validators.text.partition("{")[2]):
        return any("len(" in one.text for one in functions)
    return bool(validators or functions)


def _way(store: Store) -> tuple[str, Spot | None]:
    return store.source, line_of(store)


def _drops_empty(stores: tuple[Store, ...]) -> Spot | None:
    if any(one.source == "unclear" or "blank" in one.may for one in stores) or not any(
        one.source == "answer" for one in stores
    ):
        return None
    nulls = [one for one in stores if one.may == {"nil"} and not one.kept and not one.is_untyped]
    return next(filter(None, map(line_of, (*nulls, *stores))), None) if nulls else None


CHECK = Check(
    id="empty-never-kept",
    title="An empty value is always stored as null",
    causes=("null-vs-empty",),
    find=_find,
)
