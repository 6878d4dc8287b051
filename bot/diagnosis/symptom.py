"""One error in its context: its report, the rest of the paste, and the provider's source. All is worked out lazily."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property

from bot.diagnosis import lists
from bot.diagnosis.comparison import Difference, ValueKind, compare, kind_of, looks_like_json
from bot.provider.declaration import Declaration, ResourceSource, Sdk
from bot.terraform.evidence import Block, Expression, Reference
from bot.terraform.paste import Paste
from bot.terraform.report import Change, Reason, Report, Signature
from bot.terraform.values import Bool, Number, Text, Value

Sources = Callable[[str], ResourceSource | None]

_FRAMEWORK_NAMES = {"planmodifier", "PlanModifiers", "tfsdk", "StringAttribute", "Int64Attribute", "BoolAttribute"}
_SDKV2_NAMES = {"ResourceData", "TypeString", "TypeInt", "TypeBool", "TypeList", "TypeSet", "TypeMap"}
_ZEROS: dict[str, Value] = {"0": Number(Decimal(0)), "false": Bool(False)}
_SDK_OF_SIGNATURE: dict[Signature, Sdk] = {Signature.LEGACY_TOLERATED: "sdkv2", Signature.VALUE_CONVERSION: "framework"}


@dataclass
class PasteContext:
    paste: Paste
    sources: Sources | None = None
    searches: dict[tuple[str, str], bool] = field(default_factory=dict)  # so that the prose is searched once a pattern

    def symptoms(self) -> Iterator["Symptom"]:
        """Every error, and the lines of a plan unless something else in the paste accounts for them."""
        reports = [ReportContext(self, report) for report in self.paste.reports]
        has_answer = any(report.is_credible for report in reports)
        has_real_diff = any(report.is_credible and report.is_plan and report.has_concrete_change for report in reports)
        for report in reports:
            is_ordinary = not report.is_credible and not report.report.prose_only and (has_answer or not report.reasons)
            is_knock_on = has_real_diff and not report.has_concrete_change
            if not (report.is_plan and (is_ordinary or is_knock_on)):
                yield from report.symptoms

    @cached_property
    def has_deferred_read(self) -> bool:
        return any(change.reason is Reason.DEFERRED_READ for report in self.paste.reports for change in report.changes)

    @cached_property
    def data_depends_on(self) -> bool:
        return any(block.has_depends_on for block in self.paste.configuration.find("data"))

    @cached_property
    def has_default_tags(self) -> bool:
        return self.paste.configuration.default_tags is not None

    @cached_property
    def configured_types(self) -> frozenset[str]:
        return frozenset(block.type for block in self.paste.configuration.find("resource"))

    @cached_property
    def sdk(self) -> Sdk | None:
        names, versions = self.paste.go.identifiers, self.paste.versions
        framework = bool(versions.framework or names & _FRAMEWORK_NAMES)
        sdkv2 = bool(versions.sdk or names & _SDKV2_NAMES)
        return None if framework == sdkv2 else "framework" if framework else "sdkv2"


@dataclass
class ReportContext:
    context: PasteContext
    report: Report

    @cached_property
    def symptoms(self) -> list["Symptom"]:
        changes = self.report.changes or (Change(Reason.UNSTATED),)
        if self.is_plan:
            changes = _telling_lines(changes)
        elif self.report.signature is Signature.IMPORT_MISMATCH:
            changes = tuple(map(_with_typed_zeros, changes))
        return [Symptom(self, change) for change in changes]

    @property
    def is_plan(self) -> bool:
        return self.report.signature is Signature.NON_EMPTY_PLAN

    @cached_property
    def has_concrete_change(self) -> bool:
        return any(_is_concrete(symptom.change) for symptom in self.symptoms)

    @cached_property
    def reasons(self) -> frozenset[str]:
        return frozenset(change.reason for change in self.report.changes)

    @cached_property
    def reasons_by_attribute(self) -> dict[str, set[str]]:
        reasons = defaultdict(set)
        for change in self.report.changes:
            reasons[change.path.dotted].add(str(change.reason))
        return reasons

    @cached_property
    def kind_pairs(self) -> frozenset[tuple[ValueKind, ValueKind]]:
        return frozenset((kind_of(change.expected), kind_of(change.actual)) for change in self.report.changes)

    @cached_property
    def unknown_count(self) -> int:
        return sum("unknown" in (kind_of(change.expected), kind_of(change.actual)) for change in self.report.changes)

    @cached_property
    def moved(self) -> frozenset[lists.Steps]:
        return lists.lists_with_moved_values(self.report.changes)

    @cached_property
    def permuted(self) -> frozenset[lists.Steps]:
        return lists.permuted_lists(self.report.changes)

    @cached_property
    def resized(self) -> frozenset[lists.Steps]:
        return lists.resized_collections(self.report.changes)

    @cached_property
    def forces_replacement(self) -> bool:
        replaces = self.is_plan and self.report.operation == "replace"
        return replaces or any(change.forces_replacement for change in self.report.changes)

    @cached_property
    def is_credible(self) -> bool:
        """Whether the report is strong enough to answer unasked. Most pasted plans are ordinary ones."""
        report = self.report
        if report.prose_only or report.signature in (Signature.LEGACY_TOLERATED, Signature.STATE_NOT_SAVED):
            return False
        return report.recurring or not self.is_plan

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """The reporter's configuration of this resource."""
        if not self.report.resource_type:
            return ()
        kind = "data" if self.report.is_data_source else "resource"
        return self.context.paste.configuration.find(kind, self.report.resource_type, self.report.name)

    @cached_property
    def source(self) -> ResourceSource | None:
        sources, report = self.context.sources, self.report
        return sources(report.resource_type) if sources and report.resource_type and not report.is_data_source else None

    @cached_property
    def sdk(self) -> Sdk | None:
        return (self.source and self.source.sdk) or _SDK_OF_SIGNATURE.get(self.report.signature) or self.context.sdk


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
        change, within = self.change, self.within
        if change.whitespace_only:
            is_json = any(isinstance(v, Text) and looks_like_json(v.value) for v in (change.expected, change.actual))
            return Difference("json", "json-layout") if is_json else Difference("whitespace", "spacing")
        if lists.is_within(change, within.moved):
            if lists.is_within(change, within.resized):
                return Difference("elements")
            return Difference("order", proven=lists.is_within(change, within.permuted))
        return compare(change.expected, change.actual)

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

    @cached_property
    def upstream_type(self) -> str | None:
        """The resource type that the value came from, where the paste points at exactly one."""
        types = {reference.type for reference in self.expression.references if self._is_other_resource(reference)}
        changed = set(self.paste.changed_types) - {self.report.resource_type}
        candidates = (types & changed or types) or changed
        return candidates.pop() if len(candidates) == 1 else None

    @cached_property
    def declaration(self) -> Declaration | None:
        """From the provider's source, or else from Go code in the paste."""
        if source := self.within.source:
            found = source.attributes.get(self.attribute)
            return found if found and found.flags_known else None
        names = self.paste.go.attributes.get(self.attribute.rpartition(".")[2])
        return None if names is None else _pasted_declaration(names)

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


