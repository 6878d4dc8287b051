"""Resource addresses, such as `module.edge["eu"].aws_instance.web[0]`."""

import re
from dataclasses import dataclass

from bot.terraform.report import RESOURCE_TYPE, Path, Report, Signature, Step, Steps
from bot.terraform.syntax.paths import attribute_path, read_steps

_LEAD = re.compile(r"[\s`'\"*]{0,200}+")
_BLOCK_HEADER = re.compile(r'\bin\s+(resource|data)\s+"([\w-]++)"\s+"([^"\n]{0,200})"')
# `with acme_queue.main,` at the end of a line, or before `on main.tf`.
_WITH = re.compile(r"\bwith\s+(?=[\w-]++[.\[][^\n]{1,600}?,(?:\n|$|\s++on ))")


@dataclass(frozen=True, slots=True)
class Address:
    type: str | None = None
    name: str | None = None
    is_data_source: bool = False
    instance: Steps = ()  # all of it, modules and keys included, to tell instances apart

    def report(self, signature: Signature) -> Report:
        return Report(signature, self.type, self.name, self.is_data_source)


def read_address(text: str, position: int = 0, end: int | None = None) -> Address:
    """Read an address with nothing after it. One so mangled that a label could pass for the type gets no type."""
    steps, stop = _steps(text, position, len(text) if end is None else end)
    names, is_data_source = _past_modules(steps)
    words = [name for _, name in names if not name.isdigit()]  # 0.11 prints an index like a name
    if len(words) == 1 and text.startswith("..", stop):
        words.append("")  # the label was replaced by dots
    while len(words) > 2 and "_" not in words[0] and "_" in words[-2]:
        del words[0]  # what is left of a shortened module path
    if len(words) != 2 or not RESOURCE_TYPE.fullmatch(words[0]):
        return Address(instance=tuple(steps))
    return Address(words[0], words[1], is_data_source, tuple(steps))


def read_address_and_path(text: str, position: int, end: int, provider: str | None) -> tuple[Address, Path, int]:
    """Read an address that runs straight into a path, and return where they end."""
    steps, stop = _steps(text, position, end)
    names, is_data_source = _past_modules(steps)
    # In a shortened address, only the provider's name shows where the type is.
    own = [number for number, step in enumerate(steps) if isinstance(step, str) and step.split("_")[0] == provider]
    if names and names[0][0] not in own and (own or "_" not in names[0][1]):
        names = [name for name in names if own and name[0] >= own[0] > names[0][0]]
    if len(names) < 2:
        return Address(), Path(), stop
    split = names[2][0] if len(names) > 2 else len(steps)
    address = Address(names[0][1], names[1][1], is_data_source, tuple(steps[:split]))
    return address, attribute_path(steps[split:]), stop


def read_source_context(text: str, position: int, end: int) -> Address:
    """The resource in the lines under a headline: `with ADDRESS,` or `on main.tf line 1, in resource "type" "name"`."""
    if (found := _WITH.search(text, position, end)) and (address := read_address(text, found.end(), end)).type:
        return address
    if header := _BLOCK_HEADER.search(text, position, end):
        return Address(header[2], header[3], header[1] == "data", (header[2], header[3]))
    return Address()


def _past_modules(steps: list[Step]) -> tuple[list[tuple[int, str]], bool]:
    """The names from the type on, each with its place among the steps; and whether `data` came before them."""
    names = [(number, step) for number, step in enumerate(steps) if isinstance(step, str)]
    while modules := [place for place, (_, name) in enumerate(names[:2]) if name == "module"]:
        names = names[modules[0] + 2 :]
    is_data_source = bool(names) and names[0][1] == "data"
    return names[is_data_source:], is_data_source


def _steps(text: str, position: int, end: int) -> tuple[list[Step], int]:
    lead = _LEAD.match(text, position, end)
    position = lead.end() if lead else position
    # A slice, so that a word glued to the front of the address does not hide its start.
    steps, length = read_steps(window := text[position : min(end, position + 4000)], 0, len(window))
    return steps, position + length
