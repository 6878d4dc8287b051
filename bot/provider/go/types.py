"""Go's types, as far as the repository declares them. Another module's type is only a package and a name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from tree_sitter import Node

from bot.provider.go.packages import Packages
from bot.provider.go.syntax import Spot, field_text, parts, string_of

Kind = Literal["named", "pointer", "slice", "map", "struct", "nilable"]  # the last is an interface, function or channel

_BASIC = re.compile(r"string|bool|byte|rune|u?int\d*|float\d\d")
_KINDS: dict[str, Kind] = {
    "pointer_type": "pointer",
    "slice_type": "slice",
    "array_type": "slice",
    "implicit_length_array_type": "slice",
    "map_type": "map",
}
_MAX_DEPTH = 12  # of aliases and embedded structs, which may form a ring in code that does not compile


@dataclass(frozen=True, slots=True)
class GoType:
    kind: Kind
    package: str = ""  # empty for Go's own
    name: str = ""
    element: "GoType | None" = None
    at: Spot | None = None  # the declaration of one of the repository's, or the body of a struct
    arguments: tuple["GoType | None", ...] = field(default=(), compare=False)  # of a generic type

    @property
    def is_basic(self) -> bool:
        return not self.package and _BASIC.fullmatch(self.name) is not None

    @property
    def pointee(self) -> "GoType":
        return self.element if self.kind == "pointer" and self.element else self


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    type: GoType | None
    at: Spot
    is_embedded: bool = False
    tags: Mapping[str, str] = field(default_factory=dict)  # the first word of each


class Types:
    def __init__(self, packages: Packages) -> None:
        self.packages = packages
        self._named: dict[Node, GoType | None] = {}
        self._underlying: dict[Spot, GoType | None] = {}
        self._routes: dict[GoType | None, list[tuple[Field, ...]]] = {}
        self._fields: dict[Spot, dict[str, Field]] = {}

    def of(self, at: Spot, node: Node | None, given: Mapping[str, GoType] = {}, depth: int = 0) -> GoType | None:
        """The type that a node in that file names. `given` are the type arguments in force."""
        if node is None or depth > _MAX_DEPTH:
            return None
        if given or depth:
            return self._named_by(at, node, given, depth)
        if node not in self._named:
            self._named[node] = self._named_by(at, node, given, depth)
        return self._named[node]

    def _named_by(self, at: Spot, node: Node, given: Mapping[str, GoType], depth: int) -> GoType | None:
        if node.type in _KINDS:
            return GoType(_KINDS[node.type], element=self.of(at, parts(node)[-1], given, depth + 1))
        match node.type:
            case "generic_type":
                generic, *listed = (
                    self.of(at, one, given, depth + 1) for one in (parts(node)[0], *parts(parts(node)[-1]))
                )
                return generic and replace(generic, arguments=tuple(listed))
            case "parenthesized_type" | "parenthesized_expression" | "type_elem" | "index_expression":
                return self.of(at, parts(node)[0], given, depth + 1)
            case "struct_type":
                return GoType("struct", at=at.at(node))
            case "type_identifier" | "identifier":
                name = at.at(node).text
                if name in given:
                    return given[name]
                if _BASIC.fullmatch(name) or name in ("error", "any"):
                    return GoType("named" if _BASIC.fullmatch(name) else "nilable", name=name)
                return self.declared(self.packages.visible(at.file, name), depth)
            case "qualified_type" | "selector_expression" if len(parts(node)) == 2:
                alias, name = (at.at(part).text for part in parts(node))
                package = self.packages.named(at.file, alias)
                return self.declared(self.packages.declaration(package, name), depth) or GoType("named", package, name)
        return GoType("nilable")

    def declared(self, at: Spot | None, depth: int = 0) -> GoType | None:
        if at and at.node.type == "type_alias":
            return self.of(at, at.node.child_by_field_name("type"), depth=depth + 1)
        is_type = at and at.node.type == "type_spec"
        return GoType("named", at.file.package, field_text(at.node, "name"), at=at) if at and is_type else None

    def underlying(self, named: GoType | None) -> GoType | None:
        for _ in range(_MAX_DEPTH):
            if not (named and named.kind == "named" and named.at):
                return named
            if named.at not in self._underlying:
                self._underlying[named.at] = self.of(named.at, named.at.node.child_by_field_name("type"))
            named = self._underlying[named.at]
        return None

    def fields(self, struct: GoType | None) -> dict[str, Field]:
        """Without those of the structs that it embeds."""
        body = self.underlying(struct and struct.pointee)
        if not (body and body.kind == "struct" and body.at):
            return {}
        if body.at not in self._fields:
            declared = (body.at.at(one) for holder in parts(body.at.node) for one in parts(holder))
            self._fields[body.at] = {one.name: one for at in declared for one in self._declared_fields(at)}
        return self._fields[body.at]

    def routes(self, struct: GoType | None) -> list[tuple[Field, ...]]:
        """Every field, with the embedded ones that lead to it, the shallowest first."""
        if struct in self._routes:
            return self._routes[struct]
        found = self._routes[struct] = [(one,) for one in self.fields(struct).values()]
        seen = {struct}
        for route in found:
            if route[-1].is_embedded and route[-1].type not in seen:
                seen.add(route[-1].type)
                found.extend((*route, one) for one in self.fields(route[-1].type).values())
        return found

    def method(self, owner: GoType | None, name: str) -> Spot | None:
        """One that the type itself declares."""
        named = owner and owner.pointee
        if not (named and named.at):
            return None
        for receiver in (named.name, *self.packages.aliases(named.package).get(named.name, ())):
            if found := self.packages.declaration(named.package, f"{receiver}.{name}"):
                return found
        return None

    def _declared_fields(self, at: Spot) -> list[Field]:
        written = at.node.child_by_field_name("type")
        declared = self.of(at, written)
        tags = dict(re.findall(r'(\w++):"([^",]*+)', string_of(at.node.child_by_field_name("tag"))))
        if names := at.node.children_by_field_name("name"):
            return [Field(at.at(name).text, declared, at, tags=tags) for name in names]
        name = field_text(at.node, "type").partition("[")[0].rpartition(".")[2]
        return [Field(name, GoType("pointer", element=declared) if at.text[:1] == "*" else declared, at, True, tags)]
