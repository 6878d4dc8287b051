"""What a provider's source says about a resource and one of its attributes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Sdk = Literal["sdkv2", "framework"]


@dataclass(frozen=True, slots=True)
class Declaration:
    path: str  # of the file, from the repository's root
    line: int
    collection: Literal["set", "list", "map"] | None = None
    is_block: bool = False
    required: bool = False
    optional: bool = False
    computed: bool = False
    has_default: bool = False
    suppresses_diff: bool = False
    plan_modifiers: tuple[str, ...] = ()  # bare names, such as UseStateForUnknown
    flags_known: bool = True  # false where a helper builds the attribute, so that only the line is certain


@dataclass(frozen=True, slots=True)
class ResourceSource:
    path: str
    sdk: Sdk | None = None
    attributes: Mapping[str, Declaration] = field(default_factory=dict)  # by dotted path; empty if built at run time
