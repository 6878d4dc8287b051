"""Reports of one bug, gathered under the first of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.provider.versions import parse_version
from bot.triage.history import Entry, Lead


@dataclass(frozen=True, slots=True)
class Cluster:
    lead: Lead
    entries: tuple[Entry, ...]  # the original first, then by number

    @property
    def versions(self) -> list[str]:
        """The oldest and the newest provider version reported."""
        named = (parse_version(entry.version) for entry in self.entries)
        known = sorted(set(filter(None, named)))
        return [str(version) for version in dict.fromkeys(known[:1] + known[-1:])]


def clusters_of(entries: Iterable[Entry], smallest: int = 2) -> list[Cluster]:
    """The largest first. A regression belongs with the bug that came back."""
    by_number = {entry.number: entry for entry in entries}
    roots: dict[int, int] = {}
    groups: defaultdict[int, list[Entry]] = defaultdict(list)
    for number in sorted(by_number):
        groups[_root(number, by_number, roots)].append(by_number[number])
    found = []
    for root, group in groups.items():
        group.sort(key=lambda entry: entry.number != root)
        if len(group) >= smallest and (lead := next((entry.lead for entry in group if entry.lead), None)):
            found.append(Cluster(lead, tuple(group)))
    return sorted(found, key=lambda cluster: -len(cluster.entries))


def _root(number: int, entries: Mapping[int, Entry], roots: dict[int, int]) -> int:
    """A maintainer may name a later issue as the original, and two may name each other."""
    chain: dict[int, None] = {}
    while number not in roots and number not in chain:
        chain[number] = None
        earlier = entries[number].original or entries[number].regression_of
        if earlier is None or earlier not in entries:
            break
        number = earlier
    root = roots.get(number, number)
    roots.update(dict.fromkeys(chain, root))
    return root
