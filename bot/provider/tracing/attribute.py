"""The lines that bear on one attribute: its entry and field, its mappings both ways, and their helpers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tree_sitter import Node

from bot.provider.go import GoExpression
from bot.provider.go_nodes import (
    call_of,
    child_text,
    declaration_of,
    descendants,
    holds,
    line_of,
    statement_of,
    statements_in,
    value_assigned_to,
)
from bot.provider.names import squashed
from bot.provider.trace import Mention
from bot.provider.tracing.calls import function_name
from bot.provider.tracing.code import MAX_NEIGHBOURS, ResourceCode
from bot.provider.tracing.go_types import StructField
from bot.provider.tracing.handling import Handling
from bot.provider.tracing.namesakes import belongs_to
from bot.provider.tracing.uses import Use, Uses
from bot.terraform.syntax.trees import text_of

_NULL = re.compile(r"(?:nil|[\w.\[\]]*Null\w*(?:\[.*\])?\(.*\))(?:,.*)?", re.DOTALL)
_DECIDES_ON_EMPTY = re.compile(r'len\(|== nil|!= nil|[=!]= ""')
_ERROR_CHECK = re.compile(r"\berr\b|HasError")
_OTHER_MODEL = re.compile(r"[dD]ata[sS]ource|DS|V\d+$")
_PLANNING = ("modifier", "plan")
_SHORT_ENTRY = 7  # lines; in a longer one, the flags are a better place than the key


class AttributeTracer:
    def __init__(self, code: ResourceCode) -> None:
        self._code = code
        self.uses = Uses(code)
        self.handling = Handling(code, self.uses)

    def mentions(self, path: str) -> list[Mention]:
        own = list(self._of_uses(path))
        found = [
            *self._in_schema(path),
            *self._in_models(path),
            *own,
            *self.handling.gaps(path),
            *self._in_plan_hooks(path),
        ]
        for inner in self._code.children(path)[:MAX_NEIGHBOURS]:  # an error about a block may lie in any member
            inside = (*self._in_schema(inner), *self._in_plan_hooks(inner), *self._written(inner))
            found += (_scaled(one, self._share(inner, one)) for one in inside)
        if parent := path.rpartition(".")[0]:
            is_mapped = any(one.role == "response" for one in own)
            around = (*self._of_uses(parent), *self._in_plan_hooks(parent), *self._in_schema(parent))
            found += (_scaled(one, 0.8 if one.role in _PLANNING else 0.4 if is_mapped else 0.7) for one in around)
        return found + list(self._in_resource_plan())

    def _in_resource_plan(self) -> Iterator[Mention]:
        """ModifyPlan or CustomizeDiff may treat all attributes alike, without naming this one."""
        functions = [one for one in self._code.calls.reached.get("plan", []) if one.node.child_by_field_name("body")]
        for function in functions[:1]:
            yield self._code.mention(function.at(_deciding_line(function.node)), "plan", 0.45)

    def _share(self, member: str, mention: Mention) -> float:
        """Terraform hides a whole object for its sensitive member, so that one is the likeliest."""
        return (0.85 if mention.role in _PLANNING else 0.45) * (1.2 if self._code.attributes[member].sensitive else 1)

    # Declarations

    def _in_schema(self, path: str) -> Iterator[Mention]:
        code, declared, entry = self._code, self._code.attributes.get(path), self._code.entry(path)
        if declared is None or entry is None:
            yield from self._in_unread_schema(path)
            return
        fields = entry.fields()
        flag = fields.get("Optional") or fields.get("Computed") or fields.get("Required")
        if flag and (flag.file.path != declared.path or abs(entry.node.end_point[0] - declared.line) >= _SHORT_ENTRY):
            yield code.mention(flag, "schema")
        else:
            yield code.mention(code.key(path), "schema")
        if "Default" in fields:
            yield code.mention(fields["Default"], "default")
        for hook in code.hooks(path, "PlanModifiers"):
            if "StateForUnknown" in text_of(hook.node):
                yield code.mention(hook, "modifier")

    def _in_unread_schema(self, path: str) -> Iterator[Mention]:
        """A schema that is built at run time still has the name: as a key, in a tag, or where it is adjusted."""
        name = re.escape(path.rpartition(".")[2]).encode()
        near = (file for file in self._code.program.files if file.directory == self._code.main.directory)
        for file in near:
            for found in islice(re.finditer(rb'(?<!tfsdk:)"%s[",]' % name, file.content), MAX_NEIGHBOURS):
                node = file.root.descendant_for_byte_range(found.start() + 1, found.end() - 1)
                if node and node.type != "comment" and not self._code.calls.operations_at(GoExpression(node, file)):
                    yield self._code.mention(
                        GoExpression(node, file), "schema", 0.8 if file is self._code.main else 0.6
                    )

    def model_fields(self, path: str) -> list[StructField]:
        named = (field for field in self._code.types.tagged if field.attribute == path.rpartition(".")[2])
        return [field for field in named if belongs_to(path, field.at, field.owner, None, self._code)]

    def _in_models(self, path: str) -> Iterator[Mention]:
        for field in self.model_fields(path):
            yield self._code.mention(field.at, "model", 0.5 if _OTHER_MODEL.search(field.owner.name) else 1.0)

    def _in_plan_hooks(self, path: str) -> Iterator[Mention]:
        for hook in self._code.plan_hooks(path):
            body = statements_in(hook.node.child_by_field_name("body"))
            decides = (one for one in body if one.type == "if_statement" and not _ERROR_CHECK.search(_condition(one)))
            sets = (one for one in body if "PlanValue =" in text_of(one))
            # What it does not set, it leaves by an early return.
            yield self._code.mention(hook.at(next(decides, hook.node)), "plan", 0.95)
            yield from (replace(self._code.mention(hook.at(one), "plan", 0.9), sets_value=True) for one in sets)

    # Code that names it

    def _written(self, path: str) -> list[Mention]:
        return [self._of_use(use) for use in self.uses.of(path) if use.value and use.role == "response"]

    def _of_uses(self, path: str) -> Iterator[Mention]:
        for use in self.uses.of(path):
            mention = self._of_use(use)
            yield mention
            if use.is_sure and not use.only_tests and use.role != "plan":
                yield from self._behind(use, mention, path)

    def _of_use(self, use: Use) -> Mention:
        writes_null = bool(use.value and _NULL.fullmatch(text_of(use.value)))
        mention = self._code.mention(use.at, use.role, use.weight)
        return replace(mention, sets_value=use.value is not None, writes_null=writes_null)

    def sources_of(self, use: Use) -> list[GoExpression]:
        """The expression that is written or sent, and those that its local variables were given."""
        if use.value is None:
            return [use.at.at(_simple_statement(use.at.node))]
        found = [use.at.at(use.value)]
        for name in list(descendants(use.value, "identifier"))[:8]:
            defined = self._code.types.definition(use.at.at(name))
            if defined is None or (defined.parent and defined.parent.type == "parameter_declaration"):
                continue
            others = list(use.at.file.uses(text_of(name), declaration_of(name)))
            # A variable that many lines use, or whose field is taken, is the whole response.
            if len(others) <= 8 and not _has_field_taken(name):
                given = (value_assigned_to(other) for other in others if other.start_byte < name.start_byte)
                found += (use.at.at(value) for value in given if value and holds(_scope(defined), value))
        return found

    def _behind(self, use: Use, mention: Mention, path: str) -> Iterator[Mention]:
        first, *earlier = self.sources_of(use)
        name = squashed(path.rpartition(".")[2]).rstrip("s")
        if len(name) > 3 and name in function_name(use.at).lower():  # a function of its own, which may return early
            yield replace(
                mention, line=line_of(_deciding_line(declaration_of(use.at.node))), weight=mention.weight * 0.8
            )
        for source in earlier:
            is_null = bool(_NULL.fullmatch(text_of(source.node)))
            yield replace(mention, line=source.line, weight=mention.weight * 0.75, writes_null=is_null)
        for source in (first, *earlier):
            for helper in self._code.calls.called_in(source)[:3]:
                is_named = name in function_name(helper).lower()
                is_own = len(self._code.calls.callers(helper)) <= 2
                weight = mention.weight * (1.05 if is_named else 0.8 if is_own else 0.4)
                found = self._code.mention(helper.at(_deciding_line(helper.node)), use.role, weight)
                yield replace(found, in_helper=True, writes_null="Null(" in text_of(helper.node))


def _scaled(mention: Mention, factor: float) -> Mention:
    return replace(mention, weight=mention.weight * factor)


def _condition(statement: Node) -> str:
    return child_text(statement, "condition")


def _has_field_taken(variable: Node) -> bool:
    field = variable.next_named_sibling
    if field is None or field.type != "field_identifier":
        return False
    return call_of(field) is None or text_of(field).startswith("Get")


def _scope(defined: Node) -> Node | None:
    return statement_of(defined).parent


def _simple_statement(node: Node) -> Node:
    """The statement, or the one element of a long literal, that holds the node. Of an `if`, only the head."""
    while node.parent and node.parent.type not in ("statement_list", "block", "literal_value", "if_statement"):
        node = node.parent
    return node


def _deciding_line(function: Node) -> Node:
    """Where a helper tells an absent value from a present one; failing that, its first line."""
    tests = (one for one in descendants(function, "if_statement") if not _ERROR_CHECK.search(_condition(one)))
    near = (one for one in tests if _DECIDES_ON_EMPTY.search(_condition(one)) and line_of(one) < line_of(function) + 12)
    return next(near, function)
