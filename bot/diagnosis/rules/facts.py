"""The named facts that rules test. The names are part of the rule format: add to them, never rename them."""

import re
from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import Literal, get_args

from bot.diagnosis.differences import lists
from bot.diagnosis.differences.changes import forces_by_itself, is_cut_off
from bot.diagnosis.differences.comparison import DETAILS, DifferenceKind, Entries, ValueKind, kind_of
from bot.diagnosis.differences.spelling import instant
from bot.diagnosis.repairs import source_facts
from bot.diagnosis.symptoms.symptom import Symptom
from bot.provider.crashes import Operand
from bot.provider.model import SchemaType, Sdk
from bot.provider.names import parents_of, prefix_of
from bot.terraform.any_message import http_status
from bot.terraform.errors import go_panic
from bot.terraform.families import FAMILIES, REASONS
from bot.terraform.prose.wording import TOPICS
from bot.terraform.report import Key, Operation, Phase, Reason
from bot.terraform.values import Bool, Hidden, Items, Members, Number, Text, Value

FactValue = bool | int | str | Set[str] | None  # None: the paste does not say
FactType = Literal["flag", "text", "set", "count", "version"]

# 32 or more hexadecimal digits, or padded base64.
_DIGEST = re.compile(r"(?:^|[^0-9A-Za-z])(?:[0-9a-fA-F]{32,128}|[0-9A-Za-z+/]{22,86}={1,2})(?![0-9A-Za-z])")
_COUNTER = re.compile(r"\d{1,18}")
_SHAPES = ("number", "time", "digest", "text", "object", "collection")


@dataclass(frozen=True, slots=True)
class Fact:
    type: FactType
    description: str
    read: Callable[[Symptom], FactValue]
    values: tuple[str, ...] = ()  # all that it can be; empty if it is open
    private: bool = False  # the reporter's own text, never to be shown
    is_documented: bool = True  # otherwise it serves a few built-in rules, and may change


def _shape(value: Value) -> str | None:
    match value:
        case Number():
            return "number"
        case Text(text):
            return "time" if instant(text) else "digest" if len(text) < 512 and _DIGEST.search(text) else "text"
        case Members():
            return "object"
        case Items():
            return "collection"
    return None


def _step(symptom: Symptom) -> str | None:
    one, other = symptom.change.expected, symptom.change.actual
    if isinstance(one, Text) and isinstance(other, Text):
        if (first := instant(one.value)) and (second := instant(other.value)):
            return "up" if second > first else "down"
        if _COUNTER.fullmatch(one.value) and _COUNTER.fullmatch(other.value):
            return _count_step(float(one.value), float(other.value))
    if isinstance(one, Number) and isinstance(other, Number):
        return _count_step(float(one.value), float(other.value))
    return None


def _count_step(before: float, after: float) -> str:
    return "up-by-one" if after == before + 1 else "up" if after > before else "down"


def _path_end(symptom: Symptom) -> str:
    steps = symptom.change.path.steps
    if not steps:
        return "root"
    if isinstance(steps[-1], str):
        return "element-member" if len(steps) > 1 and isinstance(steps[-2], int) else "name"
    return "key" if isinstance(steps[-1], Key) else "index"


def _member_kinds(value: Value) -> set[str]:
    parts = value.members.values() if isinstance(value, Members) else value.items if isinstance(value, Items) else ()
    return {kind for part in parts for kind in (kind_of(part), *_member_kinds(part))}


def _text(value: Value) -> str | None:
    return value.value if isinstance(value, Text) else None


def _declared(flag: str) -> Callable[[Symptom], FactValue]:
    return lambda s: getattr(s.declaration, flag) if s.declaration else None


def _said(part: str) -> Callable[[Symptom], FactValue]:
    return lambda s: getattr(s.report.diagnostic, part, None)


def _status(symptom: Symptom) -> int | None:
    return http_status(symptom.report.diagnostic.message) if symptom.report.diagnostic else None


