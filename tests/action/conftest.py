import pytest

from tests.action.runner import Workflow


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("bot.action.visits.LAG_SECONDS", (0, 0))
    monkeypatch.setattr("bot.action.visits.LATE_WRITE_SECONDS", 0)
    monkeypatch.setattr("bot.pipeline.triggers.RETRY_SECONDS", (0.001, 90, 900, 3600))
    monkeypatch.setattr("bot.github.retrying.WAITS", (0, 0, 0))


@pytest.fixture
def repo(github):
    """What happens in it before `install` is dated a month back."""
    return github.create_repository()


@pytest.fixture
def install(repo, tmp_path):
    return lambda **permissions: Workflow(repo, tmp_path / "runner", **permissions)


@pytest.fixture
def workflow(install):
    return install()
