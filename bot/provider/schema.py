"""The declarations in a schema that is written as Go literals, for SDKv2 and for the framework."""

import re
from collections import deque
from dataclasses import dataclass, replace

from bot.provider.declaration import Declaration, SchemaType
from bot.provider.edits import NESTING_FIELDS, Edits, edits_through, is_conditional
from bot.provider.go import GoExpression, Program, Variable
from bot.provider.go_nodes import (
    arguments,
    bare_name,
    elements,
    is_literal,
    parts,
)
from bot.terraform.syntax.constants import attribute_named_by
from bot.terraform.syntax.trees import text_of

MAX_DEPTH = 8
MAX_STEPS = 10_000  # helpers that call one another describe schemas of any size

_TYPES: dict[str, SchemaType] = {
    "String": "string", "Bool": "bool", "Int": "number", "Float": "number", "Number": "number", "Dynamic": "dynamic",
    "List": "list", "Set": "set", "Map": "map", "Object": "object", "Single": "object",
}  # fmt: skip
_LITERAL_DEFAULT = re.compile(r'(?:\w+\.Static\w+\()?(true|false|-?\d+|"[^"\\]*")\)?')
_KEYED = re.compile(r"\b(?:TypeMap|MapType|DynamicType)\b")
_SDK_TYPE = re.compile(r"Type(Bool|Int|Float|String|List|Map|Set)")
_FRAMEWORK_TYPE = re.compile(
    r"(Bool|Int32|Int64|Float32|Float64|Number|String|Dynamic|Object|Single|List|Map|Set)(?:Nested)?(Attribute|Block)"
)
_FLAGS = ("Required", "Optional", "Computed", "ForceNew", "Sensitive")
_FOLLOWED = (*_FLAGS, "Type", "Elem", "PlanModifiers")


@dataclass(frozen=True, slots=True)
class SchemaEntry:
    key: GoExpression
    value: GoExpression
    certain: bool = True  # nothing changes the value afterwards


