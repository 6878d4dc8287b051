"""Flaws in generated files, which are mended once, in their generator."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from posixpath import dirname, join, normpath

from bot.provider.checks.linting import Reported

_FILE_NAME = re.compile(r"[\w./-]+\.\w+")


def at_generators(flaws: Iterable[Reported], has_file: Callable[[str], bool]) -> list[tuple[Reported, int]]:
    """Each flaw with how many it stands for."""
    groups: dict[object, list[Reported]] = {}
    for flaw in flaws:
        generator = _generator_file(flaw, has_file)
        moved = replace(flaw, path=generator, line=1) if generator else flaw
        groups.setdefault((flaw.check, generator) if flaw.generator else flaw, []).append(moved)
    return [(group[0], len(group)) for group in groups.values()]


def _generator_file(flaw: Reported, has_file: Callable[[str], bool]) -> str | None:
    names = _FILE_NAME.findall(flaw.generator.origin or "") if flaw.generator else []
    paths = (normpath(join(start, name)) for name in names for start in ("", dirname(flaw.path)))
    return next((path for path in paths if not path.startswith(("/", "..")) and has_file(path)), None)
