"""Reports of one bug, gathered under the first of them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from bot.provider.versions import parse_version
from bot.triage.history import Entry, Gist


@dataclass(frozen=True, slots=True)
class Cluster:
    gist: Gist
    entries: tuple[Entry, ...]  # the first report first

    @property
    def versions(self) -> list[str]:
        """The oldest and the newest provider version reported."""
        named = (parse_version(entry.gist.provider_version) for entry in self.entries if entry.gist)
        known = sorted(set(filter(None, named)))
        return [str(version) for version in dict.fromkeys(known[:1] + known[-1:])]


def clusters_of(entries: Iterable[Entry]) -> list[Cluster]:
    """Those of two reports or more, the largest first. A regression belongs with the bug that came back."""
    root_of: dict[int, int] = {}
    groups: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.number):
        earlier = entry.duplicate_of or entry.regression_of
        root_of[entry.number] = root_of.get(earlier or entry.number, entry.number)
        groups[root_of[entry.number]].append(entry)
    found = [
        Cluster(gist, tuple(group))
        for group in groups.values()
        if len(group) > 1 and (gist := next((entry.gist for entry in group if entry.gist), None))
    ]
    return sorted(found, key=lambda cluster: -len(cluster.entries))
