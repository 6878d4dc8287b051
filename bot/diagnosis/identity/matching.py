"""How alike two errors are, and on what ground. A false claim buries a real bug, so any evidence that differs wins."""

from enum import Enum, IntEnum

from bot.diagnosis.identity.fingerprints import Crash, Fingerprint
from bot.diagnosis.identity.traits import SUSPECTED, UNRELATED_NUMBERS
from bot.terraform.errors.other import OTHER_ERROR

MAX_LINE_DRIFT = 80  # how far a statement is taken to move between two releases

_ZEROED = {"changed/to-false", "changed/number/to-zero"}  # how SDKv2, which has no null, shows a lost value


class MatchStrength(IntEnum):
    NONE = 0
    SIBLING = 1  # the same flaw elsewhere
    NEARBY = 2  # the same resource, and another place in it
    DIFFERING = 3  # the same place, and evidence that differs
    SEPARATE = 4  # the same error, which each user causes for themselves
    UNPROVEN = 5  # nothing differs, and too little is shown to say more
    PROBABLE = 6  # one bug, unless the place is known to have several
    CERTAIN = 7


class Ground(Enum):
    """Each has a sentence in `triage/templates/earlier.md.j2`."""

    NOTHING = MatchStrength.NONE, "nothing"
    SIBLING_RESOURCE = MatchStrength.SIBLING, "sibling-resource"
    SAME_FLAW = MatchStrength.SIBLING, "same-flaw"
    CITED = MatchStrength.NEARBY, "cited"
    SAME_BLOCK = MatchStrength.NEARBY, "same-resource"
    OTHER_ERROR = MatchStrength.NEARBY, "other-error"
    SHARED_GO_TYPE = MatchStrength.NEARBY, "go-type"
    OTHER_CHANGE = MatchStrength.DIFFERING, "other-change"
    OTHER_ASSERTION = MatchStrength.DIFFERING, "other-assertion"
    OTHER_STATEMENT = MatchStrength.DIFFERING, "other-statement"
    OTHER_CALLER = MatchStrength.DIFFERING, "other-caller"
    OTHER_FUNCTION = MatchStrength.DIFFERING, "other-function"
    OWN_CAUSE = MatchStrength.SEPARATE, "attribute"
    SAME_RESOURCE = MatchStrength.UNPROVEN, "same-resource"
    SAME_ERROR = MatchStrength.UNPROVEN, "same-error"
    SAME_PLACE = MatchStrength.UNPROVEN, "attribute"
    SAME_ATTRIBUTE = MatchStrength.PROBABLE, "attribute"
    HINTED_ATTRIBUTE = MatchStrength.PROBABLE, "hinted-attribute"
    PANIC_MESSAGE = MatchStrength.PROBABLE, "panic-message"
    SAME_CHANGE = MatchStrength.CERTAIN, "change"
    DIFF_AND_ERROR = MatchStrength.CERTAIN, "diff-and-error"
    ACROSS_RESOURCES = MatchStrength.CERTAIN, "across-resources"
    VANISHED = MatchStrength.CERTAIN, "vanished"
    SAME_PANIC = MatchStrength.CERTAIN, "panic"
    GO_TYPE = MatchStrength.CERTAIN, "go-type"
    SAME_RULE = MatchStrength.CERTAIN, "same-rule"
    CITED_AS_SAME = MatchStrength.CERTAIN, "cited-as-same"

    def __init__(self, strength: MatchStrength, sentence: str) -> None:
        self.strength = strength
        self.sentence = sentence


def ground_of(ours: Fingerprint, theirs: Fingerprint) -> Ground:
    ground = _ground(ours, theirs)
    if ground.strength >= MatchStrength.UNPROVEN and "related" in (ours.grouping, theirs.grouping):
        return Ground.OWN_CAUSE if ours.attribute and ours.attribute == theirs.attribute else Ground.SAME_BLOCK
    return ground


