"""Two spellings of one value: the canonical forms that APIs give back."""

import base64
import html
import ipaddress
import re
from collections.abc import Callable
from datetime import UTC, datetime
from decimal import Decimal
from itertools import zip_longest
from urllib.parse import unquote

from bot.terraform.values import Text, Value

MAX_LENGTH = 2048  # longer text is a document, not a duration or a name

_NUMBER = r"\d{1,20}(?:\.\d{1,20})?"
_SECONDS = {"ns": "1e-9", "us": "1e-6", "µs": "1e-6", "ms": "1e-3", "s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_DURATION_PART = re.compile(rf"({_NUMBER})(ns|us|µs|ms|s|m|h|d|w)")
_DURATION = re.compile(rf"(?:{_DURATION_PART.pattern})+")
_ISO_DURATION = re.compile(rf"P((?:{_NUMBER}[WD])*)(?:T((?:{_NUMBER}[HMS])+))?")
_QUANTITY = re.compile(rf"(-?{_NUMBER}) ?(?:(m)|([kKMGTP])(i?)[Bb]?)?")
_TIME = re.compile(r"\d{4}-\d\d-\d\d")
_DEFAULT_PORTS = {"http://": ":80", "https://": ":443"}
_API_VERSION = re.compile(r"/(?:v\d{1,3}(?:(?:alpha|beta)\d?)?|alpha|beta)(?=/)|[?&]api-version=[\w.-]+")
_DOMAIN = re.compile(r"(?:[a-z0-9-]{1,63}\.)+[a-z]{2,24}\.?", re.IGNORECASE)
_ID = re.compile(
    r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?:sha256:)?[0-9a-f]{24,64}|\d{4,20}"
    r"|[a-z]{1,8}-(?=[a-f]*\d)[0-9a-f]{8,17}",
    re.IGNORECASE,
)
_NAME = re.compile(r"[A-Za-z][\w .@:-]*")
_WORD = re.compile(r"[^\W_]+")
_SIZE = re.compile(rf"({_NUMBER}) ?(?:([KMGTP])i?B?)?", re.IGNORECASE)
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::00(?:\.0+)?)?Z?")
_PARAMETERS = re.compile(r"\(\d+(?:, ?\d+)?\)$")  # of a column's type: `decimal(10,2)`
_PRINTED_BY_GO = re.compile(r"&?\w*\{\w|%!|\[[^\s,]*\]$")  # a struct, a wrong verb, or a slice of one
_TAIL = re.compile(r":\*|[:/](?:latest|(?:versions/)?\d+)|@[\w.-]+")
_VERSION = re.compile(r"v?\d+(?:\.\d+)+")
_SYNONYMS = (
    {"true", "yes", "on", "enabled", "1"},
    {"false", "no", "off", "disabled", "0"},
    {"tcp", "6"},
    {"udp", "17"},
    {"icmp", "1"},
    {"all", "any", "*", "-1", "0.0.0.0/0"},
    {"all", "*", "0-65535", "1-65535"},
    {"int", "integer", "int64", "bigint", "number", "numeric", "decimal"},
    {"float", "float64", "double", "real"},
    {"string", "text", "varchar", "character varying"},
    {"bool", "boolean"},
    {"record", "struct"},
)
_ORIGIN = re.compile(r"([a-z][a-z0-9+]{0,15}://)([^/?#]*+)", re.IGNORECASE)
_FULL_HOST = re.compile(r"\.(?:com|net|org|edu|gov|info|cloud|[a-z]{2})$")
_FALLBACKS = ("default", "none", "null", "auto", "unknown", "disabled")  # what a service uses in place of a lost id
_OPERATORS = re.compile(r"[*!<>~^]")


def instant(text: str) -> datetime | None:
    if not _TIME.match(text):
        return None
    try:
        time = datetime.fromisoformat(text.removesuffix(" UTC"))
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _has_zone(text: str) -> bool:
    return text.endswith(" UTC") or datetime.fromisoformat(text).tzinfo is not None


