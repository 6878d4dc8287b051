"""A value that is planned as unknown must be known after the apply."""

from collections.abc import Iterator

from bot.provider.checks.check import (
    Check,
    Flaw,
    Mend,
    can_be_left_out,
    entry_of,
    is_planned_by_code,
    reachable,
    updatable,
)
from bot.provider.go.syntax import Spot, field_text
from bot.provider.model import ResourceSource, Store
from bot.provider.names import with_parents

_ERROR = "Provider returned invalid result object after apply: the provider still indicated an unknown value"


def _find(source: ResourceSource) -> Iterator[Flaw]:
    # A type parameter's methods are not followed, and may fill in anything. So may the code that calls a closure.
    saves = (save for run in source.runs.values() for save in run.saves)
    if source.is_too_large or any(_is_generic(save.at) or save.at.within("func_literal") for save in saves):
        return
    editable = updatable(source)
    for path, declared in reachable(source):
        if not declared.computed or declared.has_default or is_planned_by_code(source, path):
            continue
        if not can_be_left_out(source, path) or _fails_sooner(source, path):
            continue
        can_update = any(one != path for one in editable)  # taking out a Computed argument is no change
        without = f" without `{path}`" if declared.optional else ""
        holder = f" with `{path.rpartition('.')[0]}`" if "." in path else ""
        if _keeps_unknown(source.handling("create", path).stores):
            failure = f"Each create{holder}{without} fails: `{path}` is planned as unknown, and is saved that way."
            yield Flaw(path, entry_of(declared), failure, _ERROR, "unknown-after-apply")
        elif can_update and not _is_copied(source, path) and _keeps_unknown(source.handling("update", path).stores):
            failure = f"Each update{holder}{without} fails: `{path}` is planned as unknown, and is saved that way."
            mend = Mend("add-use-state-for-unknown", ("update",), "unknown", "unknown")
            yield Flaw(path, entry_of(declared), failure, _ERROR, "unknown-after-apply", mend)


def _keeps_unknown(stores: tuple[Store, ...]) -> bool:
    return bool(stores) and all(one.keeps_plan for one in stores) and any("unknown" in one.may for one in stores)


def _fails_sooner(source: ResourceSource, path: str) -> bool:
    """In a conversion to a plain Go type, which is another check's flaw."""
    bindings = (one for one in source.runs["create"].bindings if one.path == path and one.root == "plan")
    return any(one.is_plain_go and "unknown" in one.may and not one.is_element for one in bindings)


def _is_generic(at: Spot) -> bool:
    function = at.within("function_declaration", "method_declaration") or at
    return "[" in field_text(function.node, "receiver") + field_text(function.node, "type_parameters")


def _is_copied(source: ResourceSource, path: str) -> bool:
    return any(source.attributes[one].plan_modifiers for one in with_parents(path))


CHECK = Check(
    id="left-unknown",
    title="A Computed attribute is still unknown after a create or an update",
    causes=("unknown-after-apply",),
    find=_find,
)
