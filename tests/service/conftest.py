import pytest


@pytest.fixture
def repo(github, bot):
    """A repository that the App is installed in, with its (empty) history indexed."""
    installed = github.create_repository().install()
    bot.settle()
    return installed


@pytest.fixture
def configured(github, bot):
    """Installs the App in a new repository that has these settings."""

    def install(settings):
        repository = github.create_repository(f"owner{len(github.repos)}/terraform-provider-example")
        repository.put_files({".github/tf-triage.yml": settings})
        repository.install()
        bot.settle()
        return repository

    return install


@pytest.fixture
def say(bot):
    def comment(issue, body, by="maintainer"):
        posted = issue.comment(body, by=by)
        bot.settle()
        return posted

    return comment
