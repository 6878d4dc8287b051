"""Walks statements. Each is walked once for each call of its function, a loop's body included."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce

from tree_sitter import Node

from bot.provider.go.expressions import Expressions, Risk
from bot.provider.go.memory import ABSENT
from bot.provider.go.syntax import field_text, parts, specs_of
from bot.provider.go.values import (
    ANY,
    ELEMENT,
    EXTRA,
    FILLED,
    KNOWN,
    NAME,
    NIL,
    PRESENT,
    TARGET,
    Both,
    Cell,
    Is,
    Not,
    Subject,
    Test,
    Value,
    Write,
    joined,
    may_be,
    named_at,
    string_in,
    written,
)
from bot.terraform.syntax.trees import text_of

Branch = tuple[Node, Subject | None, Callable[[], object]]  # its condition, if it has one, and its body

_MAX_OPTIONS = 50  # in one case of a switch


class Statements(Expressions):
    is_complete = True  # false once some code was left out, so that "never" cannot be said

    def block(self, node: Node | None) -> None:
        outer, self.frame.scope = self.frame.scope, self.frame.scope.inner()
        for holder in parts(node):
            for statement in parts(holder) if holder.type == "statement_list" else ():
                if self.is_alive:
                    self.statement(statement)
        self.frame.scope = outer

    def statement(self, node: Node | None, label: str = "") -> None:
        self.spend()
        if node is None:
            return
        match node.type:
            case "expression_statement" | "go_statement":
                self.values(parts(node), 1)
            case "short_var_declaration" | "assignment_statement":
                self._assignment(node)
            case "var_declaration" | "const_declaration" | "type_declaration":
                self._declaration(node)
            case "inc_statement" | "dec_statement":
                self.assign(parts(node)[0], self.derived(self.value(parts(node)[0]), may=PRESENT), node)
            case "send_statement":
                self.escape(self.value(node.child_by_field_name("value")))
            case _:
                self._control(node, label)

    def _control(self, node: Node, label: str) -> None:
        match node.type:
            case "return_statement":
                self.leave(node, parts(next(iter(parts(node)), None)))
            case "break_statement" | "continue_statement":
                self._jump(node)
            case "defer_statement":
                self.frame.deferred.append((parts(node)[0], self.frame.scope))
            case "labeled_statement":
                self.statement(parts(node)[-1], field_text(node, "label"))
            case "block":
                self.block(node)
            case "if_statement" | "for_statement" | "select_statement":
                self._compound(node, label)
            case "expression_switch_statement" | "type_switch_statement":
                self._compound(node, label)
            case "goto_statement" | "fallthrough_statement" | "ERROR":
                self.is_complete = False

    def declare(self, name: str, value: Value) -> Cell:
        self.frame.scope.cells[name] = Cell(value, self.epoch)
        return self.frame.scope.cells[name]

    def _declaration(self, node: Node) -> None:
        for spec in specs_of(node):
            names = [text_of(name) for name in spec.children_by_field_name("name") if name.is_named]
            of, initial = self.type_of(spec.child_by_field_name("type")), parts(spec.child_by_field_name("value"))
            if node.type == "type_declaration":
                self.frame.scope.types = {**self.frame.scope.types, **({names[0]: of} if of else {})}
                continue
            values = self.values(initial, len(names)) if initial else [self.zero(of) for _ in names]
            for name, value in zip(names, values, strict=False):
                self.declare(name, written(self.typed(self.copied(value), of), Write(self.spot(spec), self.guard)))

    def _assignment(self, node: Node) -> None:
        targets, sign = parts(node.child_by_field_name("left")), field_text(node, "operator")
        values = self.values(parts(node.child_by_field_name("right")), len(targets))
        for target, value in zip(targets, values, strict=False):
            if sign not in ("", "="):
                value = self.operated(sign[:-1], self.subject(target), Subject(value))
            if not sign and text_of(target) not in self.frame.scope.cells:
                self.declare(text_of(target), written(self.copied(value), Write(self.spot(node), self.guard)))
            else:
                self.assign(target, self.copied(value), node)

    def assign(self, target: Node, value: Value, statement: Node) -> None:
        at, base = self.spot(statement), next(iter(parts(target)), target)
        if target.type == "selector_expression" and not self.package_of(base):
            holder = self.subject(base)
            self.followed(holder, base)
            self.write(holder.value, field_text(target, "field"), value, at, self.spot(target))
        elif target.type == "index_expression":
            holder, index = self.subject(base), self.value(target.child_by_field_name("index"))
            key = string_in(index)
            if "nil" in may_be(holder.value):
                self.risks.append(Risk("map write", self.spot(target), holder.value))
            self.write(
                holder.value, ELEMENT if key is None else f'"{key}', value, at, self.spot(target), named_at(index)
            )
            if key is None:
                self.write(holder.value, EXTRA, index, at)
            if holder.cell:
                self.put(holder.cell, tuple(case._replace(may=FILLED) for case in holder.cell.value))
        elif target.type == "unary_expression":
            self.fill(self.value(base), written(value, Write(at, self.guard)))
        elif text_of(target) != "_" and (cell := self.subject(target).cell):
            self.put(cell, written(value, Write(at, self.guard, target=self.spot(target), replaced=cell.value)))

    def fill(self, pointer: Value, value: Value) -> None:
        for case in pointer:
            if case.may != NIL:
                self.put(self.cell(case.thing, TARGET), value)

    def leave(self, node: Node, results: list[Node]) -> None:
        frame = self.frame
        if results:
            values = [self.copied(value) for value in self.values(results, len(frame.results))]
        else:
            values = [self.current(cell.value) if cell else self.new(ANY) for cell, _ in frame.results]
        if not (self.is_alive and frame.end):
            return
        write = Write(self.spot(node), self.guard)
        declared = [of for _, of in frame.results]
        values = [written(self.typed(value, of), write) for value, of in zip(values, declared, strict=False)]
        errors = (value for value, of in zip(values, declared, strict=False) if of and of.name == "error")
        is_error = frame.is_heeded and any("nil" not in may_be(value) for value in errors)
        fails = is_error or self.has_failed > frame.end.has_failed
        (frame.returned_on_failure if fails else frame.returned).append(values)
        frame.jumps += not fails
        self.arrive(frame.end, fails=fails)

    def _jump(self, node: Node) -> None:
        label = text_of(next(iter(parts(node)), None))
        junctions = self.frame.breaks if node.type == "break_statement" else self.frame.continues
        if junction := next((one for one in reversed(junctions) if label in ("", one.label)), None):
            self.frame.jumps += not self.has_failed
            self.arrive(junction)

    def _compound(self, node: Node, label: str) -> None:
        outer, self.frame.scope = self.frame.scope, self.frame.scope.inner()
        if node.type == "if_statement":
            self.choose(self._if_branches(node))
        else:
            self.frame.breaks.append(end := self.fork(label))
            if node.type == "for_statement":
                self._loop(node, label)
            else:
                self.choose(self._cases(node))
            self.merge(end)
            self.frame.breaks.pop()
        self.frame.scope = outer

    def choose(self, branches: Iterable[Branch]) -> None:
        """A condition guards what follows too, if its branch can jump away without an error."""
        end, guard, jumps = self.fork(), self.guard, self.frame.jumps
        for node, condition, body in branches:
            test, start = self.test_of(condition) if condition else None, self.fork()
            held = self.guard = self.guarded(node, condition.value) if condition else self.guard
            if self.assume(test, True):
                body()
                self.arrive(end)
            self.back_to(start)
            self.guard = held
            if not self.assume(test, False):
                self.is_alive = False
                break
        self.merge(end)
        if self.frame.jumps == jumps:
            self.guard = guard

    def _if_branches(self, node: Node | None) -> Iterator[Branch]:
        while node and node.type == "if_statement":
            self.frame.scope = self.frame.scope.inner() if node.child_by_field_name("initializer") else self.frame.scope
            self.statement(node.child_by_field_name("initializer"))
            condition = node.child_by_field_name("condition") or node
            yield condition, self.subject(condition), partial(self.block, node.child_by_field_name("consequence"))
            node = node.child_by_field_name("alternative")
        self.block(node)

    def _cases(self, node: Node) -> Iterator[Branch]:
        self.statement(node.child_by_field_name("initializer"))
        tested = node.child_by_field_name("value")
        subject = self.subject(tested) if tested else Subject(self.constant(True))
        if alias := field_text(node, "alias"):
            self.declare(alias, subject.value)
        for case in parts(node):
            if case.type == "expression_case":
                options = [self.operated("==", subject, self.subject(one)) for one in parts(parts(case)[0])]
                misses: list[Test] = [Not(self.test_of(Subject(one))) for one in options] or ["changed"]
                is_none = reduce(Both, misses[:_MAX_OPTIONS])
                condition = self.tested(None if options[_MAX_OPTIONS:] else Not(is_none), *options)
                yield case, Subject(condition), partial(self.block, case)
            elif case.type in ("type_case", "communication_case"):
                yield case, None, partial(self.block, case)
        self.block(next((case for case in parts(node) if case.type == "default_case"), None))

    def _loop(self, node: Node, label: str) -> None:
        guard, header, body = self.guard, parts(node)[0], node.child_by_field_name("body")

        def once(*values: Value) -> None:
            outer, self.frame.scope = self.frame.scope, self.frame.scope.inner()
            for name, value in zip(parts(header.child_by_field_name("left")), values, strict=False):
                self.declare(text_of(name), self.copied(value))
            self.frame.continues.append(end := self.fork(label))
            self.block(body)
            self.merge(end)
            self.frame.continues.pop()
            self.frame.scope = outer

        def repeatedly(*values: Value) -> None:
            self.loops += 1
            once(*values)
            self.loops -= 1

        if header.type != "range_clause":
            self.statement(header.child_by_field_name("initializer"))
            self.statement(header.child_by_field_name("update"))  # so that the counter is no constant
            tested = header.child_by_field_name("condition") if header.type == "for_clause" else header
            if tested is None or tested == body:
                repeatedly()
                self.is_alive = self.is_alive and not (self.frame.breaks[-1].arrivals or self.frame.returned)
            else:
                self.choose([(header, Subject(self.tested(None, self.value(tested))), repeatedly)])
        else:
            over = self.subject(header.child_by_field_name("right"))
            known, rest = self.rounds(over.value)
            for key, element in known:
                if self.is_alive:
                    self.guard = guard
                    once(key, element)
            if rest and self.is_alive:
                condition = Subject(self.tested(Is(over, FILLED, ANY if known else ANY - FILLED), over.value))
                given = (thing.cells[EXTRA].value for thing in self.holders(over.value) if EXTRA in thing.cells)
                keys = self.derived(condition.value, *given, may=PRESENT)
                self.choose([(header, condition, lambda: repeatedly(keys, rest))])
        self.guard = guard

    def rounds(self, collection: Value) -> tuple[list[tuple[Value, Value]], Value]:
        """Each key and element that is known, and one value that stands for all other elements."""
        holders = self.holders(collection)
        if len(holders) != 1 or not holders[0].is_built or (holders[0].items and len(collection) > 1):
            return [], self.elements(collection) or self.new(KNOWN)
        thing = holders[0]
        entries = (
            (key, tuple(case for case in value if case.thing is not ABSENT))
            for key, value in self.entries(thing).items()
        )
        known = [(self.constant(position), item) for position, item in enumerate(thing.items or ())]
        for key, value in entries:
            put = (write for case in value for write in case.trail if write.key == f'"{key}')
            first = next((Write(write.named or write.at, None, key=NAME) for write in put), None)
            known.append((written(self.constant(key), first) if first else self.constant(key), value))
        others = joined(self.cell(thing, key).value for key in (ELEMENT, EXTRA)[: 1 + (thing.items is not None)])
        return known, others or (() if known or thing.items is not None else self.new(KNOWN))
