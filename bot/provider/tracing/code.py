"""One resource's code, as far as it was read, with the indexes that tracing needs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cached_property

from bot.provider.declaration import Declaration
from bot.provider.generated import generator_of
from bot.provider.go import GoExpression, GoFile, GoName, Program
from bot.provider.go_nodes import descendants, elements, holds, is_literal, parts
from bot.provider.resource import Implementation, implementation_in, sdk_of, wrapped_resource
from bot.provider.schema import SchemaReader
from bot.provider.trace import LineRole, Mention
from bot.provider.tracing.calls import OPERATIONS, CallGraph, Root
from bot.provider.tracing.go_types import GoTypes
from bot.terraform.syntax.trees import text_of

MAX_NEIGHBOURS = 80

_OPERATION_FIELD = re.compile(rf"({'|'.join(OPERATIONS)})(?:Context|WithoutTimeout|Func)?")
_OPERATION_FUNCTION = re.compile(r"(create|read|update)[A-Z]")
_MODIFIER_METHOD = re.compile(r"PlanModify[A-Z]\w*")
_VALIDATOR_METHOD = re.compile(r"Validate(?!Config)[A-Z]\w*")
_SDK_PLAN_FIELDS = ("DiffSuppressFunc", "StateFunc", "Set")


class ResourceCode:
    def __init__(self, resource_type: str, files: list[GoFile], directories: Set[str]) -> None:
        """The first file is the resource's own."""
        self.main = files[0]
        self.program = Program(files, directories)
        self.types = GoTypes(self.program)
        self.implementation: Implementation | None = implementation_in(self.program, self.main, resource_type)
        self.sdk = sdk_of(self.implementation, self.main)
        schema = SchemaReader(self.program)
        self.attributes: Mapping[str, Declaration] = {}
        if self.implementation:
            self.attributes = schema.declarations(self.implementation.roots)
        if self.implementation and not self.attributes:
            self.attributes = schema.declarations([*wrapped_resource(self.implementation)])
        self._entries = schema.entries
        self.unread_by_schema = list(self.program.unread)
        self.calls = CallGraph(self.program, self.types, list(self._roots()))
        self._generators = {file.path: generator_of(file.content) for file in files}
        self.generator = self._generators[self.main.path]

    def mention(self, at: GoExpression, role: LineRole, weight: float = 1.0) -> Mention:
        operations, generator = self.calls.operations_at(at), self._generators[at.file.path]
        return Mention(at.file.path, at.line, role, weight, operations, generator=generator)

    def entry(self, path: str) -> GoExpression | None:
        """What the schema has for the attribute: its literal, or else a call that could not be followed."""
        return self.program.follow(self._entries[path].value).value if path in self._entries else None

    def has_own_literal(self, path: str) -> bool:
        """A literal in a helper or a variable may serve other attributes too."""
        entry, written = self.entry(path), self._entries[path].value
        return bool(entry and entry.file is written.file and entry.node.end_byte == written.node.end_byte)

    def key(self, path: str) -> GoExpression:
        return self._entries[path].key

    def children(self, path: str) -> list[str]:
        """In the order of the schema. The children of "" are the top level."""
        return self._children.get(path, [])

    def neighbours(self, path: str) -> list[str]:
        """The other attributes of its object, the nearest in the schema first."""
        level = self.children(path.rpartition(".")[0])
        own = level.index(path) if path in level else 0
        by_distance = sorted(enumerate(level), key=lambda pair: abs(pair[0] - own + 0.1))
        return [other for _, other in by_distance if other != path][:MAX_NEIGHBOURS]

    def namesakes(self, name: str) -> list[str]:
        return self._namesakes.get(name, [])

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self.attributes:
            found[path.rpartition(".")[0]].append(path)
        return found

    @cached_property
    def _namesakes(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self.attributes:
            found[path.rpartition(".")[2]].append(path)
        return found

    def hooks(self, path: str, *fields: str) -> list[GoExpression]:
        """The modifiers, validators or functions that an attribute's entry lists in these fields."""
        entry = self.entry(path)
        values = [value for name, value in entry.fields().items() if name in fields] if entry else []
        listed: list[GoExpression] = []
        for value in values:
            inner = self.program.follow(value).value
            listed += map(inner.at, elements(inner.node)) if is_literal(inner.node) else [value]
        return listed

    def plan_hooks(self, path: str) -> list[GoExpression]:
        """The provider's own functions that plan the attribute."""
        methods = (self._methods(hook, _MODIFIER_METHOD) for hook in self.hooks(path, "PlanModifiers"))
        functions = map(self._function, self.hooks(path, *_SDK_PLAN_FIELDS))
        return [function for found in (*methods, *functions) for function in found]

    def validators(self, path: str) -> list[GoExpression]:
        return [method for hook in self.hooks(path, "Validators") for method in self._methods(hook, _VALIDATOR_METHOD)]

    def runs(self, code: GoExpression) -> bool:
        """Whether it lies in an operation or a validator of this resource."""
        validators = (one for path in self.attributes for one in self.validators(path))
        return bool(self.calls.operations_at(code)) or any(
            one.file is code.file and holds(one.node, code.node) for one in validators
        )

    def _function(self, hook: GoExpression) -> list[GoExpression]:
        if inline := next(descendants(hook.node, "func_literal"), None):
            return [hook.at(inline)]
        name = self.program.name_in(hook.file, text_of(hook.node).partition("(")[0])
        return [self.program.functions[name]] if name in self.program.functions else []

    def _methods(self, hook: GoExpression, pattern: re.Pattern[str]) -> list[GoExpression]:
        owner = self.types.of(self.program.follow(hook).value)
        return [
            function
            for name, function in self.program.functions.items()
            if owner
            and GoName(name.directory, name.name.partition(".")[0]) == owner
            and pattern.fullmatch(name.name.partition(".")[2])
        ]

    @property
    def owners(self) -> list[GoName]:
        """The type whose methods are the resource's operations, and those that it embeds."""
        if self.implementation is None or self.implementation.builder:
            return []
        return self.types.with_embedded(GoName(self.main.directory, self.implementation.name))

    def _roots(self) -> Iterator[Root]:
        methods = []
        for method, operation in OPERATIONS.items():
            names = (GoName(owner.directory, f"{owner.name}.{method}") for owner in self.owners)
            if function := next(filter(None, map(self.program.functions.get, names)), None):
                methods.append((operation, function))
        yield from methods
        # Methods that are inherited from the provider's own wrapper only call back what it was given.
        methods = [pair for pair in methods if pair[1].file.directory == self.main.directory]
        listed = []
        if not {"create", "read"} <= dict(methods).keys() or self.sdk == "sdkv2":
            whole = GoExpression(self.main.root, self.main)
            scope = (self.implementation and self.implementation.builder) or whole
            for element in descendants(scope.node, "keyed_element"):
                if field := _OPERATION_FIELD.fullmatch(text_of(parts(element)[0])):
                    listed.append((OPERATIONS[field[1]], scope.at(parts(element)[-1])))
        yield from listed
        if "read" not in dict(methods + listed):
            yield from self._passed_roots()

    def _passed_roots(self) -> Iterator[Root]:
        """Functions that are handed to the provider's own wrapper in a row: `Wrap(schema, readQueue, createQueue)`."""
        for passed in descendants(self.main.root, "argument_list"):
            for node in parts(passed):
                if node.type == "identifier" and (verb := _OPERATION_FUNCTION.match(text_of(node))):
                    yield verb[1], GoExpression(node, self.main)
