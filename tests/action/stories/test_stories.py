"""After the same story, the server and the Action show the same comments, labels and reactions."""

import os
from contextlib import closing

import pytest

from tests.action.stories.sides import ServerProcess, ServerWithoutWaits
from tests.action.stories.telling import Story
from tests.fake_github import FakeGitHub

FIRST = int(os.environ.get("FIRST_STORY") or 0)
SEEDS = range(FIRST, FIRST + int(os.environ.get("STORIES") or 20))
ONCE_FAILED = (103, 192, 1223, 1458, 1477, 1517, 1618, 1680, 1928, 2282, 5040, 5253, 7214, 7256, 7463, 7728)


def assert_same(story):
    difference = story.tell()
    assert not difference, "\n".join(["", *story.told, difference])


@pytest.mark.parametrize("seed", sorted({*SEEDS, *ONCE_FAILED}))
def test_a_story(engine, tmp_path, seed):
    with FakeGitHub(validate=False) as github, closing(ServerWithoutWaits(github, engine)) as server:
        github.anonymous_quota.remaining = 1_000_000
        assert_same(Story(github, server, tmp_path, seed, own_words=seed not in ONCE_FAILED))


@pytest.mark.parametrize("seed", [1, 2])
def test_a_story_through_the_real_server(github, bot, tmp_path, seed):
    github.anonymous_quota.remaining = 1_000_000
    assert_same(Story(github, ServerProcess(github, bot), tmp_path / "runner", seed, reads_fail=False))
