"""Which commit each thing comes from: the reporter's release, or the default branch."""

import pytest

from bot.pipeline.provider_cache import ProviderCache
from bot.provider.inquiry import Inquiry, Subject
from bot.terraform.evidence.frames import read_frames
from tests.provider.samples import line_of
from tests.provider.widgets import GO_MOD, PATH, READ_NOTE, framework, panic, sdk

NOTE = Subject("example_widget", ("note",))
RELEASED = framework(read=READ_NOTE)


@pytest.fixture
def repo(github):
    repo = github.create_repository().install()
    repo.put_files({PATH: RELEASED, "go.mod": GO_MOD}, tag="1.0.0")
    repo.put_files({PATH: "// Widgets.\n" + RELEASED})
    return repo


@pytest.fixture
def ask(api):
    def ask(version, subjects=(NOTE,), frames=()):
        return ProviderCache(deadline=60).knowledge(api, Inquiry(subjects, "example", version, frames))

    return ask


async def test_places_are_at_the_release_and_the_patch_is_for_todays_code(ask):
    knowledge = await ask("1.0.0")
    trace = knowledge.sources["example_widget"].traces["note"]

    assert line_of(RELEASED, READ_NOTE) in [one.line for one in trace.mentions if one.role == "response"]
    assert trace.edits["keep-empty"][0].content.startswith(b"// Widgets.")


async def test_what_has_been_mended_since_the_release_gets_no_patch(ask, repo):
    repo.put_files({PATH: framework(read=f'if widget.Note != "" || !model.Note.IsNull() {{\n{READ_NOTE}\n}}')})
    knowledge = await ask("1.0.0")
    assert "keep-empty" not in knowledge.sources["example_widget"].traces["note"].edits


async def test_a_panic_is_placed_at_the_reporters_release(ask, repo):
    code = sdk(read='d.Set("note", *widget.Note)')
    repo.put_files({PATH: code}, tag="v2.0.0")
    repo.put_files({PATH: "// Widgets.\n" + code})
    line = line_of(code, "*widget.Note")

    knowledge = await ask("2.0.0", (), read_frames(panic("readWidget", line)))

    assert (knowledge.at_release, knowledge.crash.mentions[0].line, knowledge.crash.edits) == ("2.0.0", line, {})
