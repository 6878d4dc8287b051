"""What reporters and APIs put in place of a value. How a mask is spelled says nothing about what it hides."""

import hashlib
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
_STARS = re.compile(r"([^*•●]{0,12})[*•●]{3,}([^*•●]{0,8})")
_STARS_IN_URL = re.compile(r":\*{3,64}@")
_PASSWORD_HASH = re.compile(
    r"\$(?:2[abxy]?|[156y]|argon2\w*|pbkdf2[\w-]*|scrypt)\$|\{(?:S?SHA\d*|MD5|CRYPT)\}|SCRAM-SHA"
    r"|ENC[ \[(]|EV\[|\{AES\w*\}|\$[89]\$"  # encrypted
)
_PLACEHOLDER = re.compile(r"(?:\$|_+)(?:encrypted|secret|hidden|masked)(?:\$|_+)", re.IGNORECASE)  # no reporter's style
_HEX_DIGEST = re.compile(r"\*?[0-9a-fA-F]{32,128}")
_SECRET_NAME = re.compile(r"pass(?:word|wd|phrase)|secret|token|credential|(?:api|private|access|shared|auth)_?key|psk")


def with_uniform_masks(text: str) -> str:
    """Equal for texts that differ only in how their masks are spelled."""
    text = _MASKS.sub(b"***", text.encode(errors="replace")).decode()
    is_markup = "</" in text or "/>" in text
    return text if is_markup else _NAMED.sub(lambda name: re.sub("[ _-]", "", name[0]).lower(), text)


def is_stars(text: str) -> bool:
    return len(text) > 2 and not text.strip("*•●")


def holds_mask(text: str) -> bool:
    is_whole = _PASSWORD_HASH.match(text) or _PLACEHOLDER.fullmatch(text) or with_uniform_masks(text) == "***"
    return bool(is_whole or re.search("[*•●]{3}", text))


def is_secret(attribute: str) -> bool:
    """Unlike `token_type`, which only tells of one."""
    return any(found.end() == len(attribute) for found in _SECRET_NAME.finditer(attribute.lower()))


def api_mask(secret: str, returned: str, attribute: str) -> str | None:
    """How an API seems to have hidden a secret: `stars` or `hash`."""
    if with_uniform_masks(secret) == "***" and not _PASSWORD_HASH.match(returned):
        return None  # the reporter has been masking, and may have masked both
    may_be_secret = _SECRET_NAME.search(attribute.lower()) is not None
    if (stars := _STARS.fullmatch(returned)) and not _STARS.fullmatch(secret):
        return "stars" if may_be_secret or (secret.startswith(stars[1]) and secret.endswith(stars[2])) else None
    if stars := _STARS_IN_URL.search(returned):
        return "stars" if secret.startswith(returned[: stars.start()]) and not _STARS_IN_URL.search(secret) else None
    if _PASSWORD_HASH.match(returned) and not _PASSWORD_HASH.match(secret):
        return "hash"
    if _HEX_DIGEST.fullmatch(returned) and not _HEX_DIGEST.fullmatch(secret):
        digests = (hashlib.new(name, secret.encode(errors="replace")).hexdigest() for name in ("sha1", "sha256"))
        return "hash" if may_be_secret or returned.lower() in digests else None
    is_placeholder = _PLACEHOLDER.fullmatch(returned) or (may_be_secret and with_uniform_masks(returned) == "***")
    return "stars" if is_placeholder else None
