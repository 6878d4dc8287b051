import pytest

from bot.github.app import Whereabouts
from bot.github.errors import Gone, Rejected
from bot.github.hosts import api_url_of, web_url_of
from tests.fake_github.world import new_key, pem_of


async def test_the_app_describes_itself(app, github):
    github.webhooks.url = f"{github.url}/webhook"

    assert [(await app.identity()).login for _ in range(2)] == ["tf-triage[bot]"] * 2
    assert len(github.requests) == 1
    assert (await app.details()).permissions == github.app.permissions
    assert (await app.hook_config()).url == github.webhooks.url


async def test_the_key_of_another_app_is_rejected(make_app):
    with pytest.raises(Rejected, match="401"):
        await make_app(private_key=pem_of(new_key())).details()


async def test_installations_and_all_their_repositories(app, github):
    repos = [github.create_repository(f"example/r{number}") for number in range(101)]
    installed = github.install(*repos, selection="all")
    github.create_repository("example/without")

    [found] = await app.installations()
    assert (found.id, found.created_at, found.repository_selection) == (installed.id, installed.created_at, "all")
    assert await app.installation(found.id) == await app.installation_for("example/r7") == found
    assert [it.id for it in await app.installation_repositories(found.id)] == [repo.id for repo in repos]
    with pytest.raises(Gone):
        await app.installation_for("example/without")


async def test_failed_deliveries_are_listed_newest_first_and_sent_again(app, github, repo):
    issue = repo.open_issue()
    for _ in range(100):
        github.webhooks.repeat(new_id=True)
    issue.close()

    deliveries = [delivery async for delivery in app.deliveries()]
    newest = deliveries[0]
    assert [it.id for it in deliveries] == [it.id for it in reversed(github.webhooks.deliveries)]
    assert (newest.event, newest.action, newest.succeeded) == ("issues", "closed", False)

    await app.redeliver(newest.id)
    assert (github.webhooks.last().guid, github.webhooks.last().redelivery) == (newest.guid, True)


@pytest.mark.parametrize("move", ["none", "rename", "account", "transfer", "name taken"])
async def test_a_repository_is_found_wherever_it_has_gone(app, github, repo, move):
    before = Whereabouts(repo.installation.id, repo.full_name)
    if move in ("rename", "name taken"):
        repo.rename("renamed")
    if move == "name taken":
        repo.installation.add(github.create_repository(before.full_name))
    if move == "account":
        repo.installation.rename_account("new-name")
    if move == "transfer":
        repo.transfer(github.install(github.create_repository("buyer/other")))

    assert await app.locate(repo.id, before) == (repo.installation.id, repo.full_name)


@pytest.mark.parametrize("loss", ["delete", "remove", "uninstall"])
async def test_a_repository_out_of_sight_is_not_found(app, repo, loss):
    installation = repo.installation
    {"delete": repo.delete, "remove": lambda: installation.remove(repo), "uninstall": installation.uninstall}[loss]()

    assert await app.locate(repo.id, Whereabouts(installation.id, repo.full_name)) is None


@pytest.mark.parametrize(
    ("web", "api"),
    [
        ("https://github.com", "https://api.github.com"),
        ("https://acme.ghe.com", "https://api.acme.ghe.com"),
        ("https://api.example.com:8443", "https://api.example.com:8443/api/v3"),
    ],
)
def test_web_and_api_addresses(web, api):
    assert (api_url_of(web + "/owner/name"), web_url_of(api + "/")) == (api, web)
