"""Reports of one bug, gathered under the first of them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from bot.provider.versions import parse_version
from bot.triage.history import Entry, Lead


@dataclass(frozen=True, slots=True)
class Cluster:
    lead: Lead
    entries: tuple[Entry, ...]  # the first report first

    @property
    def versions(self) -> list[str]:
        """The oldest and the newest provider version reported."""
        named = (parse_version(entry.lead.provider_version) for entry in self.entries if entry.lead)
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
        Cluster(lead, tuple(group))
        for group in groups.values()
        if len(group) > 1 and (lead := next((entry.lead for entry in group if entry.lead), None))
    ]
    return sorted(found, key=lambda cluster: -len(cluster.entries))
