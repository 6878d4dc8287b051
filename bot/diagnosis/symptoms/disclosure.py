"""Who reads a diagnosis, and so which names of a path it may say."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from bot.diagnosis.symptoms.context import ReportContext
from bot.terraform.privacy.attributes import ProviderNames, ShownAttribute
from bot.terraform.report import Path


@dataclass(frozen=True, slots=True)
class Disclosure:
    documented: Mapping[str, Set[str]] = field(default_factory=dict)  # the names on each resource type's page
    is_private: bool = False  # only the person who supplied the text reads it

    def shown(self, path: Path, within: ReportContext) -> ShownAttribute | None:
        if self.is_private:
            return ShownAttribute(path.dotted, path.has_unnamed_end) if path.dotted else None
        documented = self.documented.get(within.report.resource_type or "", frozenset())
        return ProviderNames(within.source.attributes if within.source else {}, documented).shown(path)


PUBLIC = Disclosure()
