import pytest
from yarl import URL

from bot.github import linked_logs
from bot.github.hosts import GITHUB_COM
from bot.github.linked_logs import LinkedLogs, has_links, may_download_from
from tests.fake_github import FakeGitHub

GIST = "0123456789abcdef0123456789abcdef"


async def test_gists_and_attachments_are_read_in_order_without_a_token(api, github):
    gist = github.uploads.gist({"a.tf": "one", "b.log": "two"})
    attached = github.uploads.attach("Apply.LOG", "three ✓".encode("utf-16"))
    text = f"See {gist}#file-b-log, [Apply.LOG]({attached}) and again <{gist}>."

    assert await api.linked_logs(text) == LinkedLogs(("one", "two", "three ✓"))
    assert [it for it in github.requests + github.downloads if "authorization" in it.headers] == []


async def test_a_link_to_one_file_of_a_gist(api, github):
    gist = github.uploads.gist({"a.tf": "one", "b.log": "two"})

    assert await api.linked_logs(f"It is in {gist}/raw/1/b.log.") == LinkedLogs(("two",))


async def test_a_gist_is_read_whole_where_the_api_cuts_it_short_or_refuses(api, github):
    log = "x" * (2 << 20) + "the end"
    gist = github.uploads.gist(log)
    assert await api.linked_logs(gist) == LinkedLogs((log,))

    github.anonymous_quota.remaining = 0
    assert await api.linked_logs(gist) == LinkedLogs((log,))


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

    assert await api.linked_logs(f"{bad} {good}") == LinkedLogs(("good",), unread=True)


async def test_neither_a_link_nor_a_redirect_leads_to_another_host(api, github):
    with FakeGitHub(validate=False) as elsewhere:
        theirs = elsewhere.uploads.attach("a.log", "theirs")
        assert await api.linked_logs(f"{theirs} {elsewhere.uploads.gist('theirs')}") == LinkedLogs()

        github.faults.reply(302, headers={"location": theirs}, path="/a.log")
        assert await api.linked_logs(github.uploads.attach("a.log", "ours")) == LinkedLogs(unread=True)
        assert elsewhere.downloads == elsewhere.requests == []


async def test_the_count_and_the_size_are_bounded(api, github, monkeypatch):
    links = [github.uploads.attach("a.log", str(number) * 1000) for number in range(8)]
    logs = await api.linked_logs(" ".join(links))
    assert ([text[0] for text in logs.texts], logs.unread) == (list("01234"), True)

    monkeypatch.setattr(linked_logs, "MAX_BYTES", 1500)
    assert await api.linked_logs(" ".join(links[:3])) == LinkedLogs(("0" * 1000, "1" * 500), unread=True)


@pytest.mark.parametrize(
    ("link", "is_followed"),
    [
        (f"https://gist.github.com/ana/{GIST}", True),
        (f"https://gist.github.com/{GIST}", True),
        (f"https://gist.githubusercontent.com/ana/{GIST}/raw/1/debug.log", True),
        ("https://github.com/user-attachments/files/1/crash%20log.txt", True),
        ("https://github.com/owner/name/files/1/plan.json", True),
        ("https://gist.github.com/ana", False),
        ("https://github.com/user-attachments/files/1/logs.zip", False),
        ("https://github.com/user-attachments/files/1/apply.log.gz", False),
        ("https://github.com/user-attachments/files/1/..%2F..%2Fa.log", False),
        ("https://github.com/owner/name/blob/main/a.log", False),
        ("http://github.com/user-attachments/files/1/a.log", False),
        (f"https://gist.github.com.example.invalid/ana/{GIST}", False),
    ],
)
def test_which_links_count_on_github_com(link, is_followed):
    assert has_links(GITHUB_COM, f"See {link} for more") is is_followed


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
