"""How many release headings parse, and a seeded sample of suggestions to judge.

    python -m tests.benchmarks.changelogs [--seed N] [--sample N] OWNER__terraform-provider-NAME.md ...

A question is a resource type and one word that share a line of the changelog. Every such pair is asked, whatever the
line says, if the word is quoted, has an underscore or is quoted anywhere else in the file. The sample is drawn from
the answers, from each file in turn.
"""

import argparse
import random
import re
from itertools import chain, islice, zip_longest
from pathlib import Path

from bot.provider.changelog.fixes import FixEntry
from bot.provider.changelog.parsing import parse_changelog
from bot.provider.knowledge import ProviderKnowledge
from bot.provider.names import provider_name
from bot.terraform.errors.consistency import INCONSISTENT_RESULT

HEADING = re.compile(r"^#+ \W*(?:\w+ )?v?(\d+\.\d+\S*)", re.M)
NAME = r"[a-z][a-z0-9_]*(?:\.[a-z][a-z0-9_]*)*"


def questions(text, provider):
    quoted = set(re.findall(rf"`({NAME})`", text))
    for line in re.sub(r"https?://\S+", "", text).splitlines():
        words = set(re.findall(rf"\b{NAME}", line))
        scopes = set(re.findall(r"\*\*(\w+):\*\*", line))
        types = {word for word in words if word.startswith(f"{provider}_")}
        attributes = {word for word in words - types - scopes if "_" in word or word in quoted}
        types |= {f"{provider}_{scope}" for scope in scopes - types}
        yield from ((resource_type, attribute) for resource_type in types for attribute in attributes)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("changelogs", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--sample", type=int, default=50)
    options = parser.parse_args()

    pools = []
    print("| Provider | Headings parsed | With a date | Suggestions |")
    for path in options.changelogs:
        text, provider = path.read_text(), provider_name(path.stem.rpartition("__")[2])
        changelog = parse_changelog(text)
        headings, parsed = HEADING.findall(text), {release.version for release in changelog.releases}
        knowledge = ProviderKnowledge(changelog=changelog)
        in_full = {FixEntry.of(entry): entry.text for entry in changelog.entries}
        pool = [
            (resource_type, attribute, fix.version, in_full[fix])
            for resource_type, attribute in sorted(set(questions(text, provider)))
            for fix in knowledge.fixes(resource_type, [attribute], INCONSISTENT_RESULT)
        ]
        random.Random(options.seed).shuffle(pool)
        pools.append(pool)
        dated = sum(release.released_on is not None for release in changelog.releases)
        print(f"| {provider} | {sum(name in parsed for name in headings)}/{len(headings)} | {dated} | {len(pool)} |")

    sample = islice(filter(None, chain.from_iterable(zip_longest(*pools))), options.sample)
    for number, (resource_type, attribute, version, text) in enumerate(sample, 1):
        print(f"{number}. {resource_type} · {attribute} · {version}: {text}")


if __name__ == "__main__":
    main()
