"""One error in its context: its report, the rest of the paste, and the provider's source. All is worked out lazily."""

from dataclasses import dataclass
from functools import cached_property

from bot.diagnosis.comparison import Difference
from bot.diagnosis.context import PasteContext, ReportContext
from bot.diagnosis.pasted_schema import pasted_declaration
from bot.provider.declaration import Declaration
from bot.terraform.evidence.configuration import Expression, Reference
from bot.terraform.paste import Paste
from bot.terraform.report import Change, Report

MAX_REFERENCES = 50  # they are weighed for every error


@dataclass
class Symptom:
    """What a rule is matched against."""

    within: ReportContext
    change: Change

    @property
    def report(self) -> Report:
        return self.within.report

    @property
    def context(self) -> PasteContext:
        return self.within.context

    @property
    def paste(self) -> Paste:
        return self.within.context.paste

    @property
    def panic_function(self) -> str | None:
        return self.report.panic.function if self.report.panic else None

    @cached_property
    def attribute(self) -> str:
        return self.change.path.dotted

    @cached_property
    def difference(self) -> Difference:
        return self.within.difference(self.change)

    @property
    def is_in_title(self) -> bool:
        return not self.context.title_words.isdisjoint(self.attribute.split("."))

    @property
    def move(self) -> tuple[str, str] | None:
        """The attribute in which the value was expected, and the one in which it came back."""
        return self.within.moved_between_attributes.get(self.attribute)

    @cached_property
    def configured(self) -> bool | None:
        blocks = self.within.blocks
        if not blocks or not self.attribute:
            return None
        if any(block.configures(self.attribute) for block in blocks):
            return True
        # A parent that is set from an expression may hold it.
        parents = self._parents()
        return None if any(parent in block.arguments for block in blocks for parent in parents) else False

    @cached_property
    def expression(self) -> Expression:
        """What feeds the attribute: by the configuration if that shows it, otherwise by the reporter's words."""
        if self.within.blocks and self.configured is not False:
            shown = Expression.merged(block.expression(self.attribute) for block in self.within.blocks)
            if shown.functions or shown.references or not shown.uses_inputs:
                return shown
        return self.paste.prose_expressions

    @property
    def references(self) -> tuple[Reference, ...]:
        return self.expression.references[:MAX_REFERENCES]

    @cached_property
    def upstream_type(self) -> str | None:
        """The resource type that the value came from, where the paste points at exactly one."""
        types = {reference.type for reference in self.references if self._is_other_resource(reference)}
        changed = set(self.paste.changed_types) - {self.report.resource_type}
        candidates = (types & changed or types) or changed
        return candidates.pop() if len(candidates) == 1 else None

    @cached_property
    def declaration(self) -> Declaration | None:
        """From the provider's source, or else from Go code in the paste."""
        if source := self.within.source:
            found = source.attributes.get(self.attribute)
            return found if found and found.flags_known else None
        return pasted_declaration(self.paste, self.attribute)

    @cached_property
    def plan_modifiers(self) -> frozenset[str]:
        """Its own, and those of the objects around it, which plan it too."""
        declared = self.within.source.attributes if self.within.source else {}
        found = [self.declaration, *(declared.get(parent) for parent in self._parents())]
        return frozenset(name for one in found if one and one.flags_known for name in one.plan_modifiers)

    def _parents(self) -> list[str]:
        names = self.attribute.split(".")
        return [".".join(names[:length]) for length in range(1, len(names))]

    def _is_other_resource(self, reference: Reference) -> bool:
        is_itself = reference.type == self.report.resource_type and self.report.name in (None, reference.name)
        return not reference.is_data_source and not is_itself


def symptoms_in(context: PasteContext) -> list[Symptom]:
    return [Symptom(report, change) for report in context.telling_reports() for change in report.changes]
