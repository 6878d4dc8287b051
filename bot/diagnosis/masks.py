"""What reporters write in place of a value. How a mask is spelled says nothing about what it hides."""

import re

import re2

_MASK = "|".join(
    (
        r"[<\[({*_]{0,3}redacted[>\])}*_]{0,3}",
        # Without brackets, these may be real values.
        r"[<\[(](?:masked|hidden|sensitive(?: value)?|secret|censored|removed|omitted|obfuscated|scrubbed|snip)[>\])]",
        r"x{1,3}(?:\.x{1,3}){3}",  # an IP address
        r"[<\[]?(?:x{3,}|[*•●█]{3,})[>\]]?",
    )
)
_MASKS = re2.compile(rf"(?i)(?:{_MASK})(?:-?(?:{_MASK}))*".encode())  # `xxxx-xxxx` is one
_NAMED = re.compile(r"<[\w -]{1,60}>")  # `<account-id>`. Two names, as in `<old>` and `<new>`, do tell of two values


def with_uniform_masks(text: str) -> str:
    """Equal for texts that differ only in how their masks are spelled."""
    text = _MASKS.sub(b"***", text.encode(errors="replace")).decode()
    is_markup = "</" in text or "/>" in text
    return text if is_markup else _NAMED.sub(lambda name: re.sub("[ _-]", "", name[0]).lower(), text)
