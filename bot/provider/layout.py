"""Which of a repository's files are worth reading, judged by their paths alone."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from posixpath import basename, dirname

from bot.provider.names import prefix_of, short_name, squashed

MAX_CHANGELOGS = 8
MAX_CANDIDATES = 3  # of each kind

SKIPPED_DIRECTORIES = frozenset(
    {"vendor", "node_modules", "third_party", "testdata", "test-fixtures", "examples", "tools", "cdktf"}
)
# `queue_test.go`, `data_source_queue.go` or `queue_data_source.go`
_NOT_A_RESOURCE = re.compile(
    r"(?:^|_)(?:test|sweep|sweeper)\.go$|^(?:data_?source|ephemeral)[_.]|^(?!resource_).*_data_?source\.go$"
)
# `CHANGELOG.md`, or a rotated one such as `CHANGELOG-v3.md`, with its major version.
_CHANGELOG = re.compile(
    r"(?:docs/)?(?:changelog|changes|history)(?:[-_.]v?(\d+)(?:\.x)?)?(?:\.md|\.markdown)?", re.IGNORECASE
)
_RESOURCE_PAGE = re.compile(r"(?:docs/resources|website/docs/r)/[\w-]+\.[\w.]*(?:md|markdown)")
# `resource_queue` or `queue_resource`
_MARKED = (re.compile(r"(?:resource|res|r)(?:_(.+))?"), re.compile(r"(.+)_(?:resource|res|rs)(?:_gen)?"))
_SHARED = re.compile(r"schema|const")
_IAM_TYPE = re.compile(r"(\w+)_iam_(?:binding|member|policy|audit_config)")


@dataclass(frozen=True, slots=True)
class Layout:
    go_files: tuple[str, ...] = ()
    changelogs: tuple[str, ...] = ()  # the current one, then the rotated ones from the newest
    resource_pages: tuple[str, ...] = ()
    complete: bool = False

    @classmethod
    def of(cls, paths: Iterable[str], *, complete: bool = True) -> "Layout":
        kept = sorted(path for path in paths if SKIPPED_DIRECTORIES.isdisjoint(path.split("/")[:-1]))
        majors = {path: int(match[1] or 10**6) for path in kept if (match := _CHANGELOG.fullmatch(path))}
        return cls(
            go_files=tuple(
                path for path in kept if path.endswith(".go") and not _NOT_A_RESOURCE.search(basename(path))
            ),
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
                elif subject not in documented and squashed(basename(dirname(path))) + subject in names:
                    by_directory.append(path)
        if iam := _IAM_TYPE.fullmatch(short_name(resource_type)):  # google keeps the three of them in one file
            by_directory += [path for path in self.go_files if squashed(name_of(path)) == squashed(f"iam{iam[1]}")]
        return list(dict.fromkeys(by_file + by_directory))[:MAX_CANDIDATES]

    def resembling(self, resource_type: str) -> list[str]:
        """Files that may be this resource, the likeliest first. Only their content can tell."""
        words = set(short_name(resource_type).split("_"))
        whole = squashed(short_name(resource_type))
        ranked = []
        for path in self.go_files:
            own = set(name_of(path).split("_")) - {"resource", "gen", prefix_of(resource_type)}
            directory = squashed(basename(dirname(path)))
            shared = sum(len(word) for word in own if word in words or (len(word) > 3 and word in whole))
            if shared:
                shared += len(directory) if directory in whole and directory not in own else 0
                ranked.append((sum(len(word) for word in own if word not in whole) - shared, path))
        return [path for rank, path in sorted(ranked)[:MAX_CANDIDATES] if rank < 0]

    def schema_files(self, path: str, resource_type: str) -> list[str]:
        """Files whose path says that they hold the schema of the resource in `path`."""
        names = {squashed(resource_type), squashed(short_name(resource_type)), *_subjects(path)}
        found = []
        for other in self.go_files:
            stem = name_of(other)
            is_sibling = dirname(other) == dirname(path) and "schema" in stem
            if other != path and (is_sibling or stem.endswith("_resource_gen")):
                subject = squashed(re.sub(r"schemas?|resource|_gen$", "", stem))
                if subject in names or not subject:
                    found.append(other)
        return found[:MAX_CANDIDATES]

    def shared_files(self, path: str) -> list[str]:
        """Files beside `path` that hold schemas or names for several resources."""
        beside = (other for other in self.go_files if dirname(other) == dirname(path) and not _subjects(other))
        return sorted((other for other in beside if _SHARED.search(name_of(other))), key=len)[:MAX_CANDIDATES]


def name_of(path: str) -> str:
    return basename(path).partition(".")[0].lower()


def _subjects(path: str) -> list[str]:
    """What a file's name calls its resource. `resource_group_resource.go` has two readings, and `util.go` none."""
    name = name_of(path)
    return [squashed(match[1] or "") for pattern in _MARKED if (match := pattern.fullmatch(name))]
