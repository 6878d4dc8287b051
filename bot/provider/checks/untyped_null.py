"""A `types.List` that was never assigned has no element type, and the framework refuses it."""

from collections.abc import Iterator

from bot.provider.checks.check import Check, Flaw, entry_of, is_reported, line_of
from bot.provider.model import ResourceSource

_ERROR = "Value Conversion Error: Received framework type from provider logic"
_RULE = "model-differs-from-schema"


def _find(source: ResourceSource) -> Iterator[Flaw]:
    yield from _saved(source)
    paths = {field.at: path for path, fields in source.fields.items() for field in fields}
    for operation, run in source.runs.items():
        for call, field in run.untyped:
            if (path := paths.get(field.at)) and is_reported(call):
                failure = (
                    f"Each {operation} that gets here fails: `{path}` is still Go's zero value, which has no type."
                )
                yield Flaw(path, call, failure, _ERROR, _RULE)


def _saved(source: ResourceSource) -> Iterator[Flaw]:
    for path, declared in source.attributes.items():
        for operation in ("create", "read", "update"):
            stores = source.handling(operation, path).stores
            if not (declared.flags_known and stores) or any(one.source == "unclear" for one in stores):
                continue
            if all(one.is_untyped for one in stores) and source.runs[operation].saves:
                at = line_of(stores[0]) or next((one.at for one in source.fields.get(path, ())), entry_of(declared))
                holder = path.rpartition(".")[0]
                when = f"Each {operation} that stores `{holder}`" if holder else f"Each {operation}"
                failure = f"{when} fails: `{path}` is saved as Go's zero value, which has no type."
                yield Flaw(path, at, failure, _ERROR, _RULE)


CHECK = Check(
    id="untyped-null",
    title="A collection is saved or converted without its element type",
    causes=("go-type-mismatch",),
    find=_find,
)
