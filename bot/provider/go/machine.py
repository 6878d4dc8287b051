"""Follows calls. A helper of the repository is walked with its caller's values. A call on the API's client is recorded."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from tree_sitter import Node

from bot.provider.go import stdlib
from bot.provider.go.expressions import Frame
from bot.provider.go.paths import Junction, TooLongError
from bot.provider.go.statements import Statements
from bot.provider.go.syntax import GoFile, Spot, descendants, field_text, parameters, parts
from bot.provider.go.types import GoType, Types
from bot.provider.go.values import (
    ANY,
    EXTRA,
    FILLED,
    KNOWN,
    NIL,
    PRESENT,
    Call,
    Function,
    Guard,
    Origin,
    Scope,
    Subject,
    Taint,
    Value,
    Write,
    joined,
    may_be,
    only,
    written,
)
from bot.terraform.syntax.trees import text_of

MAX_DEPTH = 24

_T = TypeVar("_T")
_ANY = re.compile(r" (?:any|interface\{\})[,)]")

Library = Callable[[Call], list[Value] | None]  # None for a call that it does not know


class Request(NamedTuple):
    """A call on the API's client."""

    at: Spot
    taint: Taint
    guard: Guard | None


class Machine(Statements):
    def __init__(self, types: Types) -> None:
        super().__init__(types)
        self.libraries: list[Library] = [partial(stdlib.call, self)]
        self.calls_back = True  # whether another module's function runs the closures that it is given
        self.requests: list[Request] = []
        self._running: list[Spot] = []

    def restart(self) -> Junction:
        """Forgets what the last walk met. Going back to the junction undoes the next one."""
        self.steps, self.loops, self.guard = 0, 0, None
        self.is_complete, self.is_alive, self.has_failed = True, True, False
        self.requests, self.escaped, self.risks = [], set(), []
        return self.fork()

    def attempt(self, work: Callable[[], _T]) -> _T | None:
        """None where the code is too long, too deep, or so damaged that a part of a statement is missing."""
        try:
            return work()
        except (TooLongError, RecursionError, IndexError):
            self.is_complete, self.is_alive = False, True
            self._running.clear()
            return None

    def evaluate(self, at: Spot) -> Value:
        """An expression, outside any call of its function."""
        self.frame = Frame(at.file, Scope())
        return self.value(at.node)

    def run(self, function: Value, *arguments: Value) -> list[Value]:
        """Each of the repository's functions that the value can be."""
        callees = [case.thing.function for case in function if case.thing.function and case.thing.function.at]
        return self._one_of(callees, arguments)

    def run_method(self, receiver: Value, name: str, *arguments: Value) -> list[Value]:
        return self._one_of(self.methods(Subject(receiver), name), arguments)

    def call(self, node: Node, count: int) -> list[Value]:
        at, named = self.spot(node), node.child_by_field_name("function") or parts(node)[0]
        given = parts(node.child_by_field_name("arguments")) if node.type == "call_expression" else parts(node)[-1:]
        listed = parts(node.child_by_field_name("type_arguments"))
        if named.type in ("generic_type", "index_expression") and not self.frame.scope.find(text_of(parts(named)[0])):
            named, listed = (
                parts(named)[0],
                parts(parts(named)[1]) if named.type == "generic_type" else parts(named)[1:],
            )
        if text_of(named) in ("make", "new") and given:
            return [
                stdlib.allocated(self, text_of(named), self.type_of(given[0]), list(map(self.value, given[1:2])), at)
            ]
        receiver, callee, name = None, Subject(()), text_of(named).rpartition(".")[2]
        if named.type == "selector_expression" and not self.package_of(parts(named)[0]):
            receiver = self.subject(parts(named)[0])
            functions = self.methods(receiver, name)
            if not functions and any(
                name in one.cells or self._has_field(one.type, name) for one in self.holders(receiver.value)
            ):
                callee = self.read(receiver.value, name)
        else:
            functions, callee = [], self.subject(named)
        functions += [case.thing.function for case in callee.value if case.thing.function]
        arguments = self._arguments(given)
        if (named.type.endswith("_type") and named.type != "qualified_type") or any(
            c.thing.role == "type" for c in callee.value
        ):
            return [self._converted(arguments[0].value if arguments else (), self.type_of(named))]
        own = [function for function in functions if function.at]
        if not own and functions:
            receiver, package, name = None, functions[0].package, functions[0].name
        else:
            package = self._package_of(receiver)
            receiver = receiver or (None if own else callee)
        call = Call(at, package, name, receiver, tuple(arguments))
        if own and not self._is_api(own[0], call):
            is_spread = bool(given) and given[-1].type == "variadic_argument"
            types = [self.type_of(one) for one in listed]
            results = self._one_of(own, [one.value for one in arguments], types, is_spread)
        elif own:
            results = self._request(call, count, self._result_types(own[0]))
        else:
            known = next(filter(None, (library(call) for library in self.libraries)), None)
            results = known or self._foreign(call, count)
        results = [*results, *(self.new(KNOWN) for _ in range(count - len(results)))]
        if count > 1 and (first := only(results[0])) and may_be(results[-1]) != PRESENT:
            first.error = results[-1]
        return results

    def _has_field(self, struct: GoType | None, name: str) -> bool:
        return any(route[-1].name == name for route in self.types.routes(struct))

    def _arguments(self, nodes: list[Node]) -> list[Subject]:
        if len(nodes) == 1 and nodes[0].type == "call_expression":  # which may have several results
            return list(map(Subject, self.call(nodes[0], 1)))
        return list(map(self.subject, nodes))

    def _package_of(self, receiver: Subject | None) -> str:
        named = (thing.type.pointee for thing in self.holders(receiver.value) if thing.type) if receiver else ()
        return next((one.package for one in named), "")

    def _converted(self, value: Value, to: GoType | None) -> Value:
        if to is None or to.at is None:
            return value
        facts = ((case, case.thing) for case in value)
        return joined(
            self.new(case.may, type=to, origin=thing.origin, taint=thing.taint, constant=thing.constant, items=thing.items,
                     cells=thing.cells, is_built=thing.is_built, function=thing.function)
            for case, thing in facts
        )  # fmt: skip

    def _is_api(self, function: Function, call: Call) -> bool:
        """The repository may hold the client too. That code knows nothing of Terraform."""
        if function.at is None or _uses_terraform(function.at.file):
            return False
        if function.receiver:
            return self._is_client(function.receiver.value) or (
                self._is_remote(function.receiver.value) and bool(call.arguments)
            )
        return any(self._is_client(one.value) for one in call.arguments)

    def _is_remote(self, value: Value) -> bool:
        return any(thing.origin and thing.origin.is_remote for thing in self.holders(value))

    def _is_client(self, value: Value) -> bool:
        """It is reached from the provider's configuration without any of the resource's values."""
        return any(thing.origin and thing.origin.root == "client" for thing in self.holders(value))

    def _result_types(self, function: Function) -> list[GoType | None]:
        result = function.at and function.at.node.child_by_field_name("result")
        if not (function.at and result):
            return []
        nodes = [one.child_by_field_name("type") for _, one in parameters(result)]
        return [self.types.of(function.at, node) for node in (nodes if result.type == "parameter_list" else [result])]

    def _one_of(
        self,
        functions: list[Function],
        arguments: Sequence[Value],
        types: Sequence[GoType | None] = (),
        is_spread: bool = False,
    ) -> list[Value]:
        if len(functions) < 2:
            return self._enter(functions[0], arguments, types, is_spread) if functions else []
        end, results = self.fork(), []
        for function in functions:
            self.back_to(end)
            results.append(self._enter(function, arguments, types, is_spread))
            self.arrive(end)
        self.merge(end)
        return [self.capped(joined(column)) for column in zip_longest(*results, fillvalue=())]

    def _enter(
        self, function: Function, arguments: Sequence[Value], types: Sequence[GoType | None], is_spread: bool
    ) -> list[Value]:
        at, declared = function.at, self._result_types(function)
        assert at is not None
        if self._running.count(at) > 1 or len(self._running) > MAX_DEPTH or at.node.has_error or _reflects(at):
            operands = [*arguments, *([function.receiver.value] if function.receiver else [])]
            self.escape(*operands)
            return [self.derived(*operands, type=of) for of in declared]
        outer, guard = getattr(self, "frame", None), self.guard
        scope = function.scope.inner() if function.scope else Scope()
        frame = self.frame = Frame(at.file, scope, self.fork())
        generic = (name for name, _ in parameters(at.node.child_by_field_name("type_parameters")))
        scope.types = {**scope.types, **{name: of for name, of in zip(generic, types, strict=False) if of}}
        self._bind(at.node, function.receiver, arguments, is_spread)
        result = at.node.child_by_field_name("result")
        names = [name for name, _ in parameters(result)] if result and result.type == "parameter_list" else []
        frame.results = [
            (self.declare(name, self.zero(of)) if name else None, of) for name, of in zip_longest(names, declared)
        ]
        self._running.append(at)
        self.block(at.node.child_by_field_name("body"))
        self.leave(at.node, [])
        assert frame.end is not None
        self.merge(frame.end)
        self.guard, self.is_alive, frame.end = guard, True, None
        for node, frame.scope in reversed(frame.deferred):
            self.value(node)
        self._running.pop()
        self.frame = outer or frame
        return self._returned(frame, declared)

    def _returned(self, frame: Frame, declared: list[GoType | None]) -> list[Value]:
        """What a function returns with an error is not used. That it can return an error still counts."""
        columns = zip_longest(*(frame.returned or frame.returned_on_failure), fillvalue=())
        results = [self.capped(joined(column)) for column in columns]
        if frame.returned and frame.returned_on_failure:
            for index, of in enumerate(declared[: len(results)]):
                if of and of.name in ("error", "Diagnostics", "Diagnostic", "bool"):
                    results[index] = self.derived(results[index], may=KNOWN, type=of)
        return results

    def _bind(self, function: Node, receiver: Subject | None, arguments: Sequence[Value], is_spread: bool) -> None:
        for name, declared in parameters(function.child_by_field_name("receiver")) if receiver else ():
            assert receiver is not None
            generic = [text_of(one) for one in descendants(declared, "type_identifier")][1:]
            listed = next((one.type.pointee.arguments for one in self.holders(receiver.value) if one.type), ())
            self.frame.scope.types = {name: of for name, of in zip(generic, listed, strict=False) if of}
            if not field_text(declared, "type").startswith("*"):
                self.declare(name, self.copied(self.pointees(receiver.value)))
            elif receiver.cell and any(case.thing.type and case.thing.type.kind == "named" for case in receiver.value):
                self.declare(name, self.pointer(receiver.cell))
            else:
                self.declare(name, receiver.value)
        for index, (name, declared) in enumerate(parameters(function.child_by_field_name("parameters"))):
            of = self.type_of(declared.child_by_field_name("type"))
            if declared.type == "variadic_parameter_declaration" and not is_spread:
                rest = tuple(arguments[index:])
                self.declare(name, self.new(FILLED if rest else NIL, items=rest, is_built=True))
            else:
                self.declare(
                    name, self.copied(self.typed(arguments[index] if arguments[index:] else self.new(ANY), of))
                )

    def _request(self, call: Call, count: int, declared: Sequence[GoType | None] = ()) -> list[Value]:
        guards = written(self.new(), Write(call.at, self.guard))
        taint = self.taint_of(*call.operands, guards)
        self.requests.append(Request(call.at, taint, self.guard))
        serial = len(self.requests)
        self.overwrite([one.value for one in call.arguments], partial(self.given, Origin("answer", (), -serial)))
        types = [*declared, *[None] * (count - len(declared))]
        # Only the first result is the answer. Without arguments, it may just be a part of the client.
        origins = [Origin("answer", (f"#{index}",) if index else (), serial) for index in range(len(types))]
        return [self.given(origin, of) for origin, of in zip(origins, types, strict=True)]

    def _foreign(self, call: Call, count: int) -> list[Value]:
        """Another module's function or method, of which nothing is known."""
        receiver, arguments = call.receiver.value if call.receiver else (), [one.value for one in call.arguments]
        if accessed := self._accessor(call, receiver):
            return accessed
        if (call.package, call.name) == ("github.com/samber/lo", "Map"):
            known, rest = self.rounds(call.argument(0))
            mapped = [joined(self.run(call.argument(1), one)[:1]) for one in (*(one for _, one in known), rest) if one]
            return [self.new(may_be(call.argument(0)), is_built=True, items=tuple(mapped))]
        if stdlib.is_context(call.package):
            return [self.new(KNOWN, type=GoType("named", call.package))]
        returned = self._call_back(call) if self.calls_back else []
        is_inert = stdlib.is_inert(call.package)
        is_handle = any(self._is_client(one) or self._is_bare_answer(one) for one in arguments)
        if stdlib.does_io(call.package) or self._is_remote(receiver) or (is_handle and not is_inert):
            return self._request(call, count)
        taint = self.taint_of(*call.operands, *returned)
        if not is_inert:
            self.escaped.update(origin for origin in taint if not origin.steers)
        if arguments and receiver:
            self.write(receiver, EXTRA, self.derived(*arguments), call.at)
            if call.receiver and call.receiver.cell and all(case.thing.is_built for case in receiver):
                self.put(call.receiver.cell, tuple(case._replace(may=case.may | FILLED) for case in receiver))
        if not is_inert or stdlib.fills_pointers(call):
            answers = [origin for origin in taint if origin.root == "answer" and not origin.steers]
            if answers and stdlib.fills_pointers(call):
                self.overwrite(arguments, partial(self.given, Origin("answer", (), answers[0].call)))
            elif stdlib.fills_pointers(call) or count < 2 <= len(arguments):
                self.overwrite(arguments, lambda of: self.new(ANY, type=of, taint=taint))
        of = GoType("named", call.package) if is_inert else None  # so that its methods are inert too
        return [self.new(ANY, taint=taint, maker=call, made=call.at, type=of) for _ in range(count)]

    def _is_bare_answer(self, value: Value) -> bool:
        """As a client is that a call on the provider's configuration gave."""
        origins = (thing.origin for thing in self.holders(value) if thing.origin and thing.origin.root == "answer")
        return any(not one.path and one.call > 0 and not self._has_inputs(one.call) for one in origins)

    def _has_inputs(self, serial: int) -> bool:
        return any(not (one.is_remote or one.steers) for one in self.requests[serial - 1].taint)

    def _accessor(self, call: Call, receiver: Value) -> list[Value] | None:
        """`GetName()`, `GetNameOk()`, `HasName()` and `SetName(x)`, as generated clients have them for each field."""
        verb, name = call.name[:3], call.name[3:]
        if not (receiver and name[:1].isupper()) or self._is_client(receiver):
            return None
        if verb == "Set" and len(call.arguments) == 1:
            self.write(receiver, name, call.argument(0), call.at)
            return None if self._is_remote(receiver) else [receiver]
        if call.arguments or verb not in ("Get", "Has"):
            return None
        found = self.read(receiver, name.removesuffix("Ok"))
        is_set = self.tested(stdlib.is_set(found), found.value)
        if verb == "Has" or name.endswith("Ok"):
            return [is_set] if verb == "Has" else [found.value, is_set]
        return [found.value]

    def _call_back(self, call: Call) -> list[Value]:
        """Runs the closures among the operands and in their fields, as a retry or a wait does."""
        things = [thing for operand in call.operands for thing in self.holders(operand)]
        inner = [case.thing for one in things if one.is_built for cell in one.cells.values() for case in cell.value]
        returned: list[Value] = []
        for function in [one.function for one in (*things, *inner) if one.function and one.function.at]:
            others = [one.value for one in call.arguments if not any(case.thing.function for case in one.value)]
            end, self.loops = self.fork(), self.loops + 1
            returned += self._enter(function, [self.derived(*others) for _ in range(4)], (), False)[:1]
            self.loops, self.has_failed = self.loops - 1, end.has_failed
        return returned


def _reflects(function: Spot) -> bool:
    """What reflection does with a value of any type cannot be followed."""
    takes_any = "reflect" in function.file.imports and _ANY.search(field_text(function.node, "parameters"))
    return bool(takes_any and "reflect." in function.text)


def _uses_terraform(file: GoFile) -> bool:
    return any(
        ("/terraform-plugin-" in path and "-log/" not in path) or (path.endswith("sdk") and "/internal/" in path)
        for path in file.imports.values()
    )
