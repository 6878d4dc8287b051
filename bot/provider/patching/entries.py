"""Templates that change an attribute's entry in the schema."""

import re
from collections.abc import Iterator
from itertools import groupby

from packaging.version import Version

from bot.provider.go_nodes import bare_name, child_text, conditions_around, elements, parts
from bot.provider.names import squashed, with_parents
from bot.provider.patching.requests import guarded_against_unknown, sends_null_as_zero
from bot.provider.patching.splices import FRAMEWORK, Edit, edit, may_edit, replaced
from bot.provider.trace import Template
from bot.provider.tracing.attribute import AttributeTracer
from bot.provider.tracing.code import ResourceCode
from bot.terraform.syntax.trees import text_of

_USE_STATE = "UseStateForUnknown"
_HAS_NON_NULL_MODIFIER = Version("1.17.0")
_NEVER_CHANGES = re.compile(r"id|arn|uuid|creat(?:ed|ed_at|ed_on|ed_by|e_time|ion_time|ion_date)")
_FRAMEWORK_KIND = re.compile(r"(String|Bool|Int32|Int64|Float32|Float64|Number|List|Set|Map|Object)Attribute")
_ZEROS = {"Bool": "false", "String": '""', "Int32": "0", "Int64": "0", "Float64": "0"}
_ONE_LINE_FIELD = re.compile(r"(\t+)(\w+:) +(\S.*,(?: *//.*)?)")
_COMPARISONS: dict[Template, str] = {
    "ignore-case": "strings.EqualFold(before, after)",
    "ignore-space": "strings.TrimSpace(before) == strings.TrimSpace(after)",
}


def entry_edits(
    path: str, code: ResourceCode, tracer: AttributeTracer, framework: Version | None
) -> Iterator[tuple[Template, Edit | None]]:
    """`framework` is the version in go.mod."""
    declared = code.attributes.get(path)
    if not (declared and declared.flags_known and code.has_own_literal(path)):
        return
    entry = _EntryEditor(path, code, tracer)
    # A set tells its elements apart by all their members, so a change to one member has effects of its own.
    if not entry.is_editable or any(code.attributes[parent].type == "set" for parent in with_parents(path)[:-1]):
        return
    if code.sdk == "sdkv2":
        yield "add-computed", entry.computed_in_sdk()
        yield from ((template, entry.suppressing(comparison)) for template, comparison in _COMPARISONS.items())
    else:
        yield "add-computed", entry.computed_in_framework()
        yield "add-default", entry.defaulting_to_zero()
        yield "add-use-state", entry.using_state()
        yield "remove-use-state", entry.without_use_state()
        if framework and framework >= _HAS_NON_NULL_MODIFIER:
            yield "use-non-null-state", entry.using_non_null_state()


