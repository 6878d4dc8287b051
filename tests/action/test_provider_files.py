"""The provider's archive in a run, and in the cache."""

import math
import shutil
from pathlib import Path
from threading import Thread

import pytest

from bot.action.provider_files import kept_in
from bot.github.connection import Connection, Host
from bot.github.credentials import FixedToken
from bot.github.repository import RepositoryApi
from bot.github.session import open_session
from bot.pipeline.provider_cache import ProviderCache
from tests import samples
from tests.provider.samples import inquiry
from tests.service.test_provider_knowledge import FILES

REPORT = samples.with_version(samples.CASE_CHANGE, "1.2.0")


@pytest.fixture
def repo(repo):
    repo.put_files(FILES, tag="v1.2.0")
    return repo


def has_places(issue):
    [comment] = issue.bot_comments
    return "cache_resource.go" in comment.body


def test_the_comment_goes_out_without_a_slow_archive_and_gains_its_places(github, repo, workflow, monkeypatch):
    monkeypatch.setattr("bot.action.run.PROVIDER_SECONDS", 2)
    held, issue = github.faults.hold(path="/_codeload/", times=math.inf), repo.open_issue(REPORT)
    (run := Thread(target=workflow.issue_event, args=("opened", issue))).start()
    github.wait_until(lambda: issue.labels)
    assert not has_places(issue)

    held.release()
    run.join()
    assert has_places(issue)


def test_an_archive_that_outlasts_the_run_is_left_to_the_schedule(github, workflow, monkeypatch):
    workflow.schedule()
    held = github.faults.hold(path="/_codeload/", times=math.inf)
    with monkeypatch.context() as patch:
        patch.setattr("bot.action.run.PROVIDER_SECONDS", 0.1)
        patch.setattr("bot.action.visits.ARRIVAL_SECONDS", 0)
        assert not has_places(issue := workflow.open_issue(REPORT))

    held.release()
    workflow.schedule()
    assert has_places(issue)


@pytest.mark.parametrize("damage", [lambda content: content[:-30], lambda content: content.replace(b"Fix", b"Fox")])
def test_a_damaged_cache_costs_only_requests(workflow, damage):
    workflow.open_issue(REPORT)
    workflow.schedule()
    [file] = (workflow.cache / "source").iterdir()
    file.write_bytes(damage(file.read_bytes()))

    issue = workflow.open_issue(samples.CASE_CHANGE)
    assert has_places(issue) and "Fix a diff" in issue.bot_comments[0].body


def test_a_folder_that_cannot_be_written_costs_only_requests(workflow):
    issue = workflow.repo.open_issue(REPORT)
    workflow.cache.mkdir()
    (workflow.cache / "source").write_text("")
    workflow.issue_event("opened", issue)
    assert has_places(issue)


def test_files_of_another_format_are_dropped(workflow):
    workflow.open_issue(REPORT)
    (workflow.cache / "source").mkdir(parents=True)
    (workflow.cache / "source" / ("0" * 64)).write_text("checksum\nvalue")
    workflow.schedule()
    assert [file.name for file in (workflow.cache / "source").iterdir()] == ["answers-1.zip"]


async def test_the_first_format_still_spares_every_request(github, repo, tmp_path):
    (tmp_path / "source").mkdir()
    shutil.copy(Path(__file__).parents[1] / "releases/answers-1.zip", tmp_path / "source")
    cache = ProviderCache(deadline=60, clock=lambda: 1_800_000_000)  # when it was saved
    async with open_session() as session:
        api = RepositoryApi(Connection(Host(session, github.api_url), FixedToken("token")), 0, repo.full_name, {})
        with kept_in(tmp_path, cache.answers):
            knowledge = await cache.knowledge(api, inquiry(version="9.0.0"))

    assert [fix.version for fix in knowledge.fixes("example_widget", ["region"])] == ["3.0.0", "2.0.0"]
    assert (list(knowledge.sources), github.requests) == (["example_widget"], [])
