"""Decides what each call is, by its import and its receiver's type, and starts and stops a walk."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from tree_sitter import Node

from bot.provider.go import stdlib
from bot.provider.go.boundary import Boundary
from bot.provider.go.expressions import Frame, Risk
from bot.provider.go.paths import Junction, TooLongError
from bot.provider.go.syntax import NEW, GoFile, Spot, field_text, parts
from bot.provider.go.types import GoType, Types
from bot.provider.go.values import (
    KNOWN,
    NAME,
    NIL,
    PRESENT,
    Call,
    Cell,
    Function,
    Scope,
    Subject,
    Value,
    Write,
    may_be,
    only,
    string_in,
    written,
)
from bot.terraform.syntax.trees import text_of

Library = Callable[[Call], list[Value] | None]  # None for a call that it does not know

_T = TypeVar("_T")


class Machine(Boundary):
    def __init__(self, types: Types) -> None:
        super().__init__(types)
        self.libraries: list[Library] = [partial(stdlib.call, self)]
        self.is_known: Callable[[Call], bool] = lambda _: False  # by a library, though the repository implements it

    def restart(self) -> Junction:
        """Forgets what the last walk met. Going back to the junction undoes the next one."""
        self.steps, self.has_run_out, self.loops, self.guard = 0, False, 0, None
        self.is_complete, self.is_alive, self.has_failed = True, True, False
        self.requests, self.escaped, self.risks, self.tested_origins = [], set(), [], set()
        return self.fork()

    def attempt(self, work: Callable[[], _T]) -> _T | None:
        """None where the code is too long, too deep, or so damaged that a part of a statement is missing."""
        try:
            return work()
        except (TooLongError, RecursionError, IndexError):
            self.is_complete, self.is_alive = False, True
            self.running.clear()
            return None

    def evaluate(self, at: Spot) -> Value:
        """An expression, outside any call of its function."""
        self.frame = Frame(at.file, Scope())
        return self.value(at.node)

    def call(self, node: Node, count: int) -> list[Value]:
        named, listed, given = self._pieces(node)
        if text_of(named) in ("make", "new", NEW) and given and not self.frame.scope.find("new"):
            return [self._allocated(node, text_of(named), given)]
        receiver, callee, methods = self._callee(named)
        is_nested = len(given) == 1 and given[0].type == "call_expression"  # which may have several results
        arguments = list(map(Subject, self.call(given[0], 1)) if is_nested else map(self.subject, given))
        if (named.type.endswith("_type") and named.type != "qualified_type") or any(
            c.thing.role == "type" for c in callee
        ):
            return [self._converted(arguments[0].value if arguments else (), self.type_of(named))]
        functions = methods + [case.thing.function for case in callee if case.thing.function]
        call = self._described(node, named, functions, receiver or Subject(callee), arguments)
        own = None if self.is_known(call) else next((function for function in functions if function.at), None)
        if own and own.at and self._is_api(own, own.at, call):
            results = self.request(call, count, self.result_types(own.at))
        elif own:
            is_spread = bool(given) and given[-1].type == "variadic_argument"
            passed = Write(call.at, None, key=NAME)
            values = [written(one.value, passed) if string_in(one.value) else one.value for one in arguments]
            types = list(map(self.type_of, listed))
            results = self.enter_any(functions, values, types, is_spread=is_spread, is_heeded=not _is_dropped(node))
        else:
            answers = (library(call) or [] for library in self.libraries)
            results = next(filter(None, answers), []) or self.foreign(call, count)
        results = [*results, *(self.new(KNOWN) for _ in range(count - len(results)))]
        if count > 1 and (first := only(results[0])) and may_be(results[-1]) != PRESENT:
            first.error = results[-1]
        return results

    def _allocated(self, node: Node, how: str, given: list[Node]) -> Value:
        first = given[0]
        if how == "make":
            return stdlib.made(self, self.type_of(first), list(map(self.value, given[1:2])), self.spot(node))
        is_name = first.type in ("identifier", "selector_expression", "index_expression")
        is_variable = self.frame.scope.find(re.split(r"\W", text_of(first))[0])
        of = self.type_of(first) if how == "new" or (is_name and not is_variable) else None
        return self.pointer(Cell(self.zero(of) if of else self.copied(self.value(first)), self.epoch))

    def _pieces(self, node: Node) -> tuple[Node, list[Node], list[Node]]:
        """The function, its type arguments and its arguments. The parser takes `f[T](x)` for a conversion."""
        named = node.child_by_field_name("function") or parts(node)[0]
        given = parts(node.child_by_field_name("arguments")) if node.type == "call_expression" else parts(node)[-1:]
        if named.type in ("generic_type", "index_expression"):
            generic, *listed = parts(named)
            if not self.frame.scope.find(text_of(generic).partition(".")[0]):
                return generic, parts(listed[0]) if named.type == "generic_type" else listed, given
        return named, parts(node.child_by_field_name("type_arguments")), given

    def _callee(self, named: Node) -> tuple[Subject | None, Value, list[Function]]:
        """The receiver, the value that is called, and the repository's methods of that name."""
        operand = named.child_by_field_name("operand") if named.type == "selector_expression" else None
        if operand is None or self.package_of(operand):
            return None, self.value(named), []
        receiver, name = self.subject(operand), field_text(named, "field")
        if name == "Error" and may_be(receiver.value) == NIL:  # after the error was seen to be nil
            self.risks.append(Risk("dereference", self.spot(operand), receiver.value))
        if methods := self.methods(receiver, name):
            return receiver, (), methods
        for thing in self.holders(receiver.value):
            if name in thing.cells or any(route[-1].name == name for route in self.types.routes(thing.type)):
                return None, self.field(receiver.value, name), []
        return receiver, (), []

    def _described(
        self, node: Node, named: Node, functions: list[Function], on: Subject, arguments: list[Subject]
    ) -> Call:
        name = (functions and functions[0].name) or text_of((parts(named) or [named])[-1])
        if functions:
            return Call(self.spot(node), functions[0].package, name, functions[0].receiver, tuple(arguments))
        package = next((thing.type.pointee.package for thing in self.holders(on.value) if thing.type), "")
        return Call(self.spot(node), package, name, on, tuple(arguments))

    def _converted(self, value: Value, to: GoType | None) -> Value:
        """Only a type of the repository's can bring methods that matter."""
        return tuple(case._replace(thing=replace(case.thing, type=to)) for case in value) if to and to.at else value

    def _is_api(self, function: Function, at: Spot, call: Call) -> bool:
        """The repository may hold the client too. That code knows nothing of Terraform."""
        if _uses_terraform(at.file):
            return False
        if function.receiver is None:
            return any(self.is_client(one.value) for one in call.arguments)
        return self.is_client(function.receiver.value) or bool(
            call.arguments and self.is_remote(function.receiver.value)
        )


def _uses_terraform(file: GoFile) -> bool:
    """Directly, or through a layer of the provider's own such as `internal/tf/pluginsdk`."""
    paths = file.imports.values()
    is_direct = any("/terraform-plugin-" in path and "/terraform-plugin-log/" not in path for path in paths)
    return is_direct or any("/internal/" in path and path.endswith("sdk") for path in paths)


def _is_dropped(call: Node) -> bool:
    """As in `f()` and `_ = f()`."""
    holder = call.parent
    statement = holder.parent if holder and holder.type == "expression_list" else holder
    if statement and statement.type == "assignment_statement":
        return text_of(statement.child_by_field_name("left")).rpartition(",")[2].strip() == "_"
    return statement is not None and statement.type == "expression_statement"
