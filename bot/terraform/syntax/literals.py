"""Strings, numbers and constants, as Go, JSON and HCL all write them."""

import re

from bot.terraform.values import Bool, Items, Members, Null, Value

QUOTED = r'"(?:[^"\\]++|\\.)*+"'
NUMBER = r"[-+]?\d{1,400}(?:\.\d{1,400})?(?:[eE][-+]?\d{1,4})?"
CONSTANTS: dict[str, Value] = {
    "true": Bool(True),
    "false": Bool(False),
    "null": Null(),
    "[]": Items(()),
    "{}": Members({}),
}

_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|U0010[0-9a-fA-F]{4}|.)", re.DOTALL)
_CONTROLS = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", '"': '"', "\\": "\\"}


def unescape(text: str) -> str:
    """Undo one level of Go or JSON escapes. One that neither knows is kept as written."""
    if "\\" not in text:
        return text
    # JSON spells a rare character as two surrogates, which the round trip joins.
    return _ESCAPE.sub(_character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else _CONTROLS.get(code, escape[0])
