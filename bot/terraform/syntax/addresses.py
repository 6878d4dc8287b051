"""Resource addresses, such as `module.edge["eu"].aws_instance.web[0]`.

In a whole address, the type is known by its position. In one that was shortened by hand, a label or a module's name may
stand there instead, so a word is the type only if it starts with the provider's name.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from bot.terraform.privacy.resource_types import is_shaped_like_type, type_prefixes
from bot.terraform.report import RESOURCE_TYPE, Path, Report, Signature, Step, Steps
from bot.terraform.syntax.paths import steps_at

_GAPS = ("..", "[..", "[…")
_LEAD = re.compile(r"[\s`'\"*]{0,200}+")
_BLOCK_HEADER = re.compile(r'\bin\s+(resource|data)\s+"([\w-]++)"\s+"([^"\n]{0,200})"')
# `with acme_queue.main,` on a line of its own, or before `on main.tf`. Elsewhere it may be a sentence's.
_WITH = re.compile(
    r"(?<=\n)with\s++(?=[\w-]++[.\[][^\n]{1,600}?,(?:\n|$))|\bwith\s++(?=[\w-]++[.\[][^\n]{1,600}?,\s++on )"
)


@dataclass(frozen=True, slots=True)
class Address:
    type: str | None = None
    name: str | None = None
    is_data_source: bool = False
    instance: Steps = ()  # all of it, modules and keys included, to tell instances apart

    def report(self, signature: Signature) -> Report:
        return Report(signature, self.type, self.name, self.is_data_source)


class _Name(NamedTuple):
    place: int  # among the steps
    text: str


@dataclass(frozen=True, slots=True)
class _Written:
    """An address as it stands in the text."""

    steps: list[Step]
    gaps: set[int]  # the places before which something was left out
    stop: int
    names: list[_Name]  # past the modules and `data`
    is_data_source: bool

    def has_gap_up_to(self, place: int) -> bool:
        return any(gap <= place for gap in self.gaps)

    def adjoin(self, type: _Name, label: _Name) -> bool:
        """Nothing stands between a type and its label: a name with a key is a label or a module."""
        return label.place == type.place + 1 and label.place not in self.gaps


def read_address(text: str, position: int = 0, end: int | None = None, provider: str | None = None) -> Address:
    """Read an address with nothing after it."""
    written = _read(text, position, len(text) if end is None else end)
    steps = tuple(written.steps)
    words = [name for name in written.names if not name.text.isdigit()]  # 0.11 prints an index like a name
    if len(words) == 1 and words[0].place == len(steps) - 1 and len(steps) in written.gaps:
        type, label, is_whole = words[0].text, "", False  # the label was replaced by dots
    elif len(words) > 2 and _has_dotted_label(written, words, provider):
        type, label, is_whole = words[0].text, "", False
    elif len(words) >= 2 and written.adjoin(*words[-2:]):
        *leftovers, type, label = (word.text for word in words)  # of a module path, as in `xxx.acme_queue.main`
        if leftovers and ("_" not in type or any("_" in word for word in leftovers)):
            return Address(instance=steps)
        is_whole = not leftovers and not written.has_gap_up_to(words[-2].place)
    else:
        return Address(instance=steps)
    if RESOURCE_TYPE.fullmatch(type) and (is_whole or _is_named_after(type, provider)):
        return Address(type, label, written.is_data_source, steps)
    return Address(instance=steps)


def read_address_and_path(
    text: str, position: int, end: int, blamed: str | None, provider: str | None
) -> tuple[Address, Path, int]:
    """Read an address that runs straight into a path, and return where they end.

    `blamed` is the provider that the message names, and `provider` the repository's.
    """
    written = _read(text, position, end)
    names = _from_type_on(written, blamed, provider)
    if len(names) < 2 or not written.adjoin(*names[:2]):
        return Address(), Path(), written.stop
    split = names[2].place if len(names) > 2 else len(written.steps)
    address = Address(names[0].text, names[1].text, written.is_data_source, tuple(written.steps[:split]))
    # After a gap, the rest of the label could pass for an attribute.
    return address, Path() if split in written.gaps else Path(tuple(written.steps[split:])), written.stop


def read_source_context(text: str, position: int, end: int) -> Address:
    """The resource in the lines under a headline: `with ADDRESS,` or `on main.tf line 1, in resource "type" "name"`."""
    if (found := _WITH.search(text, position, end)) and (address := read_address(text, found.end(), end)).type:
        return address
    if header := _BLOCK_HEADER.search(text, position, end):
        return Address(header[2], header[3], header[1] == "data", (header[2], header[3]))
    return Address()


def _has_dotted_label(written: _Written, words: list[_Name], provider: str | None) -> bool:
    """As in `acme_zone.example.com`, where someone replaced the label. No later word may be the type instead."""
    first, *rest = words
    is_type = "_" in first.text and _is_named_after(first.text, provider) and not written.has_gap_up_to(first.place)
    has_rival = any("_" in word.text or _is_named_after(word.text, provider) for word in rest[:-1])
    return is_type and written.adjoin(first, rest[0]) and not has_rival


def _from_type_on(written: _Written, blamed: str | None, provider: str | None) -> list[_Name]:
    """The type, the label and the path's names; or none, where the type cannot be told."""
    if not (names := written.names):
        return []
    first = names[0]
    if not written.has_gap_up_to(first.place) and RESOURCE_TYPE.fullmatch(first.text):
        names_a_type_elsewhere = any(_is_named_after(step, blamed) for step in written.steps)
        if _is_named_after(first.text, blamed) or ("_" in first.text and not names_a_type_elsewhere):
            return names
    # It was shortened. A label and an attribute must follow, since a label too may start with the provider's name.
    candidates = (number for number, name in enumerate(names[:-2]) if _is_named_after(name.text, blamed or provider))
    return names[next(candidates, len(names)) :]


def _is_named_after(step: Step, provider: str | None) -> bool:
    has_prefix = isinstance(step, str) and step.partition("_")[0] in type_prefixes(provider)
    return has_prefix and ("_" not in str(step) or is_shaped_like_type(str(step)))


def _read(text: str, position: int, end: int) -> _Written:
    lead = _LEAD.match(text, position, end)
    position = lead.end() if lead else position
    # A slice, so that a word glued to the front of the address does not hide its start.
    window = text[position : min(end, position + 4000)]
    steps: list[Step] = []
    gaps = {0} if window.startswith((".", "[")) else set()
    length = 0
    for step, segment in steps_at(window, 0, len(window)):
        if segment[0].startswith(_GAPS):
            gaps.add(len(steps))
        steps.append(step)
        length = segment.end()
    if window.startswith("..", length):
        gaps.add(len(steps))
    return _Written(steps, gaps, position + length, *_past_modules(steps))


def _past_modules(steps: list[Step]) -> tuple[list[_Name], bool]:
    """The names from the type on, and whether `data` came before them."""
    names = [_Name(place, step) for place, step in enumerate(steps) if isinstance(step, str)]
    while modules := [number for number, name in enumerate(names[:2]) if name.text == "module"]:
        names = names[modules[0] + 2 :]
    is_data_source = bool(names) and names[0].text == "data"
    return names[is_data_source:], is_data_source
