"""Which of a repository's files are worth reading, judged by their paths alone."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from itertools import groupby
from posixpath import basename, dirname

from bot.provider.names import prefix_of, short_name, squashed

MAX_CHANGELOGS = 8
MAX_CANDIDATES = 3  # of each kind

SKIPPED_DIRECTORIES = frozenset(
    {"vendor", "node_modules", "third_party", "testdata", "test-fixtures", "examples", "tools", "cdktf"}
)
_TEST = re.compile(r"(?:^|_)(?:test|sweep|sweeper)\.go$")
# `data_source_queue.go`, `queue_data_source.go` or `datasources/queue.go`
_NOT_A_RESOURCE = re.compile(
    r"(?:^|/)(?:data_?sources?|ephemeral)(?:/|[_.][^/]*$)|(?:^|/)(?!resource_)[^/]*_data_?source(?:_gen)?\.go$"
)
# `CHANGELOG.md`, or a rotated one such as `CHANGELOG-v3.md`, with its major version.
_CHANGELOG = re.compile(
    r"(?:docs/)?(?:changelog|changes|history)(?:[-_.]v?(\d+)(?:\.x)?)?(?:\.md|\.markdown)?", re.IGNORECASE
)
_RESOURCE_PAGE = re.compile(r"(?:docs/resources|website/docs/r)/[\w-]+\.[\w.]*(?:md|markdown)")
# `resource_queue` or `queue_resource`
_MARKED = (re.compile(r"(?:resource|res|r)(?:_(.+))?"), re.compile(r"(.+)_(?:resource|res|rs)(?:_gen)?"))
_CAMEL_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]+")
# Words in a file's name that say what kind of code it holds, and the names that such code has.
_KINDS_OF_FILE = (
    (
        re.compile(r"model|struct|types|convert|mapp"),
        re.compile(r"model|data$|flatten|expand|from|to[A-Z]|new|populate", re.I),
    ),
    (re.compile(r"schema"), re.compile(r"schema|attr|block|field", re.I)),
    (re.compile(r"plan|modif"), re.compile(r"plan|modif|unknown", re.I)),
    (re.compile(r"const|names"), re.compile(r"^(?:Attr|Field)")),
)
_GENERAL_FILE = re.compile(r"util|helper|common|shared|flex|custom")
_USUAL_FILES = ("schema", "model", "read", "create", "update")
_FILLER = {"resource", "gen"}  # as in schema_resource_gen.go
_FEW_RESOURCES = 3
_SMALL_PACKAGE = 6  # files, of which any is worth a try
_IAM_TYPE = re.compile(r"(\w+)_iam_(?:binding|member|policy|audit_config)")


@dataclass(frozen=True, slots=True)
class Layout:
    go_files: tuple[str, ...] = ()  # those that may be a resource's
    directories: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # with all their Go files but tests
    changelogs: tuple[str, ...] = ()  # the current one, then the rotated ones from the newest
    resource_pages: tuple[str, ...] = ()
    complete: bool = False

    @classmethod
    def of(cls, paths: Iterable[str], *, complete: bool = True) -> "Layout":
        kept = sorted(path for path in paths if SKIPPED_DIRECTORIES.isdisjoint(path.split("/")[:-1]))
        majors = {path: int(match[1] or 10**6) for path in kept if (match := _CHANGELOG.fullmatch(path))}
        code = [path for path in kept if path.endswith(".go") and not _TEST.search(basename(path))]
        return cls(
            go_files=tuple(path for path in code if not _NOT_A_RESOURCE.search(path)),
            directories={name: tuple(files) for name, files in groupby(sorted(code, key=dirname), dirname)},
            changelogs=tuple(sorted(majors, key=lambda path: -majors[path])[:MAX_CHANGELOGS]),
            resource_pages=tuple(path for path in kept if _RESOURCE_PAGE.fullmatch(path)),
            complete=complete,
        )

    def named_for(self, resource_type: str) -> list[str]:
        """Files whose path says that they are this resource."""
        names = {squashed(resource_type), squashed(short_name(resource_type))}
        documented = {squashed(name_of(page)) for page in self.resource_pages}
        by_file, by_directory = [], []
        for path in self.go_files:
            for subject in _subjects(path):
                if subject in names:
                    by_file.append(path)
                # sql/resource_alert.go is `sql_alert` only where there is no plain `alert`.
                elif subject not in documented and not names.isdisjoint(_nested_names(path, subject)):
                    by_directory.append(path)
        # Every package may have a resource_schema.go, but only the one in schema/ is the resource `schema`.
        by_file.sort(key=lambda path: squashed(basename(dirname(path))) not in names)
        if iam := _IAM_TYPE.fullmatch(short_name(resource_type)):  # google keeps the three of them in one file
            by_directory += [path for path in self.go_files if squashed(name_of(path)) == squashed(f"iam{iam[1]}")]
        return list(dict.fromkeys(by_file + by_directory))[:MAX_CANDIDATES]

    def resembling(self, resource_type: str) -> list[str]:
        """Files that may be this resource, the likeliest first. Only their content can tell."""
        words = set(short_name(resource_type).split("_"))
        whole = squashed(short_name(resource_type))
        ranked = []
        for path in self.go_files:
            folders = [squashed(name).removesuffix("s") for name in path.split("/")[:-1]]
            own = set(name_of(path).split("_")) - {*_FILLER, prefix_of(resource_type)}
            own = own or set(folders[-1:])  # `queue/resource.go`
            shared = sum(len(word) for word in own if word in words or (len(word) > 3 and word in whole))
            if shared:
                shared += sum(len(name) for name in set(folders) - own if name in whole)
                ranked.append((sum(len(word) for word in own if word not in whole) - shared, path))
        return [path for rank, path in sorted(ranked)[:MAX_CANDIDATES] if rank < 0]

    def has_own_package(self, path: str) -> bool:
        """Whether a resource has its directory to itself, or nearly."""
        return sum(bool(_subjects(other)) for other in self.directories.get(dirname(path), ())) <= _FEW_RESOURCES

    def package_files(self, path: str) -> list[str]:
        """The usual parts of a resource that has a directory of its own."""
        files = self.directories[dirname(path)] if self.has_own_package(path) else ()
        return [other for name in _USUAL_FILES for other in files if _words(other) - _FILLER == {name}]

    def likely_file(self, directory: str, name: str, resource_path: str, read: Set[str]) -> str | None:
        """The unread file of a directory whose path best suggests that it declares a Go name."""
        files = self.directories.get(directory, ())
        wanted = {word.lower().removesuffix("s") for word in _CAMEL_WORD.findall(name.rpartition(".")[2])}
        subject = _words(resource_path) - {"resource"}
        is_own_package = directory == dirname(resource_path) and self.has_own_package(resource_path)
        # A word that half of the files have, such as the provider's name, tells nothing.
        counts = Counter(word for path in files for word in _words(path))
        common = {word for word, count in counts.items() if count > max(3, len(files) / 3)} | {"resource"}

        def promise(path: str) -> float:
            words, stem = _words(path) - common, name_of(path)
            suits = any(kind.search(stem) and names.search(name) for kind, names in _KINDS_OF_FILE)
            is_beside = bool(subject - common) and subject - common <= words
            strangers = {word for word in words - wanted - subject if not _is_kind_of_file(word)}
            score = 2.0 * len(words & wanted) + is_beside + suits * (2 if is_own_package or is_beside else 1)
            score += 0.5 * bool(_GENERAL_FILE.search(stem)) + 0.6 * (is_own_package or len(files) <= _SMALL_PACKAGE)
            return score - 0.5 * len(strangers) - 0.5 * bool(_NOT_A_RESOURCE.search(path))

        best = max((path for path in files if path not in read), key=promise, default=None)
        return best if best and promise(best) > 0 else None


def name_of(path: str) -> str:
    return basename(path).partition(".")[0].lower()


def _subjects(path: str) -> list[str]:
    """What a file's name calls its resource. `resource_group_resource.go` has two readings, and `util.go` none."""
    name = name_of(path)
    return [squashed(match[1] or "") for pattern in _MARKED if (match := pattern.fullmatch(name))]


def _nested_names(path: str, subject: str) -> set[str]:
    """`db/backup/policy/resource.go` may be `policy`, `backup_policy`, `db_backup_policy` or `db_policy`."""
    folders = [squashed(name) for name in path.split("/")[:-1]][-4:]
    names = {subject} if subject else set(folders[-1:])
    for folder in reversed(folders if subject else folders[:-1]):
        names |= {folder + name for name in names}
    return names


def _words(path: str) -> set[str]:
    return {word.removesuffix("s") for word in name_of(path).split("_")}


def _is_kind_of_file(word: str) -> bool:
    return bool(_GENERAL_FILE.search(word)) or any(kind.search(word) for kind, _ in _KINDS_OF_FILE)
