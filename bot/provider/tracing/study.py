"""All that some files say about one resource, and the names that they leave open."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.provider.declaration import ResourceSource
from bot.provider.go import GoExpression, GoName
from bot.provider.go_nodes import descendants
from bot.provider.inquiry import Subject
from bot.provider.names import squashed, with_parents
from bot.provider.patching.entries import entry_edits
from bot.provider.patching.guards import unknown_guard
from bot.provider.patching.mappings import mapping_edits
from bot.provider.patching.stored import stored_by
from bot.provider.trace import Trace
from bot.provider.tracing.attribute import AttributeTracer
from bot.provider.tracing.calls import OPERATIONS
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.failures import conversion_mentions, conversions, object_mentions
from bot.provider.tracing.go_types import FOREIGN
from bot.provider.tracing.siblings import siblings_of
from bot.terraform.syntax.trees import text_of

_MAPS_VALUES = re.compile(
    r"flatten|expand|model|state|convert|populate|build|from|(?:^|\.)(?:to|set|read|new|update|create)[A-Z]|plan|valid",
    re.IGNORECASE,
)
_STANDARD_MODIFIER = re.compile(r"Use(?:NonNull)?StateForUnknown|RequiresReplace\w*")


@dataclass(frozen=True, slots=True)
class Study:
    subject: Subject
    code: ResourceCode
    tracer: AttributeTracer

    @classmethod
    def of(cls, subject: Subject, code: ResourceCode) -> "Study":
        return cls(subject, code, AttributeTracer(code))

    def source(self) -> ResourceSource:
        code = self.code
        traces = {path: self._trace(self._declared_part(path)) for path in self.subject.attributes}
        return ResourceSource(code.main.path, code.sdk, code.attributes, traces, code.generator)

    def _declared_part(self, path: str) -> str:
        """Below a map or a string of JSON, the names are the user's."""
        for start in with_parents(path):
            declared = self.code.attributes.get(start)
            if declared and (declared.holds_keys or declared.type == "string") and not self.code.children(start):
                return start
        # A conversion error gives the path from the object that was being converted.
        endings = [other for other in self.code.namesakes(path.rpartition(".")[2]) if other.endswith(f".{path}")]
        is_relative = self.subject.go_type is not None and path not in self.code.attributes
        return endings[0] if is_relative and endings else path

    def _trace(self, path: str) -> Trace:
        code, tracer, go_type = self.code, self.tracer, self.subject.go_type
        mentions = list(conversion_mentions(code, path, go_type)) if go_type is not None else []
        unguarded = [one for one in conversions(code, go_type or "") if one.is_unguarded]
        guard = unknown_guard(unguarded[0].call, unguarded[0].value, code) if len(unguarded) == 1 else None
        if not path:
            return Trace((*mentions, *object_mentions(code)), edits={"guard-unknown": guard} if guard else {})
        mapping = [use for use in tracer.uses.of(path) if use.role == "response" and use.operations]
        kept = dict(mapping_edits(path, mapping, code))
        mentions += tracer.mentions(path)
        return Trace(
            mentions=tuple(mentions),
            sent_on_create=tracer.handling.handles(path, "request", "create"),
            sent_on_update=tracer.handling.handles(path, "request", "update"),
            read_back=tracer.handling.handles(path, "response", "read"),
            has_plan_logic=self._has_plan_logic(path),
            edits=dict(entry_edits(path, code)) | kept,
            stores=stored_by(mapping, code) if kept else frozenset(),
            siblings=siblings_of(path, code, tracer),
        )

    def _has_plan_logic(self, path: str) -> bool | None:
        declared = [self.code.attributes.get(one) for one in with_parents(path)]
        modifiers = (name for one in declared if one for name in one.plan_modifiers)
        if self.code.calls.reached.get("plan") or not all(map(_STANDARD_MODIFIER.fullmatch, modifiers)):
            return True
        return False if all(one and one.flags_known for one in declared) else None

    # What to read next

    def open_names(self) -> list[GoName]:
        """The provider's own names that no file so far declares, the most telling first."""
        paths = [self._declared_part(path) for path in self.subject.attributes if path]
        names = (
            *self._of_resource(),
            *self._of_schema(paths),
            *(name for path in paths for name in self._of_attribute(path)),
            *(self._of_operations(paths) if self.subject.attributes else ()),
        )
        return list(dict.fromkeys(name for name in names if name != FOREIGN))

    def _of_resource(self) -> Iterator[GoName]:
        """Its methods, its model and the types that it embeds may each have a file of their own."""
        code = self.code
        for owner in code.owners[:1]:
            for method in ("Schema", "Read", "Create", "Update"):
                if not any(
                    GoName(one.directory, f"{one.name}.{method}") in code.program.functions for one in code.owners
                ):
                    yield GoName(owner.directory, f"{owner.name}.{method}")
        yield from (owner for owner in code.owners if owner not in code.program.types)
        for _, root in code.calls.roots:
            if root.node.type in ("literal_element", "identifier"):
                yield from code.calls.unread_in(root)[:1]

    def _of_schema(self, paths: list[str]) -> Iterator[GoName]:
        code = self.code
        for path in paths:
            known = [one for one in with_parents(path) if one in code.attributes]
            entry = code.entry(known[-1]) if known else None
            if entry and (path not in code.attributes or not code.attributes[path].flags_known):
                yield from self._unread_in(entry)
        declared = [code.attributes.get(path) for path in paths]
        if not code.attributes or not all(one and one.flags_known for one in declared):
            yield from sorted(code.unread_by_schema, key=lambda name: not _is_named_for(name, paths))[:6]

    def _of_attribute(self, path: str) -> Iterator[GoName]:
        code, uses = self.code, [use for one in with_parents(path)[::-1] for use in self.tracer.uses.of(one)]
        if code.sdk == "framework" and not self.tracer.model_fields(path):
            yield from self._unread_models()
        for use in uses:
            if use.is_sure and not use.only_tests:
                yield from (name for source in self.tracer.sources_of(use) for name in code.calls.unread_in(source))
        for one in (path, *code.children(path)):
            for hook in code.hooks(one, "PlanModifiers", "DiffSuppressFunc", "StateFunc"):
                yield from self._unread_in(hook)

    def _of_operations(self, paths: list[str]) -> Iterator[GoName]:
        code = self.code

        def urgency(unread: tuple[GoName, GoExpression]) -> int:
            name, call = unread
            is_wanted = code.calls.operations_at(call) - {"delete"}
            maps = 2 * self.tracer.handling.is_given_everything(call) + bool(_MAPS_VALUES.search(name.name))
            is_near = name.directory == code.main.directory
            return bool(is_wanted) * (4 * _is_named_for(name, paths) + maps + (is_near and maps > 0))

        ranked = sorted(((urgency(one), one[0]) for one in code.calls.unread), key=lambda pair: -pair[0])
        yield from (name for rank, name in ranked if rank >= 2)
        for owner in code.owners[:1]:
            yield from (
                GoName(owner.directory, f"{owner.name}.{one}")
                for one in ("ModifyPlan", "ValidateConfig")
                if not code.calls.reached.get(OPERATIONS[one])
            )
        if self.subject.go_type is not None:
            yield from self._unread_models()
            for path in () if paths else code.attributes:
                if code.attributes[path].collection:
                    yield from (name for hook in code.hooks(path, "Validators") for name in self._unread_in(hook))
            yield from code.unread_by_schema

    def _unread_in(self, expression: GoExpression) -> Iterator[GoName]:
        code = self.code
        yield from code.calls.unread_in(expression)
        for node in descendants(expression.node, "identifier", "selector_expression"):
            if (name := code.program.name_in(expression.file, text_of(node))) in code.unread_by_schema and name:
                yield name

    def _unread_models(self) -> Iterator[GoName]:
        """The types that the operations decode a plan or a state into, and the types of those types' fields."""
        code = self.code
        functions = [one for operation in ("read", "create") for one in code.calls.reached.get(operation, [])[:4]]
        for function in functions:
            for node in descendants(function.node, "var_spec", "parameter_declaration"):
                written = text_of(node.child_by_field_name("type"))
                if re.search(r"model|data$|state$", written, re.IGNORECASE) or node.type == "var_spec":
                    names = code.types.with_embedded(code.types.named(function.file, written))
                    yield from (name for name in names if name not in code.program.types)


def _is_named_for(name: GoName, paths: list[str]) -> bool:
    return any(
        squashed(word).rstrip("s") in name.name.lower() for path in paths for word in path.split(".") if len(word) > 3
    )
