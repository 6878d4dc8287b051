import gzip
import io
import zipfile

import pytest
from yarl import URL

from bot.github import linked_logs
from bot.github.hosts import GITHUB_COM
from bot.github.linked_logs import has_links, may_download_from
from bot.github.log_files import MAX_FILES
from bot.github.models import LinkedLogs
from tests.fake_github import FakeGitHub

GIST = "0123456789abcdef0123456789abcdef"


def whole(texts):
    return LinkedLogs(tuple(texts))


def cut(texts):
    return LinkedLogs(tuple(texts), unread=True)


def lacking(texts, *, failed, may_pass=False):
    return LinkedLogs(tuple(texts), True, frozenset(failed), may_pass)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return content.getvalue()


async def test_gists_and_attachments_are_read_in_order_without_a_token(api, github):
    gist = github.uploads.gist({"a.tf": "one", "b.log": "two"})
    attached = github.uploads.attach("Apply.LOG", "three ✓".encode("utf-16"))
    text = f"See {gist}#file-b-log, [Apply.LOG]({attached}) and again <{gist}>."

    assert await api.linked_logs(text) == whole(["one", "two", "three ✓"])
    assert [it for it in github.requests + github.downloads if "authorization" in it.headers] == []


async def test_a_link_to_one_file_of_a_gist(api, github):
    gist = github.uploads.gist({"a.tf": "one", "b.log": "two"})

    assert await api.linked_logs(f"It is in {gist}/raw/1/b.log.") == whole(["two"])


async def test_a_gist_is_read_whole_where_the_api_cuts_it_short(api, github):
    log = "x" * (2 << 20) + "the end"
    gist = github.uploads.gist(log)
    assert await api.linked_logs(gist) == whole([log])


async def test_a_gist_that_github_serves_only_in_part_is_unread(api, github, monkeypatch):
    monkeypatch.setattr("tests.fake_github.uploads.RAW_BYTES", 3)
    gist = github.uploads.gist("one two")
    assert await api.linked_logs(gist) == cut(["one"])


async def test_where_the_gist_api_refuses_the_other_files_are_unread(api, github):
    gist = github.uploads.gist({"a.tf": "one", "b.log": "two"})
    github.anonymous_quota.remaining = 0
    assert await api.linked_logs(gist) == lacking(["one"], failed=[gist], may_pass=True)


async def test_a_utf16_gist(api, github):
    gist = github.uploads.gist({"a.log": "│ Error ✓".encode("utf-16"), "b.png": b"\x89PNG"})
    assert await api.linked_logs(gist) == whole(["│ Error ✓"])


@pytest.mark.parametrize("form", ["reporter/{}", "{}", "raw/reporter/{}/raw/1/a.log"])
async def test_a_gist_on_enterprise_servers_subdomain_is_read_from_the_main_host(api, github, form):
    id = github.uploads.gist({"a.log": "one"}).rpartition("/")[2]
    link = f"{github.url.replace('://', '://gist.')}/{form.format(id)}"
    assert await api.linked_logs(f"See {link}.") == whole(["one"])


async def test_a_signed_address_counts_as_it_is_spelt(api, github, monkeypatch):
    monkeypatch.setattr("tests.fake_github.uploads.SIGNATURE", "a=%2F%2f%3A%7E%20+&b=%3B")
    link = github.uploads.attach("a.log", "one")
    assert await api.linked_logs(link) == whole(["one"])


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.debug", "one", ["one"]),
        ("a.md", "one", ["one"]),
        ("a.log.gz", gzip.compress("one ✓".encode("utf-16")), ["one ✓"]),
        ("a.gz", gzip.compress(b"one ") + gzip.compress(b"two"), ["one two"]),
        ("a.zip", zipped({"d/": "", "d/main.tf": "two", "d/a.log": "one"}), ["one", "two"]),
        ("a.zip", zipped({"crash": "one", "__MACOSX/._crash": "\0", "a.png": "\0"}), ["one"]),
        ("a.zip", zipped({"a.log": "x" * (1 << 20)}, zipfile.ZIP_STORED), ["x" * (1 << 20)]),
    ],
    ids=range(7),
)
async def test_text_and_archives_are_read(api, github, name, content, texts):
    link = github.uploads.attach(name, content)
    assert await api.linked_logs(link) == whole(texts)


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        pytest.param(gzip.compress(b"one")[:-8], ["one"], id="gzip without its end"),
        pytest.param(b"\x1f\x8b damaged", [], id="damaged gzip"),
        pytest.param(gzip.compress(b"a.log\0\0\0"), [], id="tar"),
        pytest.param(zipped({"a.log": "one"})[:-10], [], id="damaged zip"),
        pytest.param(zipped({"a.log": "one"}, zipfile.ZIP_BZIP2), [], id="bzip2"),
        pytest.param(zipped({"a.zip": zipped({"a.log": "two"}), "b": "one"}), ["one"], id="nested"),
        pytest.param(zipped({f"{number:0200}": "x" for number in range(2000)}), [], id="huge directory"),
    ],
)
async def test_what_cannot_be_unpacked_has_failed(api, github, content, texts):
    link = github.uploads.attach("a.zip", content)
    assert await api.linked_logs(link) == lacking(texts, failed=[link])


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        pytest.param(gzip.compress(b"x" * (1 << 20)), ["x" * 5000], id="gzip's output"),
        pytest.param(gzip.compress(b"x") * 50, ["x" * MAX_FILES], id="gzip's streams"),
        pytest.param(zipped({"a": "x" * 3000, "b": "y" * (1 << 20)}), ["x" * 3000, "y" * 2000], id="zip's output"),
        pytest.param(zipped({str(number): "x" for number in range(20)}), ["x"] * MAX_FILES, id="zip's members"),
    ],
)
async def test_an_archive_is_read_up_to_the_limits(api, github, monkeypatch, content, texts):
    monkeypatch.setattr(linked_logs, "MAX_BYTES", 5000)
    link = github.uploads.attach("a.zip", content)
    assert await api.linked_logs(link) == cut(texts)


