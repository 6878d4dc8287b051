"""GitHub's answers about the provider's files, carried from one run to the next in the cache folder."""

from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import rmtree
from zipfile import ZipFile

from bot.pipeline.provider_repository import Answer


@contextmanager
def kept_in(cache: Path | None, answers: MutableMapping[str, Answer]) -> Iterator[None]:
    """The folder holds a copy of `answers` and no more, so it shares their bounds. A fault costs only requests."""
    file = cache and cache / "source" / "answers-1.zip"
    if file:
        _load(file, answers)
    loaded = dict(answers)
    try:
        yield
    finally:
        if file and (now := dict(answers)) != loaded:
            _save(file, now)


def _load(file: Path, answers: MutableMapping[str, Answer]) -> None:
    # A zip holds each name twice and a checksum of each content. Damage raises errors of many kinds.
    with suppress(Exception), ZipFile(file) as archive:
        for name in sorted(archive.namelist()):  # the freshest last, so that they are dropped last
            expires, _, key = name.partition(" ")
            answers[key] = Answer(archive.read(name), float(expires))


def _save(file: Path, answers: dict[str, Answer]) -> None:
    rmtree(file.parent, ignore_errors=True)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with ZipFile(file, "w") as archive:
            for key, answer in answers.items():
                archive.writestr(f"{answer.expires:.0f} {key}", answer.content)
