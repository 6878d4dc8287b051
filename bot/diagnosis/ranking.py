"""Of all the lines that bear on an attribute, the few at which its fix is likeliest."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.diagnosis.comparison import kind_of
from bot.diagnosis.fix_kinds import FixKind
from bot.diagnosis.symptom import Symptom
from bot.provider.declaration import ResourceSource
from bot.provider.trace import Generator, LineRole, Mention, Trace

MAX_PLACES = 3

_NEAR = 5  # lines, within which two places are one to a reader
_NEXT_KIND = 0.8  # what each kind of fix counts for, beside the one before it
_SAME_ROLE = 0.7  # what a place counts for once another has its role
_LEAST = (0.04, 0.04, 0.11)  # for each rank, the score below which a place is only filler
_MAPPING: dict[LineRole, float] = {"response": 1.0}
_ENTRY: dict[LineRole, float] = {"schema": 1.0}
# Where each kind of fix is made.
_ROLES: dict[FixKind, dict[LineRole, float]] = {
    "keep-prior-value": _MAPPING,
    "normalize-response": _MAPPING,
    "map-field": _MAPPING,
    "null-for-empty-in-flatten": _MAPPING,
    "empty-for-null-in-flatten": _MAPPING,
    "typed-null": {"response": 1.0, "model": 0.5},
    "send-in-request": {"request": 1.0},
    "plan-logic": {"plan": 1.0, "modifier": 0.7, "schema": 0.6},
    "add-computed": _ENTRY,
    "remove-computed": _ENTRY,
    "add-default": _ENTRY,
    "add-use-state-for-unknown": _ENTRY,
    "list-to-set": _ENTRY,
    "diff-suppress": {"schema": 1.0, "plan": 1.1},
    "reject-input": {"schema": 1.0},
    "remove-default": {"default": 1.0},
    "remove-use-state-for-unknown": {"modifier": 1.0, "plan": 0.9},
    "use-non-null-state": {"modifier": 1.0},
    "custom-type": {"schema": 1.0, "response": 0.9, "model": 0.8},
    "model-type": {"model": 1.0, "conversion": 1.0},
    "unknown-guard": {"conversion": 1.0, "plan": 0.7, "response": 0.6},
    "nil-check": {"conversion": 0.8, "response": 0.6},
    "retry-after-write": {"read-back": 1.0, "removal": 1.2},
}
_OTHERWISE: dict[LineRole, float] = {"response": 0.4, "schema": 0.45, "request": 0.35, "plan": 0.3, "model": 0.1}
_IN_A_CRASH: dict[LineRole, float] = {"panic": 1.0, "suspect": 0.9, "origin": 0.8, "function": 0.6, "caller": 0.5}


@dataclass(frozen=True, slots=True)
class SourcePlace:
    """A line in the provider's source; or a file, where no line stands out."""

    path: str
    line: int | None
    role: str  # a LineRole, or `resource` for a whole file
    attribute: str = ""
    operation: str | None = None  # the only one that runs it
    in_helper: bool = False
    is_gap: bool = False
    generator: Generator | None = None


def best_places(source: ResourceSource, symptom: Symptom, kinds: Sequence[FixKind]) -> tuple[SourcePlace, ...]:
    attribute, trace = source.nearest_trace(symptom.attribute)
    by_role = dict(_OTHERWISE)
    for rank, kind in enumerate(kinds):
        for role, weight in _ROLES.get(kind, {}).items():
            by_role[role] = max(by_role.get(role, 0), weight * _NEXT_KIND**rank)
    gives_null = kind_of(symptom.change.actual) == "null"
    operation = symptom.report.operation if not symptom.within.is_plan else "read"

    def promise(mention: Mention) -> float:
        score = by_role.get(mention.role, 0) * mention.weight
        if mention.role == "response" and mention.writes_null != gives_null and not mention.is_gap:
            score *= 0.9
        if operation in ("create", "read", "update") and mention.operations and mention.role in ("response", "request"):
            is_run = operation in mention.operations or (mention.role == "request") == (operation == "read")
            score *= 1 if is_run else 0.8
        elif mention.role == "response" and mention.operations == {"read"}:
            score *= 0.95  # the error came from an apply
        return score

    whole_file = SourcePlace(source.path, None, "resource", generator=source.generator)
    return _best(trace.mentions if trace else (), promise, attribute) or (whole_file,)


def crash_places(crash: Trace) -> tuple[SourcePlace, ...]:
    return _best(crash.mentions, lambda mention: _IN_A_CRASH[mention.role] * mention.weight, "")


def _best(mentions: Iterable[Mention], promise: Callable[[Mention], float], attribute: str) -> tuple[SourcePlace, ...]:
    left = [(promise(mention), mention) for mention in mentions]
    places: list[SourcePlace] = []
    while len(places) < MAX_PLACES and (left := [pair for pair in left if pair[0] >= _LEAST[len(places)]]):
        best = max(left, key=lambda pair: pair[0])[1]
        operation = next(iter(best.operations)) if len(best.operations) == 1 else None
        places.append(
            SourcePlace(
                best.path, best.line, best.role, attribute, operation, best.in_helper, best.is_gap, best.generator
            )
        )
        left = [
            (score * (_SAME_ROLE if one.role == best.role else 1), one)
            for score, one in left
            if one.path != best.path or abs(one.line - best.line) > _NEAR
        ]
    return tuple(places)
