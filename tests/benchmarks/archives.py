"""What a provider's source costs the real server, with a cold cache and with a warm one.

    git -C terraform-provider-NAME archive --prefix=top/ --output=/tmp/provider.tar.gz HEAD
    python -m tests.benchmarks.archives /tmp/provider.tar.gz RESOURCE_TYPE ATTRIBUTE

The archive stands for both the reporter's release and the default branch, so it is fetched and unpacked twice.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from bot.github.app import GitHubApp
from bot.github.session import open_session
from bot.pipeline.provider_cache import ProviderCache
from bot.provider.files.packed import PackedTree
from bot.provider.inquiry import Inquiry, Subject
from tests import samples
from tests.benchmarks.figures import megabytes, ms
from tests.benchmarks.servers import running_bot


async def in_this_process(github, repo, inquiry):
    async with open_session() as session:
        app = GitHubApp(session, api_url=github.api_url, app_id=str(github.app.id), private_key=github.app.private_key)
        api = app.repository(repo.installation.id, repo.id, repo.full_name)
        started = time.perf_counter()
        tree = PackedTree(packed := await api.archive(repo.refs["main"]))
        kept = f"{len(tree.paths):,} files of {tree.size / 1e6:.1f} MB, held in {len(packed) / 1e6:.1f} MB"
        print(f"One archive, fetched and unpacked: {time.perf_counter() - started:.2f} s; {kept}")

        cache, times = ProviderCache(deadline=600), []
        await cache.knowledge(api, inquiry)
        asked = len(github.requests)
        for _ in range(15):
            started = time.perf_counter()
            await cache.knowledge(api, inquiry)
            times.append(time.perf_counter() - started)
        print(f"Warm, the provider's files: {ms(statistics.median(times))}, {len(github.requests) - asked} requests")
        await cache.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("archive", "resource_type", "attribute"):
        parser.add_argument(name)
    options = parser.parse_args()
    provider, archive = options.resource_type.partition("_")[0], Path(options.archive).read_bytes()
    report = samples.with_version(samples.CASE_CHANGE, "1.2.0").replace("example_cache", options.resource_type)
    report = report.replace(".tier", f".{options.attribute}").replace("example/example", f"example/{provider}")

    with tempfile.TemporaryDirectory() as directory, running_bot(Path(directory)) as (github, bot):
        repo = github.create_repository(f"example/terraform-provider-{provider}")
        repo.archives = {repo.put_files({}, tag=tag): archive for tag in ("v1.2.0", None)}
        repo.install()
        bot.settle()
        idle, started, issue = megabytes(bot.process, "VmRSS"), time.perf_counter(), repo.open_issue(report)
        github.wait_until(lambda: issue.bot_comments)
        first = time.perf_counter() - started
        github.wait_until(lambda: ".go#L" in issue.bot_comments[0].body, timeout=300)
        print(f"Cold, the comment: {first:.1f} s; with its places: {time.perf_counter() - started:.1f} s")
        print(f"The server's memory: {idle:.0f} MB before, {megabytes(bot.process, 'VmHWM'):.0f} MB at most")
        inquiry = Inquiry((Subject(options.resource_type),), provider, "1.2.0")
        asyncio.run(in_this_process(github, repo, inquiry))


if __name__ == "__main__":
    main()
