"""Resource addresses, such as `module.edge["eu"].aws_instance.web[0]`."""

import re
from dataclasses import dataclass

from bot.terraform.paths import attribute_path, read_steps
from bot.terraform.report import RESOURCE_TYPE, Path, Report, Signature, Step

_LEAD = re.compile(r"[\s`'\"*]{0,200}+")
_BLOCK_HEADER = re.compile(r'\bin\s+(resource|data)\s+"([\w-]++)"\s+"([^"\n]{0,200})"')
_WITH = re.compile(r"\bwith\s+(?=[\w-]++[.\[])")


@dataclass(frozen=True, slots=True)
class Address:
    type: str | None = None
    name: str | None = None
    is_data_source: bool = False
    instance: tuple[Step, ...] = ()  # all of it, modules and keys included, to tell instances apart

    def report(self, signature: Signature) -> Report:
        return Report(signature, self.type, self.name, self.is_data_source)


def read_address(text: str, position: int = 0, end: int | None = None) -> Address:
    """Read an address with nothing after it. It is read from the right, since people shorten the modules."""
    steps, stop = _steps(text, position, len(text) if end is None else end)
    names = [step for step in steps if isinstance(step, str) and not step.isdigit()]
    if len(names) % 2 and text.startswith("..", stop) and "data" not in names[-3:]:
        names.append("")  # the label was replaced by dots
    if len(names) < 2 or "module" in names[-3:-1] or not RESOURCE_TYPE.fullmatch(names[-2]) or names[-2] == "data":
        return Address(instance=tuple(steps))
    is_data_source = names[-3:-2] == ["data"] and names[-4:-3] != ["module"]
    return Address(names[-2], names[-1], is_data_source, tuple(steps))


def read_address_and_path(text: str, position: int, end: int) -> tuple[Address, Path, int]:
    """Read an address that runs straight into a path, and return where they end."""
    steps, stop = _steps(text, position, end)
    names = [(number, step) for number, step in enumerate(steps) if isinstance(step, str)]
    while names and names[0][1] == "module":
        names = names[2:]
    is_data_source = bool(names) and names[0][1] == "data"
    names = names[is_data_source:]
    # What is left of a shortened module path has no underscore, as a type nearly always has.
    while len(names) > 3 and "_" not in names[0][1] and "_" in names[1][1]:
        names = names[1:]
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


def _steps(text: str, position: int, end: int) -> tuple[list[Step], int]:
    lead = _LEAD.match(text, position, end)
    position = lead.end() if lead else position
    # A slice, so that a word glued to the front of the address does not hide its start.
    steps, length = read_steps(window := text[position : min(end, position + 4000)], 0, len(window))
    return steps, position + length
