"""Gives the value of an expression."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from tree_sitter import Node

from bot.provider.go.memory import ABSENT, CLIENT, Memory
from bot.provider.go.packages import is_own
from bot.provider.go.paths import Junction
from bot.provider.go.syntax import GoFile, Spot, field_text, parts, string_of
from bot.provider.go.types import GoType, Types
from bot.provider.go.values import (
    ANY,
    BLANK,
    ELEMENT,
    EXTRA,
    FILLED,
    FOREIGN,
    KNOWN,
    NIL,
    PRESENT,
    TARGET,
    Both,
    Case,
    Cell,
    Function,
    Guard,
    Is,
    Not,
    Scope,
    Subject,
    Test,
    Value,
    Write,
    constant_of,
    joined,
    may_be,
    narrowed,
    only,
    steering,
    string_in,
    written,
)
from bot.terraform.syntax.constants import attribute_named_by
from bot.terraform.syntax.trees import text_of

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_MAX_STRING = 1000


class Risk(NamedTuple):
    """An operation that panics for some values of its operand, and that nothing on the way rules out."""

    kind: Literal["dereference", "assertion", "index", "map write"]
    at: Spot
    operand: Value
    may_have_failed: bool = False  # the call that gave the operand


@dataclass(slots=True)
class Frame:
    """One call of a function."""

    file: GoFile
    scope: Scope
    end: Junction | None = None
    is_heeded: bool = True  # false where the caller drops the results, and so carries on after an error
    results: list[tuple[Cell | None, GoType | None]] = field(default_factory=list)  # a named one has a cell
    returned: list[list[Value]] = field(default_factory=list)
    returned_on_failure: list[list[Value]] = field(default_factory=list)
    breaks: list[Junction] = field(default_factory=list)
    continues: list[Junction] = field(default_factory=list)
    deferred: list[tuple[Node, Scope]] = field(default_factory=list)
    jumps: int = 0  # other than on failure


class Expressions(Memory, ABC):
    def __init__(self, types: Types) -> None:
        super().__init__(types)
        self.packages = types.packages
        self.frame = Frame(GoFile("", b""), Scope())
        self.risks: list[Risk] = []
        self._globals: dict[tuple[Spot, str], Cell] = {}

    @abstractmethod
    def call(self, node: Node, count: int) -> list[Value]: ...

    def spot(self, node: Node) -> Spot:
        return Spot(self.frame.file, node)

    def type_of(self, node: Node | None) -> GoType | None:
        return self.types.of(self.spot(node), node, self.frame.scope.types) if node else None

    def value(self, node: Node | None) -> Value:
        return self.subject(node).value

    def subject(self, node: Node | None) -> Subject:
        self.spend()
        if node is None:
            return Subject(self.new(ANY))
        match node.type:
            case "identifier" | "type_identifier":
                return self._named(node)
            case "selector_expression" | "qualified_type":
                return self._selected(node)
            case "index_expression":
                return self._indexed(node)
            case "parenthesized_expression" | "literal_element" | "variadic_argument" | "generic_type":
                return self.subject(next(iter(parts(node)), None))
            case "type_assertion_expression":
                asserted = self.asserted(node)
                self.risks.append(Risk("assertion", self.spot(node), asserted.value))
                return asserted
        return Subject(self._computed(node))

    def values(self, nodes: list[Node], count: int) -> list[Value]:
        """The right side of an assignment to `count` names."""
        if len(nodes) != 1 or count < 2:
            found = [self.value(node) for node in nodes]
        elif nodes[0].type in ("call_expression", "type_conversion_expression"):
            found = self.call(nodes[0], count)
        else:  # `value, ok`
            is_assertion = nodes[0].type == "type_assertion_expression"
            first = self.asserted(nodes[0]) if is_assertion else self.subject(nodes[0])
            test = Is(first, ANY - NIL, ANY) if is_assertion else _has_key(first)
            found = [first.value, self.tested(test, first.value)]
        return [*found, *(self.derived(*found) for _ in range(count - len(found)))]

    def asserted(self, node: Node) -> Subject:
        operand = self.subject(node.child_by_field_name("operand"))
        self.typed(operand.value, self.type_of(node.child_by_field_name("type")))
        return operand

    def guarded(self, node: Node, *conditions: Value) -> Guard:
        taint = self.taint_of(*conditions, is_deep=False)
        own = steering(taint)
        self.tested_origins |= own
        outer = self.guard.origins if self.guard else own
        return Guard(self.spot(node), outer if own <= outer else outer | own, self.guard)

    def _computed(self, node: Node) -> Value:
        match node.type:
            case "call_expression" | "type_conversion_expression":
                return self.call(node, 1)[0]
            case "interpreted_string_literal" | "raw_string_literal":
                return self.constant(string_of(node), self.spot(node))
            case "int_literal" | "float_literal" if (text := text_of(node)[:30]).replace(".", "", 1).isdecimal():
                return self.constant(float(text) if "." in text else int(text), self.spot(node))
            case "true" | "false":
                return self.constant(node.type == "true", self.spot(node))
            case "nil":
                return self.new(NIL, is_built=True)
            case "composite_literal":
                body = node.child_by_field_name("body") or node
                return self._literal(body, self.type_of(node.child_by_field_name("type")), node)
            case "func_literal":
                return self.new(function=Function(self.spot(node), self.frame.scope), made=self.spot(node))
            case "unary_expression":
                return self._unary(node)
            case "binary_expression":
                return self._binary(node)
        return self.derived(*map(self.value, parts(node)), may=KNOWN)

    def _named(self, node: Node) -> Subject:
        name = text_of(node)
        cell = self.frame.scope.find(name) or self.global_cell(self.packages.visible(self.frame.file, name), name)
        if cell is None:
            return Subject(self.new(ANY, function=Function(name=name)))
        return Subject(self.current(cell.value), cell)

    def global_cell(self, at: Spot | None, name: str) -> Cell | None:
        if at is None:
            return None
        if (at, name) not in self._globals:
            cell = self._globals[at, name] = Cell(self.new(ANY))
            outer, self.frame = self.frame, Frame(at.file, Scope())
            guard, self.guard = self.guard, None
            with self.for_good():
                cell.value = self._declared(at, name)
            self.frame, self.guard = outer, guard
        return self._globals[at, name]

    def _declared(self, at: Spot, name: str) -> Value:
        if at.node.type == "function_declaration":
            return self.new(function=Function(at), made=at)
        if named := self.types.declared(at):
            return self.new(type=named, role="type")
        names = [text_of(one) for one in at.node.children_by_field_name("name") if one.is_named]
        of, initial = self.type_of(at.node.child_by_field_name("type")), parts(at.node.child_by_field_name("value"))
        if initial and name in names:
            value = self.typed(self.values(initial, len(names))[names.index(name)], of)
            return self._changeable(value) if at.node.type == "var_spec" else value
        # A variable that other code fills may well be the client.
        return self.given(CLIENT, of) if at.node.type == "var_spec" else self.new(PRESENT, type=of)

    def _changeable(self, initial: Value) -> Value:
        """Other code may flip a package's switch, and fill its empty map, as it does a cache."""
        for thing in self.holders(initial):
            for one in (thing, *(case.thing for cell in thing.cells.values() for case in cell.value)):
                if one.type and one.type.kind == "map" and one.is_built and not one.cells:
                    one.is_built, one.taint = False, {FOREIGN: ()}
        is_open = isinstance(constant_of(initial), bool) or may_be(initial) == BLANK
        return tuple(Case(replace(case.thing, constant=None), PRESENT) for case in initial) if is_open else initial

    def package_of(self, node: Node) -> str | None:
        name = text_of(node)
        if node.type not in ("identifier", "package_identifier") or self.frame.scope.find(name):
            return None
        is_declared = name not in self.frame.file.imports and self.packages.visible(self.frame.file, name)
        return None if is_declared else self.packages.named(self.frame.file, name)

    def _selected(self, node: Node) -> Subject:
        pieces = parts(node)
        base, name = pieces[0], text_of(pieces[-1])
        if package := self.package_of(base):
            if is_own(package) and (cell := self.global_cell(self.packages.declaration(package, name), name)):
                return Subject(self.current(cell.value), cell)
            if attribute := attribute_named_by(text_of(node)):
                return Subject(self.constant(attribute))
            return Subject(self.new(PRESENT, function=Function(package=package, name=name), made=self.spot(node)))
        holder = self.subject(base)
        self.followed(holder, base)
        if methods := self.methods(holder, name):
            return Subject(joined(self.new(function=method, made=method.at) for method in methods))
        return self.read(holder.value, name)

    def followed(self, pointer: Subject, node: Node) -> None:
        if "nil" in may_be(pointer.value) and not all(self._is_struct(case.thing.type) for case in pointer.value):
            may_have_failed = any(may_be(self.current(case.thing.error)) & PRESENT for case in pointer.value)
            self.risks.append(Risk("dereference", self.spot(node), pointer.value, may_have_failed))
            # One of Terraform's values may be null without being a pointer.
            if all(case.thing.type is None or case.thing.type.kind == "pointer" for case in pointer.value):
                self.assume(Is(pointer, ANY - NIL, NIL), True)

    def _is_struct(self, of: GoType | None) -> bool:
        """Of a value that has fields. So another module's named type is one too."""
        return (shape := self.types.underlying(of)) is not None and shape.kind in ("struct", "named")

    def methods(self, receiver: Subject, name: str, depth: int = 0) -> list[Function]:
        """Those that the repository declares, for each type that the receiver can have."""
        found: dict[Spot | None, Function] = {}
        for thing in self.holders(receiver.value):
            if at := self.types.method(thing.type, name):
                found[at] = Function(at, receiver=receiver)
            elif name not in (fields := self.types.fields(thing.type)) and depth < 5:
                for embedded in (one for one in fields.values() if one.is_embedded):
                    if promoted := self.methods(self.read((Case(thing, FILLED),), embedded.name), name, depth + 1):
                        found.update((one.at, one) for one in promoted)
                        break
        return list(found.values())

    def _indexed(self, node: Node) -> Subject:
        holder, index = self.value(node.child_by_field_name("operand")), self.value(node.child_by_field_name("index"))
        thing, position = only(holder), constant_of(index)
        if thing and thing.function:  # with a type argument, or else another module's table
            return Subject(holder if thing.function.at else self.derived(index, may=KNOWN))
        if isinstance(position, str):
            found = self.read(holder, f'"{position}')
            others = [one.cells[ELEMENT].value for one in self.holders(holder) if one.is_built and ELEMENT in one.cells]
            return Subject(joined([found.value, *others])) if any(others) else found
        if thing and thing.items and isinstance(position, int) and ELEMENT not in thing.cells:
            return Subject(self.current(thing.items[min(max(position, 0), len(thing.items) - 1)]))
        if may_be(holder) != FILLED and position is not None:
            self.risks.append(Risk("index", self.spot(node), holder))
        if not (elements := self.elements(holder)):  # of a slice that was made with a length
            container = self.types.underlying(thing.type if thing else None)
            elements = self.zero(container and container.element)
            for _, cell in self.cells(holder, ELEMENT):
                self.put(cell, elements)
        if any(origin.root != "client" for origin in self.taint_of(index, is_deep=False)):  # as in a lookup table
            elements = written(elements, Write(self.spot(node), self.guarded(node, index)))
        return Subject(elements)

    def _literal(self, body: Node, of: GoType | None, node: Node) -> Value:
        if of and of.kind == "pointer":
            return self.pointer(Cell(self._literal(body, of.element, node), self.epoch))
        shape, elements = self.types.underlying(of), parts(body)
        kind = shape.kind if shape else "named"
        may = FILLED if elements or kind == "struct" else BLANK if kind in ("slice", "map") else BLANK | FILLED
        made = self.zero(of) if not elements and kind == "named" else self.new(may, type=of, is_built=True)
        thing, fields, items = made[0].thing, self.types.fields(of), []
        thing.made = self.spot(node)
        for position, element in enumerate(elements):
            *keys, content = parts(element) if element.type == "keyed_element" else [element]
            key = "".join(list(fields)[position : position + 1]) if not keys else text_of(keys[0])
            if keys and (kind in ("map", "slice") or not key.isidentifier()):
                name = string_in(computed := self.value(keys[0]))
                key = ELEMENT if name is None else f'"{name}'
                if name is None:
                    self.write(made, EXTRA, computed, self.spot(element))
            inner = next(iter(parts(content)), content)
            if inner.type == "literal_value":
                value = self._literal(inner, shape and shape.element, inner)
            else:
                value = self.typed(self.copied(self.value(inner)), fields[key].type if key in fields else None)
            value = written(value, Write(self.spot(element), self.guard, thing, key))
            if key == ELEMENT and key in thing.cells:
                thing.cells[key].value = self.capped(thing.cells[key].value + value)
            elif key:
                thing.cells[key] = Cell(value, self.epoch)
            else:
                items.append(value)
        thing.items = tuple(items) if items or kind == "slice" else None
        return made

    def _unary(self, node: Node) -> Value:
        sign, inner = field_text(node, "operator"), node.child_by_field_name("operand")
        operand = self.subject(inner)
        if sign == "&":
            return self.pointer(operand.cell or Cell(operand.value, self.epoch))
        if sign == "!":
            return self.tested(Not(self.test_of(operand)), operand.value)
        if sign == "*":
            self.followed(operand, inner or node)
            return self.dereferenced(operand.value)
        if sign == "-" and isinstance(number := constant_of(operand.value), int | float):
            return self.constant(-number, self.spot(node))
        return self.derived(operand.value, may=KNOWN)

    def dereferenced(self, pointer: Value) -> Value:
        targets = []
        for case in narrowed(pointer, ANY - NIL) or pointer:
            cell, thing = case.thing.cells.get(TARGET), case.thing
            if cell and cell.value:
                targets.append(self.current(cell.value))
            elif thing.type and thing.type.kind == "pointer" and self.types.fields(thing.type):
                struct = self.new(type=thing.type.element, origin=thing.origin, taint=thing.taint, cells=thing.cells)
                targets.append(struct)
            else:
                targets.append((case,))
        return joined(targets)

    def _binary(self, node: Node) -> Value:
        sign, left = field_text(node, "operator"), self.subject(node.child_by_field_name("left"))
        if sign not in ("&&", "||"):
            return self.operated(sign, left, self.subject(node.child_by_field_name("right")))
        first, right, junction = self.test_of(left), left, self.fork()
        if self.assume(first, sign == "&&"):
            right = self.subject(node.child_by_field_name("right"))
            self.arrive(junction)
        self.back_to(junction)
        self.merge(junction)
        second = self.test_of(right)
        test = Both(first, second) if sign == "&&" else Not(Both(Not(first), Not(second)))
        return self.tested(test, left.value, right.value)

    def operated(self, sign: str, left: Subject, right: Subject) -> Value:
        one, other = constant_of(left.value), constant_of(right.value)
        if sign in _COMPARISONS:
            if one is not None and type(one) is type(other) and not self.loops:
                return self.constant(_COMPARISONS[sign](one, other))
            if is_change(left.value, right.value):
                return self.tested("changed", left.value, right.value)
            test = self._compared(sign, left, right) or self._compared(_MIRRORED.get(sign, sign), right, left)
            return self.tested(test, left.value, right.value)
        if sign == "+" and isinstance(one, str) and isinstance(other, str) and len(one + other) < _MAX_STRING:
            return self.constant(one + other)
        return self.derived(left.value, right.value, may=FILLED if sign == "+" and (one or other) else PRESENT)

    def _compared(self, sign: str, subject: Subject, fixed: Subject) -> Test | None:
        thing, constant, compare = only(fixed.value), constant_of(fixed.value), _COMPARISONS[sign]
        if thing and thing.is_built and thing.type is None and may_be(fixed.value) == NIL and thing is not ABSENT:
            is_nil = Is(subject, NIL, ANY - NIL)
            return is_nil if sign == "==" else Not(is_nil)
        if isinstance(constant, bool):
            return self.test_of(subject) if constant == (sign == "==") else Not(self.test_of(subject))
        if constant is None:
            return None
        if isinstance(constant, str):
            on_blank, on_filled = compare("", constant), {compare(one, constant) for one in (constant or "a", "\0")}
        else:
            samples = (one for one in (1, constant - 1, constant, constant + 1) if one > 0)
            on_blank, on_filled = compare(0, constant), {compare(one, constant) for one in samples}
        if_true, if_false = (
            (ANY - FILLED if on_blank == truth else frozenset()) | (FILLED if truth in on_filled else frozenset())
            for truth in (True, False)
        )
        return Is(subject, if_true, if_false)


def _has_key(entry: Subject) -> Test:
    """Settled only under a constant key of a map that was built in sight. An entry may be null, and still be there."""
    present = tuple(case for case in entry.value if case.thing is not ABSENT)
    if entry.cell is None or not all(case.trail and case.thing.is_built for case in present):
        return Is(entry, ANY, ANY)
    return Is(entry, may_be(present), NIL if present != entry.value else frozenset())


def is_change(one: Value, other: Value) -> bool:
    """Whether these are the planned and the prior value of one attribute."""
    origins = []
    for thing in map(only, (one, other)):
        viewed = only(thing.view.value) if thing and thing.view else thing
        if not (viewed and viewed.origin):
            return False
        origins.append(viewed.origin)
    return origins[0].path == origins[1].path and {origins[0].root, origins[1].root} == {"plan", "state"}
