"""Go's quoted strings, and patterns for sentences that may be wrapped anywhere."""

import re

QUOTED = r'"(?:[^"\\]++|\\.)*+"'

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


def phrase(pattern: str) -> re.Pattern[str]:
    """Compile a pattern whose spaces stand for any white space, or none: joining wrapped lines can lose them."""
    return re.compile(pattern.replace(" ", r"\s*+"))
