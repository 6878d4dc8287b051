"""What a scheduled run leaves for later runs. All of it can be rebuilt, so a file that does not load is ignored."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from bot.triage.history import Entry
from bot.triage.issue import Issue


@dataclass(frozen=True, slots=True, order=True)
class Onset:
    """The Action is known to have been installed when the issue with this number was opened, or at this time."""

    number: int
    at: datetime

    def precedes(self, issue: Issue | Entry) -> bool:
        """A transferred issue has a new number and an old date."""
        return issue.number >= self.number and issue.created_at >= self.at


@dataclass(slots=True)
class Saved:
    repository: str
    digest: str = ""  # of the catalog that made the entries
    entries: list[Entry] = field(default_factory=list)
    labelled: set[int] = field(default_factory=set)  # the issues with the bot's comment, or one of its label names
    label_names: set[str] = field(default_factory=set)  # those of them that exist in the repository
    listed_at: datetime | None = None  # the entries hold every change made before this
    waiting: list[int] = field(default_factory=list)  # issues that the catch-up has yet to visit
    onset: Onset | None = None
    summarised_until: datetime | None = None


_JSON = TypeAdapter(Saved)
_FILE = "index-2.json"
_FILE_WITH_NESTED_NAMES = "index-1.json"


def load(folder: Path | None, repository: str) -> Saved:
    if folder:
        _upgrade(folder)
        with suppress(OSError, ValidationError):
            digest, _, content = (folder / _FILE).read_bytes().partition(b"\n")
            if digest == _digest(content) and (saved := _JSON.validate_json(content)).repository == repository:
                return saved
    return Saved(repository)


def save(folder: Path, saved: Saved) -> None:
    """Raises OSError. A file that is cut off or changed no longer fits its first line, so it needs no rename."""
    folder.mkdir(parents=True, exist_ok=True)
    content = _JSON.dump_json(saved, exclude_defaults=True)
    (folder / _FILE).write_bytes(_digest(content) + b"\n" + content)


def _digest(content: bytes) -> bytes:
    return sha256(content).hexdigest().encode()


def _upgrade(folder: Path) -> None:
    """The entries of the first format may hold users' keys. They are rebuilt; what earlier runs have done is kept."""
    old = folder / _FILE_WITH_NESTED_NAMES
    with suppress(OSError, ValueError, TypeError):
        kept = json.loads(old.read_bytes()) | {"digest": "", "entries": []}
        save(folder, _JSON.validate_python(kept))
    with suppress(OSError):
        old.unlink()
