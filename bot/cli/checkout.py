"""A provider's repository on disk, for `--source DIR`."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from io import BytesIO
from pathlib import Path

from bot.decoding import decode
from bot.provider.changelog.parsing import Changelog, parse_changelog_file
from bot.provider.files.directory import DirectoryTree
from bot.provider.files.packed import PackedTree, SourceTooLarge, pack
from bot.provider.files.selection import changelogs_among, is_kept
from bot.provider.files.tree import MemoryTree, Tree
from bot.provider.inquiry import Inquiry
from bot.provider.knowledge import ProviderKnowledge
from bot.provider.names import provider_name
from bot.provider.source import Source, read_source
from bot.provider.versions import tags_of, version_text

_RELEASES_KEPT = 4
_PLAIN_FILE = re.compile(r"(?:^|\0)100\d+ blob (\w+)\t([^\0]+)")  # in `git ls-tree`: no link, no submodule
_MODULE = re.compile(r"^module\s+(?:\S+/)?((?!v\d+\s)[^\s/]+)(?:/v\d+)?\s", re.MULTILINE)
_GITHUB_REMOTE = re.compile(r"(?:\w+://)?(?:[^@/]+@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?", re.IGNORECASE)


def github_repository(url: str) -> str | None:
    """The `owner/name` in a git URL."""
    return match[1] if (match := _GITHUB_REMOTE.fullmatch(url)) else None


class Checkout:
    """Reads the files as they are on disk, and a reporter's release from its tag where git has that."""

    def __init__(self, directory: Path) -> None:
        self._directory = Path(directory)
        self.tree = DirectoryTree(self._directory)
        self._tags = set(self._git_text("tag", "--list").split())
        self._remote = self.remote("upstream", "origin")
        self.commit = self._git_text("rev-parse", "HEAD") or None
        # With uncommitted changes, a link to the commit could point at another line.
        is_clean = self._git("diff", "--quiet", "HEAD", "--") is not None
        self._head = self.commit if is_clean else None
        self._release = lru_cache(_RELEASES_KEPT)(self._read_release)

    @property
    def repository(self) -> str:
        """A name for it that says which provider it holds, if its remote, its module or its folder has one."""
        module = _MODULE.search(decode(self.tree.read("go.mod")))
        names = [self._remote or "", module[1] if module else "", self._directory.resolve().name]
        return next(filter(provider_name, names), names[-1])

    def remote(self, *names: str) -> str | None:
        """The first of these remotes that is on GitHub, as `owner/name`."""
        urls = (self._git_text("config", f"remote.{name}.url") for name in names)
        return next(filter(None, map(github_repository, urls)), None)

    def knowledge(self, inquiry: Inquiry) -> ProviderKnowledge:
        if not (inquiry.subjects or inquiry.frames):
            return ProviderKnowledge(changelog=self._changelog)
        inquiry = replace(inquiry, version=version_text(inquiry.version))
        release = next((self._release(tag) for tag in tags_of(inquiry.version) if tag in self._tags), None)
        return replace(read_source(inquiry, self._today, release), changelog=self._changelog)

    async def files(self, inquiry: Inquiry) -> ProviderKnowledge:
        """For the pipeline. It never waits, so an offline one can use it."""
        return self.knowledge(inquiry)

    def tree_at(self, ref: str) -> Tree | None:
        """None where git knows no such commit."""
        commit = self._git_text("rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
        return MemoryTree(dict(self._committed(commit))) if commit else None

    @cached_property
    def _today(self) -> Source:
        return Source(self.tree, self._url(self._head))

    @cached_property
    def _changelog(self) -> Changelog:
        paths, url = changelogs_among(self.tree.paths), self._url(self._head)
        return sum((parse_changelog_file(self.tree.read(path), path, url) for path in paths), Changelog())

    def _read_release(self, tag: str) -> Source | None:
        commit = self._git_text("rev-parse", "--verify", f"refs/tags/{tag}^{{commit}}")
        try:
            return Source(PackedTree(pack(self._committed(commit))), self._url(commit)) if commit else None
        except SourceTooLarge:
            return None

    def _committed(self, commit: str) -> Iterator[tuple[str, bytes]]:
        """Not by `git archive`, which would convert line ends and run the user's filters."""
        listed = _PLAIN_FILE.findall(self._git_text("ls-tree", "-r", "-z", commit))
        blobs = {path: blob for blob, path in listed if is_kept(path)}
        contents = BytesIO(self._git("cat-file", "--batch", given="\n".join(blobs.values())) or b"")
        for path in blobs:
            match contents.readline().split():
                case [_, b"blob", size]:
                    content = contents.read(int(size) + 1)[:-1]
                    if is_kept(path, len(content)):
                        yield path, content

    def _url(self, commit: str | None) -> str | None:
        return f"https://github.com/{self._remote}/blob/{commit}" if self._remote and commit else None

    def _git(self, *arguments: str, given: str = "") -> bytes | None:
        """None on failure, without git, and in a directory that is not itself a repository's root."""
        if not (self._directory / ".git").exists():
            return None
        try:
            command = ["git", *arguments]
            return subprocess.run(
                command, input=given.encode(), cwd=self._directory, capture_output=True, check=True
            ).stdout
        except (OSError, subprocess.CalledProcessError):
            return None

    def _git_text(self, *arguments: str) -> str:
        return decode(self._git(*arguments) or b"").strip()
