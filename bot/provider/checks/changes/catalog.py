"""Every check of a change, and the flaws that one resource's change brings."""

from collections.abc import Collection

from bot.provider.checks.catalog import CHECKS
from bot.provider.checks.changes import default_forces_replacement, type_changed, upgrader_missing, version_lowered
from bot.provider.checks.linting import Reported, heeded_flaws, reported
from bot.provider.model import ResourceSource

CHANGE_CHECKS = (type_changed.CHECK, upgrader_missing.CHECK, version_lowered.CHECK, default_forces_replacement.CHECK)

TITLES = {check.id: check.title for check in CHECKS} | {check.id: check.title for check in CHANGE_CHECKS}


def unsafe_changes(
    resource_type: str, before: ResourceSource, after: ResourceSource, disabled: Collection[str]
) -> list[Reported]:
    checks = (check.since(before) for check in CHANGE_CHECKS)
    return [reported(resource_type, after, *one) for one in heeded_flaws(after, checks, disabled)]


def new_flaws(
    resource_type: str, before: ResourceSource, after: ResourceSource, disabled: Collection[str]
) -> list[Reported]:
    """A flaw that only moved to another line is not new."""
    found = heeded_flaws(after, CHECKS, disabled)
    known = {(check, flaw.attribute) for check, flaw in heeded_flaws(before, {check for check, _ in found}, disabled)}
    return [
        reported(resource_type, after, check, flaw) for check, flaw in found if (check, flaw.attribute) not in known
    ]
