import asyncio
import math

import aiohttp
import pytest

from bot.github.app import GitHubApp
from bot.github.errors import TooLarge
from bot.pipeline.memory import FAILURE_SECONDS
from bot.pipeline.provider_cache import MOVING_SECONDS, ProviderCache
from bot.provider.knowledge import ProviderKnowledge
from bot.provider.reader import MAX_FILE_BYTES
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
async def api(github, repo):
    async with aiohttp.ClientSession() as session:
        app = GitHubApp(session, api_url=github.api_url, app_id=str(github.app.id), private_key=github.app.private_key)
        yield app.repository(repo.installation.id, repo.id, repo.full_name)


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
    await asyncio.gather(*(know() for _ in range(5)))
    contents = [
        request.path for request in github.requests if "/contents/" in request.path or "/trees/" in request.path
    ]
    assert len(contents) == len(set(contents)) == 3


async def test_after_some_minutes_only_the_head_is_asked_for_again(know, github, repo, clock):
    await know("1.0.0")
    asked = len(github.requests)
    clock.now += MOVING_SECONDS + 1
    await know("1.0.0")
    assert len(github.requests) - asked <= 2

    repo.put_files({"CHANGELOG.md": CHANGELOG.replace("Unreleased", "May 1, 2026")})
    clock.now += MOVING_SECONDS + 1
    assert fixed_in(await know("1.0.0")) == ["2.1.0", "2.0.0"]


async def test_rotated_changelogs_are_read(know, repo):
    repo.put_files({"CHANGELOG.md": "## 3.0.0\n", "CHANGELOG-v2.md": CHANGELOG})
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
    github.faults.secondary_limit(retry_after=300, path="/trees/")
    assert not (await know()).sources
    asked = len(github.requests)

    clock.now += 299
    await know("1.0.0")
    assert len(github.requests) == asked
    clock.now += FAILURE_SECONDS + 1
    assert (await know()).sources


@pytest.mark.parametrize(
    ("path", "has_source", "versions"),
    [("/trees/", False, ["2.0.0"]), (r"\.go$", False, ["2.0.0"]), ("CHANGELOG", True, []), ("/commits/", False, [])],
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
        ("/trees/", BOTH),
        ("/commits/v9", {"source"}),
        (r"\.go$", {"source"}),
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


async def test_a_tree_that_is_too_large_is_not_unread(know, api, monkeypatch):
    async def tree(self, commit):
        raise TooLarge

    monkeypatch.setattr(type(api), "tree", tree)
    knowledge = await know()
    assert (fixed_in(knowledge), knowledge.unread) == (["2.0.0"], set())


async def test_an_unreadable_reply_drops_lines(know, github):
    github.faults.reply(200, '{"tree": 7}', path="/trees/")
    assert fixed_in(await know()) == ["2.0.0"]


async def test_a_truncated_tree_keeps_the_changelog_and_makes_nothing_foreign(know, repo):
    repo.tree_truncated = True
    assert fixed_in(await know()) == ["2.0.0"]
    assert not (await know(None, "aws_vpc")).is_foreign("aws_vpc")


async def test_another_providers_resource_is_foreign(know):
    assert (await know(None, "aws_vpc")).is_foreign("aws_vpc")


async def test_a_huge_file_drops_only_its_own_lines(know, repo):
    repo.put_files({WIDGET_PATH: WIDGET + " " * MAX_FILE_BYTES})
    knowledge = await know()
    assert (knowledge.sources, fixed_in(knowledge)) == ({}, ["2.0.0"])
    assert not knowledge.unread


async def test_at_the_deadline_it_gives_what_it_has_and_goes_on_reading(api, github):
    cache, held = ProviderCache(deadline=0.05), github.faults.hold(path=r"\.go$")

    async def know_once(condition):
        while not condition(knowledge := await cache.knowledge(api, inquiry())):
            pass
        return knowledge

    early = await know_once(lambda knowledge: "changelog" not in knowledge.unread)
    assert (early.sources, fixed_in(early), early.unread) == ({}, ["2.0.0"], {"source"})
    held.release()
    await know_once(lambda knowledge: knowledge.sources)
    assert sum(request.path.endswith(".go") for request in github.requests) == 1


async def test_closing_ends_the_reads_in_progress(api, github):
    cache, held = ProviderCache(deadline=0), github.faults.hold(path="/trees/")
    await cache.knowledge(api, inquiry())
    await asyncio.to_thread(held.wait_reached)

    await cache.close()

    assert asyncio.all_tasks() == {asyncio.current_task()}
    held.release()


async def test_what_does_not_fit_the_cache_is_used_but_not_kept(api, github):
    cache = ProviderCache(deadline=60, max_bytes=100)
    for _ in range(2):
        assert (await cache.knowledge(api, inquiry())).sources
    assert sum(request.path.endswith(".go") for request in github.requests) == 2