def _in_dynamic_block(symptom: Symptom) -> bool:
    names = (name for block in symptom.within.blocks for name in block.dynamic_blocks)
    return any(f"{symptom.attribute}.".startswith(f"{name}.") for name in names)


def _is_upstream_elsewhere(symptom: Symptom) -> bool | None:
    own, upstream = symptom.report.resource_type, symptom.upstream_type
    return prefix_of(own) != prefix_of(upstream) if own and upstream else None


def _has_companion(symptom: Symptom) -> bool:
    words = re.sub("_(?:id|arn)s?$", "", symptom.attribute.partition(".")[0]).split("_")
    companions = symptom.within.companions
    # A resource for one rule competes with the inline blocks, whatever those are called.
    return words[-1].rstrip("s") in companions or (symptom.change.whole_block and companions == {"rule"})


def _has_foreign_key(symptom: Symptom) -> bool:
    """A service marks the tags and labels that it adds, mostly with the start of its name: `goog-managed-by`."""
    last, stem = symptom.change.path.steps[-1:], prefix_of(symptom.report.resource_type or "")[:4]
    key = last[0].text.lower() if last and isinstance(last[0], Key) else None
    return key is not None and stem not in key and not key.startswith(("service/", "system", "_"))


def _is_sensitive(symptom: Symptom) -> bool:
    change = symptom.change
    return change.reason is Reason.SENSITIVE or Hidden(sensitive=True) in (change.expected, change.actual)


def _has_siblings(symptom: Symptom) -> bool:
    return symptom.change.has_siblings or symptom.within.whole_blocks[symptom.change.path.steps] > 1


def _asserted(symptom: Symptom) -> str | None:
    panic = symptom.report.panic
    if not (panic and panic.assertion):
        return None
    met, _, wanted = panic.assertion.partition(", not ")
    return "value" if met != "nil" else "nil-block" if wanted.startswith("map[string]") else "nil"


def _is_mentioned(symptom: Symptom) -> bool:
    name, words = symptom.attribute.rpartition(".")[2], symptom.context.prose_words
    return name in words or words.issuperset(name.split("_"))


def _is_taken_out(symptom: Symptom) -> bool:
    if symptom.report.operation == "create":
        return False
    name, change, told = symptom.attribute, symptom.change, symptom.context.removals
    planned = symptom.within.planned_removals
    if line := next((planned[path] for path in (name, *parents_of(name)) if path in planned), None):
        # Another value than the one that was removed is the API's own.
        is_shown = line.path == change.path and all(
            isinstance(one.actual, Text | Number | Bool) for one in (line, change)
        )
        return not is_shown or line.actual == change.actual
    if kind_of(change.actual) == "zero" and "true" in told.words and "false" not in told.words:  # so it was cleared
        return False
    has_more = change.reason in (Reason.ELEMENT_APPEARED, Reason.ACTUAL_SET_ELEMENT)
    is_in_diff = not symptom.within.is_plan and name.rpartition(".")[2] in symptom.paste.removed_arguments
    return is_in_diff or told.include(name) or (told.of_entry and (has_more or symptom.difference.kind == "elements"))


_KINDS = get_args(ValueKind)

