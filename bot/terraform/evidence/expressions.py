"""What an expression calls and refers to, whether it stands in a configuration or in a sentence."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal

from bot.terraform.evidence.configuration import Expression, Reference
from bot.terraform.report import ATTRIBUTE_NAME, RESOURCE_TYPE
from bot.terraform.syntax.literals import CONSTANTS, NUMBER, QUOTED, unescape
from bot.terraform.values import Hidden, Number, Text, Value

_LITERAL = re.compile(rf"({QUOTED})|({NUMBER})")
# A call, `filemd5(`, but not the plural in `file(s)`; or a traversal, `acme_queue.main[0].id`.
_TERM = re.compile(
    r"(?<![\w.…/@-])([a-z][\w-]*+)(?:(\((?!s\)))|((?:\.(?:[A-Za-z_][\w-]*+|\*|\d++)|\[[^\[\]\n]{0,200}\])++))"
)
_INDEX = re.compile(r"\[[^\[\]]*+\]|\.[*\d]++")
# `[for key, value`
_FOR = re.compile(r"[\[{]\s*+for\s++(\w++)(?:\s*+,\s*+(\w++))?")
_MAX_PROSE_REFERENCES = 50
_NOT_RESOURCES = ("path", "count", "self", "terraform")
_ITERATOR_FIELDS = ("key", "value")
_FILE_ENDINGS = ("tf", "go", "json", "yaml", "yml", "sh", "py", "zip", "txt", "md", "log", "tpl", "tfvars", "com", "io")


def read_expression(code: str, *, literal: str = "") -> Expression:
    """`code` must hold no text of strings or comments, which `literal`, the whole source, may."""
    functions: set[str] = set()
    references: dict[Reference, None] = {}
    local_names: dict[str, None] = {}
    uses_inputs = False
    iterators = {name for names in _FOR.findall(code) for name in names}
    for root, names in _terms(code):
        if not names:
            functions.add(root)
        elif root == "local":
            local_names[names[0]] = None
        elif root not in iterators and (reference := _reference(root, names)):
            references[reference] = None
        else:
            uses_inputs |= root not in _NOT_RESOURCES
    return Expression(frozenset(functions), tuple(references), uses_inputs, _literal(literal), tuple(local_names))


def expression_in_prose(prose: str, provider: str | None, is_type: Callable[[str], bool]) -> Expression:
    """In a sentence, `a_b.c` may be any dotted name, such as a table's. It takes more than that to be a reference."""
    expression = read_expression(prose)
    references = (
        reference
        for reference in expression.references[:_MAX_PROSE_REFERENCES]
        if reference.is_data_source
        or ((reference.attribute or reference.type.partition("_")[0] == provider) and is_type(reference.type))
    )
    return replace(expression, references=tuple(references))


def _terms(code: str) -> Iterator[tuple[str, list[str]]]:
    """Each call, as its name alone, and each traversal, as its root and the names after it."""
    for root, call, steps in _TERM.findall(code):
        names = _INDEX.sub("", steps).split(".")[1:]
        if call or names:
            yield root, names
        for index in _INDEX.findall(steps):
            yield from _terms(index[1:-1])


def _reference(root: str, names: list[str]) -> Reference | None:
    is_data_source = root == "data"
    type, name, attribute, *_ = [*([] if is_data_source else [root]), *names, "", ""]
    if not name or "_" not in type or not RESOURCE_TYPE.fullmatch(type):
        return None
    if not is_data_source and (name in _ITERATOR_FIELDS or (name in _FILE_ENDINGS and not attribute)):
        return None
    return Reference(type, name, attribute if ATTRIBUTE_NAME.fullmatch(attribute) else "", is_data_source)


def _literal(source: str) -> Value:
    found = _LITERAL.fullmatch(source)
    if not found or "${" in source:
        return CONSTANTS.get(source, Hidden())
    return Text(unescape(source[1:-1])) if found[1] else Number(Decimal(source))
