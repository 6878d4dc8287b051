"""Which of a resource's attributes with one name a line is about: `name`, say, or `rule.name`."""

import re

from bot.decoding import decode
from bot.provider.go import GoExpression, GoName
from bot.provider.go_nodes import ancestors, declaration_of
from bot.provider.names import squashed
from bot.provider.tracing.code import ResourceCode
from bot.terraform.syntax.trees import text_of

_INDEX = re.compile(r"\.(?:\d+|%[dsv])(?=\.)")
_HEADED = ("if_statement", "for_statement", "composite_literal", "function_declaration", "method_declaration")
_MAX_RIVALS = 40


def belongs_to(path: str, at: GoExpression, struct: GoName | None, key: str | None, code: ResourceCode) -> bool:
    """`struct` is the model that the line uses, and `key` the path by which it addresses SDKv2's data."""
    if key:
        named = _INDEX.sub("", key)
        return named == path or (not re.match(r"[a-z]", key) and "." in path)  # the start of the key is a variable
    rivals = [other for other in code.namesakes(path.rpartition(".")[2]) if other != path][:_MAX_RIVALS]
    if struct and path in code.attributes and _overlap(path, code.types.attributes(struct), code) < 0.2:
        return False  # a model of something else
    if not rivals:
        return True
    context = _context(at, struct)
    if struct:
        names = code.types.attributes(struct)
    else:
        words = set(re.findall(r"\w+", text_of(declaration_of(at.node))))
        spelled = set(map(squashed, words))
        levels = (code.children(one.rpartition(".")[0]) for one in (path, *rivals))
        names = {name for level in levels for one in level if squashed(name := one.rpartition(".")[2]) in spelled}

    def fit(one: str) -> float:
        parents = reversed(one.split(".")[:-1])
        shown = sum(0.5**far for far, name in enumerate(parents) if _stem(name) in context)
        return (3 if struct else 1) * _overlap(one, names, code) + (shown if "." in one else 0.4)

    return fit(path) >= max(map(fit, rivals))


def _overlap(path: str, names: set[str], code: ResourceCode) -> float:
    beside = {one.rpartition(".")[2] for one in code.children(path.rpartition(".")[0])}
    return len(beside & names) / max(1, len(beside | names))


def _context(at: GoExpression, struct: GoName | None) -> str:
    """The line itself, and the first line of each thing around it."""
    heads = [outer for outer in ancestors(at.node) if outer.type in _HEADED]
    starts = [at.file.content.rfind(b"\n", 0, node.start_byte) + 1 for node in (at.node, *heads)]
    lines = (decode(at.file.content[start : start + 300].partition(b"\n")[0]) for start in starts)
    return squashed(" ".join([*lines, struct.name if struct else ""]))


def _stem(name: str) -> str:
    return re.sub(r"(?:ies|y|s)$", "", squashed(name))
