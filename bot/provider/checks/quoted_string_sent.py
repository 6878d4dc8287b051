"""`String()` is for logs: it puts quotes around the value."""

import re
from collections.abc import Iterator

from bot.provider.checks.check import Check, Flaw, reachable
from bot.provider.go.syntax import Spot
from bot.provider.model import ResourceSource


def _find(source: ResourceSource) -> Iterator[Flaw]:
    for path, declared in reachable(source):
        if declared.type != "string" or declared.has_custom_type or not declared.is_configurable:
            continue
        for operation in ("create", "update"):
            sends = source.handling(operation, path).sends
            for reading in source.readings(path, operation):
                if reading.method == "String" and any(
                    one.write and _is_value_of(one.write.at, reading.at) for one in sends
                ):
                    failure = (
                        f"With `{path}` set, the {operation} sends the wrong text: "
                        "`String()` adds quotes, where `ValueString()` would not."
                    )
                    error = "The API refuses the value, or it comes back in quotes"
                    yield Flaw(path, reading.at, failure, error, "quotes-added")


def _is_value_of(write: Spot, call: Spot) -> bool:
    """With nothing around it that could take the quotes off again."""
    return write.holds(call) and re.fullmatch(rf"[\w.]+(?::| =)\s+{re.escape(call.text)}", write.text) is not None


CHECK = Check(
    id="quoted-string-sent",
    title="`String()` is sent in place of `ValueString()`",
    causes=("value-double-quoted",),
    find=_find,
)
