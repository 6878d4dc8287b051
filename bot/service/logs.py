"""One JSON object a line, on standard error. No line holds a body, a token or a key."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import Path

from bot.github.errors import GitHubError
from bot.service.jobs.job import JobFailed
from bot.store.database import DatabaseError

# What the present task is working on: the delivery, the job, the issue.
context: ContextVar[dict[str, object]] = ContextVar("context")

_logger = logging.getLogger("tf-triage")
_OURS = (GitHubError, JobFailed, DatabaseError)


def info(message: str, **fields: object) -> None:
    _logger.info(message, extra={"fields": fields})


def warning(message: str, error: BaseException | None = None, **fields: object) -> None:
    _logger.warning(message, exc_info=error, extra={"fields": fields})


def error(message: str, error: BaseException | None = None, **fields: object) -> None:
    """For what will not mend without the operator."""
    _logger.error(message, exc_info=error, extra={"fields": fields})


def describe(error: BaseException) -> str:
    """Only our own exceptions are known not to quote what they were given."""
    name = type(error).__name__
    return f"{name}: {error}" if isinstance(error, _OURS) else name


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage().partition("\n")[0],  # a database error goes on to list its parameters
            **context.get({}),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = describe(error)
            if not isinstance(error, _OURS):
                frames = traceback.extract_tb(error.__traceback__)[-8:]
                line["at"] = [f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps({key: value for key, value in line.items() if value is not None}, default=str)


def configure() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    _logger.setLevel(logging.INFO)
    logging.getLogger("dbos").addHandler(logging.NullHandler())  # without one, dbos adds its own plain-text handler
