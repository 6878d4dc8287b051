"""Edits to Go files, as a unified diff that `git apply` takes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import unified_diff

from bot.provider.patches.splices import Splice
from bot.terraform.syntax.trees import parse_go

_IMPORT_BLOCK = re.compile(r"^import \(\n((?:(?!\)\n|import \().*+\n)*+)\)\n", re.MULTILINE)
_IMPORT = re.compile(r'\t(?:(\w+) )?"((?:[^"]*/)?([^"/]+))"')
_NOT_CODE = re.compile(r'//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|`[^`]*+`?' r"|'(?:[^'\\\n]|\\.)*+'?")


def diff_of(edits: Iterable[Splice]) -> str | None:
    """None where edits overlap, a file is not written as gofmt would write it, or the result does not parse."""
    by_path: dict[str, list[Splice]] = defaultdict(list)
    for edit in edits:
        by_path[edit.file.path].append(edit)
    diffs = [_file_diff(path, of_file) for path, of_file in sorted(by_path.items())]
    return "".join(filter(None, diffs)) if diffs and all(diffs) else None


def _file_diff(path: str, edits: list[Splice]) -> str | None:
    content = edits[0].file.content
    spliced = _spliced(content, edits)
    if spliced is None:
        return None
    try:
        before, after = content.decode(), spliced.decode()  # not re-encoded in any way, or git would not find them
    except UnicodeDecodeError:
        return None
    newline = "\r\n" if "\r\n" in before else "\n"
    needed = {name for edit in edits for name in edit.imports}
    mended = _with_imports(after.replace("\r\n", "\n"), before, needed)
    if mended is None or before.count(newline) != before.count("\n") or not _parses(mended):
        return None
    lines = unified_diff(_lines(before), _lines(mended.replace("\n", newline)), f"a/{path}", f"b/{path}")
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _parses(code: str) -> bool:
    root = parse_go(code.encode())
    return root.child_count > 0 and not root.has_error  # the tree is empty when the parser runs out of time


def _spliced(content: bytes, splices: list[Splice]) -> bytes | None:
    pieces, done = [], 0
    # Where one statement's sequel and the next one's prelude meet, the one that was made first stays first.
    for splice in sorted(dict.fromkeys(splices), key=lambda splice: (splice.start, splice.end)):
        if splice.start < done:
            return None
        pieces += [content[done : splice.start], splice.text.encode()]
        done = splice.end
    return b"".join([*pieces, content[done:]])


def _with_imports(code: str, original: str, needed: set[str]) -> str | None:
    """Adds those that are needed, and drops those that no longer are. None where an import's name is taken."""
    block = _IMPORT_BLOCK.search(code)
    if block is None:
        return None if needed else code
    before = _NOT_CODE.sub("", original)
    lines, words, qualifiers = (
        _lines(block[1]),
        set(re.findall(r"\w+", before)),
        set(re.findall(r"\b\w++(?=\.)", before)),
    )
    now = set(re.findall(r"\b\w++(?=\.)", _NOT_CODE.sub("", code)))
    lines = [line for line in lines if _name_of(line) in now or _name_of(line) not in qualifiers]
    for path in sorted(needed):
        added = f'\t"{path}"\n'
        namesakes = [line for line in lines if _name_of(line) == _name_of(added)]
        if any(_path_of(line) != path for line in namesakes) or (not namesakes and _name_of(added) in words):
            return None
        if not namesakes:
            lines.insert(_position(lines, path), added)
    return code[: block.start(1)] + "".join(lines) + code[block.end(1) :]


def _position(lines: list[str], path: str) -> int:
    """In order, within the group of imports that are most like it."""

    def likeness(index: int) -> tuple[bool, int]:
        other = _path_of(lines[index])
        return bool(other) and ("." in other) == ("." in path), len(set(other.split("/")) & set(path.split("/")))

    index = max(range(len(lines)), key=likeness, default=0)
    while index > 0 and lines[index - 1].strip():
        index -= 1
    while index < len(lines) and lines[index].strip() and _path_of(lines[index]) < path:
        index += 1
    return index


def _name_of(line: str) -> str:
    found = _IMPORT.match(line)
    return (found[1] or found[3]) if found else ""


def _path_of(line: str) -> str:
    found = _IMPORT.match(line)
    return found[2] if found else ""


def _lines(text: str) -> list[str]:
    """Git ends a line only at a line feed, unlike `splitlines`."""
    return re.findall(r".*\n|.+", text)