def _telling_lines(changes: tuple[Change, ...]) -> tuple[Change, ...]:
    """Any real change turns the computed attributes unknown, and a replacement also clears the unset ones."""
    forcing = tuple(change for change in changes if change.forces_replacement)
    concrete = (change for change in changes if _is_concrete(change))
    others = tuple(change for change in concrete if not forcing or kind_of(change.expected) != "null")
    return tuple(filter(_is_concrete, forcing)) or others or forcing or changes


def _is_concrete(change: Change) -> bool:
    return change.reason is Reason.VALUE_CHANGED and kind_of(change.expected) != "unknown"


def _with_typed_zeros(change: Change) -> Change:
    """An import difference prints every value as a string."""
    expected, actual = (
        _ZEROS.get(value.value, value) if isinstance(value, Text) else value
        for value in (change.expected, change.actual)
    )
    return replace(change, expected=expected, actual=actual)


def _pasted_declaration(names: frozenset[str]) -> Declaration:
    return Declaration(
        path="",
        line=0,
        required="Required" in names,
        optional="Optional" in names,
        computed="Computed" in names,
        has_default="Default" in names,
        suppresses_diff="DiffSuppressFunc" in names,
        plan_modifiers=tuple(sorted(name for name in names if name.startswith(("Use", "RequiresReplace")))),
    )
