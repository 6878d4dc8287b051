"""What a check of a change is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import get_args

from bot.provider.checks.check import Check, Flaw
from bot.provider.model import ResourceSource, Sdk


@dataclass(frozen=True, slots=True, kw_only=True)
class ChangeCheck:
    id: str
    title: str
    find: Callable[[ResourceSource, ResourceSource], Iterable[Flaw]]  # given the resource before and after

    def since(self, before: ResourceSource) -> Check:
        return Check(id=self.id, title=self.title, sdks=get_args(Sdk), causes=(), find=partial(self.find, before))


def takes_state_as_it_is(before: ResourceSource, after: ResourceSource) -> bool:
    """No upgrader sees it. Unlike the framework, SDKv2 accepts an earlier version for which it has none."""
    old, new = before.versioning, after.versioning
    if not (old and new):
        return False
    has_no_upgrader = new.upgraded is not None and new.upgraded.isdisjoint(range(old.number, new.number))
    return old.number == new.number or (after.sdk == "sdkv2" and old.number < new.number and has_no_upgrader)
