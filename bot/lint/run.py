"""One run of the checks over a provider's files."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial

from bot.lint.reach import reached_files
from bot.lint.sharing import Claim, shared
from bot.provider.checks.changes.catalog import lint_change
from bot.provider.checks.linting import Reported, lint, resources_of
from bot.provider.files.tree import Tree
from bot.provider.inquiry import Subject
from bot.provider.names import prefixes_of, provider_name
from bot.provider.prefixes import stated_names
from bot.provider.source import Source


@dataclass(slots=True)
class Outcome:
    is_of_change: bool
    flaws: list[Reported] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)  # resource types
    unread: list[str] = field(default_factory=list)


def lint_provider(
    tree: Tree,
    repository: str,
    disabled: Collection[str],
    *,
    base: Tree | None = None,
    only: str | None = None,
    on_progress: Callable[[int], object] = lambda _: None,
) -> Outcome:
    """With `base`, only what is new since then, in the resources that the change can reach."""
    outcome = Outcome(is_of_change=base is not None)
    wanted = reached_files(base, tree) if base and not only else set(tree.paths)
    work = partial(_flaws_by_resource, tree, provider_name(repository), disabled, base, only, wanted)
    for name, flaws in sorted(shared(work, on_progress), key=lambda result: result[0]) if wanted else ():
        (outcome.unread if flaws is None else outcome.checked).append(name)
        outcome.flaws += flaws or ()
    outcome.flaws.sort(key=lambda flaw: (flaw.path, flaw.line, flaw.check, flaw.resource_type))
    return outcome


def _flaws_by_resource(
    tree: Tree,
    provider: str | None,
    disabled: Collection[str],
    base: Tree | None,
    only: str | None,
    wanted: set[str],
    claim: Claim,
) -> Iterator[tuple[str, list[Reported] | None]]:
    """None for a resource that cannot be read."""
    earlier, names = base and Source(base, None), [provider or "", *stated_names(tree)]
    for name, source in resources_of(tree, provider, only, lambda path: (path is None or path in wanted) and claim()):
        before = earlier and source and earlier.resource(Subject(name, source.sdk), prefixes_of(name, names))
        if source is None or (before and not before.attributes):  # then an old flaw would pass for a new one
            yield name, None
        else:
            yield name, lint_change(name, before, source, disabled) if before else lint(name, source, disabled)
