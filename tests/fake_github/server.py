"""The fake's thread, and the object that tests hold."""

import asyncio
import functools
import threading
import time

from aiohttp import web

from tests.fake_github import api, shapes
from tests.fake_github.faults import Faults
from tests.fake_github.installations import Installation, Quota
from tests.fake_github.pages import Pages
from tests.fake_github.repos import Repo
from tests.fake_github.schemas import Checks
from tests.fake_github.uploads import Uploads
from tests.fake_github.webhooks import Webhooks
from tests.fake_github.world import World


class FakeGitHub(World):
    personal_token = "ghp_token-of-the-maintainer"

    def __init__(self, *, validate=True):
        super().__init__()
        self.checks = Checks(validate)
        self.webhooks = Webhooks(self)
        self.faults = Faults()
        self.uploads = Uploads(self)
        self.requests, self.downloads = [], []  # to the API; for gists, attachments and archives
        self.api_versions, self.retired_api_versions, self.sunset = {"2026-03-10", "2022-11-28"}, set(), None
        self.graphql, self.graphql_quota = "on", Quota(resource="graphql")
        self.personal_quota, self.anonymous_quota = Quota(), Quota(60, 60)
        self.manifest, self.manifest_codes = None, set()

    @property
    def environment(self):
        """The settings of a bot that is registered here."""
        return {
            "APP_ID": str(self.app.id),
            "PRIVATE_KEY": self.app.private_key,
            "WEBHOOK_SECRET": self.app.webhook_secret,
            "GITHUB_API_URL": self.api_url,
        }

    @property
    def writes(self):
        """The requests that tried to change a repository."""
        return [request for request in self.requests if request.is_write]

    def create_repository(self, full_name="example/terraform-provider-example", *, private=False):
        self.repos.append(repo := Repo(self, full_name, private=private))
        return repo

    def install(self, *repos, at=None, selection="selected"):
        with self.webhooks.awaited(), self.lock:
            return Installation(self, repos, at=at, selection=selection)

    def rename_app(self, slug):
        """What the App has written shows under its new name."""
        with self.lock:
            old, self.app.slug = self.app.login, slug
            for issue in (issue for repo in self.repos for issue in repo.issues.values()):
                for written in (issue, *issue.comments):
                    written.author = self.app.login if written.author == old else written.author
                for event in issue.events:
                    if event["actor"] and event["actor"]["login"] == old:
                        event["actor"] = shapes.user(self, self.app.login)

    def wait_until(self, condition, timeout=30):
        """Returns the condition's first true value."""
        deadline = time.monotonic() + timeout
        while not (value := condition()):
            if time.monotonic() > deadline:
                last = "".join(f"\n  {it.method} {it.path} -> {it.status}" for it in self.requests[-15:])
                raise AssertionError(f"Still not so after {timeout} s. The last requests:{last or ' none'}")
            time.sleep(0.01)
        return value

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(listening)), daemon=True)
        self._thread.start()
        assert listening.wait(30), "the fake GitHub did not start"
        return self

    def __exit__(self, error_type, *_):
        self.faults.clear()
        self._stop()
        self._thread.join()
        if not error_type and (problems := self.checks.take_problems()):
            raise AssertionError("\n".join(["The fake GitHub objects:", *problems[:20]]))

    async def _serve(self, listening):
        stopping = asyncio.Event()
        self._stop = functools.partial(asyncio.get_running_loop().call_soon_threadsafe, stopping.set)
        app = web.Application()
        served = "/{path:(?:api|gist|user-attachments|storage|_codeload|login)(?:/.*)?}"
        app.add_routes([web.route("*", served, functools.partial(api.handle, self))])
        app.add_routes(Pages(self).routes())
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        await self.webhooks.start()
        listening.set()
        await stopping.wait()
        await runner.cleanup()
        await self.webhooks.stop()
