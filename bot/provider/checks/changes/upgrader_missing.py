"""The framework needs an upgrader from each earlier version. SDKv2 passes such state on as it is."""

from collections.abc import Iterator

from bot.provider.checks.changes.change import ChangeCheck
from bot.provider.checks.check import Flaw
from bot.provider.model import ResourceSource


def _find(before: ResourceSource, after: ResourceSource) -> Iterator[Flaw]:
    old, new = before.versioning, after.versioning
    if not (old and new and after.sdk == "framework" and new.upgraded is not None):
        return
    if old.number < new.number and old.number not in new.upgraded:
        failure = (
            f"No existing object can be planned: the schema's version rose from {old.number} to {new.number}, "
            f"and `UpgradeState` has no upgrader from {old.number}."
        )
        yield Flaw("", new.at, failure, "Unable to Upgrade Resource State", "state-upgrader-missing")


CHECK = ChangeCheck(id="upgrader-missing", title="The schema's version rose without an upgrader", find=_find)
