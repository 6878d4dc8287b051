"""SDKv2 gives nil, and not a map, for a block in which nothing is set."""

from collections.abc import Iterator

from bot.provider.checks.check import Check, Flaw, reachable
from bot.provider.go.values import ELEMENT
from bot.provider.model import Declaration, ResourceSource

_AGAINST_EMPTY = {"AtLeastOneOf", "ExactlyOneOf", "RequiredWith"}


def _find(source: ResourceSource) -> Iterator[Flaw]:
    known = dict(reachable(source))
    for reading in source.runs["create"].assertions:
        path, declared = reading.origin.dotted, known.get(reading.origin.dotted)
        last_steps = (path.rpartition(".")[2], ELEMENT)  # a further step is a loop over the block's members
        is_element = reading.origin.root == "plan" and reading.origin.path[-2:] == last_steps and "nil" in reading.may
        if not (declared and is_element and declared.is_block and declared.type == "list" and declared.is_configurable):
            continue
        if source.is_in_set(path):  # in which every member exists
            continue
        if not declared.has_other_members and all(
            _can_be_left_out(source.attributes[one]) for one in source.members(path)
        ):
            failure = (
                f"An empty `{path.rpartition('.')[2]} {{}}` block crashes the create: "
                "its element is nil, and this asserts a map."
            )
            error = "panic: interface conversion: interface {} is nil, not map[string]interface {}"
            yield Flaw(path, reading.at, failure, error, "panic-type-assertion")


def _can_be_left_out(member: Declaration) -> bool:
    is_needed = member.entry is None or not _AGAINST_EMPTY.isdisjoint(member.entry.fields)
    return member.flags_known and not (member.required or member.computed or member.has_default or is_needed)


CHECK = Check(
    id="empty-block-panics",
    title="An empty block crashes the provider",
    sdks=("sdkv2",),
    causes=("type-assertion",),
    find=_find,
)
