"""What several commands are given: text files, settings and a checkout."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.checkout import Checkout
from bot.triage.config import Config, parse_config
from bot.triage.replay import Lookup

MAX_TEXT_BYTES = 16 << 20

ConfigOption = Annotated[Path | None, typer.Option("--config", metavar="FILE", help="A repository's tf-triage.yml.")]
SourceOption = Annotated[
    Path | None,
    typer.Option("--source", metavar="DIR", help="A checkout of the provider, for its schema and changelog."),
]


class InputError(Exception):
    """The command cannot use what it was given. It ends with this message and status 2."""


def read_text(name: str) -> str:
    """A file, or standard input for `-`. Logs hold stray bytes, so those are replaced rather than refused."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            content = file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    shown = "standard input" if name == "-" else name
    if len(content) > MAX_TEXT_BYTES:
        raise InputError(f"{shown} is larger than {MAX_TEXT_BYTES >> 20} MB; cut it down to the part around the error")
    if b"\0" in content[:1024]:
        raise InputError(f"{shown} is binary or UTF-16; save it as UTF-8 text")
    return content.decode("utf-8-sig", errors="replace")


def load_config(path: Path | None) -> Config:
    return parse_config(read_text(str(path)), str(path)) if path else Config()


def load_source(directory: Path | None) -> Lookup | None:
    if directory and not directory.is_dir():
        raise InputError(f"--source: {directory} is not a directory")
    return Checkout(directory).knowledge if directory else None
