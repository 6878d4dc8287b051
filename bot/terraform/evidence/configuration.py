"""The reporter's configuration. Its labels and literals are the user's text: compare them, never show them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from bot.terraform.values import HIDDEN, Value


@dataclass(frozen=True, slots=True)
class Reference:
    """A reference to another resource or data source, such as `shell_script.build.output`."""

    type: str
    name: str
    attribute: str = ""
    is_data_source: bool = False


@dataclass(frozen=True, slots=True)
class Expression:
    """What an expression draws on. Locals that the paste defines are followed."""

    functions: frozenset[str] = frozenset()
    references: tuple[Reference, ...] = ()
    uses_inputs: bool = False  # a variable, module output, iterator or unseen local: its source is out of sight
    literal: Value = HIDDEN  # when it is a plain string, number, bool, null or empty collection
    locals: tuple[str, ...] = ()  # the names of those it uses

    @classmethod
    def merged(cls, parts: Iterable["Expression"]) -> "Expression":
        parts = list(parts)
        if len(parts) == 1:
            return parts[0]
        return cls(
            frozenset().union(*(part.functions for part in parts)),
            tuple(dict.fromkeys(reference for part in parts for reference in part.references)),
            any(part.uses_inputs for part in parts),
        )


@dataclass(frozen=True, slots=True)
class Body:
    """What is inside a block. Paths are dotted names, as in `Path.dotted`; a dynamic block counts under its label."""

    arguments: dict[str, Expression]  # object keys are listed too: `tags`, `tags.Name`
    nested_blocks: frozenset[str]
    dynamic_blocks: frozenset[str]
    ignore_changes: frozenset[str]


@dataclass(frozen=True)
class Block:
    """A top-level block. People paste dozens and one matters, so each is parsed when first looked into."""

    kind: str  # resource, data, provider, module or locals
    type: str  # the first label
    name: str  # the second label
    parse: Callable[[], Body] = field(repr=False)

    @cached_property
    def body(self) -> Body:
        return self.parse()

    @property
    def arguments(self) -> dict[str, Expression]:
        return self.body.arguments

    @property
    def dynamic_blocks(self) -> frozenset[str]:
        return self.body.dynamic_blocks

    @property
    def has_depends_on(self) -> bool:
        return "depends_on" in self.arguments

    def configures(self, path: str) -> bool:
        return path in self.arguments or path in self.body.nested_blocks

    def ignores(self, path: str) -> bool:
        return any(ignored == "all" or f"{path}.".startswith(f"{ignored}.") for ignored in self.body.ignore_changes)

    def expression(self, path: str = "") -> Expression:
        """What feeds `path`: its argument, all under its block, or the nearest argument above. By default, all."""
        if path in self.arguments:
            return self.arguments[path]
        inside = f"{path}." if path else ""
        below = [value for name, value in self.arguments.items() if name.startswith(inside)]
        while not below and (path := path.rpartition(".")[0]):
            below = [self.arguments[name] for name in (path, f"{path}.for_each") if name in self.arguments]
        return Expression.merged(below)


@dataclass(frozen=True, slots=True)
class Configuration:
    blocks: tuple[Block, ...] = ()

    def find(self, kind: str, type: str | None = None, name: str | None = None) -> tuple[Block, ...]:
        """The blocks of a kind and type. A name narrows them only if one has it: reporters rename their examples."""
        found = tuple(block for block in self.blocks if block.kind == kind and type in (None, block.type))
        return tuple(block for block in found if block.name == name) or found

    @property
    def default_tags(self) -> Expression | None:
        """What feeds the providers' `default_tags` or `default_labels`, if any is set."""
        found = [
            block.expression(path)
            for block in self.find("provider")
            for path in ("default_tags", "default_labels")
            if block.configures(path)
        ]
        return Expression.merged(found) if found else None
