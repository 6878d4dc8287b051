"""`ValueString` and its like give a zero for an unknown value, so what is planned from it changes during the apply."""

from collections.abc import Iterator

from bot.provider.checks.check import Check, Flaw, line_of, reachable
from bot.provider.model import ResourceSource
from bot.provider.names import with_parents


def _find(source: ResourceSource) -> Iterator[Flaw]:
    run = source.runs["plan"]
    tested = {path for one in run.readings if one.method == "IsUnknown" for path in with_parents(one.origin.dotted)}
    unwrapped = {one.origin for one in run.readings if one.method.startswith("Value") and "unknown" in one.may}
    settable = {path for path, one in reachable(source) if one.is_configurable} - tested
    for path, declared in reachable(source):
        for store in source.planned_by(path) if declared.computed else ():
            inputs = sorted(one.dotted for one in store.inputs & unwrapped if one.dotted in settable)
            at = line_of(store)
            if at and inputs and "unknown" not in store.may and "IsFullyKnown" not in (at.function or at).text:
                failure = (
                    f"Setting `{inputs[0]}` from another resource's result fails: "
                    f"`{path}` is planned from it here, even while it is unknown."
                )
                yield Flaw(path, at, failure, "Provider produced inconsistent final plan", "computed-replanned")


CHECK = Check(
    id="known-from-unknown",
    title="A known value is planned from an input that can be unknown",
    causes=("stale-computed", "unknown-planned-as-empty"),
    find=_find,
)