def _ground(ours: Fingerprint, theirs: Fingerprint) -> Ground:
    if OTHER_ERROR in (ours.signature, theirs.signature):  # the repository's rule says what is the same
        return Ground.SAME_RULE if ours.bug_keys == theirs.bug_keys else Ground.NOTHING
    same_resource = ours.resource_type is not None and ours.resource_type == theirs.resource_type
    same_attribute = ours.attribute is not None and ours.attribute == theirs.attribute
    if same_resource and same_attribute:
        return _at_one_attribute(ours, theirs)
    if ours.signature != theirs.signature:
        return _elsewhere(ours, theirs) if same_attribute else Ground.NOTHING
    if ours.panic and ours.panic == theirs.panic:
        return _in_one_function(ours, theirs)
    if ours.go_type and ours.go_type == theirs.go_type and (ours.has_own_go_type or same_attribute):
        return _into_one_type(ours, theirs)
    if same_attribute:
        is_one_bug = ours.grouping == theirs.grouping == "attribute"
        return Ground.ACROSS_RESOURCES if is_one_bug else _elsewhere(ours, theirs)
    if same_resource:
        return _in_one_resource(ours, theirs)
    same_message = ours.crash and theirs.crash and _message(ours.crash) == _message(theirs.crash)
    if same_message and not (ours.panic and theirs.panic) and not (ours.resource_type and theirs.resource_type):
        return Ground.SAME_ERROR
    return Ground.NOTHING


def _conflict(one: str | None, other: str | None) -> bool:
    """`respelled/case` agrees with `respelled/case/lower-cased`, and an unseen change with any."""
    if one is None or other is None:
        return False
    if len(kinds := _kinds(one, other)) == 2 and SUSPECTED in kinds:
        return kinds.isdisjoint(("respelled", "changed", "elements"))
    return not f"{one}/".startswith(f"{other}/") and not other.startswith(f"{one}/")


def _kinds(*changes: str | None) -> set[str | None]:
    return {change and change.partition("/")[0] for change in changes}


def _differ(one: object, other: object) -> bool:
    return one is not None and other is not None and one != other


def _agree(one: object, other: object) -> bool:
    return one is not None and one == other


def _at_one_attribute(ours: Fingerprint, theirs: Fingerprint) -> Ground:
    if ours.fault != theirs.fault:
        return Ground.OTHER_ERROR
    # A stale value is whatever it was before, so its numbers need no relation.
    both_stale = ours.cause == theirs.cause == "stale-computed"
    changes, kinds = {ours.change, theirs.change}, _kinds(ours.change, theirs.change)
    if ours.signature != theirs.signature and "lost" in changes and changes & _ZEROED:
        return Ground.DIFF_AND_ERROR
    if not both_stale and (_conflict(ours.change, theirs.change) or _differ(ours.go_type, theirs.go_type)):
        return Ground.OTHER_CHANGE if ours.signature == theirs.signature else Ground.OTHER_ERROR
    if ours.whole_block or theirs.whole_block or (UNRELATED_NUMBERS in changes and not both_stale):
        return Ground.SAME_PLACE
    # Two keys are rarely respelled alike by chance, but each may be lost or changed for a reason of its own.
    if (ours.under_key or theirs.under_key) and kinds != {"respelled"}:
        return Ground.SAME_PLACE
    if ours.signature != theirs.signature:
        is_telling = ours.has_telling_change and theirs.has_telling_change and len(kinds) == 1
        return Ground.DIFF_AND_ERROR if is_telling else Ground.SAME_PLACE
    if ours.grouping == theirs.grouping == "attribute":
        return Ground.ACROSS_RESOURCES
    return Ground.SAME_CHANGE if len(kinds) == 1 and None not in kinds else Ground.SAME_ATTRIBUTE


def _elsewhere(ours: Fingerprint, theirs: Fingerprint) -> Ground:
    """The same attribute, in resources that differ or are not named."""
    if ours.attribute in ("id", "name"):
        return Ground.NOTHING
    is_unnamed = not (ours.resource_type and theirs.resource_type)
    if is_unnamed and ours.signature == theirs.signature and not _conflict(ours.change, theirs.change):
        return Ground.SAME_ERROR
    if ours.fault == theirs.fault and ours.has_telling_change and ours.change == theirs.change:
        return Ground.SAME_FLAW
    are_siblings = ours.signature == theirs.signature and _agree(ours.service, theirs.service)
    return Ground.SIBLING_RESOURCE if are_siblings else Ground.NOTHING


