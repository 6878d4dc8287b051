import subprocess

import pytest

from bot.cli.checkout import Checkout
from bot.provider.files.selection import MAX_FILE_BYTES
from tests.provider.samples import FILES, OLD_WIDGET, WIDGET, WIDGET_PATH, inquiry, line_of, write
from tests.provider.widgets import GO_MOD, PATH, READ_NOTE, changed, decide, framework, panic, sdk


def git(directory, *arguments):
    options = ["-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.check_output(["git", *options, *arguments], cwd=directory, text=True).strip()


def know(directory, version=None):
    return Checkout(directory).knowledge(inquiry(version=version))


@pytest.fixture
def clone(tmp_path):
    git(write(tmp_path, {WIDGET_PATH: OLD_WIDGET}), "init", "--quiet")
    git(tmp_path, "remote", "add", "origin", "git@github.com:example/terraform-provider-example.git")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-m", "First")
    git(tmp_path, "tag", "v1.0.0")
    git(write(tmp_path, FILES), "add", ".")
    git(tmp_path, "commit", "-m", "Second")
    return tmp_path


def test_a_plain_directory_gives_facts_without_links(tmp_path):
    knowledge = know(write(tmp_path, FILES), "1.0.0")

    assert knowledge.sources["example_widget"].attributes["region"].optional
    assert (knowledge.source_url, knowledge.at_release) == (None, None)
    assert [(fix.version, fix.url) for fix in knowledge.fixes("example_widget", ["region"])] == [("2.0.0", None)]


def test_the_source_is_from_the_reporters_tag_and_the_changelog_from_today(clone):
    knowledge = know(clone, "1.0.0")

    blob = "https://github.com/example/terraform-provider-example/blob"
    assert knowledge.sources["example_widget"].attributes["region"].required
    assert (knowledge.source_url, knowledge.at_release) == (f"{blob}/{git(clone, 'rev-parse', 'v1.0.0')}", "1.0.0")
    [fix] = knowledge.fixes("example_widget", ["region"])
    assert fix.url == f"{blob}/{git(clone, 'rev-parse', 'HEAD')}/CHANGELOG.md?plain=1#L9"


def test_a_token_in_the_remote_stays_out_of_links(clone):
    git(clone, "remote", "set-url", "origin", "https://ana:secret@github.com/a/b")
    assert know(clone).source_url == f"https://github.com/a/b/blob/{git(clone, 'rev-parse', 'HEAD')}"


def test_uncommitted_changes_are_read_but_not_linked(clone):
    knowledge = know(write(clone, {WIDGET_PATH: "\n" + WIDGET}))
    assert (knowledge.sources["example_widget"].attributes["region"].line, knowledge.source_url) == (10, None)


def test_a_huge_file_is_left_unread(tmp_path):
    knowledge = know(write(tmp_path, FILES | {WIDGET_PATH: WIDGET + " " * MAX_FILE_BYTES}))
    assert not knowledge.sources
    assert knowledge.fixes("example_widget", ["region"])


async def test_it_can_be_called_inside_an_event_loop(tmp_path):
    assert "example_widget" in know(write(tmp_path, FILES)).sources


def comment_after(directory, released, today, text):
    git(write(directory, {PATH: released, "go.mod": GO_MOD}), "init", "--quiet")
    git(directory, "add", ".")
    git(directory, "commit", "-m", "First")
    git(directory, "tag", "v1.0.0")
    return decide(write(directory, {PATH: today}), f"Provider version: 1.0.0\n\n{text}").comment


@pytest.mark.parametrize(
    ("read", "said"),
    [(f"log()\n{READ_NOTE}", "This code is unchanged on main."), ("", "This code has changed since.")],
)
def test_the_comment_says_whether_the_code_has_changed_since_the_release(tmp_path, read, said):
    assert said in comment_after(tmp_path, framework(), framework(read=read), changed("null", ""))


def test_the_comment_says_where_a_panics_statement_is_now(tmp_path):
    statement = 'd.Set("note", *widget.Note)'
    released, today = sdk(read=statement), sdk(read="log()\n" * 77 + statement)
    comment = comment_after(tmp_path, released, today, panic("readWidget", line_of(released, statement)))

    assert f"the statement is still there on main, at line {line_of(today, statement)}." in comment
    assert "```diff" in comment


def test_a_patch_takes_the_place_of_the_stock_example(tmp_path):
    patched = decide(write(tmp_path, {PATH: framework(), "go.mod": GO_MOD}), changed("West", "west")).comment
    unpatched = decide(write(tmp_path, {"go.mod": ""}), changed("West", "west")).comment
    assert [("```diff" in one, "```go" in one) for one in (patched, unpatched)] == [(True, False), (False, True)]
