"""Attribute paths, with the schema's names told from the user's keys."""

import re
from collections.abc import Container, Iterable, Iterator

from bot.terraform.report import Key, Path, Step
from bot.terraform.syntax.literals import unescape

# In a value of dynamic type, keys are printed like attribute names. Under these names, they are keys.
_KEYED = re.compile(
    r"(?:\w*_)?(?:tags|labels|annotations|headers|variables|vars|triggers|keepers)(?:_all|_replace)?"
    r"|\w+(?:Labels|Annotations|Tags|Headers|Variables)|nodeSelector|stringData|binaryData|app_settings|appSettings|env"
)
_DOCUMENT_ROOTS = ("object", "manifest")  # of a Kubernetes object
_KEYED_IN_DOCUMENT = ("data", "selector", "parameters", "values", "valuesObject", "config", "options", "hard")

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


def attribute_path(steps: Iterable[Step]) -> Path:
    """A path whose quoted keys are already marked."""
    marked: list[Step] = []
    keyed = False
    for step in steps:
        if keyed and isinstance(step, str):
            marked.append(Key(step))
            continue
        marked.append(step)
        keyed = isinstance(step, str) and (
            holds_keys(step) or (marked[0] in _DOCUMENT_ROOTS and step in _KEYED_IN_DOCUMENT)
        )
    return Path(tuple(marked))


def holds_keys(name: str) -> bool:
    return len(name) < 100 and _KEYED.fullmatch(name) is not None


def flat_path(key: str, siblings: Container[str] = ()) -> Path:
    """A path such as `rule.0.tags.Name`, from an old plan or an import difference.

    Nothing marks a map key there, and a key may hold dots. So a name counts only at the start or after an index, and
    `siblings`, the other paths printed, tell a list (`x.#`) from a map with numeric keys (`x.%`).
    """
    segments = key.split(".", _LONGEST)
    steps: list[Step] = [segments[0]]
    for number, segment in enumerate(segments[1:], 1):
        parent, last = ".".join(segments[:number]), steps[-1]
        if segment in ("#", "%"):
            break
        is_map = isinstance(last, str) and (
            f"{parent}.%" in siblings or (holds_keys(last) and f"{parent}.#" not in siblings)
        )
        if _FLAT_INDEX.fullmatch(segment) and not is_map:
            steps.append(abs(int(segment.lstrip("~"))))
        elif isinstance(last, int) and isinstance(steps[-2], str):
            steps.append(segment)
        else:
            steps.append(Key(".".join(segments[number:])))
            break
    return Path(tuple(steps))
