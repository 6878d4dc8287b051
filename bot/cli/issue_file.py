"""Reading a file of issues, one at a time: JSON Lines, an array, or the several arrays of `gh api --paginate`."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from bot.cli.inputs import InputError
from bot.github.payloads import issue_from, repository_of
from bot.triage.issue import Issue

MAX_RECORD_CHARACTERS = 16 << 20
UNNAMED_REPOSITORY = "local/issues"  # `gh issue list --json` names none without the field `url`

_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")
_CHUNK = 1 << 20


def read_issues(name: str) -> Iterator[tuple[str, Issue]]:
    """Each issue with its repository's name. Pull requests are left out."""
    try:
        source = sys.stdin.fileno() if name == "-" else Path(name)
        with open(source, encoding="utf-8-sig") as file:  # noqa: PTH123 (it may be a descriptor)
            for line, data in _records(file, name):
                try:
                    issue = issue_from(data)
                    repository = repository_of(data) or UNNAMED_REPOSITORY
                    if "body" not in data:
                        raise ValueError("`body` is missing")
                except ValueError as error:
                    raise InputError(f"{name}, line {line}: {error}") from None
                if not issue.is_pull_request:
                    yield repository, issue
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text") from None
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None


def _records(file: TextIO, name: str) -> Iterator[tuple[int, Any]]:
    decoder = json.JSONDecoder()
    buffer, start, line = "", 0, 1
    while True:
        gap = _BETWEEN_RECORDS.match(buffer, start)
        begin = gap.end() if gap else start
        line, start = line + buffer.count("\n", start, begin), begin
        try:
            data, start = decoder.raw_decode(buffer, begin)
        except (ValueError, RecursionError) as error:
            if len(buffer) - begin <= MAX_RECORD_CHARACTERS and (more := file.read(_CHUNK)):
                buffer, start = buffer[begin:] + more, 0  # the record may go on in the next chunk
                continue
            if begin == len(buffer):
                return
            cause = getattr(error, "msg", "nested too deeply")
            if len(buffer) - begin > MAX_RECORD_CHARACTERS:
                cause += f", within the limit of {MAX_RECORD_CHARACTERS >> 20} MB for one"
            raise InputError(f"{name}, line {line}: not a JSON issue ({cause})") from None
        yield line, data
        line += buffer.count("\n", begin, start)
