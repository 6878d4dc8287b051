"""Reading a file of issues, one at a time: JSON Lines, an array, or the several arrays of `gh api --paginate`."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import ijson

from bot.cli.inputs import InputError, open_input, shown_name
from bot.decoding import EncodingError, decode_stream
from bot.github.payloads import issue_from, repository_of
from bot.triage.issue import Issue

MAX_RECORD_BYTES = 16 << 20
UNNAMED_REPOSITORY = "local/issues"  # `gh issue list --json` names none without the field `url`

_CHUNK = 1 << 20
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def read_issues(name: str) -> Iterator[tuple[str, Issue]]:
    """Each issue with its repository's name. Pull requests are left out."""
    records = _Records()
    with open_input(name) as file:
        try:
            for data in records.read(decode_stream(iter(partial(file.read, _CHUNK), b""), strict=True)):
                issue = _issue(data)
                if not issue.is_pull_request:
                    yield repository_of(data) or UNNAMED_REPOSITORY, issue
        except EncodingError as error:
            raise InputError(f"{shown_name(name)} is {error}") from None
        except ValueError as error:
            raise InputError(f"{shown_name(name)}, line {records.line}: {error}") from None
    if records.is_empty:
        raise InputError(f"{shown_name(name)} is empty, so the export failed. One without issues would hold []")


def _issue(data: Any) -> Issue:
    if isinstance(data, dict) and "number" not in data and isinstance(message := data.get("message"), str):
        # `gh api` and curl print GitHub's refusal where the next page would have been.
        if "rate limit" in message.lower():
            raise ValueError("GitHub's rate limit cut this export short. Export it again once the limit is reset")
        raise ValueError(f"GitHub answered {message[:100]!r} in place of issues. Export them again")
    issue = issue_from(data)
    if "body" not in data:
        raise ValueError("`body` is missing")
    return issue


class _Records:
    """The values of a JSON stream, taken out of the arrays around them. Only one is in memory at a time."""

    def __init__(self) -> None:
        self.line = 1
        self.is_empty = True
        self._builder = ijson.ObjectBuilder()
        self._depth = 0  # inside the record
        self._size = 0

    def read(self, chunks: Iterable[str]) -> Iterator[Any]:
        """Raises ValueError. The parser is fed line by line, since it does not say where it is."""
        events = ijson.sendable_list()
        parser = ijson.basic_parse_coro(events, multiple_values=True)
        try:
            for line in (line for chunk in chunks for line in chunk.encode().splitlines(keepends=True)):
                self.is_empty = self.is_empty and line.isspace()
                self._size += len(line)
                parser.send(line)
                yield from self._build(events)
                if self._size > MAX_RECORD_BYTES + _CHUNK:
                    raise ValueError(f"one issue may take at most {MAX_RECORD_BYTES >> 20} MB")
                self.line += line.endswith(b"\n")
        except ijson.JSONError as error:  # its later lines quote the file
            raise ValueError(f"not a JSON issue ({str(error).splitlines()[0].rstrip('.')})") from None
        except UnicodeDecodeError:
            raise ValueError(r"not a JSON issue (a \u escape holds half a character)") from None
        try:
            if not self.is_empty:
                parser.close()
        except ijson.JSONError:
            raise ValueError("the file ends in the middle of its JSON, so it was cut off. Export it again") from None
        yield from self._build(events)

    def _build(self, events: list[tuple[str, Any]]) -> Iterator[Any]:
        for event, value in events:
            if self._depth or event not in ("start_array", "end_array"):
                self._builder.event(event, value)
                self._depth += _NESTING.get(event, 0)
                if not self._depth:
                    yield self._builder.value
                    self._builder, self._size = ijson.ObjectBuilder(), 0
        events.clear()
