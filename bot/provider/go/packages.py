"""The packages of a repository. A file is parsed only when something that it declares is asked for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from posixpath import basename, dirname, join

from bot.decoding import decode
from bot.provider.files.tree import Tree
from bot.provider.go.syntax import GoFile, Spot, package_of

UNKNOWN = "?."  # before the name of a package whose import is missing, as in a file that is being written

_STANDARD = frozenset({"context", "errors", "fmt", "log", "maps", "slices", "strconv", "strings"})
_DECLARED = re.compile(
    rb"^[ \t]*+(?:func[ \t]*+(?:\((?:\w++ )?\*?(\w++)[^)\n]*+\))?|type |var |const )[ \t]*+(\w++(?:, \w++)*+)", re.M
)
_GROUP = re.compile(rb"^(?:var|const|type) \(.*+\n(?:(?!\)).*+\n)*+", re.MULTILINE)
_IN_GROUP = re.compile(rb"^[ \t]++(\w++(?:, \w++)*+)", re.MULTILINE)
_ALIAS = re.compile(rb"\ntype (\w++) = (\w++)\s")
_FORK = re.compile(r"(?:[^/]+/)*?((?:terraform|opentofu)-provider-[^/]+)(?:/v\d+)?(?:/(.*))?")
_IMPORT = re.compile(rb'^(?:import|[ \t])[ \t\w.]*+"([^"\n]++)"', re.MULTILINE)
_IMPORT_BYTES = 60_000  # at the head of a file
_CLAUSE = re.compile(rb"^package (\w+)", re.MULTILINE)
_MODULE = re.compile(r'^module\s+"?([^\s"]+)', re.MULTILINE)


class Packages:
    """A package of the repository is named `./directory`, and any other by its import path."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.paths = [path for path in tree.paths if path.endswith(".go")]
        self.parsed_bytes = 0
        self._by_package: dict[str, list[str]] = defaultdict(list)
        for path in self.paths:
            self._by_package[package_of(path)].append(path)
        self._files: dict[str, GoFile] = {}
        self._indexes: dict[str, dict[str, list[str]]] = {}
        self._elsewhere: dict[tuple[GoFile, str], Spot | None] = {}
        self._aliases: dict[str, dict[str, list[str]]] = {}
        self._names: dict[str, str] = {}
        self._imported: dict[str, str] = {}

    def file(self, path: str) -> GoFile:
        if path not in self._files:
            self._files[path] = GoFile(path, self.tree.read(path))
            self.parsed_bytes += len(self._files[path].content)
        return self._files[path]

    def files_of(self, package: str) -> Sequence[str]:
        return self._by_package.get(package, ())

    def containing(self, *words: str, within: str | None = None) -> Iterator[str]:
        """The files that have one of the words, in a package or anywhere."""
        needles = [word.encode() for word in words]
        paths = self.files_of(within) if within else self.paths
        return (path for path in paths if needles and any(map(self.tree.read(path).__contains__, needles)))

    def declaration(self, package: str, name: str) -> Spot | None:
        for file in map(self.file, self._index(package).get(name, ())):
            if name in file.declarations:
                return Spot(file, file.declarations[name])
        return None

    def aliases(self, package: str) -> dict[str, list[str]]:
        """The other names of each of its types, under which methods may be declared too."""
        if package not in self._aliases:
            found = self._aliases[package] = defaultdict(list)
            for path in self.files_of(package):
                for alias, name in _ALIAS.findall(self.tree.read(path)):
                    found[name.decode()].append(alias.decode())
        return self._aliases[package]

    def visible(self, file: GoFile, name: str) -> Spot | None:
        """What a bare name means at the top level of a file."""
        if name in file.declarations:
            return Spot(file, file.declarations[name])
        if (file, name) not in self._elsewhere:
            dotted = (self.imported(path) for alias, path in file.imports.items() if alias[:1] == ".")
            found = (self.declaration(package, name) for package in (file.package, *dotted))
            self._elsewhere[file, name] = next(filter(None, found), None)
        return self._elsewhere[file, name]

    def named(self, file: GoFile, name: str) -> str:
        """The package that a file calls so. A package's name is free to differ from its directory's."""
        if name in file.imports:
            return self.imported(file.imports[name])
        own = (package for package in map(self.imported, file.imports.values()) if is_own(package))
        return next((one for one in own if self._name_of(one) == name), name if name in _STANDARD else UNKNOWN + name)

    def _name_of(self, package: str) -> str:
        if package not in self._names:
            self._names[package] = b"".join(_CLAUSE.findall(self.tree.read(self._by_package[package][0]))[:1]).decode()
        return self._names[package]

    def imported(self, path: str) -> str:
        if path not in self._imported:
            inside = (
                f"./{join(directory, path[len(module) + 1 :]).rstrip('/')}"
                for module, directory in self._modules
                if f"{path}/".startswith(f"{module}/")
            )
            if not self._modules:  # a provider from before Go's modules
                inside = (f"./{found[2] or ''}" for found in [_FORK.fullmatch(path)] if found)
            self._imported[path] = next((package for package in inside if package in self._by_package), path)
        return self._imported[path]

    def is_unused(self, package: str) -> bool:
        """No file imports it, though others are imported, and it is no program."""
        is_known = self._has_a_program and bool(self.importers)
        return is_known and package not in self.importers and self._name_of(package) != "main"

    def dependents(self, *packages: str) -> set[str]:
        """These, and all that import one of them, directly or not."""
        found, waiting = set(packages), list(packages)
        while waiting:
            fresh = {package_of(path) for path in self.importers.get(waiting.pop(), ())} - found
            found |= fresh
            waiting += fresh
        return found

    @cached_property
    def importers(self) -> dict[str, set[str]]:
        """The files that import each of the repository's packages."""
        found: dict[str, set[str]] = {}
        for file in self.paths:
            for path in _IMPORT.findall(self.tree.read(file)[:_IMPORT_BYTES]):
                if is_own(package := self.imported(path.decode(errors="replace"))):
                    found.setdefault(package, set()).add(file)
        return found

    @cached_property
    def _has_a_program(self) -> bool:
        return any(self._name_of(package) == "main" for package in self._by_package)

    def of_frame(self, path: str) -> str:
        """A stack trace may come from a fork, or from another major version, whose module has another path."""
        if is_own(found := self.imported(path)) or "/vendor/" in path:
            return found
        fork = _FORK.fullmatch(path)
        is_fork = fork and any(f"/{fork[1]}/" in f"{module}/" for module, _ in self._modules)
        return package if fork and is_fork and (package := f"./{fork[2] or ''}") in self._by_package else path

    @cached_property
    def _modules(self) -> list[tuple[str, str]]:
        """The path and the directory of each, the longest path first."""
        files = (path for path in self.tree.paths if basename(path) == "go.mod")
        found = [(name, dirname(path)) for path in files for name in _MODULE.findall(decode(self.tree.read(path)))]
        return sorted(found, key=lambda module: -len(module[0]))

    def _index(self, package: str) -> dict[str, list[str]]:
        """The files that seem to declare each name. This is many times faster than to parse them all."""
        if package not in self._indexes:
            index = self._indexes[package] = defaultdict(list)
            for path in self.files_of(package):
                content = self.tree.read(path)
                names = [b"%s.%s" % found if found[0] else found[1] for found in _DECLARED.findall(content)]
                names += [name for group in _GROUP.findall(content) for name in _IN_GROUP.findall(group)]
                for name in set(b", ".join(names).decode().split(", ")):
                    index[name].append(path)
        return self._indexes[package]


def is_own(package: str) -> bool:
    return package.startswith("./")