class _EntryEditor:
    """An attribute's literal with one field to a line. Each method gives None where its template does not fit."""

    def __init__(self, path: str, code: ResourceCode, tracer: AttributeTracer) -> None:
        literal = code.entry(path)
        assert literal is not None
        self._path, self._code, self._tracer, self._literal = path, code, tracer, literal
        self._declared = code.attributes[path]
        self._fields = {text_of(parts(one)[0]): one for one in elements(literal.node) if one.type == "keyed_element"}
        self._lines = text_of(literal.node).replace("\r\n", "\n").split("\n")
        kind = _FRAMEWORK_KIND.fullmatch(bare_name(literal.node))
        self._kind = kind[1] if kind else None
        rows = {literal.node.start_point[0], *(one.start_point[0] for one in self._fields.values())}
        self.is_editable = len(rows) == len(self._fields) + 1 and may_edit(literal)

    @property
    def _is_plainly_optional(self) -> bool:
        return self._declared.optional and not (self._declared.computed or self._declared.has_default)

    def computed_in_sdk(self) -> Edit | None:
        is_set = self._tracer.handling.handles(self._path, "response", "read")
        return self._edit(self._adding("Optional", "Computed: true,")) if self._is_plainly_optional and is_set else None

    def suppressing(self, comparison: str) -> Edit | None:
        is_free = self._fields.keys().isdisjoint(("DiffSuppressFunc", "StateFunc"))
        if not (self._declared.type == "string" and self._declared.is_configurable and is_free):
            return None
        sdk = text_of(parts(self._fields["Type"])[-1]).partition(".")[0]
        function = f"func(_, before, after string, _ *{sdk}.ResourceData) bool {{\n\treturn {comparison}\n}},"
        return self._edit(self._adding([*self._fields][-1], f"DiffSuppressFunc: {function}"), "strings")

    def computed_in_framework(self) -> Edit | None:
        """The plan then has an unknown value, which the request must leave out and the response must replace."""
        is_top = "." not in self._path
        allowed = {"RequiresReplace"} if is_top else set()
        fields = self._tracer.model_fields(self._path)
        if not (self._is_plainly_optional and self._kind and set(self._declared.plan_modifiers) <= allowed):
            return None
        if not fields or not all(re.match(r"\w*types\.", field.type) for field in fields):
            return None
        if not self._is_always_written("create") or not (is_top or self._is_always_written("update")):
            return None
        guards = guarded_against_unknown(self._path, self._tracer)
        if guards is None:
            return None
        # Without the modifier, every update would plan it as unknown, and RequiresReplace would see a change.
        lines, imports = self._with_use_state() if is_top else (self._lines, [])
        return self._edit(self._adding("Optional", "Computed: true,", lines), *imports) + guards if lines else None

    def defaulting_to_zero(self) -> Edit | None:
        kind = self._kind or ""
        if not (self._is_plainly_optional and kind in _ZEROS and not self._declared.has_custom_type):
            return None
        # An object that has null in its state would be replaced for the new default.
        if any(self._code.attributes[one].forces_replacement for one in with_parents(self._path)):
            return None
        # An API may refuse a "" or a 0 that it chooses itself when it gets none.
        if kind != "Bool" and not sends_null_as_zero(self._path, self._tracer):
            return None
        package = f"{kind.lower()}default"
        lines = self._adding("Optional", f"Computed: true,\nDefault: {package}.Static{kind}({_ZEROS[kind]}),")
        return self._edit(lines, f"{FRAMEWORK}/resource/schema/{package}")

    def using_state(self) -> Edit | None:
        """For what the server sets once, or what only the user changes."""
        declared = self._declared
        is_fixed = _NEVER_CHANGES.fullmatch(self._path) or (declared.optional and "." not in self._path)
        if not (is_fixed and declared.computed and self._kind and not declared.has_default):
            return None
        if not set(declared.plan_modifiers) <= {"RequiresReplace"}:
            return None
        lines, imports = self._with_use_state()
        return self._edit(lines, *imports) if lines else None

    def without_use_state(self) -> Edit | None:
        """An update that sends the planned value, as for optimistic locking, would lose it."""
        uses = self._tracer.uses.of(self._path)
        planned = (use for use in uses if use.role == "request" and "update" in use.operations and use.selector)
        is_sent = any(not re.search("state|prior|old", text_of(use.selector), re.IGNORECASE) for use in planned)
        is_written = any(use.role == "response" and use.value and "update" in use.operations for use in uses)
        modifiers = self._declared.plan_modifiers
        if modifiers != (_USE_STATE,) or is_sent or self._path == "id" or not is_written:
            return None
        first, last = self._rows("PlanModifiers")
        return self._edit(self._lines[:first] + self._lines[last + 1 :])

    def using_non_null_state(self) -> Edit | None:
        hooks = [one for one in self._code.hooks(self._path, "PlanModifiers") if bare_name(one.node) == _USE_STATE]
        if (
            len(hooks) != 1
            or not self._literal.node.start_byte < hooks[0].node.start_byte < self._literal.node.end_byte
        ):
            return None
        package = text_of(hooks[0].node).partition(".")[0]
        if not self._literal.file.imports.get(package, "").startswith(FRAMEWORK):
            return None
        return edit(self._literal.file, [replaced(hooks[0].node, f"{package}.UseNonNullStateForUnknown()")])

    def _is_always_written(self, operation: str) -> bool:
        """A write that depends on the value itself needs a second one, for the other branch."""
        uses = self._tracer.uses.of(self._path)
        writes = [use for use in uses if use.role == "response" and use.value and operation in use.operations]
        name = squashed(self._path.rpartition(".")[2])
        for use in writes:
            tests = [test for test, _ in conditions_around(use.at.node)]
            own = [test for test in tests if name in squashed(text_of(test).partition("{")[0]) or "." not in self._path]
            if not own or (len(writes) > 1 and all(child_text(test, "alternative")[:1] == "{" for test in own)):
                return True
        return False

    def _with_use_state(self) -> tuple[list[str], list[str]]:
        package = f"{(self._kind or '').lower()}planmodifier"
        imports = [f"{FRAMEWORK}/resource/schema/{name}" for name in ("planmodifier", package)]
        call = f"{package}.{_USE_STATE}(),"
        if "PlanModifiers" not in self._fields:
            field = f"PlanModifiers: []planmodifier.{self._kind}{{\n\t{call}\n}},"
            return self._adding([*self._fields][-1], field), imports
        first, last = self._rows("PlanModifiers")
        line = self._lines[first]
        if "{" not in line:
            return [], []
        changed = line.replace("{", f"{{{call} ", 1) if first == last else f"{line}\n{_indent(line)}\t{call}"
        return [*self._lines[:first], *changed.split("\n"), *self._lines[first + 1 :]], imports

    def _rows(self, field: str) -> tuple[int, int]:
        top, node = self._literal.node.start_point[0], self._fields[field]
        return node.start_point[0] - top, node.end_point[0] - top

    def _adding(self, after: str, text: str, lines: list[str] | None = None) -> list[str]:
        """`lines` are the entry's, if they have been changed already."""
        first, last = self._rows(after)
        lines = lines or self._lines
        end = lines.index(self._lines[first]) + last - first + 1
        return [*lines[:end], *(_indent(self._lines[first]) + line for line in text.split("\n")), *lines[end:]]

    def _edit(self, lines: list[str], *imports: str) -> Edit:
        indent = _indent(self._lines[1])
        was_formatted = _aligned(self._lines, indent) == self._lines
        lines = _aligned(lines, indent) if was_formatted else lines
        node = self._literal.node
        return edit(self._literal.file, [replaced(node, "\n".join(lines))], *imports)


def _aligned(lines: list[str], indent: str) -> list[str]:
    """gofmt lines up the values of neighbouring fields that each fit on one line."""

    def field(line: str) -> re.Match[str] | None:
        found = _ONE_LINE_FIELD.fullmatch(line)
        return found if found and found[1] == indent else None

    aligned = []
    for _, group in groupby(lines, lambda line: bool(field(line)) or line.startswith(f"{indent}//")):
        run = [(line, field(line)) for line in group]
        width = max((len(found[2]) for _, found in run if found), default=0)
        aligned += [f"{indent}{found[2]:<{width}} {found[3]}" if found else line for line, found in run]
    return aligned


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
