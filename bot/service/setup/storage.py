"""Keeping a new App's credentials in `.env` and a key file, both readable by their owner alone."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dotenv.parser import parse_stream
from pydantic import SecretStr

from bot.decoding import EncodingError, decode
from bot.github.manifest import Registration
from bot.settings import ENV_FILE, Settings

KEY_FOLDER = Path("data")
_CREDENTIALS = ("APP_ID", "PRIVATE_KEY", "PRIVATE_KEY_PATH", "WEBHOOK_SECRET")


class StorageError(Exception):
    """The message names the path and the cause."""


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """The system's own error names a temporary file, or none."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot write {path.absolute()}: {error.strerror}") from None
    except EncodingError as error:
        raise StorageError(f"{path.absolute()} is {error}") from None


def obstacle() -> str | None:
    """Why credentials stored now would be of no use. GitHub hands them out once, so this is asked first."""
    if names := [name for name, value in os.environ.items() if value and name.upper() in _CREDENTIALS]:
        return (
            f"The environment sets {' and '.join(sorted(names))}, which would override the new App’s credentials. "
            "Start again without that, or set all of APP_ID, PRIVATE_KEY (or PRIVATE_KEY_PATH) and WEBHOOK_SECRET."
        )
    try:
        for folder in (ENV_FILE.resolve().parent, KEY_FOLDER):
            with _naming(folder):
                folder.mkdir(exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
    except StorageError as error:
        return f"The credentials could not be stored. {error}."
    return None


def store(settings: Settings, registration: Registration, *, api_url: str, public_url: str) -> Settings:
    """Returns the settings that the next start will read. Other lines of `.env` stay as they are."""
    key_path = KEY_FOLDER / f"app-{registration.app_id}.private-key.pem"
    _write_privately(key_path, registration.private_key)

    values = {
        "APP_ID": registration.app_id,
        "PRIVATE_KEY_PATH": key_path.as_posix(),
        "WEBHOOK_SECRET": registration.webhook_secret,
        "GITHUB_API_URL": api_url,
        "PUBLIC_URL": public_url,
    }
    with _naming(ENV_FILE):
        before = decode(ENV_FILE.read_bytes(), strict=True) if ENV_FILE.exists() else ""
    lines = parse_stream(io.StringIO(before, newline=None))
    kept = "".join(line.original.string for line in lines if (line.key or "").upper() not in {*values, *_CREDENTIALS})
    added = "".join(f"{name}={value}\n" for name, value in values.items())
    _write_privately(ENV_FILE.resolve(), f"{kept.rstrip()}\n{added}".lstrip())

    return settings.model_copy(
        update={
            "app_id": registration.app_id,
            "private_key": None,
            "private_key_path": key_path,
            "webhook_secret": SecretStr(registration.webhook_secret),
            "github_api_url": api_url,
            "public_url": public_url,
        }
    )


def _write_privately(path: Path, text: str) -> None:
    # A temporary file has mode 0600 from the start, and the rename leaves no half-written file behind.
    with _naming(path):
        descriptor, temporary = tempfile.mkstemp(dir=path.parent)
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(descriptor)
            Path(temporary).replace(path)
        finally:
            Path(temporary).unlink(missing_ok=True)
