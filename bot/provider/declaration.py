"""What a provider's source says about a resource and its attributes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from bot.provider.trace import Generator, Trace

Sdk = Literal["sdkv2", "framework"]
SchemaType = Literal["string", "bool", "number", "list", "set", "map", "object", "dynamic"]


@dataclass(frozen=True, slots=True)
class Declaration:
    path: str  # of the file, from the repository's root
    line: int
    type: SchemaType | None = None
    holds_keys: bool = False  # the user names what is below it: a map, a dynamic value, or a collection of those
    is_block: bool = False
    required: bool = False
    optional: bool = False
    computed: bool = False
    sensitive: bool = False
    has_default: bool = False
    default: str | None = None  # as Go writes it, if it is a plain literal: `false`, `30` or `"auto"`
    has_custom_type: bool = False
    suppresses_diff: bool = False
    forces_replacement: bool = False
    plan_modifiers: tuple[str, ...] = ()  # bare names, such as UseStateForUnknown
    flags_known: bool = True  # false where a helper builds the attribute, so that only the line is certain

    @property
    def collection(self) -> str | None:
        return self.type if self.type in ("set", "list", "map") else None

    @property
    def is_configurable(self) -> bool:
        return self.required or self.optional


@dataclass(frozen=True, slots=True)
class ResourceSource:
    path: str
    sdk: Sdk | None = None
    attributes: Mapping[str, Declaration] = field(default_factory=dict)  # by dotted path; empty if built at run time
    traces: Mapping[str, Trace] = field(default_factory=dict)  # of the paths that were asked about; "" is the object
    generator: Generator | None = None

    def nearest_trace(self, attribute: str) -> tuple[str, Trace | None]:
        """The attribute's own, or else that of the closest object around it."""
        while "." in attribute and attribute not in self.traces:
            attribute = attribute.rpartition(".")[0]
        return attribute, self.traces.get(attribute)
