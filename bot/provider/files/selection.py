"""Which of a repository's files are read, by one rule for a work tree, a git tag and an archive."""

import re
from collections.abc import Iterable

MAX_FILE_BYTES = 2 << 20
MAX_PATH_CHARACTERS = 400
MAX_CHANGELOGS = 8

RESOURCE_PAGE = re.compile(r"(?:docs/resources|website/docs/r)/[\w-]+\.[\w.]*(?:md|markdown)")
# `CHANGELOG.md`, or a rotated one such as `CHANGELOG-v3.md`, with its major version.
_CHANGELOG = re.compile(
    r"(?:docs/)?(?:changelog|changes|history)(?:[-_.]v?(\d{1,5})(?:\.x)?)?(?:\.md|\.markdown)?", re.IGNORECASE
)


def is_skipped(directory: str) -> bool:
    """By its own name. That covers `..`, and the empty name with which an absolute path starts."""
    return directory in ("vendor", "node_modules", "testdata") or directory[:1] in ("", ".")


def is_kept(path: str, size: int = 0) -> bool:
    *directories, name = path.split("/")
    if size > MAX_FILE_BYTES or any(map(is_skipped, directories)):
        return False
    # A path goes into comments and patches.
    if len(path) > MAX_PATH_CHARACTERS or not path.isprintable() or "\\" in path:
        return False
    if name.endswith(".go"):
        return not name.endswith("_test.go")
    return name == "go.mod" or bool(RESOURCE_PAGE.fullmatch(path) or _CHANGELOG.fullmatch(path))


def changelogs_among(paths: Iterable[str]) -> list[str]:
    """The current one, then the rotated ones from the newest."""
    majors = {path: int(match[1] or 10**6) for path in paths if (match := _CHANGELOG.fullmatch(path))}
    return sorted(majors, key=lambda path: (-majors[path], path))[:MAX_CHANGELOGS]
