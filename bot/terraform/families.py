"""Every family of errors, and all that follows from their declarations."""

from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module

from bot.terraform.family import Family
from bot.terraform.report import Reason, Report, Signature
from bot.terraform.syntax.searching import Phrases, PhraseSet
from bot.terraform.unwrapping.output import Output

# Each has a tuple `FAMILIES`. Their readers run in this order: a crash first, since the errors before it can mislead.
_MODULES = (
    "errors.panics",
    "errors.consistency",
    "errors.provider_errors",
    "errors.state_upgrade",
    "errors.identity",
    "errors.import_differences",
    "errors.unsaved_state",
    "plans.resources",
    "errors.other",
)

FAMILIES: Mapping[Signature, Family] = {
    family.signature: family for module in _MODULES for family in import_module(f"bot.terraform.{module}").FAMILIES
}
REASONS = tuple(map(str, [*Reason, *(reason for family in FAMILIES.values() for reason in family.reasons)]))

MARKS = PhraseSet(*(mark for family in FAMILIES.values() for mark in family.marks))
_OWN_MARKS = [(family, MARKS.numbers_of(*family.marks)) for family in FAMILIES.values()]
_DESCRIBED = Phrases(*(family.described_as.pattern for family in FAMILIES.values() if family.described_as))


def may_hold_report(text: str) -> bool:
    """The way out for unrelated text: one pass that finds nothing for any reader to look at."""
    return bool(MARKS.found_in(text)) or _DESCRIBED.is_in(text.replace("’", "'"))


def read_errors(output: Output) -> list[Report]:
    found = MARKS.found_in(output.folded)
    readers = (reader for family, marks in _OWN_MARKS if not marks.isdisjoint(found) for reader in family.readers)
    return [report for reader in dict.fromkeys(readers) for report in reader(output)]


def read_descriptions(prose: str) -> list[Report]:
    """The problems that are only described in words."""
    described = (family for family in FAMILIES.values() if family.described_as and family.described_as.is_in(prose))
    reports = (family.from_description(family.signature, prose) for family in described)
    return [replace(report, described=True) for report in reports if report]
