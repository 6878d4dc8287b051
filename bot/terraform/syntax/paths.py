"""Attribute paths, as Terraform prints them. `privacy/attributes.py` decides how much of one is shown."""

import re
from collections.abc import Container, Iterator

from bot.terraform.limits import MAX_PATH_STEPS
from bot.terraform.report import SCHEMA_NAME, Key, Path, Step
from bot.terraform.syntax.literals import unescape

# One step: `.name`, `.<placeholder>`, `.${template}`, `[0]`, `["key"]`, `[\"key\"]` or `[anything]`.
_SEGMENT = re.compile(
    r"(?:\.++\n?|(?<![\w\]>*-]))(?P<name>(?:[\w*-]++|<[^<>\n]{0,80}>|\$?\{[^{}\n]{0,80}\})++)"
    r"|\n?\[(?:(?P<index>\d{1,9})|\"(?P<key>(?:[^\"\\]|\\.){0,1000}+)\"|\\\"(?P<escaped>[^\"]{0,1000})\\\""
    r"|(?P<other>[^\[\]\"]{0,200}))\]",
    re.DOTALL,
)
_LONGEST = 100  # segments; module paths included
_FLAT_INDEX = re.compile(r"[~-]?\d{1,20}")


def read_steps(text: str, position: int, end: int) -> tuple[list[Step], int]:
    """Read `name.name[0]["key"]`, and return where it ends."""
    found = list(steps_at(text, position, end))
    return [step for step, _ in found], found[-1][1].end() if found else position


def steps_at(text: str, position: int, end: int) -> Iterator[tuple[Step, re.Match[str]]]:
    """Each step, and how it was written. Names may be redacted, as in `<name>`."""
    for _ in range(_LONGEST):
        if not (segment := _SEGMENT.match(text, position, end)):
            return
        if segment["name"]:
            yield segment["name"], segment
        elif segment["index"]:
            yield int(segment["index"]), segment
        else:
            yield Key(unescape((segment["key"] or segment["escaped"] or "").replace("\n", " "))), segment
        position = segment.end()


def flat_path(key: str, siblings: Container[str] = (), *, has_objects: bool = False) -> Path:
    """A path such as `rule.0.tags.Name`, from an old plan or an import difference.

    Nothing marks a map key there, and a key may hold dots. So a name counts only at the start or after an index, and
    `siblings`, the other paths printed, tell a list (`x.#`) from a map with numeric keys (`x.%`). Where the
    output `has_objects`, what looks like a key may be a member of one.
    """
    segments = key.split(".", MAX_PATH_STEPS)
    steps: list[Step] = [segments[0]]
    for number, segment in enumerate(segments[1:], 1):
        parent, last = ".".join(segments[:number]), steps[-1]
        if segment in ("#", "%"):
            break
        is_map = isinstance(last, str) and f"{parent}.%" in siblings
        if _FLAT_INDEX.fullmatch(segment) and not is_map:
            steps.append(abs(int(segment.lstrip("~"))))
        elif isinstance(last, int) and isinstance(steps[-2], str) and SCHEMA_NAME.fullmatch(segment):
            steps.append(segment)
        else:
            steps.append(Key(segment, is_bare=has_objects))
    return Path(tuple(steps))
