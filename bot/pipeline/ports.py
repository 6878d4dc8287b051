"""What the server, the Action and the command line supply to the pipeline."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Protocol, TypeVar

from bot.github.models import LinkedLogs, Role
from bot.provider.inquiry import Inquiry
from bot.provider.knowledge import ProviderKnowledge
from bot.triage.case import Case
from bot.triage.decide import Decision
from bot.triage.history import Entry, History
from bot.triage.issue import Closure, Comment, Issue, LabelEvent
from bot.triage.record import Record

T = TypeVar("T")


class Tracker(Protocol):
    """One repository's issues. `RepositoryApi` is one; its errors pass through the pipeline to the caller."""

    async def issue(self, number: int) -> Issue: ...

    async def comments(self, number: int) -> list[Comment]: ...

    async def label_events(self, number: int) -> list[LabelEvent]: ...

    async def closure(self, number: int) -> Closure | None:
        """None where the tracker cannot tell. It never raises."""

    async def is_private(self) -> bool: ...

    async def role(self, login: str) -> Role: ...

    def links_to_logs(self, text: str) -> bool: ...

    async def linked_logs(self, text: str) -> LinkedLogs: ...


class WritableTracker(Protocol):
    async def create_comment(self, number: int, body: str) -> Comment: ...

    async def update_comment(self, id: int, body: str) -> None: ...

    async def delete_comment(self, id: int) -> None: ...

    async def react(self, comment_id: int, content: str) -> None: ...

    async def ensure_label(self, name: str, color: str, description: str) -> None: ...

    async def add_labels(self, number: int, names: Sequence[str]) -> None: ...

    async def remove_label(self, number: int, name: str) -> None: ...


class IssueStore(Protocol):
    """What is remembered of a repository's issues: by the server in its database, and by the Action in its cache."""

    knows_last_entries: bool  # `last_entry` is the very one that later issues were last judged against

    async def history(self, number: int, *, is_needed: bool) -> History:
        """For judging that issue. Unless it `is_needed`, one that would cost requests may be left empty."""

    async def last_entry(self, number: int) -> Entry | None: ...

    async def later_issues(
        self, keys: Collection[str] | None, number: int, *, limit: int | None, only_handled: bool = False
    ) -> list[int]:
        """Those above `number` that have one of the keys, or all for None. Open and new ones come first.

        `only_handled` leaves out the backlog, on which the bot has written nothing.
        """

    async def drop_deleted(self, numbers: Collection[int]) -> bool:
        """Make sure that these issues still exist before they are cited. True if one did not."""

    async def is_new(self, case: Case) -> bool:
        """Whether the issue was opened while the bot was installed."""

    async def record(self, number: int) -> Record | None: ...

    async def keep(self, decision: Decision, record: Record) -> None: ...

    async def forget(self, number: int) -> None:
        """Drop the issue's record."""


class ProviderFiles(Protocol):
    async def __call__(self, inquiry: Inquiry, /) -> ProviderKnowledge:
        """What the provider's repository says, as far as it can be read. It never raises."""


class Compute(Protocol):
    """Runs slow, pure work: in a thread on the server, and at once elsewhere."""

    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]: ...
