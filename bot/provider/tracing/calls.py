"""Which functions each of a resource's operations reaches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from bot.provider.go import GoExpression, GoName, Program
from bot.provider.go_nodes import child_text, declaration_of, holds
from bot.provider.tracing.go_types import FOREIGN, GoTypes
from bot.terraform.syntax.trees import text_of

# By the name of a framework resource's method, or of the field of an SDKv2 resource.
OPERATIONS = {
    "Create": "create", "Read": "read", "Update": "update", "Delete": "delete", "ModifyPlan": "plan",
    "CustomizeDiff": "plan", "ValidateConfig": "validate", "ConfigValidators": "validate",
}  # fmt: skip

_WORD = re.compile(rb"([A-Za-z_]\w*)(\()?")

Root = tuple[str, GoExpression]  # an operation, and code that it starts in
_Key = tuple[str, int]


class CallGraph:
    """A function counts as called wherever it is named, since providers pass functions to wrappers."""

    def __init__(self, program: Program, types: GoTypes, roots: Sequence[Root]) -> None:
        self._program, self._types, self.roots = program, types, roots
        self._methods: dict[str, list[GoExpression]] = defaultdict(list)
        for name, function in program.functions.items():
            if "." in name.name:
                self._methods[name.name.partition(".")[2]].append(function)
        self._names = {name.name.rpartition(".")[2].encode() for name in (*program.functions, *program.values)}
        self._references: dict[_Key, list[tuple[GoExpression, GoExpression]]] = {}
        self._operations: dict[_Key, set[str]] = defaultdict(set)
        self.unread: list[tuple[GoName, GoExpression]] = []  # the provider's own functions, and a call of each
        self.reached: dict[str, list[GoExpression]] = defaultdict(list)  # by operation, the nearest first

        # An SDKv2 create ends by calling the read, whose lines still belong to the read alone.
        read_roots = [root for operation, root in roots if operation == "read"]
        reads = {_key(root) for root in read_roots} | {
            _key(target) for root in read_roots if not _is_function(root) for _, target in self._named_in(root)
        }
        for operation, root in roots:
            self._reach(operation, root, reads if operation != "read" else set())

    def operations_at(self, expression: GoExpression) -> frozenset[str]:
        inline = (op for op, root in self.roots if root.file is expression.file and holds(root.node, expression.node))
        return frozenset({*inline, *self._operations.get(_key(expression), ())})

    def callers(self, function: GoExpression) -> list[GoExpression]:
        """Its name, in each place where a reached function has it."""
        key = _key(function)
        return [name for found in self._references.values() for name, target in found if _key(target) == key]

    def called_in(self, expression: GoExpression) -> list[GoExpression]:
        return [target for _, target in self._scan(expression, []) if _is_function(target)]

    def unread_in(self, expression: GoExpression) -> list[GoName]:
        unread: list[tuple[GoName, GoExpression]] = []
        list(self._scan(expression, unread))
        return [name for name, _ in unread]

    def _reach(self, operation: str, root: GoExpression, barred: set[_Key]) -> None:
        waiting = [root]
        if _is_function(root):
            self._operations[_key(root)].add(operation)
        for code in waiting:
            for _, target in self._named_in(code):
                if _key(target) not in barred and operation not in self._operations[_key(target)]:
                    self._operations[_key(target)].add(operation)
                    waiting.append(target)
        self.reached[operation] += waiting

    def _named_in(self, code: GoExpression) -> list[tuple[GoExpression, GoExpression]]:
        key = (code.file.path, code.node.start_byte)
        if key not in self._references:
            self._references[key] = list(self._scan(code, self.unread))
        return self._references[key]

    def _scan(
        self, code: GoExpression, unread: list[tuple[GoName, GoExpression]]
    ) -> Iterator[tuple[GoExpression, GoExpression]]:
        """Each name in the code that stands for a function or a package's variable, with that."""
        for word in _WORD.finditer(code.file.content, code.node.start_byte, code.node.end_byte):
            is_passed = code.node.type in ("literal_element", "identifier")  # `Read: readWidget,`
            if not (word[2] or is_passed or word[1] in self._names):
                continue
            node = code.node.descendant_for_byte_range(*word.span(1))
            if node and node.type in ("identifier", "field_identifier") and node.parent != declaration_of(node):
                name, targets = self._resolve(code.at(node))
                yield from ((code.at(node), target) for target in targets)
                if name and not targets and name not in self._program.types and (word[2] or is_passed):
                    unread.append((name, code.at(node)))

    def _resolve(self, word: GoExpression) -> tuple[GoName | None, Iterable[GoExpression]]:
        parent, file = word.node.parent, word.file
        operand = parent.child_by_field_name("operand") if parent and parent.type == "selector_expression" else None
        if word.node.type == "identifier":
            is_package = operand is not None and text_of(operand) in file.imports
            name = (
                None if is_package or self._types.definition(word) else self._program.name_in(file, text_of(word.node))
            )
        elif operand is None:
            return None, ()
        elif text_of(operand) in file.imports and not self._types.definition(word.at(operand)):
            name = self._program.name_in(file, text_of(parent))
        else:
            return self._method(word.at(operand), text_of(word.node))
        target = name and (self._program.functions.get(name) or self._program.values.get(name))
        return name, [target] if target else []

    def _method(self, operand: GoExpression, method: str) -> tuple[GoName | None, Iterable[GoExpression]]:
        owner = self._types.of(operand)
        if owner == FOREIGN:
            return None, ()
        for one in self._types.with_embedded(owner) if owner else ():
            if function := self._program.functions.get(GoName(one.directory, f"{one.name}.{method}")):
                return None, [function]
        is_interface = owner in self._program.types and self._program.types[owner].node.type == "interface_type"
        if owner and not is_interface:
            return GoName(owner.directory, f"{owner.name}.{method}"), ()
        # An API's client has a Create and a Read too.
        candidates = [] if method in OPERATIONS else self._methods.get(method, [])
        return GoName(operand.file.directory, f".{method}") if method[0].islower() else None, candidates


def function_name(expression: GoExpression) -> str:
    return child_text(declaration_of(expression.node), "name")


def _key(expression: GoExpression) -> _Key:
    return expression.file.path, declaration_of(expression.node).start_byte


def _is_function(expression: GoExpression) -> bool:
    return expression.node.type in ("function_declaration", "method_declaration")
