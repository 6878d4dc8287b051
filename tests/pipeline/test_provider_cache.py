import asyncio
import math
import threading

import pytest

from bot.pipeline.provider_cache import ProviderCache
from bot.pipeline.provider_repository import DAY_SECONDS, FAILURE_SECONDS, MOVING_SECONDS
from bot.provider.files.selection import MAX_FILE_BYTES
from bot.provider.knowledge import ProviderKnowledge
from tests.provider.samples import CHANGELOG, FILES, OLD_WIDGET, WIDGET, WIDGET_PATH, inquiry

NOTES = "### Bug fixes\n* example_widget: keep `region`"
BOTH = frozenset({"source", "changelog"})


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def repo(github):
    repo = github.create_repository().install()
    repo.put_files({WIDGET_PATH: OLD_WIDGET}, tag="v1.0.0")
    repo.put_files(FILES)
    return repo


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def know(api, clock):
    cache = ProviderCache(deadline=60, clock=clock)
    return lambda version=None, name="example_widget": cache.knowledge(api, inquiry(name, version=version))


def fixed_in(knowledge):
    return [fix.version for fix in knowledge.fixes("example_widget", ["region"])]


async def test_the_source_is_from_the_reporters_tag_and_the_changelog_from_today(know, repo):
    knowledge = await know("1.0.0")

    assert knowledge.sources["example_widget"].attributes["region"].required
    assert (knowledge.source_url, knowledge.at_release) == (f"{repo.html_url}/blob/{repo.refs['v1.0.0']}", "1.0.0")
    [fix] = knowledge.fixes("example_widget", ["region"])
    assert fix.url == f"{repo.html_url}/blob/{repo.refs['main']}/CHANGELOG.md?plain=1#L9"


@pytest.mark.parametrize("version", [None, "1.5.0", "../../issues", "0.1.0"])
async def test_without_a_tag_that_has_the_resource_the_default_branch_is_read(know, repo, version):
    repo.refs["v0.1.0"] = next(iter(repo.commits))
    knowledge = await know(version)
    assert (knowledge.source_url, knowledge.at_release) == (f"{repo.html_url}/blob/{repo.refs['main']}", None)


@pytest.mark.parametrize("question", [("1.0.0",), ("9.9.9",), (None, "example_missing"), (None, "aws_vpc")])
async def test_a_warm_cache_asks_nothing_even_about_what_is_missing(know, github, question):
    first = await know(*question)
    asked = len(github.requests)

    assert await know(*question) == first
    assert len(github.requests) == asked


async def test_issues_that_arrive_together_share_their_requests(know, github):
    await asyncio.gather(*(know("1.0.0") for _ in range(5)))
    paths = [request.path for request in github.requests]
    assert (len(paths), len(github.downloads)) == (len(set(paths)), 2)


async def test_a_commit_is_fetched_once_whatever_is_asked_of_it(know, github, repo):
    repo.refs["v2.0.0"] = repo.refs["main"]
    await know("2.0.0")
    asked = len(github.requests)
    await know(None, "example_gadget")
    assert (len(github.requests), len(github.downloads)) == (asked, 1)


async def test_after_some_minutes_only_the_head_is_asked_for_again(know, github, repo, clock):
    await know("1.0.0")
    asked = len(github.requests)
    clock.now += MOVING_SECONDS + 1
    await know("1.0.0")
    assert len(github.requests) - asked <= 2

    repo.put_files({"CHANGELOG.md": CHANGELOG.replace("Unreleased", "May 1, 2026")})
    clock.now += MOVING_SECONDS + 1
    assert fixed_in(await know("1.0.0")) == ["2.1.0", "2.0.0"]


@pytest.mark.parametrize("path", ["CHANGELOG-v2.md", "docs/CHANGELOG.md"])
async def test_other_changelogs_are_read(know, repo, path):
    repo.put_files({"CHANGELOG.md": "## 3.0.0\n", path: CHANGELOG})
    assert fixed_in(await know("1.0.0")) == ["2.0.0"]


@pytest.mark.parametrize("changelog", [None, "See the releases.", "## 0.9.0\n"])
async def test_release_notes_stand_in_for_a_missing_or_abandoned_changelog(know, repo, changelog):
    repo.put_files({"CHANGELOG.md": changelog})
    repo.release("v1.1.0", NOTES)
    repo.release("v1.2.0", NOTES, prerelease=True)
    repo.release("v1.3.0", NOTES, draft=True)

    [fix] = (await know("1.0.0")).fixes("example_widget", ["region"])

    assert (fix.version, fix.url) == ("1.1.0", f"{repo.html_url}/releases/tag/v1.1.0")


async def test_a_missing_permission_is_not_tried_again_for_each_issue(know, github, repo):
    del repo.installation.permissions["contents"]
    assert await know("1.0.0") == ProviderKnowledge(unread=BOTH)
    asked = len(github.requests)

    assert await know("2.0.0", "example_gadget") == ProviderKnowledge(unread=BOTH)
    assert len(github.requests) == asked


async def test_a_rate_limit_is_waited_out(know, github, clock):
    github.faults.secondary_limit(retry_after=300, path="/tarball/")
    assert not (await know()).sources
    asked = len(github.requests)

    clock.now += 299
    await know("1.0.0")
    assert len(github.requests) == asked
    clock.now += FAILURE_SECONDS + 1
    assert (await know()).sources


