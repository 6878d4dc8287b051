"""What the reporter's configuration and Go code show about the names in a path."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.terraform.evidence.configuration import Block, Configuration
from bot.terraform.evidence.go import GoCode
from bot.terraform.report import Report

_KEYED_IN_GO = ("DynamicAttribute", "MapAttribute", "TypeMap")
_MAX_BLOCKS = 10


@dataclass(frozen=True, slots=True)
class PastedCode:
    """For one report's resource. Paths are dotted. The code is parsed only if a path raises a question."""

    report: Report
    configuration: Callable[[], Configuration]
    go: Callable[[], GoCode]

    def has_attribute(self, path: str) -> bool:
        """As opposed to a key of an object."""
        parent = path.rpartition(".")[0]
        return any(
            block.configures(path) and (not parent or parent in block.body.nested_blocks) for block in self._blocks[:1]
        )

    def holds_keys(self, path: str) -> bool:
        flags = self.go().attributes.get(path.rpartition(".")[2], frozenset())
        return not flags.isdisjoint(_KEYED_IN_GO) or any(path in block.body.maps for block in self._blocks)

    @property
    def _blocks(self) -> tuple[Block, ...]:
        kind, type = "data" if self.report.is_data_source else "resource", self.report.resource_type
        return self.configuration().find(kind, type, self.report.name)[:_MAX_BLOCKS] if type else ()
