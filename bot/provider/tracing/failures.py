"""The lines behind an error that names no attribute: a Go type that could not be filled, or an object that vanished."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.provider.declaration import Declaration
from bot.provider.go import GoExpression
from bot.provider.go_nodes import (
    arguments,
    call_of,
    child_text,
    conditions_around,
    declaration_of,
    parts,
    statements_in,
)
from bot.provider.trace import Mention
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.go_types import StructField
from bot.terraform.syntax.trees import text_of

_FEW_FIELDS = 3  # a type that more fields have points at none of them
_CONVERTS = re.compile(rb"\.(ElementsAs|As|GetAttribute)\(")
_REMOVES = re.compile(rb'\.(SetId)\(""\)|\.(RemoveResource|MarkAsGone)\(')
_QUALIFIER = re.compile(r"[\w./-]+\.")
_CONTAINER = re.compile(r"^(?:\[\]|map\[string\])")


@dataclass(frozen=True, slots=True)
class Conversion:
    call: GoExpression  # `value.ElementsAs(ctx, &target, false)`
    value: str  # as written
    is_whole: bool  # the target has the error's type, rather than elements of it
    checks_unknown: bool
    is_certain: bool  # the target's type was read, and not just inferred from the attribute's
    is_always_known: bool  # it runs in the apply, on an attribute that the plan has settled

    @property
    def is_unguarded(self) -> bool:
        return self.is_whole and not (self.checks_unknown or self.is_always_known)


def conversions(code: ResourceCode, go_type: str) -> Iterator[Conversion]:
    """The calls that fill a variable with the type, or with elements of it."""
    wanted = _plain(go_type)
    for name in _calls(code, _CONVERTS) if wanted else ():
        call, value = call_of(name.node), name.node.prev_named_sibling
        targets = [parts(one)[0] for one in arguments(call) if text_of(one).startswith("&")] if call else []
        if not (call and targets and value):
            continue
        written, declared = _plain(_type_of(name.at(targets[0]), code)), _declarations(name.at(value), code)
        shape = ("list", "set") if wanted.startswith("[]") else ("map",) if wanted.startswith("map[") else ()
        if wanted in (written, _CONTAINER.sub("", written)) or (not written and any(d.type in shape for d in declared)):
            before = name.file.content[declaration_of(call).start_byte : call.start_byte]
            is_settled = bool(declared) and all(one.has_default or not one.computed for one in declared)
            yield Conversion(
                name.at(call),
                text_of(value),
                is_whole=written in (wanted, ""),
                checks_unknown=f"{text_of(value)}.IsUnknown()".encode() in before,
                is_certain=bool(written),
                is_always_known=is_settled and code.calls.operations_at(name).isdisjoint(("plan", "validate")),
            )


def _type_of(target: GoExpression, code: ResourceCode) -> str:
    field = _field(target, code)
    return field.type if field else code.types.written_type(target) if target.node.type == "identifier" else ""


def _declarations(value: GoExpression, code: ResourceCode) -> list[Declaration]:
    """Of the attributes that a model's field may hold."""
    field = _field(value, code)
    declared = (code.attributes[path] for path in code.namesakes(field.attribute or "")) if field else ()
    return [one for one in declared if one.flags_known]


def _field(selector: GoExpression, code: ResourceCode) -> StructField | None:
    if selector.node.type != "selector_expression":
        return None
    return code.types.field(code.types.of(selector.at(parts(selector.node)[0])), child_text(selector.node, "field"))


def conversion_mentions(code: ResourceCode, path: str, go_type: str) -> Iterator[Mention]:
    name, wanted = path.rpartition(".")[2], _plain(go_type)
    typed = [field for field in code.types.tagged if wanted and _plain(field.type).lstrip("*") == wanted.lstrip("*")]
    for field in typed:
        if field.attribute == name or (not name and len(typed) <= _FEW_FIELDS):
            yield code.mention(field.at, "model", 1.2 if name else 0.65)
    for type_name, body in code.program.types.items():
        if type_name.name == wanted.lstrip("*[]"):
            yield code.mention(body, "model", 0.4 if name else 0.6)
    validators = {one.node.id for declared in code.attributes for one in code.validators(declared)} if not name else ()
    for one in conversions(code, go_type):
        # Unknown values are at their most common before the apply, and an unknown element escapes any check.
        operations = code.calls.operations_at(one.call)
        is_early = operations & {"plan", "validate"} or declaration_of(one.call.node).id in validators
        weight = (1.0 if is_early else 0.7 if operations else 0.3) * (1 if one.is_certain else 0.8)
        is_safe = one.is_whole and not one.is_unguarded
        yield code.mention(one.call, "conversion", weight * (0.5 if is_safe else 1) * (0.6 if name else 1))


def object_mentions(code: ResourceCode) -> Iterator[Mention]:
    """Where the object leaves the state, and where it is read after its creation."""
    for name in _calls(code, _REMOVES):
        operations = code.calls.operations_at(name)
        if operations & {"create", "read", "update"}:
            head = next((statement for statement, _ in conditions_around(name.node)), name.node)
            yield code.mention(name.at(head), "removal", 1.0 if "create" in operations else 0.9)
    functions = (one for one in code.calls.reached["create"] if one.node.child_by_field_name("body"))
    for create in list(functions)[:1]:
        if statements := statements_in(create.node.child_by_field_name("body")):
            yield code.mention(create.at(statements[-1]), "read-back")


def _calls(code: ResourceCode, pattern: re.Pattern[bytes]) -> Iterator[GoExpression]:
    for file in code.program.files:
        for match in pattern.finditer(file.content):
            node = file.root.descendant_for_byte_range(*match.span(match.lastindex or 0))
            if node and node.type == "field_identifier":
                yield GoExpression(node, file)


def _plain(go_type: str) -> str:
    """Without the names of packages, which the error has and the package's own code has not."""
    return _QUALIFIER.sub("", go_type)
