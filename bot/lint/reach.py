"""The code that a change can reach. It goes by imports and names, so it errs towards too much."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain
from posixpath import basename
from typing import NamedTuple

from bot.provider.files.tree import Tree
from bot.provider.go.packages import Packages
from bot.provider.go.syntax import GoFile, package_of

_WORD = re.compile(rb"\w++")
_IDENTIFIER = re.compile(rb'//.*+|"(?:[^"\\\n]|\\.)*+"|`[^`]*+`|\'\\?.\'|(\w++)')  # not in a comment or a text
_INTERFACE = re.compile(rb"interface ?\{((?:[^{}]++|\{\})++)\}")
_CALLED = re.compile(rb"\b(\w++)\(")
_SDK_VERSION = re.compile(rb"/terraform-plugin-(?:framework|sdk/v2) \S+")
_USES_SDK = re.compile(rb'/terraform-plugin-(?!log/)|/internal/\S*sdk"')
# A provider lists every resource, and many of those name the provider's type in turn.
_LISTINGS = ("Resources", "DataSources", "EphemeralResources", "ListResources", "Actions", "Functions")


class Reach(NamedTuple):
    files: set[str]  # that changed, or name something that did
    packages: set[str]  # that are built with a changed file


class _Name(NamedTuple):
    word: bytes
    package: str
    is_method: bool  # which can be called without an import


def reach_of(before: Tree, after: Tree) -> Reach | None:
    """None where it reaches everything."""
    changed = {path for path in {*before.paths, *after.paths} if before.read(path) != after.read(path)}
    modules = (path for path in changed if basename(path) == "go.mod")
    if any(_SDK_VERSION.findall(before.read(path)) != _SDK_VERSION.findall(after.read(path)) for path in modules):
        return None
    changed, packages = {path for path in changed if path.endswith(".go")}, Packages(after)
    names = {name for path in changed for name, _ in set(_declarations(before, path)) ^ set(_declarations(after, path))}
    return Reach(changed | _users(packages, names), packages.dependents(*map(package_of, changed)))


def _users(packages: Packages, names: set[_Name]) -> set[str]:
    """The files that use the names, or use what uses them."""

    @cache
    def words_by_name(path: str) -> list[tuple[_Name, frozenset[bytes]]]:
        return [(name, frozenset(_IDENTIFIER.findall(code))) for name, code in _declarations(packages.tree, path)]

    reached, seen, fresh, interfaces = set[str](), set(names), names, _interfaces(packages)
    while fresh:
        users = [
            (path, name)
            for path, words in _files_with(packages, interfaces, fresh)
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
            is_method = bool(method and not uses_sdk)
            word = method if is_method else owner
            yield _Name(word.encode(), file.package, is_method), file.content[node.start_byte : node.end_byte]


def _interfaces(packages: Packages) -> dict[bytes, set[str]]:
    """The packages with an interface that lists each method. Through it, code calls what it does not import."""
    found = defaultdict(set)
    for path in packages.paths:
        for body in _INTERFACE.findall(packages.tree.read(path)):
            for method in _CALLED.findall(body):
                found[method].add(package_of(path))
    return found


def _files_with(
    packages: Packages, interfaces: dict[bytes, set[str]], names: set[_Name]
) -> Iterator[tuple[str, set[bytes]]]:
    """Each Go file that can see some of the names and holds them, with those."""
    groups: dict[tuple[str, bool], set[bytes]] = defaultdict(set)
    for word, package, is_method in names:
        for home in {package, *(interfaces.get(word, ()) if is_method else ())}:
            groups[home, is_method].add(word)
    visible: dict[str, set[bytes]] = defaultdict(set)
    for (package, is_method), words in groups.items():
        within = packages.dependents(package) if is_method else {package}
        for path in chain(packages.importers.get(package, ()), *map(packages.files_of, within)):
            visible[path] |= words
    for path, words in visible.items():
        if held := words.intersection(_WORD.findall(packages.tree.read(path))):
            yield path, held
