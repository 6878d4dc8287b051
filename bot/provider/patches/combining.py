"""Several patches to the same files, as one diff."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate, groupby

from bot.provider.files.tree import Tree
from bot.provider.go.syntax import GoFile
from bot.provider.patches.diffs import diff_of
from bot.provider.patches.layout import lines_of
from bot.provider.patches.splices import Splice

_FILE = re.compile(r"^--- a/(.*)\n\+\+\+ b/.*\n", re.MULTILINE)
_HUNK = re.compile(r"^@@ -(\d+).*\n", re.MULTILINE)
_IMPORTS = re.compile(rb"^import \(.*?^\)", re.MULTILINE | re.DOTALL)


def combined(tree: Tree, patches: Iterable[str]) -> tuple[str, int]:
    """The diff, and how many patches are left out because they overlap an earlier one."""
    file_at = cache(lambda path: GoFile(path, tree.read(path)))
    taken: dict[str, list[Splice]] = defaultdict(list)
    diffs: dict[str, str | None] = {}
    left_out = 0
    for patch in dict.fromkeys(patches):
        tried = {path: taken[path] + splices for path, splices in _by_file(patch, file_at)}
        results = {path: diff_of(splices) for path, splices in tried.items()}
        if all(results.values()):
            taken.update(tried)
            diffs.update(results)
        else:
            left_out += 1
    return "".join(diffs[path] or "" for path in sorted(diffs)), left_out


def _by_file(patch: str, file_at: Callable[[str], GoFile]) -> Iterator[tuple[str, list[Splice]]]:
    """Imports are taken out of the edits, so that `diff_of` adds each once, and in order."""
    for path, hunks in _sections(_FILE, patch):
        file, splices = file_at(path), list[Splice]()
        block = _IMPORTS.search(file.content)
        for edit in _edits(file, hunks):
            if block and block.start() < edit.start < block.end():
                splices.append(Splice(file, 0, 0, "", tuple(re.findall(r'"(.+)"', edit.text))))
            else:
                splices.append(edit)
        yield path, splices


def _edits(file: GoFile, hunks: str) -> Iterator[Splice]:
    starts = [0, *accumulate(len(line.encode()) for line in lines_of(file.content.decode()))]
    for first, hunk in _sections(_HUNK, hunks):
        position = int(first) - 1
        for is_context, group in groupby(lines_of(hunk), lambda line: line[0] == " "):
            lines = list(group)
            start, position = position, position + sum(line[0] in " -" for line in lines)
            if not is_context:
                added = "".join(line[1:] for line in lines if line[0] == "+")
                yield Splice(file, starts[start], starts[position], added)


def _sections(heading: re.Pattern[str], text: str) -> Iterator[tuple[str, str]]:
    pieces = heading.split(text)
    return zip(pieces[1::2], pieces[2::2], strict=True)
