"""The Action on `pull_request`."""

import pytest
from markdown_it import MarkdownIt

from bot.action.events import ActionError
from tests.provider.widgets import PATH, framework

SOUND = framework(read="model.Note = types.StringPointerValue(widget.Note)")


@pytest.fixture
def workflow(install, repo):
    repo.put_files({PATH: SOUND})
    return install(contents="read")


def test_a_new_flaw_is_annotated_and_summarised_without_a_write(workflow, capsys):
    workflow.run("pull_request", workflow.pull_request({PATH: framework()}))

    assert capsys.readouterr().out.startswith(f"::warning file={PATH},line=64,title=null-never-kept::")
    assert "Leaving <code>note</code> out fails" in workflow.job_summary.read_text()
    assert workflow.writes == []


@pytest.mark.parametrize(("code", "status"), [(framework(), 1), (f"// Widgets.\n{SOUND}", 0)], ids=["flawed", "sound"])
def test_the_job_fails_if_asked_to(workflow, code, status):
    result = workflow.run_command("pull_request", workflow.pull_request({PATH: code}), TF_TRIAGE_FAIL_ON_FLAWS="true")
    assert (result.returncode, result.stdout.count("::error ")) == (status, status)


def test_what_the_base_branch_mended_since_is_not_blamed_on_the_pull_request(workflow, repo, capsys):
    repo.put_files({PATH: framework()})
    event = workflow.pull_request({PATH: f"// Widgets.\n{framework()}"})
    event["pull_request"]["base"]["sha"] = repo.put_files({PATH: SOUND})

    workflow.run("pull_request", event)

    assert capsys.readouterr().out.startswith("Checked 1 resource that the change reaches, and found 0 new flaws.")


def test_the_settings_are_the_default_branchs(workflow, repo, capsys):
    settings = {".github/tf-triage.yml": "lint: {disabled_checks: [null-never-kept]}\n"}
    event = workflow.pull_request({PATH: framework()} | settings)
    workflow.run("pull_request", event)
    assert "::warning" in capsys.readouterr().out

    repo.put_files(settings)
    workflow.run("pull_request", event)
    assert "::warning" not in capsys.readouterr().out


def test_names_in_the_source_become_neither_commands_nor_markdown(workflow, capsys):
    name = r"_w\n::error::a ##[error]b %0A ` <img src=x> [c](https://example.com) **d** www.example.com `"
    path = "internal/a,line=1::##[error]/<b>[e](f)`.go"

    workflow.run("pull_request", workflow.pull_request({path: framework().replace('"_widget"', f'"{name}"')}))

    annotation, *rest = capsys.readouterr().out.splitlines()
    assert annotation.startswith("::warning file=internal/a%2Cline=1%3A%3A") and "%250A" in annotation
    assert not any("::" in line for line in rest) and "##[" not in annotation
    page = MarkdownIt().render(workflow.job_summary.read_text())
    assert "&lt;img" in page and not any(tag in page for tag in ("<img", "<a ", "<b>", "<strong>d"))


def test_a_missing_permission_is_named(install):
    workflow = install(issues="write")
    with pytest.raises(ActionError, match="contents: read"):
        workflow.run("pull_request", workflow.pull_request({PATH: SOUND}))


def test_another_event_is_refused(workflow):
    with pytest.raises(ActionError, match="not GitHub's `pull_request` event"):
        workflow.run("pull_request", workflow.payload("opened"))


def test_a_change_to_many_resources_is_annotated_whole(workflow):
    files = {f"internal/w{n}/resource.go": framework().replace('"_widget"', f'"_w{n}"') for n in range(8)}
    result = workflow.run_command("pull_request", workflow.pull_request(files))
    assert (result.returncode, result.stdout.count("::warning file=")) == (0, 8)
