"""Runs the checks on every resource of a provider."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import get_args

from bot.provider.checks.catalog import flaws_in
from bot.provider.checks.check import Check, Flaw
from bot.provider.files.tree import Tree
from bot.provider.generated import generator_of
from bot.provider.go.packages import Packages
from bot.provider.go.syntax import Spot
from bot.provider.go.types import Types
from bot.provider.model import Generator, ResourceSource, Sdk
from bot.provider.names import prefixes_of
from bot.provider.patches.catalog import patch_for
from bot.provider.patches.complaint import Complaint
from bot.provider.prefixes import served_prefixes, stated_names
from bot.provider.sdks.listing import Listing
from bot.provider.sdks.registry import Registry
from bot.provider.sdks.resources import model_of

_IGNORE = re.compile(rb"//\s*tf-triage:ignore[ \t]++([\w-]++):?[ \t]++\S")


@dataclass(frozen=True, slots=True)
class Reported:
    """A flaw, without the syntax trees behind it."""

    check: str
    resource_type: str
    attribute: str | None
    path: str
    line: int
    failure: str
    error: str
    rule: str
    patch: str | None = None
    generator: Generator | None = None  # of the file


def resources_of(
    tree: Tree, provider: str | None, only: str | None = None, is_wanted: Callable[[str | None], bool] = lambda _: True
) -> Iterator[tuple[str, ResourceSource | None]]:
    """Each type with its model, or None where its schema or its create could not be read.

    `is_wanted` is given the path of the resource's file, if it has one.
    """
    if only:
        names = [provider or "", *stated_names(tree)]
        registry, prefixes = Registry(Types(Packages(tree))), prefixes_of(only, names)
        each = {one.home.file.path: one for sdk in get_args(Sdk) for one in registry.find(only, prefixes, sdk)}
        yield from [(only, _if_read(model_of(one))) for one in each.values()] or [(only, None)]
        return
    for name, found in Listing(tree, _prefix(tree, provider)).resources(is_wanted):
        yield name, _if_read(found and model_of(found))


def lint(resource_type: str, source: ResourceSource, disabled: Collection[str] = ()) -> list[Reported]:
    flaws = ((check, flaw) for check, flaw in flaws_in(source) if check.id not in disabled)
    return [
        reported(resource_type, source, check, flaw) for check, flaw in flaws if not is_ignored(source, check, flaw)
    ]


def reported(resource_type: str, source: ResourceSource, check: Check, flaw: Flaw) -> Reported:
    patch = None
    if mend := flaw.mend:
        complaint = Complaint(source, flaw.attribute, check.causes[0], mend.operations, mend.expected, mend.actual)
        patch = patch_for(mend.kind, [complaint])
    file = flaw.at.file
    return Reported(
        check.id,
        resource_type,
        flaw.attribute or None,
        file.path,
        flaw.at.line,
        flaw.failure,
        flaw.error,
        flaw.rule,
        patch.diff if patch else None,
        generator_of(file.content),
    )


def is_ignored(source: ResourceSource, check: Check, flaw: Flaw) -> bool:
    """By a comment with a reason, on or above its line or the attribute's entry in the schema."""
    declared = source.attributes.get(flaw.attribute)
    places = (flaw.at, *([declared.entry.key] if declared and declared.entry else ()))
    return any(check.id.encode() in _IGNORE.findall(_with_line_above(at)) for at in places)


def _with_line_above(at: Spot) -> bytes:
    content = at.file.content
    start = content.rfind(b"\n", 0, at.node.start_byte)
    above, end = content[content.rfind(b"\n", 0, max(start, 0)) + 1 : start + 1], content.find(b"\n", start + 1)
    return (above if above.lstrip().startswith(b"//") else b"") + content[start + 1 : end]


def _if_read(source: ResourceSource | None) -> ResourceSource | None:
    return source if source and source.attributes and source.runs["create"].start else None


def _prefix(tree: Tree, provider: str | None) -> str:
    """Of the provider's types. Its own files know better than the repository's name."""
    served, named = served_prefixes(tree, provider), (provider or "").partition("-")[0]
    stated = stated_names(tree)
    return stated[0] if stated else named if named in served or not served else min(served)
