"""Gathers messages into one report for each signature and resource instance."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace

from bot.terraform.limits import MAX_CHANGES, MAX_REPORTS, Budget
from bot.terraform.report import Change, Reason, Report, Signature


class Collector:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._reports: dict[Hashable, tuple[Report, dict[str, Change]]] = {}
        self._counts: Counter[Signature] = Counter()

    def add(self, report: Report, instance: Hashable, changes: Iterable[Change]) -> None:
        key = (report.signature, instance)
        if key not in self._reports:
            if not self._budget.allows(self._counts[report.signature], MAX_REPORTS):
                return
            self._counts[report.signature] += 1
        first, known = self._reports.get(key, (report, {}))
        if first.prose_only or (report.provider and not first.provider):
            first = report
        self._reports[key] = first, known
        for change in changes:
            if not self._budget.allows(len(known), MAX_CHANGES):
                break
            known.setdefault(repr(change), change)  # people paste one error twice, and warnings repeat

    def reports(self) -> list[Report]:
        for signature in self._counts:
            self._join_headless(signature)
        return [replace(report, changes=_stated(known.values())) for report, known in self._reports.values()]

    def _join_headless(self, signature: Signature) -> None:
        """A message whose address was cut off belongs with the others, if they are all about one instance."""
        if self._counts[signature] == 2 and (headless := self._reports.pop((signature, ()), None)):
            key, (report, known) = next(item for item in self._reports.items() if item[1][0].signature == signature)
            self._reports[key] = headless[0] if report.prose_only else report, headless[1] | known


def _stated(changes: Iterable[Change]) -> tuple[Change, ...]:
    """Drop the cut-off copy of a message when a whole one is there."""
    changes = tuple(changes)
    return tuple(change for change in changes if change.reason is not Reason.UNSTATED) or (
        tuple(change for change in changes if change.path.steps) or changes
    )
