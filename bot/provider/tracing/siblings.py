"""The other attributes of a resource whose code has the same shape, and so the same flaw."""

import re
from collections.abc import Callable

from bot.provider.go_nodes import conditions_around
from bot.provider.trace import Flaw
from bot.provider.tracing.attribute import AttributeTracer
from bot.provider.tracing.code import ResourceCode
from bot.terraform.syntax.trees import text_of

# Names of values that a server changes whenever the object is updated.
_VOLATILE = re.compile(
    r"(?:^|_)(?:updated?|modified|edited|changed|etag|revision|generation|fingerprint)(?:_|$)|^version$"
)
_FIELD = re.compile(r"\.[A-Z]\w*\b(?!\()|\.(?:Get|Has)\w+|\"\w+\"|\b[a-z]\w*\b(?![.(])")


def siblings_of(path: str, code: ResourceCode, tracer: AttributeTracer) -> dict[Flaw, tuple[str, ...]]:
    own = code.attributes.get(path)
    if own is None or not own.flags_known:
        return {}
    declared = {other: one for other, one in code.attributes.items() if one.flags_known and other != path}
    beside = [other for other in code.neighbours(path) if other in declared]
    shape, parent = _mapping_shape(path, tracer), path.rpartition(".")[0]

    def is_mapped_alike(other: str) -> bool:
        one = declared[other]
        flags = [(d.type, d.optional, d.computed, d.has_default, d.has_custom_type) for d in (own, one)]
        return flags[0] == flags[1] and bool(shape) and _mapping_shape(other, tracer) == shape

    def keeps_state(other: str) -> bool:
        return "UseStateForUnknown" in declared[other].plan_modifiers and not declared[other].has_default

    def is_volatile(other: str) -> bool:
        return keeps_state(other) and not declared[other].optional and bool(_VOLATILE.search(other.rpartition(".")[2]))

    unsent = [one for one in ("create", "update") if tracer.handling.lacks(path, "request", one)]

    def among(paths: list[str], test: Callable[[str], bool]) -> tuple[str, ...]:
        return tuple(sorted(filter(test, paths)))

    namesakes = [other for other in code.namesakes(path.rpartition(".")[2]) if other in declared]
    found: dict[Flaw, tuple[str, ...]] = {
        "mapped-alike": among(beside + namesakes, is_mapped_alike),
        "volatile": among(list(declared), is_volatile),
        # At the top level, state is null only for an attribute that is newer than the object.
        "null-from-state": among(beside if parent else [], keeps_state),
        "not-sent": among(beside, lambda other: any(tracer.handling.lacks(other, "request", one) for one in unsent)),
    }
    if tracer.handling.lacks(path, "response", "read"):
        found["not-read-back"] = among(
            beside, lambda other: not declared[other].sensitive and tracer.handling.lacks(other, "response", "read")
        )
    if _has_plain_go_type(path, tracer):
        found["go-type"] = among(
            beside, lambda other: not declared[other].required and _has_plain_go_type(other, tracer)
        )
    return {flaw: paths for flaw, paths in found.items() if paths}


def _mapping_shape(path: str, tracer: AttributeTracer) -> frozenset[str]:
    """How state is written, and under which conditions, with the names of fields and variables left out."""
    writes = (use for use in tracer.uses.of(path) if use.role == "response" and use.value and use.is_sure)
    shapes = set()
    for use in writes:
        tests = (text_of(test.child_by_field_name("condition")) for test, _ in conditions_around(use.at.node))
        shapes.add(_FIELD.sub("_", " ".join([text_of(use.value), *tests])))
    return frozenset(shapes)


def _has_plain_go_type(path: str, tracer: AttributeTracer) -> bool:
    """One that cannot hold an unknown value."""
    return any("." not in field.type or field.type.startswith(("[]", "map[")) for field in tracer.model_fields(path))
