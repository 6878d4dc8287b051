"""A server acknowledges only what it has stored for good."""

import resource

import pytest

from tests import samples
from tests.running import run_command


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/bot.db"


def test_a_second_server_on_one_sqlite_file_refuses_to_start(github, bot, tmp_path):
    (tmp_path / "link.db").symlink_to("bot.db")
    for name in ("bot.db", "link.db"):
        settings = github.environment | {"PORT": "0", "DATABASE_URL": f"sqlite:///{name}"}
        result = run_command("serve", cwd=tmp_path, settings=settings)
        assert result.returncode == 2
        assert "another server is already using the SQLite file" in result.stderr
    assert bot.request("/readyz")[0] == 200


@pytest.mark.parametrize("deleted", ["bot.db*", "bot.db-wal"])
def test_with_its_file_deleted_it_refuses_deliveries_and_gets_them_after_a_restart(
    github, bot, repo, tmp_path, deleted
):
    for file in tmp_path.glob(deleted):
        file.unlink()
    outage = github.faults.fail(path="^/repos/", probability=1)
    issue = repo.open_issue(samples.CASE_CHANGE)
    assert github.webhooks.last().status == 503
    assert bot.request("/readyz") == (503, "the database file was deleted or replaced; restart the server\n")

    bot.kill()
    outage.release()
    bot.start()
    github.wait_until(lambda: issue.bot_comments)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_with_no_room_to_write_it_is_not_ready_until_there_is(github, bot, repo, tmp_path):
    """A limit on the size of the server's files stands in for a full disk."""
    unlimited = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    size = (tmp_path / "bot.db-wal").stat().st_size
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size, unlimited[1]))

    def is_refused():
        repo.open_issue(samples.UNRELATED)
        return github.webhooks.last().status == 503

    github.wait_until(is_refused)
    assert [bot.request(path)[0] for path in ("/readyz", "/readyz", "/healthz")] == [503, 503, 200]

    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert bot.request("/readyz")[0] == 200
    assert not is_refused()
