"""A stateful GitHub on loopback. It runs in its own thread, so tests can be plain synchronous code.

    def test_a_report_gets_a_comment(github):                  # the fixture; or `with FakeGitHub() as github`
        start_the_bot(env=github.environment)                  # APP_ID, PRIVATE_KEY, WEBHOOK_SECRET, GITHUB_API_URL
        github.webhooks.url = "http://127.0.0.1:3000/webhook"
        repo = github.create_repository().install()
        issue = repo.open_issue("Error: ...")                  # returns once the webhook is answered, or has failed
        github.wait_until(lambda: issue.bot_comments)
        issue.comment("/explain", by="maintainer")
        assert issue.labels == ["duplicate"]

| To | Use | In |
|---|---|---|
| Act as a person | methods of `Repo`, `Issue`, `Comment`, `Installation` | repos.py, issues.py, installations.py |
| Lose, repeat or reorder webhooks | `github.webhooks`: `muted()`, `held()`, `repeat()`, `deliveries` | webhooks.py |
| Break the API | `github.faults`: `fail()`, `drop()`, `secondary_limit()`, `hold()`, ... | faults.py |
| See what the bot asked | `github.requests`, `github.writes` | api.py |
| Call as a person; as a workflow | `github.personal_token`; `repo.workflow_token()` | server.py; repos.py |
| Link to a log | `github.uploads`: `gist()`, `attach()`; `github.downloads` | uploads.py |
| Be an older host | `github.api_versions`, `retired_api_versions`, `graphql` | api.py, graphql.py |

"maintainer" is an admin of every repository; anyone else can read, until `repo.roles` says otherwise. Times are whole
seconds, as on GitHub: pass `at=` where order matters. What happens in a repository before the App is installed is dated
a month back. The App's own writes come back as webhooks.

Every webhook, reply and request body is checked against GitHub's published schemas when the fake stops, which keeps
that cost out of the test's timing. A violation, or a call to an unknown route, fails the test. Load runs pass
`validate=False`. An async test that serves the webhook in its own loop sets `github.webhooks.wait = False`.
"""

from tests.fake_github.server import FakeGitHub

__all__ = ["FakeGitHub"]
