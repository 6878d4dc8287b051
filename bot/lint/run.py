"""One run of the checks over a provider's files."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from itertools import chain

from bot.lint.linter import Linter, Verdict
from bot.lint.reach import Reach, reach_of
from bot.lint.sharing import workers_with
from bot.provider.checks.linting import Reported
from bot.provider.files.tree import Tree
from bot.provider.go.syntax import package_of
from bot.provider.names import provider_name
from bot.provider.sdks.listing import Lead, Listing


@dataclass(slots=True)
class Outcome:
    is_of_change: bool
    flaws: list[Reported] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)  # resource types
    too_large: list[str] = field(default_factory=list)  # those of them that were not followed to the end
    unread: list[str] = field(default_factory=list)


def lint_provider(
    tree: Tree,
    repository: str,
    disabled: Collection[str],
    *,
    base: Tree | None = None,
    only: str | None = None,
    on_progress: Callable[[], object] = lambda: None,
) -> Outcome:
    """With `base`, only what is new since then, in the resources that the change can reach."""
    outcome, verdicts = Outcome(is_of_change=base is not None), []
    reach = reach_of(base, tree) if base and not only else None
    if reach and not reach.files:
        return outcome
    linter = Linter(Listing(tree, provider_name(repository)), disabled, base, reach)
    for verdict in linter.check_requested(only) if only else _verdicts(linter):
        if verdict.status != "not reached":
            verdicts.append(verdict)
            on_progress()
    for name, status, flaws in sorted(verdicts, key=lambda verdict: verdict.resource_type):
        (outcome.unread if status == "unread" else outcome.checked).append(name)
        outcome.flaws += flaws
        outcome.too_large += [name] if status == "too large" else []
    outcome.flaws.sort(key=lambda flaw: (flaw.path, flaw.line, flaw.check, flaw.resource_type))
    return outcome


def _verdicts(linter: Linter) -> Iterator[Verdict]:
    """The first for each type that the code registers, and then one for each that only the documentation names."""
    leads, out_of_reach = _leads(linter.listing, linter.reach)
    seen = set[str]()
    with workers_with(linter) as workers:
        for verdict in chain.from_iterable(workers.map(Linter.check_lead, leads)):
            if verdict.resource_type not in seen:
                seen.add(verdict.resource_type)
                yield verdict
        yield from workers.map(Linter.check_documented, _documented(linter.listing, linter.reach, seen | out_of_reach))


def _leads(listing: Listing, reach: Reach | None) -> tuple[list[Lead], set[str]]:
    """Those within reach, and the types behind the others."""
    leads, others = [], set[str]()
    for lead in listing.leads():
        if reach and package_of(lead.path) not in reach.packages:
            others |= listing.spelled_at(lead)
        else:
            leads.append(lead)
    return leads, others


def _documented(listing: Listing, reach: Reach | None, known: set[str]) -> list[str]:
    """Those that a change seems to reach come first, so that one worker checks them while others search."""
    types = sorted(listing.documented() - known)
    return sorted(types, key=lambda name: reach.files.isdisjoint(listing.named_files(name))) if reach else types
