"""Which commit each thing comes from: the reporter's release, or the default branch."""

import pytest

from bot.pipeline.provider_cache import ProviderCache
from bot.triage.config import Config
from bot.triage.examine import Examination
from tests.provider.samples import line_of
from tests.provider.widgets import GO_MOD, PATH, READ_NOTE, changed, framework, panic, sdk

RELEASED = framework(read=READ_NOTE)


@pytest.fixture
def repo(github):
    repo = github.create_repository().install()
    repo.put_files({PATH: RELEASED, "go.mod": GO_MOD}, tag="1.0.0")
    repo.put_files({PATH: "// Widgets.\n" + RELEASED})
    return repo


@pytest.fixture
def repair(api):
    async def repair(text, version):
        examination = Examination(f"Provider version: {version}\n\n{text}", "", Config(), "example")
        first = examination.diagnose()
        knowledge = await ProviderCache(deadline=60).knowledge(api, examination.inquiry(first))
        assert knowledge.at_release == version
        return examination.refine(first, knowledge).findings[0].repair

    return repair


async def test_places_are_at_the_release_and_the_patch_is_for_todays_code(repair):
    found, line = await repair(changed("null", ""), "1.0.0"), line_of(RELEASED, READ_NOTE)

    assert (found.places[0].line, found.is_unchanged) == (line, True)
    assert f"@@ -{line + 1 - 3}," in found.patch.diff


async def test_what_has_been_mended_since_the_release_gets_no_patch(repair, repo):
    repo.put_files({PATH: framework(read=f'if widget.Note != "" || !model.Note.IsNull() {{\n{READ_NOTE}\n}}')})
    found = await repair(changed("null", ""), "1.0.0")
    assert (found.patch, found.is_unchanged) == (None, False)


async def test_a_statement_that_has_moved_since_the_panic_is_found_again_and_patched(repair, repo):
    code = sdk(read='d.Set("note", *widget.Note)')
    repo.put_files({PATH: code}, tag="v2.0.0")
    repo.put_files({PATH: code.replace('\tlog.Print("found")\n', '\tlog.Print("found")\n' * 78)})
    line = line_of(code, "*widget.Note")

    found = await repair(panic("readWidget", line, in_library=False), "2.0.0")

    assert (found.places[0].line, found.line_now, found.patch.template.name) == (line, line + 77, "guard-nil")
