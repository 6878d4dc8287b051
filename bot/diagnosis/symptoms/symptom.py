"""One error in its context: its report, the rest of the paste, and the provider's source. All is worked out lazily."""

from dataclasses import dataclass
from functools import cached_property
from posixpath import basename

from bot.diagnosis.differences.comparison import Difference, leaves
from bot.diagnosis.differences.masks import holds_mask
from bot.diagnosis.symptoms.context import PasteContext, ReportContext
from bot.diagnosis.symptoms.disclosure import PUBLIC, Disclosure
from bot.diagnosis.symptoms.pasted_schema import pasted_declaration
from bot.provider.crashes import Crash
from bot.provider.model import Declaration, Handling, Operation, Store
from bot.provider.names import parents_of, with_parents
from bot.terraform.evidence.configuration import Expression, Reference
from bot.terraform.paste import Paste
from bot.terraform.privacy.attributes import ShownAttribute
from bot.terraform.report import Change, Path, Reason, Report
from bot.terraform.values import Hidden, Text

MAX_REFERENCES = 50  # they are weighed for every error
_ABOUT_BLOCKS = (Reason.BLOCK_COUNT_CHANGED, Reason.BLOCK_SET_LENGTH_CHANGED)


@dataclass
class Symptom:
    """What a rule is matched against."""

    within: ReportContext
    change: Change
    disclosure: Disclosure = PUBLIC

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

    @property
    def crash(self) -> Crash | None:
        """Only a text's first trace is looked up in the source, and its lines say nothing of another panic."""
        crash, panic = self.context.crash, self.report.panic
        if not (crash and panic and panic.is_one_of_several):
            return crash
        is_its_own = (basename(panic.file or ""), panic.line) == (basename(crash.function.file.path), crash.line)
        return crash if is_its_own else None

    @cached_property
    def attribute(self) -> str:
        """The whole path, for matching. Only `shown_attribute` may be posted or stored."""
        return self.change.path.dotted

    @cached_property
    def shown_attribute(self) -> ShownAttribute | None:
        return self.shown(self.change.path)

    def shown(self, path: Path) -> ShownAttribute | None:
        return self.disclosure.shown(path, self.within)

    @cached_property
    def key_holder(self) -> str | None:
        """The map or dynamic value that the schema declares, if the path goes on to a key of it."""
        declared = self.within.source.attributes if self.within.source else {}
        known = [path for path in with_parents(self.attribute) if path in declared]
        return known[-1] if known and known[-1] != self.attribute and declared[known[-1]].holds_keys else None

    @cached_property
    def difference(self) -> Difference:
        return self.within.difference(self.change)

    @property
    def is_in_title(self) -> bool:
        """A word of the resource's type is taken for the resource: "the queue policy is replaced"."""
        names = set(self.attribute.split(".")) - set((self.report.resource_type or "").split("_"))
        return not self.context.title_names.isdisjoint(names)

    @property
    def prominence(self) -> int:
        """Of a plan's many lines, the issue is about the one that its title, or else its text, names."""
        names, title = self.attribute.split("."), self.context.title_words
        if not self.within.is_plan:
            return 0
        if not title.isdisjoint(names):
            return 3 if names[-1] in title else 2
        return int("_" in names[-1] and names[-1] in self.context.prose_words)

    @property
    def move(self) -> tuple[str, str] | None:
        """The attribute in which the value was expected, and the one in which it came back."""
        return self.within.moved_between_attributes.get(self.attribute)

    @cached_property
    def configured(self) -> bool | None:
        is_required = self.declaration is not None and self.declaration.required and "." not in self.attribute
        return is_required or self.within.configures(self.attribute)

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
            if self.key_holder and not source.attributes[self.key_holder].is_configurable:  # and nor is any key
                found = source.attributes[self.key_holder]
            return found if found and found.flags_known else None
        return pasted_declaration(self.paste, self.attribute)

    @property
    def is_read_only(self) -> bool:
        if self.declaration:
            return self.declaration.computed and not self.declaration.optional
        return self.attribute == "id" and not self.configured

    @property
    def is_block(self) -> bool | None:
        """By the schema, or else by the output or any pasted resource of its type."""
        if self.declaration:
            return self.declaration.is_block
        is_printed = self.change.whole_block or self.change.reason in _ABOUT_BLOCKS
        return is_printed or self.attribute in self.within.block_names or None

    @property
    def is_concealed(self) -> bool:
        """The provider's value is hidden or masked. A mask on both sides is the reporter's."""
        expected, actual = (
            any(holds_mask(leaf.value) for leaf in leaves(side) if isinstance(leaf, Text))
            for side in (self.change.expected, self.change.actual)
        )
        return (actual and not expected) or Hidden(sensitive=True) in leaves(self.change.actual)

    def handling(self, operation: Operation) -> Handling:
        """What the code does with a whole map says nothing of one key."""
        return self.within.source.handling(operation, self.attribute) if self.within.source else Handling()

    @cached_property
    def planned_by(self) -> list[Store]:
        """Where the provider's own code plans it, or an object around it."""
        source, paths = self.within.source, (self.attribute, *parents_of(self.attribute))
        return [store for path in paths for store in source.planned_by(path)] if source else []

    @cached_property
    def plan_modifiers(self) -> frozenset[str]:
        """Its own, and those of the objects around it, which plan it too."""
        declared = self.within.source.attributes if self.within.source else {}
        found = [self.declaration, *(declared.get(parent) for parent in parents_of(self.attribute))]
        return frozenset(name for one in found if one and one.flags_known for name in one.plan_modifiers)

    def _is_other_resource(self, reference: Reference) -> bool:
        is_itself = reference.type == self.report.resource_type and self.report.name in (None, reference.name)
        return not reference.is_data_source and not is_itself


def symptoms_in(context: PasteContext, disclosure: Disclosure = PUBLIC) -> list[Symptom]:
    return [Symptom(report, change, disclosure) for report in context.telling_reports() for change in report.changes]
