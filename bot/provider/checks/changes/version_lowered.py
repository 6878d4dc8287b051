"""Terraform refuses state of a later version than the schema's."""

from collections.abc import Iterator

from bot.provider.checks.changes.change import ChangeCheck
from bot.provider.checks.check import Flaw
from bot.provider.model import ResourceSource


def _find(before: ResourceSource, after: ResourceSource) -> Iterator[Flaw]:
    old, new = before.versioning, after.versioning
    if old and new and new.number < old.number:
        failure = f"No existing object can be planned: the schema's version fell from {old.number} to {new.number}."
        error = "Resource instance managed by newer provider version"
        yield Flaw("", new.at, failure, error, "schema-version-lowered")


CHECK = ChangeCheck(id="version-lowered", title="The schema's version was lowered", find=_find)
