"""What several commands are given: text files, settings and a checkout."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from bot.cli.checkout import Checkout
from bot.decoding import decode
from bot.diagnosis.rules.documents import MAX_BYTES, document_text
from bot.triage.config import CONFIG_PATH, Config, parse_config

if TYPE_CHECKING:  # `lint` needs no pipeline
    from bot.pipeline.ports import ProviderFiles

MAX_TEXT_BYTES = 64 << 20

ConfigOption = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help=f"Settings to use in place of the repository's {CONFIG_PATH}."),
]
SourceOption = Annotated[
    Path | None,
    typer.Option("--source", metavar="DIR", help="A checkout of the provider, for its schema and changelog."),
]


class InputError(Exception):
    """The command cannot use what it was given. It ends with this message and status 2."""


def shown_name(name: str) -> str:
    return "standard input" if name == "-" else name


@contextmanager
def open_input(name: str) -> Iterator[BinaryIO]:
    """A file, or standard input for `-`."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None


def read_text(name: str) -> str:
    """A log, or an issue's body."""
    with open_input(name) as file:
        content = file.read(MAX_TEXT_BYTES + 1)
    if len(content) > MAX_TEXT_BYTES:
        limit = f"{MAX_TEXT_BYTES >> 20} MB"
        raise InputError(f"{shown_name(name)} is larger than {limit}; cut it down to the part around the error")
    text = decode(content)
    if text.count("\0", 0, 4096) > 2:  # a log may hold a stray one
        raise InputError(f"{shown_name(name)} is binary, or UTF-16 without a byte order mark; save it as UTF-8 text")
    return text


def read_settings_text(path: Path) -> str:
    """Raises InputError for a file that is not there, and DocumentError for one that the bot would refuse."""
    with open_input(str(path)) as file:
        return document_text(file.read(MAX_BYTES + 1), str(path))


def load_config(path: Path | None, checkout: Path | None = None) -> Config:
    """The file given, or else the one in `checkout`, or else the one of the repository around the working directory."""
    path = path or _settings_in(checkout or working_repository())
    return parse_config(read_settings_text(path), str(path)) if path else Config()


def _settings_in(root: Path) -> Path | None:
    return root / CONFIG_PATH if (root / CONFIG_PATH).is_file() else None


def working_repository() -> Path:
    return next((folder for folder in (Path(), *Path.cwd().parents) if (folder / ".git").exists()), Path())


def load_source(directory: Path | None) -> "ProviderFiles | None":
    if directory and not directory.is_dir():
        raise InputError(f"--source: {directory} is not a directory")
    return Checkout(directory).files if directory else None
