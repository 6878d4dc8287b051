"""The one path from a decision to writes: the comment, then the labels, then the reactions.

A run may be cut off anywhere. The next one reads the issue again, and writes only what is still missing.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.github.errors import Forbidden, NotFound, Rejected
from bot.github.repository import RepositoryApi
from bot.pipeline.ports import WritableTracker
from bot.triage.decide import Decision
from bot.triage.footprint import Footprint, Identity, digest_of
from bot.triage.labels import label_style
from bot.triage.thread import DIAGNOSIS_MARKER
from bot.triage.writes import Writes

KeepFootprint = Callable[[Footprint], Awaitable[None]]


async def carry_out(
    tracker: WritableTracker,
    decision: Decision,
    writes: Writes,
    footprint: Footprint | None,
    keep: KeepFootprint,
) -> list[str]:
    """Returns the labels that GitHub refused. `keep` is given `footprint` after each write that changes it."""
    writer = _Writer(tracker, decision, footprint or Footprint(), keep)
    await writer.write_comment(writes)
    refused = await writer.write_labels(writes)
    if writes.pointer:
        await tracker.create_comment(decision.entry.number, writes.pointer)
    for comment_id, reaction in writes.reactions.items():
        with suppress(NotFound, Forbidden):  # the answer matters more than the reaction
            await tracker.react(comment_id, reaction)
    return refused


async def remove_doubles(api: RepositoryApi, number: int, identity: Identity) -> None:
    """Whoever posts second sees both comments, and the first stays."""
    for double in identity.comments(await api.comments(number), DIAGNOSIS_MARKER)[1:]:
        await api.delete_comment(double.id)


class _Writer:
    def __init__(self, tracker: WritableTracker, decision: Decision, footprint: Footprint, keep: KeepFootprint) -> None:
        self._tracker = tracker
        self._decision = decision
        self._number = decision.entry.number
        self._footprint = footprint
        self._keep = keep

    async def write_comment(self, writes: Writes) -> None:
        decision = self._decision
        comment = next(iter(decision.case.standing.comments), None)
        if writes.post:
            comment = await self._tracker.create_comment(self._number, writes.post)
        elif writes.update:
            await self._tracker.update_comment(writes.update[0].id, writes.update[1])
            comment = replace(writes.update[0], body=writes.update[1])
        if comment in writes.delete:  # noted first, or after a crash it would look like a person's deletion
            await self._note(
                comment_id=None, comment_digest=None, shows_findings=False, comment_deleted=decision.case.is_deleted
            )
        elif comment and comment.body == decision.comment:
            await self._note(
                comment_id=comment.id,
                comment_digest=digest_of(comment.body),
                shows_findings=decision.shows_findings,
                comment_deleted=decision.case.is_deleted,
            )
        for unwanted in writes.delete:
            await self._tracker.delete_comment(unwanted.id)

    async def write_labels(self, writes: Writes) -> list[str]:
        await self._note(own_labels=self._decision.case.standing.own_labels)
        for label in writes.remove_labels:
            await self._tracker.remove_label(self._number, label)
            await self._note(own_labels=self._footprint.own_labels - {label.lower()})
        for label in writes.add_labels:
            await self._tracker.ensure_label(label, *label_style(label, self._decision.case.config))
        if not writes.add_labels or await self._add(*writes.add_labels):
            return []
        # GitHub adds all or none, so each gets a try of its own.
        return [label for label in writes.add_labels if len(writes.add_labels) == 1 or not await self._add(label)]

    async def _add(self, *labels: str) -> bool:
        try:
            await self._tracker.add_labels(self._number, labels)
        except Rejected as error:
            if error.status != 422:
                raise
            return False
        await self._note(own_labels=self._footprint.own_labels | {label.lower() for label in labels})
        return True

    async def _note(self, **changes: Any) -> None:
        before, self._footprint = self._footprint, replace(self._footprint, **changes)
        if self._footprint != before:
            await self._keep(self._footprint)
