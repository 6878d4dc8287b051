from contextlib import closing

import pytest

from tests.action.stories.sides import ActionSide, ServerSide, ServerWithoutWaits
from tests.service.test_provider_knowledge import FILES


@pytest.fixture(params=["server", "action", "action-with-a-cache"])
def side(request, github, engine, repo, tmp_path):
    repo.put_files(FILES, tag="v1.2.0")
    github.anonymous_quota.remaining = 1000
    if request.param == "server":
        with closing(ServerWithoutWaits(github, engine)) as server:
            yield ServerSide(repo, server)
    else:
        action = ActionSide(repo, tmp_path / "runner", has_schedule=request.param != "action")
        action.catch_up()
        yield action
