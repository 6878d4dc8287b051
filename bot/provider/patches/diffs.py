"""Edits to Go files, as a unified diff that `git apply` takes."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import unified_diff

from bot.provider.go.syntax import parsed
from bot.provider.patches.layout import aligned, lines_of, with_imports
from bot.provider.patches.splices import Splice


def diff_of(splices: Iterable[Splice]) -> str | None:
    """None where edits overlap, a file is not written as gofmt would write it, or the result does not parse."""
    by_path: dict[str, list[Splice]] = defaultdict(list)
    for splice in splices:
        by_path[splice.file.path].append(splice)
    diffs = [_file_diff(path, of_file) for path, of_file in sorted(by_path.items())]
    return "".join(filter(None, diffs)) if diffs and all(diffs) else None


def _file_diff(path: str, splices: list[Splice]) -> str | None:
    content = splices[0].file.content
    spliced = _spliced(content, splices)
    if spliced is None:
        return None
    try:
        before, after = content.decode(), spliced.decode()  # not re-encoded in any way, or git would not find them
    except UnicodeDecodeError:
        return None
    newline = "\r\n" if "\r\n" in before else "\n"
    original, edited = (text.replace("\r\n", "\n") for text in (before, after))
    mended = with_imports(aligned(edited, original), original, {path for one in splices for path in one.imports})
    if mended is None or before.count(newline) != before.count("\n") or not _parses(mended):
        return None
    lines = unified_diff(lines_of(before), lines_of(mended.replace("\n", newline)), f"a/{path}", f"b/{path}")
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _parses(code: str) -> bool:
    root = parsed(code.encode())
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
