"""Every check of a change, and the flaws that one resource's change brings."""

from collections.abc import Collection

from bot.provider.checks.catalog import CHECKS
from bot.provider.checks.changes import default_forces_replacement, type_changed, upgrader_missing, version_lowered
from bot.provider.checks.linting import Reported, is_ignored, lint, reported
from bot.provider.model import ResourceSource

CHANGE_CHECKS = (type_changed.CHECK, upgrader_missing.CHECK, version_lowered.CHECK, default_forces_replacement.CHECK)

TITLES = {check.id: check.title for check in CHECKS} | {check.id: check.title for check in CHANGE_CHECKS}


def lint_change(
    resource_type: str, before: ResourceSource, after: ResourceSource, disabled: Collection[str] = ()
) -> list[Reported]:
    """A flaw that only moved to another line is not new. Nor need one be that the earlier walk did not get to."""
    found = [] if before.is_too_large else lint(resource_type, after, disabled)
    known = {(flaw.check, flaw.attribute) for flaw in lint(resource_type, before, disabled)} if found else set()
    checks = (check.since(before) for check in CHANGE_CHECKS if check.id not in disabled)
    return [flaw for flaw in found if (flaw.check, flaw.attribute) not in known] + [
        reported(resource_type, after, check, flaw)
        for check in checks
        for flaw in check.find(after)
        if not is_ignored(after, check, flaw)
    ]
