"""The first template that mends an error."""

from collections.abc import Sequence
from dataclasses import dataclass

from packaging.version import Version

from bot.provider.generated import generator_of
from bot.provider.model import Sdk
from bot.provider.patches.complaint import Complaint
from bot.provider.patches.diffs import diff_of
from bot.provider.patches.template import Proposal, Template
from bot.provider.patches.templates import (
    add_computed,
    add_default,
    assertions,
    empty_for_null,
    guard_nil,
    guard_result,
    guard_unknown,
    keep_prior,
    right_field,
    send_on_update,
    spelling,
    use_state,
)

MAX_LINES = 120

OLDEST: dict[Sdk, Version] = {
    "framework": Version("1.2.0"),  # the first with defaults, and with `types.StringPointerValue`
    "sdkv2": Version("2.11.0"),  # the first with `DiffSuppressOnRefresh`
}

TEMPLATES = (
    keep_prior.KEEP_EMPTY,
    keep_prior.KEEP_SECRET,
    spelling.IGNORE_CASE,
    spelling.IGNORE_SPACE,
    add_default.ADD_DEFAULT,
    add_computed.ADD_COMPUTED,
    use_state.ADD_USE_STATE,
    use_state.REMOVE_USE_STATE,
    use_state.USE_NON_NULL_STATE,
    empty_for_null.EMPTY_FOR_NULL,
    right_field.RIGHT_FIELD,
    send_on_update.SEND_ON_UPDATE,
    guard_result.GUARD_RESULT,
    guard_nil.GUARD_NIL,
    assertions.GUARD_NIL_ELEMENT,
    assertions.CHECK_ERROR,
    guard_unknown.GUARD_UNKNOWN,
)


@dataclass(frozen=True, slots=True)
class Patch:
    template: Template
    diff: str
    attributes: tuple[str, ...] = ()  # those of the finding that it mends
    request_change: str | None = None


def patch_for(kind: str, complaints: Sequence[Complaint]) -> Patch | None:
    """For all the complaints that the first one's template fits, or else for the first alone."""
    first, *others = complaints
    source = first.source
    if source.sdk and not (source.version and source.version >= OLDEST[source.sdk]):
        return None
    for template in TEMPLATES:
        if kind in template.kinds and (proposal := _proposal(template, first)):
            alone = {first.attribute: proposal}
            more = {one.attribute: found for one in others if (found := _proposal(template, one))}
            if patch := (more and _patch(template, alone | more)) or _patch(template, alone):
                return patch
    return None


def _proposal(template: Template, complaint: Complaint) -> Proposal | None:
    found = template.propose(complaint)
    if not (found and found.splices and all(found.splices)):
        return None
    generators = (generator_of(splice.file.content) for splice in found.splices if splice)
    return None if any(one and one.overwrites for one in generators) else found


def _patch(template: Template, proposals: dict[str, Proposal]) -> Patch | None:
    diff = diff_of(splice for one in proposals.values() for splice in one.splices if splice)
    if not diff or diff.count("\n") > MAX_LINES:
        return None
    changes = dict.fromkeys(one.request_change for one in proposals.values())
    return Patch(template, diff, tuple(filter(None, proposals)), "; ".join(filter(None, changes)) or None)
