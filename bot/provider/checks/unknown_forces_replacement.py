"""In any update a Computed attribute becomes unknown, which `RequiresReplace` takes for a change."""

from collections.abc import Iterator

from bot.provider.checks.check import Check, Flaw, Mend, is_planned_by_code, is_updatable, reachable
from bot.provider.model import STATE_MODIFIERS, ResourceSource
from bot.provider.names import with_parents


def _find(source: ResourceSource) -> Iterator[Flaw]:
    updatable = [
        path
        for path, _ in reachable(source)
        if "." not in path and is_updatable(source, path) and not _may_be_noise(source, path)
    ]
    for path, declared in reachable(source):
        if not (declared.computed and declared.entry and declared.plan_modifiers[:1] == ("RequiresReplace",)):
            continue
        is_copied = not STATE_MODIFIERS.isdisjoint(
            name for one in with_parents(path) for name in source.attributes[one].plan_modifiers
        )
        others = [one for one in updatable if one != path.partition(".")[0]]
        if others and not (declared.has_default or is_copied or is_planned_by_code(source, path)):
            without = f", with `{path}` left out," if declared.optional else ""
            failure = f"Changing `{others[0]}`{without} replaces the object: it has this, and no `UseStateForUnknown`."
            error = f"{path.rpartition('.')[2]} = … -> (known after apply) # forces replacement"
            mend = Mend("add-use-state-for-unknown", ("read",), "unknown", "filled")
            yield Flaw(
                path, declared.entry.modifiers["RequiresReplace"], failure, error, "unknown-forces-replacement", mend
            )


def _may_be_noise(source: ResourceSource, path: str) -> bool:
    return not source.handling("update", path).sent


CHECK = Check(
    id="unknown-forces-replacement",
    title="An unrelated update replaces the object",
    causes=("unknown-forces-replacement",),
    find=_find,
)
