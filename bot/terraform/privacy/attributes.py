"""Which names of a path are the provider's.

Terraform prints the keys of a dynamic value just as it prints attributes, and a tuple in one just like a list of
blocks. So a name counts only if it starts a whole path, or if a plan's blocks or the provider's own files show it.
"""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, replace
from typing import Protocol

from bot.terraform.report import Key, Path, Report


class DeclaredAttribute(Protocol):
    @property
    def holds_keys(self) -> bool:
        """It is a map or a dynamic value, or a collection of those."""


class ResourceSchema(Protocol):
    @property
    def attributes(self) -> Mapping[str, DeclaredAttribute]:
        """By dotted path."""


Schemas = Callable[[str], ResourceSchema | None]  # by resource type


@dataclass(frozen=True, slots=True)
class ShownAttribute:
    """As much of a path as may be posted or stored."""

    path: str
    is_inside: bool = False  # what is meant lies somewhere below `path`

    @property
    def markdown(self) -> str:
        return self.worded("an attribute")

    def worded(self, unnamed: str) -> str:
        return f"{unnamed} inside `{self.path}`" if self.is_inside else f"`{self.path}`"


@dataclass(frozen=True, slots=True)
class ProviderNames:
    """What the provider's own files hold for one resource."""

    declared: Mapping[str, DeclaredAttribute]  # by dotted path
    documented: Set[str]

    def holds(self, parent: str, name: str) -> bool:
        has_keys = parent in self.declared and self.declared[parent].holds_keys
        return f"{parent}.{name}".lstrip(".") in self.declared or (name in self.documented and not has_keys)

    def shown(self, path: Path) -> ShownAttribute | None:
        """None where not even the first name is known to be an attribute's."""
        if not path.steps or not isinstance(path.steps[0], str):
            return None
        names, count = path.dotted.split("."), path.proven_names
        while count < len(names) and self.holds(".".join(names[:count]), names[count]):
            count += 1
        is_inside = count < len(names) or path.has_unnamed_end
        return ShownAttribute(".".join(names[:count]), is_inside) if count else None


def with_declared_names(report: Report, schemas: Schemas | None) -> Report:
    """A reader takes a name for a key where it cannot tell, as in `settings.mode` of an import difference."""
    schema = schemas(report.resource_type) if schemas and report.resource_type and not report.is_data_source else None
    if schema is None:
        return report
    changes = (replace(change, path=_as_declared(change.path, schema)) for change in report.changes)
    return replace(report, changes=tuple(changes))


def _as_declared(path: Path, schema: ResourceSchema) -> Path:
    steps = list(path.steps)
    for place, step in enumerate(path.steps[1:], 1):
        if isinstance(step, Key) and step.is_bare:
            if Path((*steps[:place], step.text)).dotted not in schema.attributes:
                break
            steps[place] = step.text
    return replace(path, steps=tuple(steps))
