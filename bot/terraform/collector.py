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
        return [replace(report, changes=_stated(known.values())) for report, known in self._reports.values()]


def _stated(changes: Iterable[Change]) -> tuple[Change, ...]:
    """Drop the cut-off copy of a message when a whole one is there."""
    changes = tuple(changes)
    return tuple(change for change in changes if change.reason is not Reason.UNSTATED) or (
        tuple(change for change in changes if change.path.steps) or changes
    )
