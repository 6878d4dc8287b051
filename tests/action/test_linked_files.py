"""What the comment says of linked files that are packed, skipped or read in part."""

import gzip

import pytest

from tests import samples
from tests.github.test_linked_logs import zipped

NOTICE = "A linked log could not be read"
LOG = samples.CASE_CHANGE


@pytest.mark.parametrize(
    ("name", "content"),
    [("apply.zip", zipped({"apply.log": LOG})), ("apply.log.gz", gzip.compress(LOG.encode())), ("apply.debug", LOG)],
    ids=["zip", "gzip", "debug"],
)
def test_an_attached_log_is_diagnosed_and_a_picture_needs_no_notice(workflow, github, name, content):
    issue = workflow.open_issue(f"{github.uploads.attach(name, content)} {github.uploads.attach('screen.png', '')}")

    [comment] = issue.bot_comments
    assert "Likely cause" in comment.body and NOTICE not in comment.body


def test_the_comment_says_that_an_attachment_was_skipped(workflow, github):
    issue = workflow.open_issue(f"{github.uploads.attach('a.log', LOG)} {github.uploads.attach('more.pdf', '%PDF')}")

    [comment] = issue.bot_comments
    assert "Likely cause" in comment.body and NOTICE in comment.body


def test_the_comment_says_that_a_gist_may_have_more_files(workflow, github):
    github.anonymous_quota.remaining = 0
    issue = workflow.open_issue(github.uploads.gist({"a.log": LOG, "b.log": "more"}))

    [comment] = issue.bot_comments
    assert "Likely cause" in comment.body and NOTICE in comment.body
