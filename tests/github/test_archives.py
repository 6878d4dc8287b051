"""What is kept of a commit's archive, where it may come from, and when it is refused."""

import gzip
import random
import tarfile

import pytest

from bot.github.archives import archive_address
from bot.github.errors import TooLarge, Transient
from bot.provider.files.directory import DirectoryTree
from bot.provider.files.packed import PackedTree
from bot.provider.files.selection import MAX_FILE_BYTES
from tests.fake_github import FakeGitHub
from tests.fake_github.content_routes import archive_of
from tests.provider.samples import write

KEPT = [
    "docs/resources/widget.md",
    "go.mod",
    f"internal/{'long/' * 30}größe.go",
    "internal/services/tools/resource.go",
    "main.go",
    "sdk/go.mod",
    "website/docs/r/widget.html.markdown",
]
LEFT_OUT = ["main_test.go", "vendor/a/a.go", "sdk/vendor/a/go.mod", "a/testdata/a.go", ".git/a.go", "docs/index.md"]
NOISE = random.Random(1).randbytes(200_000)
WHOLE = archive_of({"main.go": b"package main", "logo.png": NOISE})


@pytest.fixture
def fetch(api, repo):
    async def fetch(archive=WHOLE):
        repo.archives[repo.refs["main"]] = archive
        return PackedTree(await api.archive(repo.refs["main"]))

    return fetch


def header(name, size, kind=tarfile.REGTYPE):
    entry = tarfile.TarInfo(name)
    entry.size, entry.type = size, kind
    return entry.tobuf(tarfile.GNU_FORMAT)


async def test_an_archive_and_a_checkout_give_the_same_files(fetch, tmp_path):
    files = {path: f"// {path}\r\n" for path in KEPT + LEFT_OUT} | {"huge.go": " " * (MAX_FILE_BYTES + 1)}
    archive = archive_of({path: text.encode() for path, text in files.items()})

    for tree in (await fetch(archive), DirectoryTree(write(tmp_path, files))):
        assert [(path, tree.read(path).decode()) for path in tree.paths] == [(path, files[path]) for path in KEPT]
        assert {tree.read(path) for path in (*LEFT_OUT, "absent.go")} == {b""}


async def test_no_path_and_no_link_is_trusted(fetch):
    paths = ["/a.go", "../a.go", "top/../a.go", "top//a.go", "top/./a.go", "top/a\\b.go", "top/a\n.go", "top/\udcff.go"]
    files = dict.fromkeys([*paths, f"top/{'a' * 500}.go", "top/main.go"], b"package main")
    for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE, tarfile.DIRTYPE):
        files[f"top/link{kind.decode()}.go"] = {"type": kind, "linkname": "top/main.go"}

    assert (await fetch(archive_of(files, folder=""))).paths == ["main.go"]


@pytest.mark.parametrize(
    "archive",
    [
        pytest.param(b"", id="empty"),
        pytest.param(WHOLE[: len(WHOLE) // 2], id="cut-off"),
        pytest.param(WHOLE[:-4], id="without-its-end"),
        pytest.param(WHOLE[:100_000] + b"changed" + WHOLE[100_007:], id="changed"),
        pytest.param(gzip.compress(NOISE), id="no-tar"),
        pytest.param(gzip.compress(header("name", 1 << 30, tarfile.GNUTYPE_LONGNAME)), id="endless-name"),
        pytest.param(gzip.compress(header("top/a", 0) + header("top/b", -512) + bytes(1024)), id="circular"),
        pytest.param(gzip.compress(header("top/a", 0) + b"x" * 512 + bytes(1024)), id="broken-header"),
    ],
)
async def test_a_damaged_archive_is_a_passing_failure_and_never_part_of_the_files(fetch, archive):
    with pytest.raises(Transient):
        await fetch(archive)


@pytest.mark.parametrize(
    ("limit", "value"),
    [
        ("github.archives.MAX_ARCHIVE_BYTES", 100_000),
        ("provider.files.tarball.MAX_UNPACKED_BYTES", 100_000),
        ("provider.files.tarball.MAX_ENTRIES", 1),
        ("provider.files.packed.MAX_FILES", 0),
        ("provider.files.packed.MAX_BYTES", 5),
        ("provider.files.packed.MAX_PACKED_BYTES", 5),
    ],
)
async def test_past_a_limit_it_is_refused_without_reading_to_its_end(fetch, monkeypatch, limit, value):
    monkeypatch.setattr(f"bot.{limit}", value)
    with pytest.raises(TooLarge):
        await fetch(WHOLE[:-100])


async def test_a_bomb_is_refused_by_its_header(fetch):
    with pytest.raises(TooLarge):
        await fetch(gzip.compress(header("top/zeros", 1 << 40) + bytes(1 << 20)))


async def test_a_bomb_behind_the_last_entry_is_refused(fetch, monkeypatch):
    monkeypatch.setattr("bot.provider.files.tarball.MAX_UNPACKED_BYTES", 1 << 20)
    with pytest.raises(TooLarge):
        await fetch(WHOLE + gzip.compress(bytes(2 << 20)))


async def test_the_download_carries_no_token_even_after_a_renaming(fetch, github, repo):
    repo.rename("terraform-provider-renamed")
    assert (await fetch()).paths == ["main.go"]
    [download] = github.downloads
    assert "authorization" not in download.headers


@pytest.mark.parametrize("path", ["/tarball/", "/_codeload/"])
async def test_a_redirect_to_another_host_is_not_followed(fetch, github, path):
    with FakeGitHub() as elsewhere:
        github.faults.reply(302, "", {"location": f"{elsewhere.url}/_codeload/1"}, path=path)
        with pytest.raises(Transient):
            await fetch()
        assert elsewhere.downloads == elsewhere.requests == []


@pytest.mark.parametrize(
    ("api_url", "location"),
    [
        ("https://api.github.com", "https://codeload.github.com/a/b/legacy.tar.gz/1?token=a%2Bb"),
        ("https://api.acme.ghe.com", "https://codeload.acme.ghe.com/a/b/legacy.tar.gz/1"),
        ("https://git.example/api/v3", "https://codeload.git.example/a/b/legacy.tar.gz/1"),
        ("https://git.example:8443/api/v3", "https://git.example:8443/_codeload/a/b/legacy.tar.gz/1"),
    ],
)
def test_githubs_own_archive_hosts(api_url, location):
    assert archive_address(api_url, f"{api_url}/repos/a/b/tarball/1", location) == location


@pytest.mark.parametrize(
    "location",
    [
        "http://codeload.github.com/a",
        "https://codeload.github.com:8443/a",
        "https://codeload.github.com.example/a",
        "https://codeload.github.com@other.example/a",
        "https://user:password@codeload.github.com/a",
        "//other.example/a",
        "https://[",
        "",
    ],
)
def test_other_addresses(location):
    with pytest.raises(Transient):
        archive_address("https://api.github.com", "https://api.github.com/repos/a/b/tarball/1", location)
