"""The first template that mends an error."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.provider.generated import generator_of
from bot.provider.patches import entries, guards, mappings, priors
from bot.provider.patches.diffs import diff_of
from bot.provider.patches.template import OLDEST, Complaint, Proposal, Template

MAX_LINES = 120

TEMPLATES = (
    priors.KEEP_EMPTY,
    priors.IGNORE_CASE,
    priors.IGNORE_SPACE,
    priors.KEEP_SECRET,
    entries.ADD_COMPUTED,
    entries.ADD_DEFAULT,
    entries.ADD_USE_STATE,
    entries.REMOVE_USE_STATE,
    entries.USE_NON_NULL_STATE,
    mappings.EMPTY_FOR_NULL,
    mappings.RIGHT_FIELD,
    mappings.SEND_ON_UPDATE,
    guards.GUARD_NIL,
    guards.GUARD_NIL_ELEMENT,
    guards.CHECK_ERROR,
    guards.GUARD_UNKNOWN,
)


@dataclass(frozen=True, slots=True)
class Patch:
    template: Template
    diff: str
    attributes: tuple[str, ...] = ()  # those of the finding that it mends
    request_change: str | None = None


def patch_for(kind: str, complaints: Sequence[Complaint]) -> Patch | None:
    """For all the complaints that the first one's template fits, or else for the first alone."""
    source = complaints[0].source
    if source.sdk and not (source.version and source.version >= OLDEST[source.sdk]):
        return None
    for template in (one for one in TEMPLATES if kind in one.kinds):
        if first := _proposal(template, complaints[0]):
            lead = {complaints[0].attribute: first}
            others = {one.attribute: found for one in complaints[1:] if (found := _proposal(template, one))}
            for chosen in ({**lead, **others, **lead}, lead):
                diff = diff_of(splice for one in chosen.values() for splice in one.splices if splice)
                if diff and diff.count("\n") <= MAX_LINES:
                    change = next(filter(None, (one.request_change for one in chosen.values())), None)
                    return Patch(template, diff, tuple(filter(None, chosen)), change)
    return None


def _proposal(template: Template, complaint: Complaint) -> Proposal | None:
    found = template.propose(complaint)
    if not (found and found.splices and all(found.splices)):
        return None
    generators = (generator_of(splice.file.content) for splice in found.splices if splice)
    return None if any(one and one.overwrites for one in generators) else found
