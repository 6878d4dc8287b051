"""The files whose code a change can reach. It goes by names, so it errs towards too many."""

import re
from collections.abc import Iterator
from functools import cache
from posixpath import basename, dirname
from typing import NamedTuple

from bot.provider.files.tree import Tree
from bot.provider.go.syntax import GoFile

_WORD = re.compile(rb"\w++")
_IDENTIFIER = re.compile(rb'//.*+|"(?:[^"\\\n]|\\.)*+"|`[^`]*+`|\'\\?.\'|(\w++)')  # not in a comment or a text
_SDK_VERSION = re.compile(rb"/terraform-plugin-(?:framework|sdk/v2) \S+")
_USES_SDK = re.compile(rb'/terraform-plugin-(?!log/)|/internal/\S*sdk"')
# A provider lists every resource, and many of those name the provider's type in turn.
_LISTINGS = ("Resources", "DataSources", "EphemeralResources", "ListResources", "Actions", "Functions")


class _Name(NamedTuple):
    word: bytes
    directory: str | None  # None for a method, which can be called without an import


def reached_files(before: Tree, after: Tree) -> set[str]:
    changed = {path for path in {*before.paths, *after.paths} if before.read(path) != after.read(path)}
    modules = (path for path in changed if basename(path) == "go.mod")
    if any(_SDK_VERSION.findall(before.read(path)) != _SDK_VERSION.findall(after.read(path)) for path in modules):
        return set(after.paths)
    reached, fresh = {path for path in changed if path.endswith(".go")}, set[_Name]()
    for path in reached:
        fresh.update(name for name, _ in set(_declarations(before, path)) ^ set(_declarations(after, path)))

    @cache
    def words_by_name(path: str) -> list[tuple[_Name, frozenset[bytes]]]:
        return [(name, frozenset(_IDENTIFIER.findall(code))) for name, code in _declarations(after, path)]

    seen = set(fresh)
    while fresh:
        users = [
            (path, name)
            for path, words in _files_with(after, fresh)
            for name, used in words_by_name(path)
            if not words.isdisjoint(used)
        ]
        reached.update(path for path, _ in users)
        fresh = {name for _, name in users} - seen
        seen |= fresh
    return reached


def _declarations(tree: Tree, path: str) -> Iterator[tuple[_Name, bytes]]:
    """Each with the name by which other code depends on it. The SDK calls methods unseen, so there it is the type's."""
    file = GoFile(path, tree.read(path))
    uses_sdk = _USES_SDK.search(file.content)
    for name, node in file.declarations.items():
        owner, _, method = name.partition(".")
        if method not in _LISTINGS and owner != "_":
            known_as = _Name(method.encode(), None) if method and not uses_sdk else _Name(owner.encode(), dirname(path))
            yield known_as, file.content[node.start_byte : node.end_byte]


def _files_with(tree: Tree, names: set[_Name]) -> Iterator[tuple[str, set[bytes]]]:
    """Each Go file that can see some of the names and holds them, with those."""
    by_directory: dict[str | None, set[bytes]] = {}
    for word, directory in names:
        by_directory.setdefault(directory, set()).add(word)
    for path in (path for path in tree.paths if path.endswith(".go")):
        content, visible = tree.read(path), set[bytes]()
        imports = content.partition(b"\nfunc ")[0]
        for directory, words in by_directory.items():
            if not directory or directory == dirname(path) or f'/{basename(directory)}"'.encode() in imports:
                visible |= words
        if held := visible and visible.intersection(_WORD.findall(content)):
            yield path, held
