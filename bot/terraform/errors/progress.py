"""Whether a resource was being created or updated when it failed."""

import re
from bisect import bisect_left
from collections import defaultdict

from bot.terraform.report import Operation, Steps
from bot.terraform.syntax.addresses import Address, read_address
from bot.terraform.unwrapping.output import Output

_OPERATIONS: dict[str, Operation] = {
    "creating": "create",
    "modifying": "update",
    "destroying": "delete",
    "reading": "read",
    "created": "create",
    "updated": "update",
    "replaced": "replace",
}
_PROGRESS = re.compile(r": (?:(?:still )?(creating|modifying|destroying|reading)\.\.\.|\w++ complete after)")
_PLANNED = re.compile(r" (?:will|must) be (created|updated|replaced)")
_WORD = re.compile(r'(?:[^\s"]++|"[^"]*+")++')


class Progress:
    def __init__(self, output: Output) -> None:
        self._events: dict[Steps, list[tuple[int, Operation | None]]] = defaultdict(list)
        addresses: dict[str, Address] = {}  # one is printed many times
        self.changed_types: list[str] = []
        for found in sorted([*output.find(_PROGRESS), *output.find(_PLANNED)], key=re.Match.start):
            if words := _WORD.findall(output.line_before(found.start())):
                gap = "..." if words[-2:-1] in (["..."], ["…"]) else ""  # as in `module.a ... name.name`
                if (written := gap + words[-1]) not in addresses:
                    addresses[written] = read_address(written, provider=output.provider)
                address, operation = addresses[written], _OPERATIONS.get(found[1])
                self._events[address.instance].append((found.start(), operation))
                # In a sentence, as in "then prod_db.orders will be updated", any dotted name looks like an address.
                is_printed = found.re is _PROGRESS or words[-2:-1] == ["#"]
                if address.type and is_printed and operation in ("update", "replace"):
                    self.changed_types.append(address.type)

    def operation(self, address: Address, position: int) -> Operation | None:
        """What was last planned or begun before `position`, unless it completed."""
        events = self._events.get(address.instance, []) if address.type else []
        earlier = bisect_left(events, position, key=lambda event: event[0])
        return events[earlier - 1][1] if earlier else None
