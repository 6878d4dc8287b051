"""Terraform plans an update for a change that the update does not make."""

import re
from collections.abc import Iterator

from bot.provider.checks.check import (
    Check,
    Flaw,
    Mend,
    entry_of,
    is_planned_by_code,
    is_replaced_by_members,
    is_updatable,
    reachable,
)
from bot.provider.model import Declaration, ResourceSource

_ONE_VALUE = re.compile(r"OneOf\w*\(\s*[^,()]+,?\s*\)(?<!\.\.\.\))|\[\]string\{\s*[^,{}]+,?\s*\}")


def _find(source: ResourceSource) -> Iterator[Flaw]:
    for path, declared in reachable(source):
        update = source.handling("update", path)
        if not (is_updatable(source, path) and source.leaves_out("update", path)):
            continue
        holder = path.rpartition(".")[0]
        if (
            is_planned_by_code(source, path)
            or declared.suppresses_diff
            or _has_one_value(declared)
            or is_replaced_by_members(source, path)
        ):
            continue
        # Of an object that is not sent, the object is the flaw.
        if (holder and source.handling("update", holder).sent is False) or not _is_read_back(source, path):
            continue
        # Many providers mark `id` Optional, and nobody sets it.
        on_create = source.handling("create", path).sent
        if on_create is None or not (on_create or (_is_overwritten(source, path) and path != "id")):
            continue
        how = (
            "the create sends it and the update does not" if on_create else "neither the create nor the update sends it"
        )
        failure = f"Changing `{path}` does not reach the API: {how}, yet it forces no replacement."
        planned = [one for one in update.stores if one.keeps_plan]
        error, rule = "Each plan shows the change again", "update-ignored"
        if source.sdk == "framework" and not planned:
            error, rule = "Provider produced inconsistent result after apply", "value-overridden"
        elif source.sdk == "framework" and len(planned) < len(update.stores):
            error = "Provider produced inconsistent result after apply, or each plan shows the change again"
        yield Flaw(
            path, entry_of(declared), failure, error, rule, Mend("send-in-request", ("update",), "filled", "filled")
        )


def _has_one_value(declared: Declaration) -> bool:
    fields = declared.entry.fields.items() if declared.entry else ()
    return any(name.startswith("Validat") and _ONE_VALUE.search(at.text) for name, at in fields)


def _is_overwritten(source: ResourceSource, path: str) -> bool:
    """One that is never sent and is kept may steer the provider alone, as `force_destroy` does."""
    return not any(one.kept for one in source.handling("update", path).stores)


def _is_read_back(source: ResourceSource, path: str) -> bool:
    """One that is not may be meant for the create alone, as a first password is."""
    return bool(source.handling("read", path).is_from_answer)


CHECK = Check(
    id="update-never-sends",
    title="An attribute can change in place, but the update never sends it",
    sdks=("framework", "sdkv2"),
    causes=("update-ignored", "value-overridden", "value-not-returned"),
    find=_find,
)
