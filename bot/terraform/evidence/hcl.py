"""Reads the reporter's configuration, whole or broken."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from tree_sitter import Node

from bot.terraform.evidence.configuration import Block, Body, Configuration, Expression
from bot.terraform.evidence.expressions import read_expression
from bot.terraform.limits import MAX_CODE_CHARACTERS, MAX_NESTING, MAX_PATH_STEPS, Budget
from bot.terraform.syntax.searching import up_to_next
from bot.terraform.syntax.trees import parse_hcl, text_of

_HEADER = re.compile(
    r'^`{0,3}(?:(?P<kind>resource|data|provider|module) ++"(?P<type>[\w-]++)"(?: ++"(?P<name>[^"\n]*+)")?'
    r"|(?P<locals>locals)) *+\{",
    re.MULTILINE,
)
# A brace; a string or comment, whose braces do not count; or a fence or output, which ends the block.
_BRACE = re.compile(r'[{}]|"(?:[^"\\\n]++|\\.)*+"?|#[^\n]*+|```|\n(?:Error|Plan): ')
# A line that starts with `...`, or the dots in `{ ... }`.
_ELISION = re.compile(r"^[ \t]*+[<\[(]?(?:\.\.\.++|…)[^\n]*+|(?<=[{ ])(?:\.\.\.|…)(?= *+\})", re.MULTILINE)
_FORMAT_VERB = re.compile(r"(?<== )%(?:\[\d\])?[a-z]")  # in the configuration of a Go test
# `~ size =` or `# (3 unchanged`: the block is a plan's.
_PLAN_LINE = re.compile(r"^[ \t]*+(?:[-+~] [\w\"]++ *+[={]|# \(\d++ unchanged)", re.MULTILINE)
_INDEX = re.compile(r"\[[^\[\]]*+\]|\.\d++")
_DEEPEST_KEY = 8
_MAX_DOUBTED = 50


def read_configuration(text: str, budget: Budget, is_type: Callable[[str], bool]) -> Configuration:
    """`is_type` judges the references in a broken block, where the text of a string can pass for one."""
    sources = list(_sources(text, budget))

    @cache
    def definitions() -> dict[str, Expression]:
        bodies = [_body(source, budget, is_type) for header, source in sources if header["locals"]]
        return {name: value for body in bodies for name, value in body.arguments.items()}

    def parse(source: str) -> Body:
        body = _body(source, budget, is_type)
        return replace(body, arguments={name: _followed(value, definitions) for name, value in body.arguments.items()})

    return Configuration(
        tuple(
            Block(header["kind"] or "locals", header["type"] or "", header["name"] or "", partial(parse, source))
            for header, source in sources
        )
    )


def _sources(text: str, budget: Budget) -> Iterator[tuple[re.Match[str], str]]:
    """Each top-level block by itself, closed if need be, so that a broken one spoils no other."""
    headers = list(_HEADER.finditer(text))
    room = MAX_CODE_CHARACTERS
    for header, end in up_to_next(headers, len(text)):
        depth = 1
        for token in _BRACE.finditer(text, header.end(), end):
            depth += (token[0] == "{") - (token[0] == "}")
            if depth in (0, MAX_NESTING) or token[0].startswith(("`", "\n")):
                end = token.end() if token[0] in "{}" else token.start()
                break
        body = text[header.end() : end]
        if _PLAN_LINE.search(body[:2000]) and "<<" not in body:
            continue
        if (room := room - len(body) - len(header[0])) < 0 or depth == MAX_NESTING:
            budget.exceeded = True
        if room < 0:
            return
        yield header, "b {" + _FORMAT_VERB.sub("var.test", _ELISION.sub("", body)) + "\n}" * depth + "\n"


def _body(source: str, budget: Budget, is_type: Callable[[str], bool]) -> Body:
    arguments: dict[str, list[Expression]] = {}
    nested: set[str] = set()
    dynamic: set[str] = set()
    ignored: set[str] = set()
    root = parse_hcl(source.encode(errors="replace"), budget)
    pending: list[tuple[Node, tuple[str, ...]]] = [(root, ())]
    while pending:
        node, path = pending.pop()
        children = node.named_children
        if node.type == "block" and node.start_byte > 0 and len(path) < MAX_PATH_STEPS:
            name = text_of(children[0])
            is_dynamic = name == "dynamic" and len(children) > 1
            if name != "content" or ".".join(path) not in dynamic:
                path = (*path, text_of(children[1]).strip('"') if is_dynamic else name)
            nested.add(".".join(path))
            dynamic.update([".".join(path)] if is_dynamic else [])
        elif node.type in ("attribute", "object_elem") and len(children) > 1:
            path = (*path, text_of(children[0]).strip('"'))
            expression = _expression(children[-1])
            if root.has_error and expression.references:
                sure = (one for one in expression.references[:_MAX_DOUBTED] if one.is_data_source or is_type(one.type))
                expression = replace(expression, references=tuple(sure))
            arguments.setdefault(".".join(path), []).append(expression)
            if path == ("lifecycle", "ignore_changes"):
                ignored.update(_ignored(text_of(children[-1])))
            children = children[-1:] if len(path) < _DEEPEST_KEY else []
        pending.extend((child, path) for child in reversed(children))
    return Body(
        arguments={name: Expression.merged(parts) for name, parts in arguments.items()},
        nested_blocks=frozenset(nested),
        dynamic_blocks=frozenset(dynamic),
        ignore_changes=frozenset(ignored),
    )


def _expression(node: Node) -> Expression:
    """Its code is what remains without the text of strings and comments."""
    source, start, pieces = node.text or b"", 0, []
    pending = [node]
    while pending:
        inner = pending.pop()
        if inner.type in ("template_literal", "comment"):
            pieces.append(source[start : inner.start_byte - node.start_byte])
            start = inner.end_byte - node.start_byte
        else:
            pending.extend(reversed(inner.named_children))
    code = b" ".join([*pieces, source[start:]]).decode(errors="replace")
    return read_expression(code, literal=text_of(node))


def _ignored(source: str) -> list[str]:
    names = re.findall(r"[\w.*]++", _INDEX.sub("", source.strip().removeprefix("[").removesuffix("]")))
    return ["all" if name == "*" else name for name in names]


def _followed(expression: Expression, definitions: Callable[[], dict[str, Expression]]) -> Expression:
    parts = [expression]
    seen: set[str] = set()
    for part in parts:  # which grows, as each local leads to others
        for name in part.locals:
            if name not in seen and len(seen) < MAX_NESTING:
                seen.add(name)
                parts.append(definitions().get(name, Expression(uses_inputs=True)))
    return Expression.merged(parts)