async def test_what_is_not_followed_is_unread_and_takes_no_other_links_place(api, github):
    skipped = [github.uploads.attach(name, "no") for name in ("a.pdf", "a.docx", "a.7z", "a.tgz", "a")]
    skipped.append(f"{github.url}/owner/name/files/1/a.log")
    good = github.uploads.attach("a.log", "one")

    assert await api.linked_logs(" ".join([*skipped, good])) == lacking(["one"], failed=skipped)
    assert len(github.downloads) == 2  # with the redirect


async def test_a_picture_or_a_video_is_no_log(api, github):
    text = " ".join(github.uploads.attach(name, "no") for name in ("a.PNG", "a.mp4"))
    assert (await api.linked_logs(text), api.links_to_logs(text)) == (LinkedLogs(), False)


@pytest.mark.parametrize("failure", ["missing", "private", "error", "dropped", "stalled", "loop"])
async def test_a_link_that_fails_costs_no_other(api, github, failure, monkeypatch):
    monkeypatch.setattr(linked_logs, "LINK_SECONDS", 2)
    bad, good = (
        github.uploads.attach("a.txt", "bad", private=failure == "private"),
        github.uploads.attach("b.txt", "good"),
    )
    where = {"path": "/a.txt", "times": 99}
    match failure:
        case "missing":
            bad = bad.replace("/1/", "/99/")
        case "error":
            github.faults.fail(**where)
        case "dropped":
            github.faults.drop(**where)
        case "stalled":
            github.faults.hold(**where)
        case "loop":
            github.faults.reply(302, headers={"location": bad}, **where)

    may_pass = failure in ("error", "dropped", "stalled")
    assert await api.linked_logs(f"{bad} {good}") == lacking(["good"], failed=[bad], may_pass=may_pass)


async def test_neither_a_link_nor_a_redirect_leads_to_another_host(api, github):
    with FakeGitHub(validate=False) as elsewhere:
        theirs = elsewhere.uploads.attach("a.log", "theirs")
        assert await api.linked_logs(f"{theirs} {elsewhere.uploads.gist('theirs')}") == LinkedLogs()

        github.faults.reply(302, headers={"location": theirs}, path="/a.log")
        ours = github.uploads.attach("a.log", "ours")
        assert await api.linked_logs(ours) == lacking([], failed=[ours])
        assert elsewhere.downloads == elsewhere.requests == []


async def test_the_count_and_the_size_are_bounded(api, github, monkeypatch):
    links = [github.uploads.attach("a.log", str(number) * 1000) for number in range(8)]
    logs = await api.linked_logs(" ".join(links))
    assert ([text[0] for text in logs.texts], logs.unread) == (list("01234"), True)
    assert (logs.failed, logs.may_pass) == (set(links[5:]), False)

    monkeypatch.setattr(linked_logs, "MAX_BYTES", 1500)
    logs = await api.linked_logs(" ".join(links[:3]))
    assert logs == lacking(["0" * 1000, "1" * 500], failed=links[2:3])


@pytest.mark.parametrize(
    ("link", "counts"),
    [
        (f"https://gist.github.com/ana/{GIST}", True),
        (f"https://gist.github.com/{GIST}", True),
        (f"https://gist.githubusercontent.com/ana/{GIST}/raw/1/debug.log", True),
        ("https://github.com/user-attachments/files/1/crash%20log.txt", True),
        ("https://github.com/owner/name/files/1/plan.json", True),
        ("https://gist.github.com/ana", False),
        ("https://github.com/user-attachments/files/1/logs.zip", True),
        ("https://github.com/user-attachments/files/1/apply.log.gz", True),
        ("https://github.com/user-attachments/files/1/..%2F..%2Fa.log", False),
        ("https://github.com/owner/name/blob/main/a.log", False),
        ("http://github.com/user-attachments/files/1/a.log", False),
        (f"https://gist.github.com.example.invalid/ana/{GIST}", False),
    ],
)
def test_which_links_count_on_github_com(link, counts):
    assert has_links(GITHUB_COM, f"See {link} for more") is counts


@pytest.mark.parametrize(
    ("address", "is_allowed"),
    [
        ("https://objects.githubusercontent.com/a", True),
        ("https://gist.github.com/a", True),
        ("http://objects.githubusercontent.com/a", False),
        ("https://objects.githubusercontent.com:8443/a", False),
        ("https://notgithubusercontent.com/a", False),
        ("https://github.com@example.invalid/a", False),
    ],
)
def test_where_github_com_may_redirect_to(address, is_allowed):
    assert may_download_from(GITHUB_COM, URL(address)) is is_allowed
