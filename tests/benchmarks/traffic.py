"""Webhooks made beforehand, and a sender light enough that the receiver is what is measured."""

import asyncio
import gc
import itertools
import random
import re
import time

from yarl import URL

from tests.benchmarks import reports

_SCHEMA = """package provider

import "github.com/hashicorp/terraform-plugin-framework/resource/schema"

func (r *cacheResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_cache"
}

func (r *cacheResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{"tier": schema.StringAttribute{Optional: true}}}
}
"""
_PROVIDER_FILES = {
    "internal/provider/cache_resource.go": _SCHEMA,
    "docs/resources/cache.md": "# example_cache (Resource)\n",
    "CHANGELOG.md": "## 1.4.0 (March 2, 2026)\n\nBUG FIXES:\n\n* resource/example_cache: Fix a diff on `tier`\n",
}


class Traffic:
    """Providers' repositories, each in an installation of its own, that the bot has already worked in."""

    def __init__(self, github, bot, installations):
        self._github, self._bot, self._random = github, bot, random.Random(1)
        self._reports = []
        self.repos = [github.create_repository(f"owner{n}/terraform-provider-example") for n in range(installations)]
        for repo in self.repos:
            repo.put_files(_PROVIDER_FILES, tag="v1.2.0")
            self._reports += [repo.install().open_issue(reports.typical()), repo.open_issue(reports.typical())]
        self.finish()

    def mix(self, count):
        """Requests, as bytes. One in ten is a new report; the rest is talk and housekeeping that needs no work."""
        with self._github.webhooks.held() as deliveries:
            for _ in range(count // 10):
                issue = self._random.choice(self.repos).open_issue(reports.typical(*reports.skewed_place(self._random)))
                self._reports.append(issue)
                for _ in range(5):
                    comment = issue.comment("We see this too, since the last release. Is there any news? " * 4)
                comment.edit("Never mind: that was another error.")
                comment.delete()
                issue.label("bug")
                issue.label("service/cache")
        assert len(deliveries) == count
        return [self._request(delivery) for delivery in deliveries]

    def finish(self):
        """Wait for the jobs, and see that each report has its comment."""
        self._bot.settle(timeout=180)
        assert all(len(issue.bot_comments) == 1 for issue in self._reports)

    def _request(self, delivery):
        body = delivery.body
        headers = self._github.webhooks.headers(delivery) | {"host": "localhost", "content-length": len(body)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"POST /webhook HTTP/1.1\r\n{lines}\r\n".encode() + body


def send(url, requests, *, connections, pause=0, rate=None):
    """The seconds that each request took, a connection's first with the time to connect.

    At a `rate` a second, each counts from when it was due, so that a slow answer cannot hide those that waited for it.
    """
    address, waiting, taken, opening = URL(url), enumerate(requests), [], time.perf_counter()

    async def connection(first):
        started = time.perf_counter()
        reader, writer = await asyncio.open_connection(address.host, address.port)
        for position, request in itertools.chain([first], waiting):
            if rate:
                started = opening + position / rate
                await asyncio.sleep(started - time.perf_counter())
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 20"), head
            await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
            taken.append(time.perf_counter() - started)
            await asyncio.sleep(pause)
            started = time.perf_counter()
        writer.close()

    async def all_at_once():
        async with asyncio.timeout(120):
            await asyncio.gather(*(connection(first) for first in list(itertools.islice(waiting, connections))))

    gc.freeze()  # a collection over the fake GitHub's history would count as the receiver's time
    asyncio.run(all_at_once())
    gc.unfreeze()
    return taken
