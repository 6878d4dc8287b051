"""What the server, the Action and the command line supply to the pipeline. The history is in `triage/history.py`."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from bot.github.models import Role
from bot.provider.inquiry import Inquiry
from bot.provider.knowledge import ProviderKnowledge
from bot.triage.issue import Closure, Comment, Issue, LabelEvent

if TYPE_CHECKING:  # it brings in the HTTP client, which a run without the network need not load
    from bot.github.linked_logs import LinkedLogs

T = TypeVar("T")


class Tracker(Protocol):
    """One repository's issues. `RepositoryApi` is one; its errors pass through the pipeline to the caller."""

    async def issue(self, number: int) -> Issue: ...

    async def comments(self, number: int) -> list[Comment]: ...

    async def label_events(self, number: int) -> list[LabelEvent]: ...

    async def closure(self, number: int) -> Closure | None:
        """None where the tracker cannot tell. It never raises."""

    async def role(self, login: str) -> Role: ...

    def links_to_logs(self, text: str) -> bool: ...

    async def linked_logs(self, text: str) -> "LinkedLogs": ...


class WritableTracker(Protocol):
    async def create_comment(self, number: int, body: str) -> Comment: ...

    async def update_comment(self, id: int, body: str) -> None: ...

    async def delete_comment(self, id: int) -> None: ...

    async def react(self, comment_id: int, content: str) -> None: ...

    async def ensure_label(self, name: str, color: str, description: str) -> None: ...

    async def add_labels(self, number: int, names: Sequence[str]) -> None: ...

    async def remove_label(self, number: int, name: str) -> None: ...


class ProviderFiles(Protocol):
    async def __call__(self, inquiry: Inquiry, /) -> ProviderKnowledge:
        """What the provider's repository says, as far as it can be read. It never raises."""


class Compute(Protocol):
    """Runs slow, pure work: in a thread on the server, and at once elsewhere."""

    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]: ...
