"""Runs the checks on one resource."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.provider.checks.catalog import CHECKS, flaws_in
from bot.provider.checks.check import Check, Flaw
from bot.provider.generated import generator_of
from bot.provider.go.syntax import Spot
from bot.provider.model import Generator, ResourceSource
from bot.provider.patches.catalog import patch_for
from bot.provider.patches.complaint import Complaint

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


def lint(resource_type: str, source: ResourceSource, disabled: Collection[str] = ()) -> list[Reported]:
    return [reported(resource_type, source, *one) for one in heeded_flaws(source, CHECKS, disabled)]


def heeded_flaws(
    source: ResourceSource, checks: Iterable[Check], disabled: Collection[str]
) -> list[tuple[Check, Flaw]]:
    """Those that neither the settings nor a comment silence."""
    found = flaws_in(source, (check for check in checks if check.id not in disabled))
    return [(check, flaw) for check, flaw in found if not _is_ignored(source, check, flaw)]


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


def _is_ignored(source: ResourceSource, check: Check, flaw: Flaw) -> bool:
    """By a comment with a reason, on or above its line or the attribute's entry in the schema."""
    declared = source.attributes.get(flaw.attribute)
    places = (flaw.at, *([declared.entry.key] if declared and declared.entry else ()))
    return any(check.id.encode() in _IGNORE.findall(_with_line_above(at)) for at in places)


def _with_line_above(at: Spot) -> bytes:
    content = at.file.content
    start = content.rfind(b"\n", 0, at.node.start_byte)
    above, end = content[content.rfind(b"\n", 0, max(start, 0)) + 1 : start + 1], content.find(b"\n", start + 1)
    return (above if above.lstrip().startswith(b"//") else b"") + content[start + 1 : end]
