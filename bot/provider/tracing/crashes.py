"""From a panic's frames to lines of the provider's own code."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from posixpath import basename, join

from tree_sitter import Node

from bot.decoding import decode
from bot.provider.generated import generator_of
from bot.provider.go import GoExpression, GoFile, GoName, Program, own_directory
from bot.provider.go_nodes import child_text, descendants, line_of, parts, statement_of, value_assigned_to
from bot.provider.layout import Layout
from bot.provider.patching.guards import nil_guard
from bot.provider.trace import LineRole, Mention, Trace
from bot.provider.tracing.go_types import GoTypes
from bot.terraform.evidence.frames import Frame
from bot.terraform.syntax.trees import text_of

MAX_OWN_FRAMES = 2


@dataclass(frozen=True, slots=True)
class OwnFrame:
    function: GoName
    path: str | None  # None where the trace has none, or the repository has it no longer
    line: int | None


def own_frames(frames: Sequence[Frame], layout: Layout) -> list[OwnFrame]:
    """The first frames whose package is a directory of the repository."""
    found = []
    for frame in frames:
        is_main = frame.package == "main" and "" in layout.directories
        directory = "" if is_main else own_directory(frame.package, layout.directories.keys())
        if directory is not None and "/vendor/" not in frame.package:
            path = join(directory, basename(frame.path or ""))
            is_there = path in layout.directories[directory]
            found.append(OwnFrame(GoName(directory, frame.function), path if is_there else None, frame.line))
    return found[:MAX_OWN_FRAMES]


def trace_crash(frames: Sequence[OwnFrame], files: Mapping[str, GoFile]) -> Trace:
    program = Program(list(files.values()))
    types, mentions, guard = GoTypes(program), list[Mention](), None

    def note(at: GoExpression, line: int, role: LineRole, weight: float) -> None:
        mentions.append(Mention(at.file.path, line, role, weight, generator=generator_of(at.file.content)))

    for depth, frame in enumerate(frames):
        function = program.functions.get(frame.function)
        if function is None:
            continue
        role: LineRole = "caller" if depth else "panic"
        is_inside = frame.line and function.line <= frame.line <= function.node.end_point[0] + 1
        if frame.line and is_inside and frame.path == function.file.path:
            note(function, frame.line, role, 1.0)
            if not depth:
                for origin in _origins(function, frame.line, types):
                    note(function, line_of(origin), "origin", 1.0)
                guard = nil_guard(function, frame.line)
        else:  # the code has moved since that release
            suspects = [] if depth else list(_suspects(function, types))[:2]
            for node in suspects:
                note(function, line_of(node), "suspect", 1.0)
            note(function, function.line, "function", 0.5 if depth else 1.0)
    return Trace(tuple(mentions), edits={"guard-nil": guard} if guard else {})


def _origins(function: GoExpression, line: int, types: GoTypes) -> Iterator[Node]:
    """Where each variable that the line reaches into was last given a value."""
    accesses = descendants(function.node, "selector_expression", "index_expression", "type_assertion_expression")
    for access in accesses:
        name = parts(access)[0]
        if line_of(access) == line and name.type == "identifier" and types.definition(function.at(name)):
            earlier = (
                use for use in function.file.uses(text_of(name), function.node) if use.end_byte < name.start_byte
            )
            yield from [use for use in earlier if value_assigned_to(use)][-1:]


def _suspects(function: GoExpression, types: GoTypes) -> Iterator[Node]:
    """Lines that use a result although its error may be set, then those that follow a pointer without a check."""
    for check in descendants(function.node, "if_statement"):
        body = parts(check.child_by_field_name("consequence"))
        last = text_of(parts(body[0])[-1]) if body and parts(body[0]) else ""
        if child_text(check, "condition") == "err != nil" and last.startswith("if ") and "else" not in last:
            yield check.next_named_sibling or check
    for assignment in descendants(function.node, "short_var_declaration"):
        if re.fullmatch(r"(?:_, )*[a-z]\w*(?:, _)+", child_text(assignment, "left")) and "(" in text_of(assignment):
            yield assignment
    for pointer in descendants(function.node, "unary_expression"):
        before = decode(function.file.content[function.node.start_byte : pointer.start_byte])
        operand = parts(pointer)[-1]
        defined = types.definition(function.at(operand)) if operand.type == "identifier" else None
        is_parameter = defined and defined.parent and defined.parent.type == "parameter_declaration"
        if text_of(pointer).startswith("*") and not is_parameter and f"{text_of(operand)} != nil" not in before:
            yield statement_of(pointer)