def _into_one_type(ours: Fingerprint, theirs: Fingerprint) -> Ground:
    """Two models may each have a field of the type, and then each needs its own fix."""
    if _differ(ours.resource_type, theirs.resource_type) or _differ(ours.attribute, theirs.attribute):
        return Ground.SHARED_GO_TYPE
    if _conflict(ours.change, theirs.change):
        return Ground.SHARED_GO_TYPE
    return Ground.GO_TYPE if ours.has_own_go_type else Ground.SAME_ERROR


def _in_one_function(ours: Fingerprint, theirs: Fingerprint) -> Ground:
    one, other = ours.crash, theirs.crash
    if one is None or other is None:  # indexed by an older release
        return Ground.SAME_PANIC
    if _differ(one.assertion, other.assertion):
        return Ground.OTHER_ASSERTION
    if _at_other_statement(one, other):
        return Ground.OTHER_STATEMENT
    # A shared helper fails on what each resource hands it.
    if _differ(one.caller, other.caller) and _differ(ours.resource_type, theirs.resource_type):
        return Ground.OTHER_CALLER
    return Ground.SAME_PANIC


def _at_other_statement(one: Crash, other: Crash) -> bool:
    """Lines move between releases, so there a line that differs is excused by anything else that agrees."""
    same_build = _agree(one.build, other.build)
    if one.line is None or other.line is None:
        return same_build and _differ(one.address, other.address)
    if one.line == other.line or same_build:
        return one.line != other.line
    if _agree(one.offset, other.offset):
        return False
    may_have_moved = _differ(one.build, other.build) and abs(one.line - other.line) <= MAX_LINE_DRIFT
    return not may_have_moved or _differ(one.address, other.address)


def _in_one_resource(ours: Fingerprint, theirs: Fingerprint) -> Ground:
    if ours.vanished and theirs.vanished:
        return Ground.OTHER_CHANGE if _conflict(ours.change, theirs.change) else Ground.VANISHED
    if ours.crash and theirs.crash:
        return _crashes_of_one_resource(ours.crash, theirs.crash, both_traced=bool(ours.panic and theirs.panic))
    if ours.attribute and theirs.attribute:
        same_block = ours.attribute.partition(".")[0] == theirs.attribute.partition(".")[0]
        return Ground.SAME_BLOCK if same_block or ours.whole_block or theirs.whole_block else Ground.NOTHING
    if ours.is_located and theirs.is_located:
        return Ground.NOTHING
    if _conflict(ours.change, theirs.change) or _differ(ours.go_type, theirs.go_type):
        return Ground.SAME_BLOCK
    is_hinted = (ours.attribute or theirs.attribute) and not set(ours.hints).isdisjoint(theirs.hints)
    return Ground.HINTED_ATTRIBUTE if is_hinted else Ground.SAME_RESOURCE


def _message(crash: Crash) -> tuple[str, str | None]:
    return crash.kind, crash.assertion


def _crashes_of_one_resource(one: Crash, other: Crash, *, both_traced: bool) -> Ground:
    if both_traced:
        return Ground.OTHER_FUNCTION if _message(one) == _message(other) and one.assertion else Ground.NOTHING
    same_build = _agree(one.build, other.build)
    if one.kind != other.kind or _differ(one.assertion, other.assertion):
        return Ground.SAME_BLOCK
    if _agree(one.pc, other.pc):
        return Ground.PANIC_MESSAGE
    if one.kind == "nil-dereference":  # every one prints the same message, so only the address can tell
        if same_build and _differ(one.address, other.address):
            return Ground.SAME_BLOCK
        is_telling = same_build and _agree(one.address, other.address) and one.address != "0x0"
    else:
        is_telling = _agree(one.assertion, other.assertion) or (same_build and one.kind != "other")
    return Ground.PANIC_MESSAGE if is_telling else Ground.SAME_RESOURCE
