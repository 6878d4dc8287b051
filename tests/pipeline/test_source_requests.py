"""What reading a provider's source costs on GitHub, in one process and across several."""

import aiohttp
import pytest

from bot.github.app import GitHubApp
from bot.pipeline.provider_cache import MAX_SOURCE_REQUESTS, MOVING_SECONDS, ProviderCache
from bot.pipeline.shelf import FolderShelf
from bot.provider.inquiry import Inquiry, Subject
from bot.terraform.evidence.frames import read_frames
from tests.provider.samples import CHANGELOG, line_of
from tests.provider.widgets import GO_MOD, PATH, READ_NOTE, framework, panic, sdk

NOTE = Subject("example_widget", ("note",))
HELPERS = {
    f"internal/provider/step{n}.go": f"package provider\nfunc flattenStep{n}(m *widgetModel) {{}}\n" for n in range(30)
}
SPRAWLING = framework(read="\n".join([READ_NOTE, *(f"flattenStep{n}(model)" for n in range(30))]))


@pytest.fixture
def repo(github):
    repo = github.create_repository().install()
    repo.put_files({PATH: SPRAWLING, "CHANGELOG.md": CHANGELOG, "go.mod": GO_MOD, **HELPERS}, tag="1.0.0")
    repo.put_files({PATH: "// Widgets.\n" + SPRAWLING})
    return repo


@pytest.fixture
async def api(github, repo):
    async with aiohttp.ClientSession() as session:
        app = GitHubApp(session, api_url=github.api_url, app_id=str(github.app.id), private_key=github.app.private_key)
        yield app.repository(repo.installation.id, repo.id, repo.full_name)


@pytest.fixture
def ask(github, api):
    async def ask(cache, version=None, subjects=(NOTE,), frames=()):
        before = len(github.requests)
        knowledge = await cache.knowledge(api, Inquiry(subjects, "example", version, frames))
        return knowledge, [one.path for one in github.requests[before:] if "access_tokens" not in one.path]

    return ask


@pytest.mark.parametrize("version", [None, "1.0.0", "1.5.0"])
async def test_a_cold_cache_keeps_to_the_limit_and_a_warm_one_asks_nothing(ask, version):
    cache, subjects = ProviderCache(deadline=60), (NOTE, Subject("example_step1"), Subject("other_thing"))
    first, cold = await ask(cache, version, subjects)
    second, warm = await ask(cache, version, subjects)

    assert len(cold) <= 4 + MAX_SOURCE_REQUESTS  # the repository, its head, its tree and its changelog come anyway
    assert "keep-empty" in first.sources["example_widget"].traces["note"].edits
    assert (second, warm) == (first, [])


async def test_another_attribute_uses_the_files_that_were_read(ask):
    cache = ProviderCache(deadline=60)
    await ask(cache)
    knowledge, requests = await ask(cache, subjects=(Subject("example_widget", ("name",)),))
    assert (knowledge.sources["example_widget"].traces["name"].read_back, requests) == (True, [])


async def test_places_are_at_the_release_and_the_patch_is_for_todays_code(ask):
    knowledge, _ = await ask(ProviderCache(deadline=60), "1.0.0")
    trace = knowledge.sources["example_widget"].traces["note"]

    assert line_of(SPRAWLING, READ_NOTE) in [one.line for one in trace.mentions if one.role == "response"]
    assert trace.edits["keep-empty"][0].content.startswith(b"// Widgets.")


async def test_what_has_been_mended_since_the_release_gets_no_patch(ask, repo):
    repo.put_files({PATH: framework(read=f'if widget.Note != "" || !model.Note.IsNull() {{\n{READ_NOTE}\n}}')})
    knowledge, _ = await ask(ProviderCache(deadline=60), "1.0.0")
    assert "keep-empty" not in knowledge.sources["example_widget"].traces["note"].edits


async def test_a_panic_is_placed_at_the_reporters_release(ask, repo):
    code = sdk(read='d.Set("note", *widget.Note)')
    repo.put_files({PATH: code}, tag="v2.0.0")
    repo.put_files({PATH: "// Widgets.\n" + code})
    line = line_of(code, "*widget.Note")

    knowledge, _ = await ask(ProviderCache(deadline=60), "2.0.0", (), read_frames(panic("readWidget", line)))

    assert (knowledge.at_release, knowledge.crash.mentions[0].line, knowledge.crash.edits) == ("2.0.0", line, {})


async def test_a_folder_carries_the_answers_to_the_next_process(ask, repo, tmp_path):
    def process(now):
        return ProviderCache(deadline=60, shelf=FolderShelf(tmp_path / "new" / "source"), clock=lambda: now)

    first, cold = await ask(process(1000), "1.0.0")
    assert await ask(process(1001), "1.0.0") == (first, [])

    _, stale = await ask(process(1001 + MOVING_SECONDS), "1.0.0")
    assert stale
    assert not any("/contents/" in path or "/trees/" in path for path in stale)

    for file in (tmp_path / "new" / "source").iterdir():
        file.write_bytes(file.read_bytes()[:-3])
    again, requests = await ask(process(1002 + MOVING_SECONDS), "1.0.0")
    assert (again, len(requests)) == (first, len(cold))


async def test_a_folder_that_cannot_be_written_costs_only_requests(ask, tmp_path):
    (tmp_path / "file").write_text("")
    knowledge, _ = await ask(ProviderCache(deadline=60, shelf=FolderShelf(tmp_path / "file")))
    assert knowledge.sources