def _whole_second(text: str) -> datetime | None:
    """Services drop fractions of a second, but two different fractions are two times."""
    time = instant(text)
    return time and time.replace(microsecond=0)


def _duration(text: str) -> Decimal | None:
    if iso := _ISO_DURATION.fullmatch(text):
        text = f"{iso[1]}{iso[2] or ''}".lower()
    if not _DURATION.fullmatch(text):
        return None
    return sum((Decimal(n) * Decimal(str(_SECONDS[unit])) for n, unit in _DURATION_PART.findall(text)), Decimal(0))


def _quantity(text: str) -> Decimal | None:
    if not (match := _QUANTITY.fullmatch(text)):
        return None
    number, milli, prefix, binary = match.groups()
    power = "KMGTP".index(prefix.upper()) + 1 if prefix else -1 if milli else 0
    return Decimal(number) * Decimal(1024 if binary else 1000) ** power


def _is_same_quantity(one: str, other: str) -> bool:
    has_unit = one[-1:].isalpha() or other[-1:].isalpha()
    return has_unit and bool(amount := _quantity(one)) and amount == _quantity(other)


def _time_of_day(text: str) -> tuple[int, int, bool] | None:
    return (int(clock[1]), int(clock[2]), text.endswith("Z")) if (clock := _CLOCK.fullmatch(text)) else None


def _address(text: str) -> object:
    try:
        return ipaddress.ip_interface(text)
    except ValueError:
        return None


def is_domain(text: str) -> bool:
    return len(text) < MAX_LENGTH and _DOMAIN.fullmatch(text) is not None


def without_api_version(link: str) -> str:
    return _API_VERSION.sub("", link)


def _origin(text: str) -> tuple[str, str] | None:
    """Of a URL: its scheme, and its host with any unusual port."""
    if not (found := _ORIGIN.match(text)):
        return None
    scheme = found[1].lower()
    return scheme, found[2].lower().removesuffix(_DEFAULT_PORTS.get(scheme, ""))


def _url(text: str) -> str:
    origin = _origin(text)
    return (_ORIGIN.sub(lambda _: origin[1], text, count=1) if origin else text).rstrip("/")


def _mean_different_things(one: str, other: str) -> bool:
    """Another scheme, host, port or namespace; or a wildcard, a negation or a bound that only one of them has."""
    first, second = _origin(one), _origin(other)
    short, long = sorted((one, other), key=len)
    if (first and second and first != second) or (is_domain(short) and long.endswith(f".{short}")):
        return True
    if bool(first) != bool(second) and long.partition("://")[2].startswith(short):
        return True
    if is_domain(short) and _FULL_HOST.search(short) and long.rstrip(".").startswith(f"{short}."):
        return True
    head, _, rest = long.partition("/")
    if head.isalpha() and short == f"{head}/{rest.partition('/')[2]}" and not _API_VERSION.match(f"/{rest}"):
        return True
    ones, others = (_OPERATORS.findall(text.removesuffix(":*")) for text in (one, other))  # an ARN's "any stream"
    return ones != others and "*" not in (one, other)


def _without_root(text: str) -> str:
    """The dot that ends a domain name, or the slash after a bare host."""
    if is_domain(text):
        return text.removesuffix(".")
    return text.removesuffix("/") if _ORIGIN.fullmatch(text.removesuffix("/")) else text


def _is_same_moment(one: str, other: str) -> bool:
    first, second = instant(one), instant(other)
    return bool(first and second) and (first in (second, _whole_second(other)) or second == _whole_second(one))


_CANONICAL: dict[str, Callable[[str], object]] = {
    "trailing-mark": _without_root,
    "duration": _duration,
    "instant": _time_of_day,
    "address": _address,
}


