"""What gofmt and goimports would do after an edit, so that a user's machine needs neither."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

_IMPORT_BLOCK = re.compile(r"^import \(\n((?:(?!\)\n|import \().*+\n)*+)\)\n", re.MULTILINE)
_IMPORT = re.compile(r'\t(?:(\w+) )?"((?:[^"]*/)?([^"/]+))"')
_QUALIFIER = re.compile(r"(?<![\w.])\w++(?=\.)")
_TEXT = r'"(?:[^"\\\n]|\\.)*+"?|`[^`]*+`?' r"|'(?:[^'\\\n]|\\.)*+'?"
_NOT_CODE = re.compile(rf"//.*|/\*[\s\S]*?(?:\*/|\Z)|{_TEXT}")
_FIELD = re.compile(rf'(\t++(?:[\w.]++|"[^"]*+"):) ++((?:{_TEXT}|[^/ ]|/(?!/)| ++(?!//))++) *+(//.*)?')


def lines_of(text: str) -> list[str]:
    """Git ends a line only at a line feed, unlike `splitlines`."""
    return re.findall(r".*\n|.+", text)


def aligned(code: str, original: str) -> str:
    """Lines up the values and comments in each run of one-line fields that the original does not have."""
    untouched = set(_runs(original))
    return "\n".join(line for run in _runs(code) for line in (run if run in untouched else _aligned_run(run)))


def _runs(code: str) -> Iterator[tuple[str, ...]]:
    return (tuple(run) for _, run in groupby(code.split("\n"), _depth_of_field))


def _depth_of_field(line: str) -> int:
    """0 for any line but a whole `Key: value,`."""
    field = _FIELD.fullmatch(line) if ":" in line else None
    if not (field and field[2].endswith(",")):
        return 0
    bare = _NOT_CODE.sub("", field[2])
    return 0 if sum(map(bare.count, "({[")) > sum(map(bare.count, ")}]")) else field[1].count("\t")


def _aligned_run(run: tuple[str, ...]) -> Iterator[str]:
    if not _depth_of_field(run[0]):
        yield from run
        return
    fields = list(filter(None, map(_FIELD.fullmatch, run)))
    width = max(len(field[1]) for field in fields)
    for _, group in groupby(fields, lambda field: bool(field[3])):
        rows = [(f"{field[1]:<{width}} {field[2]}", field[3]) for field in group]
        end = max(len(code) for code, _ in rows)
        yield from (f"{code:<{end}} {comment}" if comment else code for code, comment in rows)


def with_imports(code: str, original: str, added: Iterable[str]) -> str | None:
    """Adds these paths, and drops those whose last use is gone. None where a new import's name is taken."""
    block, paths = _IMPORT_BLOCK.search(code), sorted(added)
    if block is None:
        return None if paths else code
    before = _NOT_CODE.sub("", original)
    unused = set(_QUALIFIER.findall(before)) - set(_QUALIFIER.findall(_NOT_CODE.sub("", code)))
    lines = [line for line in lines_of(block[1]) if _name_of(line) not in unused]
    for path in paths:
        line = f'\t"{path}"\n'
        if re.search(rf"(?<![\w.]){_name_of(line)}\b", before):
            return None
        lines.insert(_position(lines, path), line)
    listed = re.sub(r"\n{3,}", "\n\n", "".join(lines)).strip("\n")  # a group may be gone
    return f"{code[: block.start(1)]}{listed}\n{code[block.end(1) :]}"


def _position(lines: list[str], path: str) -> int:
    """In order, within the group of imports that are most like it."""

    def closeness(index: int) -> tuple[bool, int]:
        other = _path_of(lines[index])
        return bool(other) and ("." in other) == ("." in path), len(set(other.split("/")) & set(path.split("/")))

    index = max(range(len(lines)), key=closeness, default=0)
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