# Cheapest first, which is the order in which a rule's conditions are tested.
FACTS: dict[str, Fact] = {
    "signature": Fact("text", "The kind of failure", lambda s: s.report.signature, tuple(FAMILIES)),
    "reason": Fact("text", "Terraform's stated complaint", lambda s: s.change.reason, REASONS),
    "resource_type": Fact("text", "The type of the resource in the error", lambda s: s.report.resource_type),
    "data_source": Fact("flag", "That type is a data source", lambda s: s.report.is_data_source),
    "provider": Fact("text", "The short name of the provider that the error blames", lambda s: s.report.provider),
    "attribute": Fact("text", "The dotted path, without indices or map keys", lambda s: s.attribute or None),
    "path_end": Fact(
        "text",
        "What the path ends in; `element-member` is a name straight after an index",
        _path_end,
        ("root", "name", "element-member", "index", "key"),
    ),
    "foreign_key": Fact("flag", "It ends in a key that is not marked as the service's own", _has_foreign_key),
    "operation": Fact("text", "What Terraform was doing", lambda s: s.report.operation, get_args(Operation)),
    "phase": Fact(
        "text", "The phase that the message names, where it could be several", lambda s: s.report.phase, get_args(Phase)
    ),
    "in_test": Fact("flag", "An acceptance test printed it", lambda s: s.report.in_test),
    "prose_only": Fact("flag", "It is named in the title or a sentence, without output", lambda s: s.report.prose_only),
    "blames_core": Fact("flag", "The error blames Terraform itself", lambda s: s.report.blames_core),
    "panic": Fact(
        "text",
        "The kind of panic",
        lambda s: s.report.panic.kind if s.report.panic else None,
        (*go_panic.KINDS, go_panic.OTHER),
    ),
    "panic_function": Fact("text", "The function that panicked", lambda s: s.panic_function),
    "asserted": Fact(
        "text",
        "What a failed type assertion met: nil in place of a map, any other nil, or a value of another type",
        _asserted,
        ("nil-block", "nil", "value"),
    ),
    "has_trace": Fact("flag", "The paste shows that function", lambda s: s.panic_function is not None),
    "whole_block": Fact("flag", "A whole block is added or removed", lambda s: s.change.whole_block),
    "has_siblings": Fact("flag", "That block is one of several of its name", _has_siblings),
    "cut_off": Fact("flag", "The paste ends inside the value, or shortens it", lambda s: is_cut_off(s.change)),
    "drifted": Fact(
        "flag", 'The diff is under "Objects have changed outside of Terraform"', lambda s: s.report.drifted
    ),
    "sensitive": Fact("flag", "Terraform hides the value as sensitive", _is_sensitive),
    "sensitivity_changed": Fact(
        "flag", "Only the sensitive mark changes, and not the value", lambda s: s.change.sensitivity_changed
    ),
    "line_forces_replacement": Fact(
        "flag", "This very line of the diff forces the replacement", lambda s: forces_by_itself(s.change)
    ),
    "forces_replacement": Fact("flag", "The diff replaces the resource", lambda s: s.within.forces_replacement),
    "expected": Fact(
        "text",
        'The planned, configured or pre-import value. `empty` is `""`, `[]` or `{}`; `zero` is `0` or `false`',
        lambda s: kind_of(s.change.expected),
        _KINDS,
    ),
    "actual": Fact(
        "text", "What the provider gave; in a diff, the left side", lambda s: kind_of(s.change.actual), _KINDS
    ),
    "difference": Fact("text", "How the two values differ", lambda s: s.difference.kind, get_args(DifferenceKind)),
    "detail": Fact("text", "The difference, more exactly", lambda s: s.difference.detail, tuple(DETAILS)),
    "entries": Fact(
        "text",
        "Whether the actual side has more, or less, than the expected one",
        lambda s: s.difference.entries,
        get_args(Entries),
    ),
    "proven": Fact("flag", "The values prove the difference, rather than suggest it", lambda s: s.difference.proven),
    "expected_shape": Fact("text", "What the expected value looks like", lambda s: _shape(s.change.expected), _SHAPES),
    "actual_shape": Fact("text", "What the actual value looks like", lambda s: _shape(s.change.actual), _SHAPES),
    "step": Fact("text", "How a number or time moved, from expected to actual", _step, ("up-by-one", "up", "down")),
    "members": Fact(
        "set", "The kinds of value inside the expected one", lambda s: _member_kinds(s.change.expected), _KINDS
    ),
    "expected_text": Fact("text", "The expected string itself", lambda s: _text(s.change.expected), private=True),
    "actual_text": Fact("text", "The actual string itself", lambda s: _text(s.change.actual), private=True),
    "resource_reasons": Fact("set", "Every complaint about this resource", lambda s: s.within.reasons, REASONS),
    "attribute_reasons": Fact(
        "set", "Every complaint about this attribute", lambda s: s.within.reasons_by_attribute[s.attribute], REASONS
    ),
    "resource_lost_value": Fact(
        "flag", "Some real value of this resource became null", lambda s: ("value", "null") in s.within.kind_pairs
    ),
    "resource_gained_value": Fact(
        "flag", "Some null of this resource became a real value", lambda s: ("null", "value") in s.within.kind_pairs
    ),
    "error_count": Fact("count", "How many errors or changes this resource has", lambda s: len(s.report.changes)),
    "unknown_count": Fact("count", "How many of them involve an unknown value", lambda s: s.within.unknown_count),
    "resized": Fact(
        "flag", "A list or set on the path changed its length", lambda s: lists.is_within(s.change, s.within.resized)
    ),
    "deferred_read": Fact("flag", "The plan reads a data source during apply", lambda s: s.context.has_deferred_read),
    "awaiting_input": Fact(
        "flag",
        "A pasted plan updates this resource only because a value is unknown",
        lambda s: (s.report.resource_type, s.report.name) in s.context.awaiting_input,
    ),
    "recurs": Fact(
        "flag",
        "Something shows that the plan comes back after an apply",
        lambda s: (s.report.recurring or s.within.is_credible) if s.within.is_plan else None,
    ),
    "summary": Fact(
        "text", "Of an `other-error`: the line after `Error:` or `Warning:`", _said("summary"), private=True
    ),
    "message": Fact("text", "That summary and the detail below it, as one line", _said("message"), private=True),
    "status": Fact("count", "The HTTP status in that message, from 400 up", _status),
    "terraform_version": Fact("version", "Of Terraform or OpenTofu", lambda s: s.paste.versions.terraform),
    "provider_version": Fact("version", "Of the repository's provider", lambda s: s.paste.versions.provider),
    "prose": Fact("text", "The title and the reporter's own sentences", lambda s: s.paste.prose, private=True),
    "topics": Fact("set", "What those sentences tell of", lambda s: s.context.topics, tuple(TOPICS)),
    "mentioned": Fact("flag", "They have every word of the attribute's name", _is_mentioned),
    "taken_out": Fact(
        "flag", "They, a diff or the plan before the error show that the reporter took it out", _is_taken_out
    ),
    "has_configuration": Fact("flag", "The paste has this resource's block", lambda s: bool(s.within.blocks)),
    "configured": Fact("flag", "The pasted configuration sets the attribute", lambda s: s.configured),
    "ignored": Fact(
        "flag", "It is in `ignore_changes`", lambda s: any(block.ignores(s.attribute) for block in s.within.blocks)
    ),
    "dynamic_block": Fact("flag", "It comes from a `dynamic` block", _in_dynamic_block),
    "functions": Fact("set", "The functions that feed it, by the HCL or the prose", lambda s: s.expression.functions),
    "upstream_type": Fact("text", "The one other resource type that its value comes from", lambda s: s.upstream_type),
    "has_upstream": Fact("flag", "The paste points at such a type", lambda s: s.upstream_type is not None),
    "upstream_updated": Fact(
        "flag", "The output shows that type being updated", lambda s: s.upstream_type in s.paste.changed_types
    ),
    "upstream_elsewhere": Fact("flag", "That type belongs to another provider", _is_upstream_elsewhere),
    "references": Fact(
        "set", "The resource and data source types that feed it", lambda s: {r.type for r in s.references}
    ),
    "from_data_source": Fact("flag", "A data source feeds it", lambda s: any(r.is_data_source for r in s.references)),
    "companion_resource": Fact(
        "flag", "A separate resource for this attribute is configured or named too", _has_companion
    ),
    "data_depends_on": Fact(
        "flag", "A pasted data block has `depends_on`, and may feed this resource", lambda s: s.within.data_depends_on
    ),
    "default_tags": Fact("flag", "A provider block sets default tags or labels", lambda s: s.context.has_default_tags),
    "go_names": Fact("set", "The identifiers in pasted Go code", lambda s: s.paste.go.identifiers, private=True),
    "sdk": Fact("text", "The SDK, by the provider's source or the paste", lambda s: s.within.sdk, get_args(Sdk)),
    "computed": Fact("flag", "The schema marks it Computed", _declared("computed")),
    "optional": Fact("flag", "The schema marks it Optional", _declared("optional")),
    "required": Fact("flag", "The schema marks it Required", _declared("required")),
    "has_default": Fact("flag", "The schema gives it a default", _declared("has_default")),
    "rejects_empty": Fact(
        "flag",
        "A validator, `MinItems` or a block's required member refuses an empty value",
        source_facts.rejects_empty,
    ),
    "suppresses_diff": Fact("flag", "The schema has a `DiffSuppressFunc` for it", _declared("suppresses_diff")),
    "collection": Fact(
        "text",
        "The schema declares it as this kind of collection",
        lambda s: s.declaration.collection if s.declaration else None,
        ("set", "list", "map"),
    ),
    "is_block": Fact("flag", "The schema, or else the paste, shows it to be a block", lambda s: s.is_block),
    "plan_modifiers": Fact("set", "Its plan modifiers, and those of its parents", lambda s: s.plan_modifiers),
    "schema_type": Fact(
        "text", "Its type in the schema", lambda s: s.declaration.type if s.declaration else None, get_args(SchemaType)
    ),
    "marked_sensitive": Fact("flag", "The schema marks it Sensitive", _declared("sensitive")),
    "has_custom_type": Fact("flag", "The schema gives it a `CustomType`", _declared("has_custom_type")),
    "copies_null": Fact(
        "flag", "The framework is 1.15.1 or later, where `UseStateForUnknown` copies a null", source_facts.copies_null
    ),
    "keeps_state": Fact(
        "flag", "It, a parent or a member has `UseStateForUnknown` or its non-null form", source_facts.keeps_state
    ),
    "planned_from_state": Fact(
        "flag",
        "The plan copied it from state: it is Computed, not configured, has no default, and code copies it",
        source_facts.is_planned_from_state,
    ),
    "planned_as_default": Fact(
        "flag", "The expected value is the schema's default", source_facts.is_planned_as_default
    ),
    "sent": Fact("flag", "The source sends it to the API, in the operation that failed", source_facts.is_sent),
    "sent_on_update": Fact("flag", "The update sends it", source_facts.is_sent_on_update),
    "read_back": Fact("flag", "The read stores it from the API's answer", source_facts.is_read_back),
    "read_from_sibling": Fact(
        "flag",
        "It is stored from the field of the answer in which another attribute is sent",
        lambda s: source_facts.misreading(s) is not None if s.within.source else None,
    ),
    "asserted_on": Fact(
        "text",
        "What the line that panicked makes its type assertion about",
        source_facts.asserted_on,
        get_args(Operand),
    ),
}

_FOR_BUILT_IN_RULES: dict[str, Callable[[Symptom], bool]] = {
    "answer_ignored": source_facts.is_answer_ignored,
    "blank_defaults": source_facts.prefers_blank_defaults,
    "default_overruled": source_facts.is_default_overruled,
    "left_unsent": source_facts.is_left_unsent,
    "names_go_type": lambda s: bool(s.change.go_type),
    "planned_by_code": lambda s: bool(s.planned_by),
    "sent_as_pointer": source_facts.is_sent_as_pointer,
    "unknown_only_on_update": source_facts.is_unknown_only_on_update,
}
FACTS |= {name: Fact("flag", "", read, is_documented=False) for name, read in _FOR_BUILT_IN_RULES.items()}
DOCUMENTED_FACTS = {name: fact for name, fact in FACTS.items() if fact.is_documented}