def respelling(one: str, other: str) -> str | None:
    """How two different texts spell the same value for any service, if they do."""
    if max(len(one), len(other)) > MAX_LENGTH:
        return None
    for name, canonical in _CANONICAL.items():
        if (form := canonical(one)) is not None and form == canonical(other):
            return name
    if _is_same_quantity(one, other) and "M" not in (one[-1], other[-1]):  # which may be months
        return "quantity"
    return "instant" if _is_same_moment(one, other) and _has_zone(one) == _has_zone(other) else None


def likely_respelling(one: str, other: str) -> str | None:
    """How they may: that depends on the service, so the advice must have the reporter check it."""
    short, long = sorted((one, other), key=len)
    if "\n" in short.strip():
        return "layout" if _bare_lines(short) == _bare_lines(long) else None
    if len(long) > MAX_LENGTH or not short or _mean_different_things(short, long):
        return None
    return next((name for name, is_so in _LIKELY.items() if is_so(short, long)), None)


def is_completion(expected: Value, actual: Value) -> bool:
    """The returned text has all the words and numbers of the written one, in their order, and perhaps more."""
    if not (isinstance(expected, Text) and isinstance(actual, Text)):
        return False
    written, returned = expected.value, actual.value
    if max(len(written), len(returned)) > MAX_LENGTH or any(mark in returned for mark in ",\n"):
        return False
    if _mean_different_things(written, returned):
        return False
    own, all_words = ([word.lstrip("0") for word in _WORD.findall(text.casefold())] for text in (written, returned))
    rest = iter(all_words)
    return len(own) > 1 and any(map(str.isalpha, own)) and all(word in rest for word in own)


def is_renested(one: str, other: str) -> bool:
    """The same lines under other keys, as when YAML is indented differently."""
    first, second = _bare_lines(one), _bare_lines(other)
    return first != second and [line for line, _ in first] == [line for line, _ in second]


def _bare_lines(document: str) -> list[tuple[str, str]]:
    """What is left of YAML and its like without quoting, comments and key order: each line, and the key above it."""
    lines, keys = [], [(-1, "")]
    for written in document.splitlines():
        line = written.strip().replace('"', "").replace("'", "")
        if line and not line.startswith(("#", "---")):
            depth = len(written) - len(written.lstrip()) + line.startswith("- ")  # a list need not be indented
            while keys[-1][0] >= depth:
                keys.pop()
            lines.append((line, keys[-1][1]))
            if line.endswith(":"):
                keys.append((len(written) - len(written.lstrip(" \t-")), line[:100]))
    return sorted(lines)


def _is_qualified(short: str, long: str) -> bool:
    """A name against its path, ARN, URL, address or domain name; a key against the same with its comment."""
    short, long = (without_api_version(_url(text)).casefold() for text in (short, long))
    if short == long or long.endswith((f"/{short.lstrip('/')}", f":{short}")):
        return True
    if long.startswith(f"{short}.") and any(map(str.isalpha, long[len(short) :])):
        return True
    if _is_path_with_gaps(short, long):
        return True
    if len(short) > 30 and long.startswith(f"{short} "):
        return True
    # A path that ends in a revision or a wildcard, or a name with its domain or tag.
    before, found, after = long.rpartition(short) if short else ("", "", "")
    is_name = len(found) > 2 and not short.isdecimal() and before[-1:] in ("", "/", ":")
    is_account = len(found) > 8 and before.endswith(":") and after == ":root"
    return is_account or (is_name and _TAIL.fullmatch(after) is not None)


def _is_path_with_gaps(short: str, long: str) -> bool:
    """`project/name` against `projects/project/images/name`, where the name may have gained a release."""
    *parents, name = short.split("/")
    *all_parents, full_name = long.split("/")
    rest = iter(all_parents)
    is_shorter = 0 < len(parents) < len(all_parents) and all(parent in rest for parent in parents)
    return is_shorter and f"{full_name}-".startswith(f"{name}-")


def _is_in_seconds(short: str, long: str) -> bool:
    """A bare number against a duration."""
    pairs = ((_duration(f"{bare}s"), _duration(full)) for bare, full in ((short, long), (long, short)))
    return any(seconds is not None and seconds == duration for seconds, duration in pairs)


