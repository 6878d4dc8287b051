"""What holds for a whole paste, and for a whole report. Each part is worked out once, when first asked for."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from bot.diagnosis.differences import lists
from bot.diagnosis.differences.changes import (
    changes_nothing,
    forces_by_itself,
    is_concrete,
    is_cut_off,
    is_unseen,
    moved_values,
    takes_out,
    telling_changes,
    with_likely_unknowns,
)
from bot.diagnosis.differences.comparison import Difference, ValueKind, compare, kind_of
from bot.diagnosis.differences.json_documents import looks_like_json
from bot.diagnosis.differences.spelling import is_completion
from bot.diagnosis.symptoms.hints import names_in_title
from bot.diagnosis.symptoms.pasted_schema import pasted_sdk
from bot.provider.crashes import Crash
from bot.provider.model import ResourceSource, Sdk
from bot.provider.names import parents_of
from bot.terraform.errors.consistency import INCONSISTENT_RESULT, LEGACY_TOLERATED
from bot.terraform.errors.provider_errors import VALUE_CONVERSION, ConversionReason
from bot.terraform.errors.unsaved_state import STATE_NOT_SAVED
from bot.terraform.evidence.configuration import Block
from bot.terraform.paste import Paste
from bot.terraform.plans.resources import NON_EMPTY_PLAN
from bot.terraform.prose.removal import Removals, read_removals, words_of_additions
from bot.terraform.prose.subject import LINKING_WORDS
from bot.terraform.prose.wording import ABOUT_AN_ERROR, TOPICS
from bot.terraform.report import Change, Key, Operation, Reason, Report, Signature, Steps
from bot.terraform.values import Text

MAX_BLOCKS = 10  # taken as one resource's configuration; they are weighed for every error

Sources = Callable[[str], ResourceSource | None]

_CREATING = re.compile(r"\bcreat(?:e|ed|es|ing|ion)\b", re.IGNORECASE)
_UPDATING = re.compile(r"\b(?:updat(?:e|ed|es|ing)|chang(?:e|ed|ing)|modif(?:y|ied|ying)|renam\w++)\b", re.IGNORECASE)
_TYPE_NAME = re.compile(r"\b[a-z][a-z0-9]*+(?:_[a-z0-9]++)++")
_SDK_OF_SIGNATURE: dict[Signature, Sdk] = {LEGACY_TOLERATED: "sdkv2", VALUE_CONVERSION: "framework"}


@dataclass
class PasteContext:
    paste: Paste
    sources: Sources | None = None
    crash: Crash | None = None
    searches: dict[tuple[str, str], bool] = field(default_factory=dict)  # so that the prose is searched once a pattern

    def telling_reports(self) -> Iterator["ReportContext"]:
        """Every error, and each part of a plan unless something else in the paste accounts for them."""
        reports = self._reports
        has_answer = any(report.is_credible for report in reports)
        has_real_diff = any(report.is_credible and report.is_plan and report.shows_real_change for report in reports)
        for report in reports:
            is_ordinary = not report.is_credible and not report.report.prose_only and (has_answer or not report.reasons)
            does_harm = self.has_deferred_read and report.forces_replacement
            is_knock_on = has_real_diff and not report.shows_real_change and not does_harm
            is_guess = has_answer and report.report.described
            if not is_guess and not (report.is_plan and (is_ordinary or is_knock_on)):
                yield report

    @cached_property
    def _reports(self) -> list["ReportContext"]:
        return [ReportContext(self, report) for report in self.paste.reports]

    @cached_property
    def sources_of_unknowns(self) -> int:
        """How many planned resources are created or really changed, so that others' values may be unknown."""
        plans = (one for one in self._reports if one.is_plan)
        return sum(one.report.operation == "create" or one.has_concrete_line for one in plans)

    @cached_property
    def topics(self) -> frozenset[str]:
        return frozenset(name for name, is_in in TOPICS.items() if is_in(self.paste.prose))

    @cached_property
    def removals(self) -> Removals:
        return read_removals(self.paste.prose)

    @cached_property
    def title_words(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", self.paste.prose.partition("\n")[0].lower()))

    @cached_property
    def title_names(self) -> frozenset[str]:
        return names_in_title(self.paste.prose.partition("\n")[0])

    @cached_property
    def added_words(self) -> frozenset[str]:
        return words_of_additions(self.paste.prose)

    @cached_property
    def prose_words(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", self.paste.prose.lower()))

    @cached_property
    def only_discusses_errors(self) -> bool:
        return ABOUT_AN_ERROR.is_in(self.paste.prose)

    @cached_property
    def awaiting_input(self) -> set[tuple[str | None, str | None]]:
        """The resources, by type and name, that a pasted plan updates only because a value is unknown."""
        plans = (one.report for one in self._reports if one.is_plan and one.reasons and not one.has_concrete_change)
        return {(plan.resource_type, plan.name) for plan in plans if plan.operation == "update"}

    @cached_property
    def planned_removals(self) -> dict[tuple[str | None, str | None], dict[str, Change]]:
        """By the resource's type and name, and then by attribute."""
        removals: dict[tuple[str | None, str | None], dict[str, Change]] = defaultdict(dict)
        for plan in self.paste.reports:
            if plan.signature == NON_EMPTY_PLAN and plan.operation == "update" and not plan.drifted:
                removals[plan.resource_type, plan.name] |= {
                    one.path.dotted: one for one in filter(takes_out, plan.changes)
                }
        return removals

    @cached_property
    def has_deferred_read(self) -> bool:
        return any(change.reason is Reason.DEFERRED_READ for report in self.paste.reports for change in report.changes)

    @cached_property
    def has_dependent_data_block(self) -> bool:
        return any(block.has_depends_on for block in self.paste.configuration.find("data"))

    @cached_property
    def has_default_tags(self) -> bool:
        return self.paste.configuration.default_tags is not None

    @cached_property
    def named_types(self) -> frozenset[str]:
        """Those that are configured, and the words of the prose that may be types. Never to be shown."""
        configured = (block.type for block in self.paste.configuration.find("resource"))
        return frozenset((*configured, *_TYPE_NAME.findall(self.paste.prose)))

    @cached_property
    def described_operation(self) -> Operation | None:
        """Good enough to tell two reports apart, but not to advise on."""
        creates, updates = _CREATING.search(self.paste.prose), _UPDATING.search(self.paste.prose)
        return None if bool(creates) == bool(updates) else "create" if creates else "update"

    @cached_property
    def sdk(self) -> Sdk | None:
        return pasted_sdk(self.paste)


@dataclass
class ReportContext:
    context: PasteContext
    report: Report

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        changes = telling_changes(self.report, self._lines, self.configures)
        return (self.is_plan and tuple(filter(self._is_telling, changes))) or changes

    def _is_telling(self, line: Change) -> bool:
        """A hidden line or half a block says less than one that can be seen, unless the issue is about it."""
        is_half = line.whole_block and is_cut_off(line)
        if not (is_unseen(line) or is_half) or line.sensitivity_changed:
            return True
        return not self.context.title_words.isdisjoint(line.path.dotted.split("."))

    @cached_property
    def shows_real_change(self) -> bool:
        return any(is_concrete(line) and self._is_telling(line) for line in self.changes)

    @cached_property
    def _lines(self) -> tuple[Change, ...]:
        lines = self.report.changes
        return with_likely_unknowns(lines, lambda: "unknown-values" in self.context.topics) if self.is_plan else lines

    def difference(self, change: Change) -> Difference:
        if change.whitespace_only:
            is_json = any(isinstance(v, Text) and looks_like_json(v.value) for v in (change.expected, change.actual))
            return Difference("json", "json-layout") if is_json else Difference("whitespace", "spacing")
        if lists.is_within(change, self.moved):
            if lists.is_within(change, self.resized):
                return Difference("elements")
            return Difference("order", proven=lists.is_within(change, self.permuted))
        if change.path.dotted in self.moved_between_attributes:
            return Difference("moved")
        keys = (step.text for step in change.path.steps[-1:] if isinstance(step, Key))
        found = compare(change.expected, change.actual, next(keys, change.path.dotted))
        # Only in a plan: in an error, the longer text may be an input that has grown since.
        if self.is_plan and found.kind == "unrelated" and is_completion(change.expected, change.actual):
            return Difference("format", "completed", proven=False)
        return found

    @property
    def is_plan(self) -> bool:
        return self.report.signature == NON_EMPTY_PLAN

    @cached_property
    def has_concrete_change(self) -> bool:
        return any(map(is_concrete, self.changes))

    @cached_property
    def has_concrete_line(self) -> bool:
        """Even one that is not worth diagnosing, such as the reporter's own edit."""
        return any(map(is_concrete, self._lines))

    @cached_property
    def whole_blocks(self) -> Counter[Steps]:
        return Counter(change.path.steps for change in self.report.changes if change.whole_block)

    @cached_property
    def moved_between_attributes(self) -> dict[str, tuple[str, str]]:
        was_read_back = self.report.signature in (NON_EMPTY_PLAN, INCONSISTENT_RESULT)
        return moved_values(self.report.changes) if was_read_back and len(self.report.changes) > 1 else {}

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
    def moved(self) -> frozenset[Steps]:
        return lists.lists_with_moved_values(self.report.changes)

    @cached_property
    def permuted(self) -> frozenset[Steps]:
        return lists.permuted_lists(self.report.changes)

    @cached_property
    def resized(self) -> frozenset[Steps]:
        return lists.resized_collections(self.report.changes)

    @cached_property
    def forces_replacement(self) -> bool:
        replaces = self.is_plan and self.report.operation == "replace"
        return replaces or any(change.forces_replacement for change in self.report.changes)

    @cached_property
    def is_credible(self) -> bool:
        """Whether the report is strong enough to answer unasked. Most pasted plans are ordinary ones."""
        report = self.report
        if report.described or report.signature in (LEGACY_TOLERATED, STATE_NOT_SAVED):
            return False
        if report.prose_only:
            return not self.context.only_discusses_errors
        return not self.is_plan or report.recurring or self._lines_prove_recurrence()

    def _lines_prove_recurrence(self) -> bool:
        """Whether a plan's own lines prove that nobody asked for it."""
        occasion = self.report.occasion
        if self.report.drifted or occasion in ("error", "request"):
            return False
        if self.has_concrete_change:  # an edit of the spelling gives the same lines
            idle = (changes_nothing(one, self.difference(one), self.configures) for one in self.changes)
            return occasion is None and all(idle)
        if not self.unknown_count or self.context.sources_of_unknowns > self.has_concrete_line:
            return False
        if any(map(forces_by_itself, self.changes)):
            # No edit of one attribute is meant to make another one unknown and replace the object.
            return occasion is None or self.has_concrete_line
        return occasion is None and not self.forces_replacement  # the line that forces it is not shown

    def configures(self, attribute: str) -> bool | None:
        """None without the resource's current block, or where a parent that is set from an expression may hold it."""
        if not self.blocks or not attribute:
            return None
        if any(block.configures(attribute) for block in self.blocks):
            return True
        if attribute.rpartition(".")[2] in self.context.added_words:  # the block is from before that edit
            return None
        return None if any(one in block.arguments for block in self.blocks for one in parents_of(attribute)) else False

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """The reporter's configuration of this resource."""
        if not self.report.resource_type:
            return ()
        kind = "data" if self.report.is_data_source else "resource"
        return self.context.paste.configuration.find(kind, self.report.resource_type, self.report.name)[:MAX_BLOCKS]

    @cached_property
    def block_names(self) -> frozenset[str]:
        """The nested blocks that any pasted resource of its type has."""
        type = self.report.resource_type
        blocks = self.context.paste.configuration.find("resource", type)[:MAX_BLOCKS] if type else ()
        return frozenset(name for block in blocks for name in block.body.nested_blocks)

    @cached_property
    def planned_removals(self) -> dict[str, Change]:
        """By attribute: the lines that take something out, in the plan that led up to this error."""
        removals, own = self.context.planned_removals, self.report
        of_fragment = removals.get((own.resource_type, None), {})
        return {} if self.is_plan else removals.get((own.resource_type, own.name), of_fragment)

    @cached_property
    def data_depends_on(self) -> bool:
        """A whole configuration often has such a block somewhere, so something must tie it to this resource."""
        context = self.context
        if not context.has_dependent_data_block:
            return False
        references = (reference for block in self.blocks for reference in block.expression().references)
        is_tied = context.has_deferred_read or self.report.is_data_source or "depends_on" in context.paste.prose
        return is_tied or any(reference.is_data_source for reference in references)

    @cached_property
    def companions(self) -> frozenset[str]:
        """The words that set its relatives apart from it: `rule`, if `x_group_rule` is named beside `x_group`."""
        own = (self.report.resource_type or "").split("_")
        others = (name.split("_") for name in self.context.named_types if name.startswith("_".join(own[:2]) + "_"))
        relatives = (other for other in others if other[: len(own)] == own or other[-1] in LINKING_WORDS)
        return frozenset(word.rstrip("s") for other in relatives for word in other if word not in own)

    @cached_property
    def source(self) -> ResourceSource | None:
        sources, report = self.context.sources, self.report
        is_managed = not report.is_data_source and report.phase != "ephemeral"  # the others may share its name
        return sources(report.resource_type) if sources and report.resource_type and is_managed else None

    @cached_property
    def sdk(self) -> Sdk | None:
        if ConversionReason.REFUSED_VALUE in self.reasons:
            return "sdkv2"
        signature = self.report.signature
        known = (self.source and self.source.sdk) or _SDK_OF_SIGNATURE.get(signature) or self.context.sdk
        # From SDKv2, Terraform tolerates a result whose attributes differ from the plan.
        is_strict = signature == INCONSISTENT_RESULT and any(self.reasons_by_attribute)
        return known or ("framework" if is_strict else None)
