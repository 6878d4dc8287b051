"""The rows that drive the real server. Under load WRITE_INTERVAL is 0, so that jobs compete instead of sleeping."""

import resource
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks import reports
from tests.benchmarks.figures import RUNS, Figure, megabytes, ms
from tests.benchmarks.servers import bare_receiver, running_bot
from tests.benchmarks.traffic import Traffic, send

CONNECTIONS = 16
INSTALLATIONS = 20
BURST = 1000
STEADY_RATE, STEADY_SECONDS = 100, 60


def comment(directory):
    with running_bot(directory, WRITE_INTERVAL="") as (github, bot):  # the default
        repos, waits, requests = Traffic(github, bot, installations=3).repos, [], []
        for turn in range(15):  # a repository's turn comes after its pause between writes has passed
            before, started = len(github.requests), time.monotonic()
            issue = repos[turn % 3].open_issue(reports.typical(attribute=f"setting_{turn % 9}"))
            github.wait_until(lambda issue=issue: issue.labels)
            bot.settle()
            waits.append(next(it.time for it in github.writes[::-1] if it.path.endswith("/comments")) - started)
            requests.append(len(github.requests) - before)
        before = len(github.writes)
        repos[0].open_issue(reports.unrelated())
        bot.settle()
        writes = len(github.writes) - before
    wait = statistics.median(waits)
    yield Figure(
        "Webhook to comment, warm",
        f"median {ms(wait)}, at most {max(requests)} API requests; {writes} writes for an unrelated issue",
        "≤ 100 ms, ≤ 6 requests; no write",
        wait <= 0.1 and max(requests) <= 6 and not writes,
    )


def steady(directory):
    with running_bot(directory, WRITE_INTERVAL="0") as (github, bot), ThreadPoolExecutor(1) as pool:
        traffic, depths = Traffic(github, bot, INSTALLATIONS), []
        requests = traffic.mix(STEADY_RATE * STEADY_SECONDS)
        sending = pool.submit(send, bot.url, requests, connections=CONNECTIONS, rate=STEADY_RATE)
        while not sending.done():
            depths.append(bot.metric("tf_triage_queue_depth"))
            time.sleep(1)
        tail = _p99(sending.result())
        traffic.finish()
    first, last = statistics.median(depths[:15]), statistics.median(depths[-15:])
    yield Figure(
        f"{STEADY_RATE} deliveries a second, for a minute",
        f"p99 {ms(tail)}; {first:.0f} jobs queued at first, {last:.0f} at the end, {max(depths):.0f} at most",
        "≤ 100 ms; the queue does not grow",
        tail <= 0.1 and last <= first + STEADY_RATE // 10,  # a second's reports
    )


def flood(directory):
    with running_bot(directory, WRITE_INTERVAL="0") as (github, bot), bare_receiver(github) as bare_url:
        traffic, runs = Traffic(github, bot, INSTALLATIONS), []
        for _ in range(RUNS):
            requests = traffic.mix(3000)
            bare = len(requests) / _seconds_to_send(bare_url, requests)
            ours, jobs = _rates(bot, requests)
            runs.append((ours / bare, ours, bare, jobs))
            traffic.finish()
    ratio, ours, bare, jobs = map(statistics.median, zip(*runs, strict=True))
    measured = f"{ratio:.2f} of a bare receiver ({ours:,.0f} against {bare:,.0f} a second); {jobs:.0f} jobs a second"
    yield Figure("Acknowledgements in a flood, with jobs running", measured, "none", met=True)


def _p99(seconds):
    return statistics.quantiles(seconds, n=100)[-1]


def _rates(bot, requests):
    """Acknowledgements a second, and the jobs that ended meanwhile."""
    before, started = bot.metric("tf_triage_jobs_total"), time.perf_counter()
    rate = len(requests) / _seconds_to_send(bot.url, requests)
    return rate, (bot.metric("tf_triage_jobs_total") - before) / (time.perf_counter() - started)


def _seconds_to_send(url, requests):
    started = time.perf_counter()
    send(url, requests, connections=CONNECTIONS)
    return time.perf_counter() - started


def burst(directory):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4 * BURST, most_files), most_files))
    with running_bot(directory, WRITE_INTERVAL="0") as (github, bot):
        traffic, tails = Traffic(github, bot, INSTALLATIONS), []
        for _ in range(RUNS):
            tails.append(_p99(send(bot.url, traffic.mix(BURST), connections=BURST)))
            traffic.finish()
    tail = statistics.median(tails)
    yield Figure(f"A burst of {BURST:,}", f"p99 {ms(tail)}", "≤ 1 s", tail <= 1)


def large_body(directory):
    with running_bot(directory, WRITE_INTERVAL="0") as (github, bot):
        traffic, taken = Traffic(github, bot, installations=3), []
        repo = github.create_repository().install()
        github.webhooks.wait = False
        for body in reports.LONG_BODIES.values():
            others = traffic.mix(300)
            issue = repo.open_issue(body(256 * 1024))
            while others and not issue.bot_comments:
                taken += send(bot.url, others[:10], connections=1, pause=0.01)
                del others[:10]
            assert issue.bot_comments, "the other deliveries ran out first"
            send(bot.url, others, connections=1)
            traffic.finish()
    measured = f"the slowest of {len(taken)} took {ms(max(taken))}"
    yield Figure("Other acknowledgements, with a 256 KB body in progress", measured, "< 250 ms", max(taken) < 0.25)


def memory(directory):
    with running_bot(directory, WRITE_INTERVAL="0") as (github, bot):
        traffic, sizes = Traffic(github, bot, INSTALLATIONS), []
        for _ in range(10):
            send(bot.url, traffic.mix(1000), connections=CONNECTIONS)
            traffic.finish()
            sizes.append(megabytes(bot.process, "VmRSS"))
    halfway, last = statistics.median(sizes[3:6]), statistics.median(sizes[-3:])
    yield Figure(
        "Memory after 10,000 deliveries",
        f"{last:.0f} MB; {halfway:.0f} MB after 5,000",
        "≤ 200 MB, and flat (within 5%)",
        last <= 200 and last <= 1.05 * halfway,
    )