class SchemaReader:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._steps = 0
        self.entries: dict[str, SchemaEntry] = {}  # by dotted path, once `declarations` has run

    def declarations(self, roots: list[GoExpression | Variable]) -> dict[str, Declaration]:
        """By dotted path. A root is a schema, or the response that a schema is assigned to."""
        top: dict[str, SchemaEntry] = {}
        for root in roots:
            if isinstance(root, Variable):
                _join(top, self._edited({}, edits_through([root], self._program), 0))
            else:
                _join(top, self._members(root, 0))

        found: dict[str, Declaration] = {}
        waiting = deque(top.items())  # level by level, so that a limit costs only the deepest
        while waiting and len(found) < MAX_STEPS:
            path, member = waiting.popleft()
            found[path], self.entries[path] = self._declaration(member), member
            if path.count(".") + 1 < MAX_DEPTH:
                inner = self._members(member.value, 0)
                waiting += ((f"{path}.{name}", _doubted(child, not member.certain)) for name, child in inner.items())
        return found

    def _members(self, holder: GoExpression, depth: int) -> dict[str, SchemaEntry]:
        """The attributes in a map of them, or directly in a resource, block or attribute."""
        self._steps += 1
        if depth > MAX_DEPTH or self._steps > 3 * MAX_STEPS:
            return {}
        trail = self._program.follow(holder)
        value = trail.value
        members: dict[str, SchemaEntry] = {}
        if self._program.merges(value):
            for argument in arguments(value.node):
                _join(members, self._members(value.at(argument), depth + 1))
        elif value.node.type == "selector_expression" and text_of(parts(value.node)[-1]) in NESTING_FIELDS:
            members = self._members(value.at(parts(value.node)[0]), depth + 1)  # otherResource().Schema
        elif _is_map(value):
            members = {name: SchemaEntry(key, item) for key, item in value.pairs() if (name := self._name(key))}
        else:
            for field, inner in value.fields().items():
                if field in NESTING_FIELDS:
                    _join(members, self._members(inner, depth + 1))
        return self._edited(members, edits_through(trail.variables, self._program), depth)

    def _edited(self, members: dict[str, SchemaEntry], edits: Edits, depth: int) -> dict[str, SchemaEntry]:
        for source in edits.merged:
            merged = self._members(source, depth + 1)
            _join(members, {name: _doubted(member, is_conditional(source.node)) for name, member in merged.items()})
        for key, value in edits.added:
            if name := self._name(key):
                _join(members, {name: SchemaEntry(key, value, not is_conditional(key.node))})
            else:
                edits.opaque = True
        return {name: _doubted(member, edits.opaque or name in edits.touched) for name, member in members.items()}

    def _name(self, key: GoExpression) -> str | None:
        name = attribute_named_by(text_of(key.node)) or self._program.string(key)
        return name if name and name.isidentifier() else None

    def _declaration(self, member: SchemaEntry) -> Declaration:
        place = Declaration(member.key.file.path, member.key.line, flags_known=False)
        trail = self._program.follow(member.value)
        if not member.certain or not is_literal(trail.value.node):
            return place
        if edits_through(trail.variables, self._program).opaque:
            return place

        written = {name: value for name, value in trail.value.fields().items() if text_of(value.node) != "nil"}
        fields = {name: self._program.follow(value).value for name, value in written.items() if name in _FOLLOWED}
        flags = {name: fields[name].node.type for name in _FLAGS if name in fields}
        if "Type" in fields:
            kind = _SDK_TYPE.fullmatch(bare_name(fields["Type"].node))
            is_block = "Elem" in fields and bare_name(fields["Elem"].node) == "Resource"
        else:
            kind = _FRAMEWORK_TYPE.fullmatch(bare_name(trail.value.node))
            is_block = bool(kind and kind[2] == "Block")
        listed = fields.get("PlanModifiers")
        if not kind or not set(flags.values()) <= {"true", "false"} or (listed and not is_literal(listed.node)):
            return place

        modifiers = tuple(map(bare_name, elements(listed.node))) if listed else ()
        return replace(
            place,
            flags_known=True,
            type=_TYPES[kind[1].rstrip("0123456789")],
            holds_keys=kind[1] in ("Map", "Dynamic") or _has_keyed_elements(written),
            is_block=is_block,
            required=flags.get("Required") == "true",
            optional=flags.get("Optional") == "true",
            computed=flags.get("Computed") == "true",
            has_default="Default" in written or "DefaultFunc" in written,
            default=_literal_default(written.get("Default")),
            suppresses_diff="DiffSuppressFunc" in written,
            plan_modifiers=modifiers,
            sensitive=flags.get("Sensitive") == "true",
            has_custom_type="CustomType" in written,
            forces_replacement=flags.get("ForceNew") == "true" or any("RequiresReplace" in name for name in modifiers),
        )


def _literal_default(default: GoExpression | None) -> str | None:
    found = _LITERAL_DEFAULT.fullmatch(text_of(default.node)) if default else None
    return found[1] if found else None


def _has_keyed_elements(fields: dict[str, GoExpression]) -> bool:
    """A list or set of maps, say. The members of a nested block have declarations of their own."""
    element = fields.get("ElementType") or fields.get("Elem")
    return bool(element and bare_name(element.node) != "Resource" and _KEYED.search(text_of(element.node)))


def _is_map(value: GoExpression) -> bool:
    written_type = value.node.child_by_field_name("type")
    if written_type and written_type.type == "map_type":
        return True
    return any(text_of(key.node).startswith('"') for key, _ in value.pairs()[:1])


def _doubted(member: SchemaEntry, doubt: bool) -> SchemaEntry:
    return replace(member, certain=False) if doubt else member


def _join(members: dict[str, SchemaEntry], more: dict[str, SchemaEntry]) -> None:
    """A name that is declared twice keeps its first line, and loses its flags."""
    for name, member in more.items():
        members[name] = _doubted(members[name], True) if name in members else member
