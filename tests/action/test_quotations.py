"""Whose words are whose: quotations in the author's replies, and in a maintainer's note."""

from textwrap import indent

import pytest

from tests import samples


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_strangers_output_that_the_author_quotes_gets_no_diagnosis(github, workflow, is_linked):
    theirs = github.uploads.attach("apply.log", samples.CASE_CHANGE) if is_linked else samples.CASE_CHANGE
    issue = workflow.open_issue(samples.UNRELATED)
    workflow.say(issue, theirs, by="passer-by")
    workflow.say(issue, f"{indent(theirs, '> ', bool)}\n\nThat is unrelated", by="reporter")
    assert (issue.bot_comments, issue.labels) == ([], [])
    assert not [request for request in github.requests if "apply.log" in request.path]

    workflow.say(issue, indent(samples.COUNTER, "> ", bool), by="reporter")
    [comment] = issue.bot_comments
    assert "example_rule" in comment.body and "example_cache" not in comment.body


@pytest.mark.parametrize("by", ["reporter", "maintainer"])
def test_a_note_keeps_its_quotation_and_links_to_its_image(workflow, by):
    issue = workflow.open_issue(samples.CASE_CHANGE, by=by)
    workflow.say(issue, "The provider is at fault here", by="passer-by")
    image = '<img width="60" alt="Image" src="https://example.test/a.png" />'
    workflow.say(issue, f"/explain note\n> The provider is at fault here\n\nIt is the API.\n\n{image}")
    shown = "> > The provider is at fault here\n>\n> It is the API.\n>\n> [Image](https://example.test/a.png)\n"
    assert f"):**\n\n{shown}" in issue.bot_comments[0].body
