"""Two spellings of one value: the canonical forms that APIs give back."""

import base64
import html
import ipaddress
import re
from collections.abc import Callable
from datetime import UTC, datetime
from decimal import Decimal
from urllib.parse import unquote

MAX_LENGTH = 2048  # longer text is a document, not a duration or a name

_NUMBER = r"\d{1,20}(?:\.\d{1,20})?"
_SECONDS = {"ns": "1e-9", "us": "1e-6", "µs": "1e-6", "ms": "1e-3", "s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_DURATION_PART = re.compile(rf"({_NUMBER})(ns|us|µs|ms|s|m|h|d|w)")
_DURATION = re.compile(rf"(?:{_DURATION_PART.pattern})+")
_ISO_DURATION = re.compile(rf"P((?:{_NUMBER}[WD])*)(?:T((?:{_NUMBER}[HMS])+))?")
_QUANTITY = re.compile(rf"(-?{_NUMBER}) ?(?:(m)|([kKMGTP])(i?)[Bb]?)?")
_TIME = re.compile(r"\d{4}-\d\d-\d\d")
_DEFAULT_PORT = re.compile(r":(?:443|80)(?=/|$)")
_API_VERSION = re.compile(r"/(?:v\d{1,3}(?:(?:alpha|beta)\d?)?|alpha|beta)(?=/)|[?&]api-version=[\w.-]+")
_DOMAIN = re.compile(r"(?:[a-z0-9-]{1,63}\.)+[a-z]{2,24}\.?", re.IGNORECASE)
_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{24,32}|\d{6,20}", re.IGNORECASE)
_NAME = re.compile(r"[A-Za-z][\w .@-]*")
_PRINTED_BY_GO = re.compile(r"&?\w*\{\w|%!|\[[^\s,]*\]$")  # a struct, a wrong verb, or a slice of one
_SYNONYMS = (
    {"true", "yes", "on", "enabled", "1"},
    {"false", "no", "off", "disabled", "0"},
    {"tcp", "6"},
    {"udp", "17"},
    {"icmp", "1"},
    {"all", "any", "*", "-1", "0.0.0.0/0"},
)
_SCHEME = re.compile(r"[a-z][a-z0-9+]{0,15}://")


def instant(text: str) -> datetime | None:
    if not _TIME.match(text):
        return None
    try:
        time = datetime.fromisoformat(text.removesuffix(" UTC"))
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _whole_second(text: str) -> datetime | None:
    """Services drop fractions of a second, but two different fractions are two times: see `respelling`."""
    time = instant(text)
    return time and time.replace(microsecond=0)


def _duration(text: str) -> Decimal | None:
    if iso := _ISO_DURATION.fullmatch(text):
        text = f"{iso[1]}{iso[2] or ''}".lower()
    if re.fullmatch(_NUMBER, text):
        text += "s"
    if not _DURATION.fullmatch(text):
        return None
    return sum((Decimal(n) * Decimal(str(_SECONDS[unit])) for n, unit in _DURATION_PART.findall(text)), Decimal(0))


def _quantity(text: str) -> Decimal | None:
    if not (match := _QUANTITY.fullmatch(text)):
        return None
    number, milli, prefix, binary = match.groups()
    power = "KMGTP".index(prefix.upper()) + 1 if prefix else -1 if milli else 0
    return Decimal(number) * Decimal(1024 if binary else 1000) ** power


def _address(text: str) -> object:
    try:
        return ipaddress.ip_interface(text)
    except ValueError:
        return None


def _url(text: str) -> str:
    scheme = _SCHEME.match(text)
    return _DEFAULT_PORT.sub("", text[scheme.end() if scheme else 0 :]).rstrip("/")


_CANONICAL: dict[str, Callable[[str], object]] = {
    "trailing-mark": lambda text: text.rstrip("./"),
    "quantity": _quantity,
    "duration": _duration,
    "address": _address,
    "api-version": lambda text: _API_VERSION.sub("", text) if text.count("/") > 2 else None,
    "encoding": lambda text: html.unescape(unquote(text)),
}


def respelling(one: str, other: str) -> str | None:
    """How two different texts provably spell the same value, if they do."""
    if max(len(one), len(other)) > MAX_LENGTH:
        return None
    for name, canonical in _CANONICAL.items():
        if (form := canonical(one)) is not None and form == canonical(other):
            return name
    first, second = instant(one), instant(other)
    if first and second and (first in (second, _whole_second(other)) or second == _whole_second(one)):
        return "instant"
    return None


def likely_respelling(one: str, other: str) -> str | None:
    """How they probably do: the texts alone cannot prove these."""
    short, long = sorted((one, other), key=len)
    if len(long) > MAX_LENGTH or not short:
        return None
    if _is_qualified(_url(short).casefold(), _url(long).casefold()):
        return "qualified"
    if _PRINTED_BY_GO.match(long) and re.search(rf"[\[{{(:= ]{re.escape(short)}[\]}}), ]", long):
        return "printed"
    if short == "@" and _DOMAIN.fullmatch(long):
        return "apex"
    if any({short.lower(), long.lower()} <= names for names in _SYNONYMS) or long == f"{short}-{short}":
        return "synonym"
    if base64.b64encode(short.encode(errors="replace")).decode() == long:
        return "encoding"
    if _is_id_and_name(one, other) or _is_id_and_name(other, one):
        return "id-and-name"
    # Between digits, punctuation carries meaning: 1.10 is not 11.0.
    if any(map(str.isalpha, short)) and _letters(short) == _letters(long):
        return "punctuation"
    return None


def _is_qualified(short: str, long: str) -> bool:
    """A name against its path, ARN, URL, address or domain name; a version against its patch release."""
    short, long = _API_VERSION.sub("", short), _API_VERSION.sub("", long)
    if short == long or long.endswith((f"/{short.lstrip('/')}", f":{short}")) or long.startswith(f"{short}."):
        return True
    # A path that ends in a revision or a wildcard, or a name with its domain or tag.
    is_name = len(short) > 2 and not short.isdecimal()
    suffix = long.rpartition(short)[2] if long.startswith(short) or f"/{short}" in long or f":{short}" in long else ""
    return is_name and re.fullmatch(r"[:/](?:\*|latest|(?:versions/)?\d+)|@[\w.-]+", suffix) is not None


def _is_id_and_name(id: str, name: str) -> bool:
    return bool(_ID.fullmatch(id) and _NAME.fullmatch(name)) and sum(map(str.isdigit, name)) < len(name) / 3


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