def _is_same_size(short: str, long: str) -> bool:
    """Many APIs count in steps of 1024 without saying so, and take a bare number in a unit of their own."""
    one, other = _SIZE.fullmatch(short), _SIZE.fullmatch(long)
    if not (one and other):
        return False
    if not (one[2] or other[2]):
        return Decimal(one[1]) == Decimal(other[1])  # though `1.10` and `1.1` may be two releases
    first, second = (
        {Decimal(size[1]) * 1024**power for power in (["BKMGTP".index(size[2].upper())] if size[2] else range(4))}
        for size in (one, other)
    )
    return not first.isdisjoint(second)


def _is_release_of(short: str, long: str) -> bool:
    """An alias or a version against the exact release."""
    if "latest" in (short.lower(), long.lower()):
        return any(map(_VERSION.match, (short, long)))
    short, long = short.removeprefix("v"), long.removeprefix("v")
    if not _VERSION.match(long):
        return False
    return short == long or long.startswith((f"{short.removesuffix('.x')}.", f"{short}-", f"{short}+"))


def _is_synonym(short: str, long: str) -> bool:
    bare = {_PARAMETERS.sub("", text).lower() for text in (short, long)}
    if _PARAMETERS.search(short) and _PARAMETERS.search(long):
        return False
    is_listed = len(bare) == 1 or any(bare <= names for names in _SYNONYMS)
    return is_listed or long == f"{short}-{short}"


def _is_same_network(short: str, long: str) -> bool:
    try:
        one, other = ipaddress.ip_interface(short), ipaddress.ip_interface(long)
    except ValueError:
        return False
    return one.network == other.network and one.network.network_address in (one.ip, other.ip)


def _is_id_and_name(short: str, long: str) -> bool:
    """Alone, as the one part in which two paths differ, or as the ends of a full and a short path."""
    parts = [pair for pair in zip_longest(short.split("/"), long.split("/"), fillvalue="") if pair[0] != pair[1]]
    if long.startswith(("arn:", "/", "projects/", "https://")) and short.count("/") < 2 and ":" not in short:
        parts = [(short.rpartition("/")[2], long.rpartition("/")[2])]
    return len(parts) == 1 and any(
        _ID.fullmatch(id) and _NAME.fullmatch(name) and sum(map(str.isdigit, name)) < len(name) / 3
        for id, name in (parts[0], parts[0][::-1])
        if name.lower() not in _FALLBACKS
    )


def _is_encoded(short: str, long: str) -> bool:
    is_escaped = html.unescape(unquote(short)) == html.unescape(unquote(long))
    return is_escaped or base64.b64encode(short.encode(errors="replace")).decode() == long


def _is_printed_by_go(short: str, long: str) -> bool:
    return bool(_PRINTED_BY_GO.match(long)) and short in re.split(r"[\[\]{}(),:= ]", long)


def _differs_in_punctuation(short: str, long: str) -> bool:
    """Between digits, punctuation carries meaning: 1.10 is not 11.0."""
    one, other = ("".join(filter(str.isalnum, text)).casefold() for text in (short, long))
    return any(map(str.isalpha, short)) and one == other


_LIKELY: dict[str, Callable[[str, str], bool]] = {
    "trailing-mark": lambda short, long: long in (f"{short}.", f"{short}/"),
    "instant": _is_same_moment,
    "duration": _is_in_seconds,
    "api-version": lambda short, long: long.count("/") > 2 and without_api_version(short) == without_api_version(long),
    "qualified": _is_qualified,
    "release": _is_release_of,
    "quantity": lambda short, long: _is_same_quantity(short, long) or _is_same_size(short, long),
    "printed": _is_printed_by_go,
    "apex": lambda short, long: short == "@" and is_domain(long),
    "synonym": _is_synonym,
    "address": _is_same_network,
    "encoding": _is_encoded,
    "id-and-name": _is_id_and_name,
    "punctuation": _differs_in_punctuation,
}