@pytest.mark.parametrize(
    ("path", "has_source", "versions"),
    [
        ("/trees/", True, ["2.0.0"]),
        ("/tarball/", False, ["2.0.0"]),
        ("/_codeload/", False, ["2.0.0"]),
        ("CHANGELOG", True, []),
        ("/commits/", False, []),
    ],
)
async def test_a_failure_drops_only_its_own_lines_and_only_for_a_while(know, github, clock, path, has_source, versions):
    fault = github.faults.fail(502, path=path, times=math.inf)
    knowledge = await know()
    assert (bool(knowledge.sources), fixed_in(knowledge)) == (has_source, versions)
    await know()
    assert fault.hits == 1

    fault.release()
    clock.now += FAILURE_SECONDS + 1
    knowledge = await know()
    assert (bool(knowledge.sources), fixed_in(knowledge)) == (True, ["2.0.0"])


@pytest.mark.parametrize(
    ("path", "unread"),
    [
        ("/commits/main", BOTH),
        ("/trees/", {"changelog"}),
        ("/commits/v9", {"source"}),
        ("/_codeload/", {"source"}),
        ("CHANGELOG", {"changelog"}),
        ("/releases", {"changelog"}),
    ],
)
async def test_what_failed_is_unread_until_it_has_been_read(know, github, clock, path, unread):
    fault = github.faults.fail(502, path=path, times=math.inf)
    assert [(await know("9.0.0")).unread for _ in range(2)] == [unread, unread]

    fault.release()
    clock.now += FAILURE_SECONDS + 1
    assert not (await know("9.0.0")).unread


async def test_what_is_missing_is_not_unread(know, repo):
    repo.put_files({"CHANGELOG.md": None})
    assert not (await know("9.0.0", "example_missing")).unread


async def test_an_archive_that_is_too_large_leaves_the_changelog_and_is_not_fetched_at_each_push(
    know, github, repo, clock, monkeypatch
):
    monkeypatch.setattr("bot.github.archives.MAX_ARCHIVE_BYTES", 100)
    for _ in range(2):
        knowledge = await know()
        assert (knowledge.sources, fixed_in(knowledge), knowledge.unread) == ({}, ["2.0.0"], set())
        repo.put_files({"README.md": "Another commit."})
        clock.now += MOVING_SECONDS + 1
    assert len(github.downloads) == 1

    monkeypatch.undo()
    clock.now += DAY_SECONDS
    assert (await know()).sources


async def test_an_unreadable_reply_drops_lines(know, github):
    github.faults.reply(200, '{"tree": 7}', path="/trees/")
    assert fixed_in(await know()) == ["2.0.0"]


async def test_another_providers_resource_is_foreign(know):
    assert (await know(None, "aws_vpc")).is_foreign("aws_vpc")


async def test_a_huge_file_drops_only_its_own_lines(know, repo):
    repo.put_files({WIDGET_PATH: WIDGET + " " * MAX_FILE_BYTES})
    knowledge = await know()
    assert (knowledge.sources, fixed_in(knowledge)) == ({}, ["2.0.0"])
    assert not knowledge.unread


async def test_at_the_deadline_it_gives_what_it_has_and_says_when_the_rest_has_arrived(api, github):
    cache, held, arrived = ProviderCache(deadline=0.05), github.faults.hold(path="/_codeload/"), asyncio.Event()
    while "changelog" in (early := await cache.knowledge(api, inquiry())).unread:
        pass
    assert (early.sources, fixed_in(early), early.unread) == ({}, ["2.0.0"], {"source"})

    async def on_late():
        arrived.set()

    await cache.knowledge(api, inquiry(), on_late=on_late)
    assert not arrived.is_set()
    held.release()
    await arrived.wait()
    while not (await cache.knowledge(api, inquiry())).sources:
        pass
    assert len(github.downloads) == 1


async def test_a_long_analysis_holds_up_neither_the_loop_nor_the_changelog(api, monkeypatch):
    started, ended = threading.Event(), threading.Event()
    monkeypatch.setattr("bot.pipeline.provider_cache.read_source", lambda *_: (started.set(), ended.wait(60)))
    cache = ProviderCache(deadline=0.5)
    while "changelog" in (knowledge := await cache.knowledge(api, inquiry())).unread or not started.is_set():
        pass
    assert (fixed_in(knowledge), knowledge.unread) == (["2.0.0"], {"source"})
    ended.set()
    await cache.close()


async def test_closing_ends_the_reads_in_progress(api, github):
    cache, held = ProviderCache(deadline=0), github.faults.hold(path="/_codeload/")
    await cache.knowledge(api, inquiry())
    await asyncio.to_thread(held.wait_reached)

    await cache.close()

    assert asyncio.all_tasks() == {asyncio.current_task()}
    held.release()


async def test_what_does_not_fit_the_cache_is_used_but_not_kept(api, github):
    cache = ProviderCache(deadline=60, answer_bytes=100, parsed_bytes=100)
    for _ in range(2):
        assert (await cache.knowledge(api, inquiry())).sources
    assert len(github.downloads) == 2
