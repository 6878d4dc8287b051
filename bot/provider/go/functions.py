"""Walks a function of the repository with its caller's values, so that one helper can serve many attributes."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from tree_sitter import Node

from bot.provider.go.expressions import Frame
from bot.provider.go.statements import Statements
from bot.provider.go.syntax import Spot, descendants, field_text, parameters
from bot.provider.go.types import GoType, Types
from bot.provider.go.values import ANY, FILLED, FOREIGN, KNOWN, NIL, Function, Scope, Subject, Value, joined
from bot.terraform.syntax.trees import text_of

MAX_DEPTH = 24

_ANY = re.compile(r" (?:any|interface\{\})[,)]| reflect\.Value\b")
_SIGNS_OF_FAILURE = ("error", "Diagnostics", "Diagnostic", "bool")


class Functions(Statements):
    def __init__(self, types: Types) -> None:
        super().__init__(types)
        self.running: list[Spot] = []
        self.first_entered: Spot | None = None

    def run(self, function: Value, *arguments: Value) -> list[Value]:
        """Each of the repository's functions that the value can be."""
        return self.enter_any([case.thing.function for case in function if case.thing.function], arguments)

    def run_method(self, receiver: Value, name: str, *arguments: Value) -> list[Value]:
        return self.enter_any(self.methods(Subject(receiver), name), arguments)

    def enter_any(
        self,
        functions: list[Function],
        arguments: Sequence[Value],
        types: Sequence[GoType | None] = (),
        *,
        is_spread: bool = False,
        is_heeded: bool = True,
    ) -> list[Value]:
        end, results = self.fork(), list[list[Value]]()
        for function, at in ((one, one.at) for one in functions if one.at):
            if results:
                self.arrive(end)
                self.back_to(end)
            results.append(self._enter(function, at, arguments, types, is_spread, is_heeded))
        self.merge(end)
        return [self.capped(joined(column)) for column in zip_longest(*results, fillvalue=())]

    def result_types(self, at: Spot) -> list[GoType | None]:
        result = at.node.child_by_field_name("result")
        if result and result.type == "parameter_list":
            return [self.types.of(at, one.child_by_field_name("type")) for _, one in parameters(result)]
        return [self.types.of(at, result)] if result else []

    def _enter(
        self,
        function: Function,
        at: Spot,
        arguments: Sequence[Value],
        types: Sequence[GoType | None],
        is_spread: bool,
        is_heeded: bool,
    ) -> list[Value]:
        declared = self.result_types(at)
        if self.running.count(at) > 1 or len(self.running) > MAX_DEPTH or at.node.has_error or _reflects(at):
            operands = [*arguments, *([function.receiver.value] if function.receiver else [])]
            self.escape(*operands)
            return [self.new(ANY, type=of, taint={**self.taint_of(*operands), FOREIGN: ()}) for of in declared]
        outer, guard, end = self.frame, self.guard, self.fork()
        frame = self.frame = Frame(at.file, function.scope.inner() if function.scope else Scope(), end, is_heeded)
        self._bind_types([name for name, _ in parameters(at.node.child_by_field_name("type_parameters"))], types)
        if function.receiver:
            self._bind_receiver(at.node, function.receiver)
        self._bind(at.node, arguments, is_spread)
        result = at.node.child_by_field_name("result")
        names = [name for name, _ in parameters(result)] if result and result.type == "parameter_list" else []
        frame.results = [
            (self.declare(name, self.zero(of)) if name else None, of) for name, of in zip_longest(names, declared)
        ]
        self.running.append(at)
        self.first_entered = self.first_entered or at
        self.block(at.node.child_by_field_name("body"))
        self.leave(at.node, [])
        self.merge(end)
        self.guard, self.is_alive, frame.end = guard, True, None
        for node, scope in reversed(frame.deferred):
            frame.scope = scope
            self.value(node)
        self.running.pop()
        self.frame = outer
        return self._returned(frame, declared)

    def _returned(self, frame: Frame, declared: list[GoType | None]) -> list[Value]:
        """What a function returns with an error is not used. That it can return an error still counts."""
        columns = zip_longest(*(frame.returned or frame.returned_on_failure), fillvalue=())
        results = [self.capped(joined(column)) for column in columns]
        for index, of in enumerate(declared[: len(results)] if frame.returned and frame.returned_on_failure else ()):
            if of and of.name in _SIGNS_OF_FAILURE:
                results[index] = self.derived(results[index], may=KNOWN, type=of)
        return results

    def _bind_types(self, names: Sequence[str], types: Sequence[GoType | None]) -> None:
        given = {name: of for name, of in zip(names, types, strict=False) if of}
        self.frame.scope.types = {**self.frame.scope.types, **given}

    def _bind_receiver(self, method: Node, receiver: Subject) -> None:
        for name, declared in parameters(method.child_by_field_name("receiver")):
            listed = next((one.type.pointee.arguments for one in self.holders(receiver.value) if one.type), ())
            self._bind_types([text_of(one) for one in descendants(declared, "type_identifier")][1:], listed)
            if not field_text(declared, "type").startswith("*"):
                self.declare(name, self.copied(self.pointees(receiver.value)))
            elif receiver.cell and any(case.thing.type and case.thing.type.kind == "named" for case in receiver.value):
                self.declare(name, self.pointer(receiver.cell))  # Go takes the variable's address
            else:
                self.declare(name, receiver.value)

    def _bind(self, function: Node, arguments: Sequence[Value], is_spread: bool) -> None:
        for index, (name, declared) in enumerate(parameters(function.child_by_field_name("parameters"))):
            rest = tuple(arguments[index:])
            if declared.type == "variadic_parameter_declaration" and not is_spread:
                self.declare(name, self.new(FILLED if rest else NIL, items=rest, is_built=True))
            else:
                of = self.type_of(declared.child_by_field_name("type"))
                self.declare(name, self.copied(self.typed(rest[0] if rest else self.new(ANY), of)))


def _reflects(function: Spot) -> bool:
    """What reflection does with a value of any type cannot be followed."""
    takes_any = "reflect" in function.file.imports and _ANY.search(field_text(function.node, "parameters"))
    return bool(takes_any and "reflect." in function.text)
