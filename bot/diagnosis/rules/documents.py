"""YAML that someone else wrote, as a validated model or an error that says where and why."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from bot.decoding import EncodingError, decode

MAX_BYTES = 128 * 1024
MAX_DEPTH = 24
MAX_EXPANDED = 2 * MAX_BYTES  # with every alias written out

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # YAML's
_HASH_IN_TEXT = re.compile(r"[ \t]+#(?:\d|[\w-]+(?![\w:-]))")  # a comment on purpose is `# text`, or `#key: value`

M = TypeVar("M", bound=BaseModel)


class DocumentError(ValueError):
    def __init__(self, source: str, reason: str, line: int | None = None, field: str | None = None) -> None:
        super().__init__(source, reason, line, field)
        self.source, self.reason, self.line, self.field = source, reason, line, field

    def __str__(self) -> str:
        place = f"{self.source}, line {self.line}" if self.line else self.source
        return ": ".join(part for part in (place, self.field, self.reason) if part)


def too_large(source: str) -> DocumentError:
    return DocumentError(source, f"larger than {MAX_BYTES // 1024} KB")


def document_text(content: bytes, source: str) -> str:
    """Every document passes here, from GitHub or from disk, so that a check and the bot refuse the same files."""
    if len(content) > MAX_BYTES:
        raise too_large(source)
    try:
        return decode(content, strict=True)
    except EncodingError as error:
        raise DocumentError(source, str(error)) from None


def read_document(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return document_text(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise DocumentError(str(path), error.strerror or "cannot be read") from None


def load_document(text: str, model: type[M], source: str) -> M:
    """An empty document is an empty mapping. `source` names the file in errors."""
    root, data = _parse(text, source)
    try:
        return model.model_validate({} if data is None else data)
    except ValidationError as invalid:
        # A misspelt key is also a missing one, and the misspelling is the more useful of the two.
        error = min(invalid.errors(), key=lambda error: error["type"] == "missing")
        line, field = _locate(root, error)
        raise DocumentError(source, _reason(error), line, field) from None


def lost_text(text: str, source: str) -> list[DocumentError]:
    """Where YAML takes the end of a sentence, as in `Tracked in #796.`, for a comment. For a document that loads."""
    lines = _LINE_BREAK.split(text)
    found = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.ScalarEvent) and not event.style and (end := event.end_mark):
            is_sentence = " " in event.value or event.value[:1].isupper()
            rest = lines[end.line][end.column :]
            if is_sentence and not rest.strip() and end.line + 1 < len(lines):
                rest = lines[end.line + 1]  # where a wrapped sentence goes on
            if (is_sentence or not event.value) and _HASH_IN_TEXT.match(rest):
                reason = "YAML reads the text from # on as a comment; put the whole text in quotes"
                found.append(DocumentError(source, reason, end.line + 1))
    return found


def _parse(text: str, source: str) -> tuple[yaml.Node | None, object]:
    try:
        _check_depth(text, source)
        root = yaml.compose(text, yaml.CSafeLoader)
        if root is None:
            return None, None
        _check_nodes(root, source)
        return root, yaml.constructor.SafeConstructor().construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        reason = ", ".join(part for part in (error.context, error.problem) if part)
        raise DocumentError(source, f"not valid YAML: {reason}{_invisible_cause(text, line)}", line) from None
    except DocumentError:
        raise
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:  # a control character, a bad date or tag
        raise DocumentError(source, f"not valid YAML: {str(error).splitlines()[0]}") from None


def _invisible_cause(text: str, line: int | None) -> str:
    """YAML often trips a line after the cause."""
    near = _LINE_BREAK.split(text)[max(line - 2, 0) : line] if line else []
    if any("\xa0" in one for one in near):
        return ". Replace the no-break space on this line or the one above with a plain one"
    return ". Indent with spaces, not tabs" if any(one.lstrip(" ").startswith("\t") for one in near) else ""


def _check_depth(text: str, source: str) -> None:
    """Before composing, which recurses in C."""
    depth = 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            line = event.start_mark.line + 1 if event.start_mark else None
            raise DocumentError(source, f"nested deeper than {MAX_DEPTH} levels", line)


def _check_nodes(root: yaml.Node, source: str) -> None:
    size, pending = 0, [(root, 0)]
    while pending:
        node, depth = pending.pop()
        size += 1 + len(node.value)
        if size > MAX_EXPANDED or depth > MAX_DEPTH:
            raise DocumentError(source, "its aliases expand too far", _line(node))
        if isinstance(node, yaml.MappingNode):
            _check_keys([key for key, _ in node.value], source)
            pending += [(part, depth + 1) for pair in node.value for part in pair]
        elif isinstance(node, yaml.SequenceNode):
            pending += [(item, depth + 1) for item in node.value]


def _check_keys(keys: Sequence[yaml.Node], source: str) -> None:
    seen = set()
    for key in keys:
        if not isinstance(key, yaml.ScalarNode):
            raise DocumentError(source, "a key must be plain text; quote text that starts with { or [", _line(key))
        if key.value in seen:
            raise DocumentError(source, "this key is given twice", _line(key), key.value)
        seen.add(key.value)


def _locate(root: yaml.Node | None, error: ErrorDetails) -> tuple[int | None, str | None]:
    """Follow the error's path through the document. Steps that only the model has, such as a union's arm, drop out."""
    if root is None:
        return None, ".".join(map(str, error["loc"])) or None
    node, line, field = root, _line(root), ""
    for step in (*error["loc"], error.get("ctx", {}).get("key")):
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
            line, field = _line(node), f"{field}[{step}]"
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == step:
                    node, line, field = value, _line(key), f"{field}.{step}"
    if error["type"] == "missing" and not field.endswith(f".{error['loc'][-1]}"):
        field += f".{error['loc'][-1]}"
    return line, field.lstrip(".") or None


def _reason(error: ErrorDetails) -> str:
    plain = {
        "missing": "required, but missing",
        "extra_forbidden": "unknown key",
        "model_type": "should be a mapping of keys to values",
        "dict_type": "should be a mapping of keys to values",
        "tuple_type": "should be a list",
    }
    return plain.get(error["type"]) or error["msg"].removeprefix("Value error, ").removeprefix("Input ")


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1
