"""The `PATH: reason` part of a consistency error."""

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from bot.terraform.errors.cty import ValueReader
from bot.terraform.report import Change, Key, Path, Reason
from bot.terraform.syntax.literals import QUOTED, unescape
from bot.terraform.syntax.paths import read_steps
from bot.terraform.syntax.searching import phrase
from bot.terraform.values import Hidden, Null, Number, Unknown, Value

_PATH_OPENING = re.compile(r"[\s`'*]*+")
_PATH_CLOSING = re.compile(r"[`'*]*+\s*+:?[\s`]*+")
_BUT_NOW = phrase("but now ")
_CONFIG_VALUE = phrase("(for a non-computed attribute)|does not match config value|for unknown dynamic block")
_CONFIG_COUNT = phrase(r"count in config \(")
_PLACEHOLDER = phrase("planning placeholder")
# `0`, `"key"`, or any word that the reporter put there.
_ELEMENT = rf"(?:(?P<index>\d{{1,9}})|(?P<key>{QUOTED})|\S{{1,200}}(?=\s))"
_SENSITIVE = Hidden(sensitive=True)

Builder = Callable[[re.Match[str], ValueReader], Change]


def read_complaint(reader: ValueReader) -> Change:
    """Read a path, if there is one, and its reason."""
    reader.take(_PATH_OPENING)
    if root := _read_reason(reader):
        return root
    start = reader.position
    steps, reader.position = read_steps(reader.text, start, reader.end)
    is_dotted = reader.text.startswith(".", start)
    is_whole = is_dotted and not reader.text.startswith("..", start)
    change = read_reason(reader, Path(tuple(steps), proven_names=int(is_whole)))
    if is_dotted:
        return change
    # Without its dot, it is a name only if it stands alone before a reason. It could be an address, or any word.
    is_name = change.reason is not Reason.UNSTATED and sum(isinstance(step, str) for step in steps) == 1
    return change if is_name else replace(change, path=Path())


def read_reason(reader: ValueReader, path: Path) -> Change:
    """Read what follows a path."""
    reader.take(_PATH_CLOSING)
    change = _read_reason(reader) or Change(Reason.UNSTATED)
    return replace(change, path=replace(path, steps=path.steps + change.path.steps))


def _read_reason(reader: ValueReader) -> Change | None:
    if not _ANY_REASON.match(reader.text, reader.position, reader.end):
        return None
    for pattern, outcome in _REASONS:
        if found := reader.take(pattern):
            return outcome if isinstance(outcome, Change) else outcome(found, reader)
    return None


def _skip_to(reader: ValueReader, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """Move past the words that follow a value, and so past whatever of the value could not be read."""
    found = pattern.search(reader.text, reader.position, reader.end)
    reader.position = found.end() if found else reader.end
    return found


def _value_after(reader: ValueReader, pattern: re.Pattern[str]) -> Value:
    return reader.read() if _skip_to(reader, pattern) else Hidden()


def _changed(_: re.Match[str], reader: ValueReader) -> Change:
    return Change(Reason.VALUE_CHANGED, expected=reader.read(), actual=_value_after(reader, _BUT_NOW))


def _nonconforming(_: re.Match[str], reader: ValueReader) -> Change:
    return Change(Reason.VALUE_CHANGED, actual=reader.read(), expected=_value_after(reader, _PLACEHOLDER))


def _planned_value(_: re.Match[str], reader: ValueReader) -> Change:
    planned = reader.read()
    ending = _skip_to(reader, _CONFIG_VALUE)
    if not ending:
        return Change(Reason.UNSTATED, actual=planned)
    configured = Null() if ending[1] else Unknown() if ending[0].endswith("block") else reader.read()
    # Before 0.15, a value planned for a non-computed attribute was said not to match a null.
    return Change(Reason.NOT_COMPUTED if configured == Null() else Reason.CONFIG_MISMATCH, Path(), configured, planned)


def _planned_count(_: re.Match[str], reader: ValueReader) -> Change:
    return Change(Reason.COUNT_MISMATCH, actual=reader.read(), expected=_value_after(reader, _CONFIG_COUNT))


def _counts(reason: Reason) -> Builder:
    def build(found: re.Match[str], _: ValueReader) -> Change:
        planned, actual = (Number(Decimal(count)) if count else Hidden() for count in found.groups())
        return Change(reason, Path(), planned, actual)

    return build


def _element(reason: Reason) -> Builder:
    def build(found: re.Match[str], _: ValueReader) -> Change:
        key = Key(unescape((found["key"] or "")[1:-1].replace("\n", " ")))
        return Change(reason, Path((int(found["index"]) if found["index"] else key,)))

    return build


_FROM_TO = r"changed(?: from (\d{1,9})(?: to (\d{1,9}))?)?"
_WORDINGS: dict[str, Change | Builder] = {
    "(?:[Rr]oot (?:resource|object) )?was present": Change(Reason.OBJECT_ABSENT),
    "(?:[Rr]oot (?:resource|object) )?was absent": Change(Reason.OBJECT_PRESENT),
    "was known": Change(Reason.VALUE_CHANGED, actual=Unknown()),
    "was(?![a-z_])|was(?=cty|null)": _changed,
    "planned set element": lambda _, reader: Change(Reason.PLANNED_SET_ELEMENT, expected=reader.read()),
    "actual set element": lambda _, reader: Change(Reason.ACTUAL_SET_ELEMENT, actual=reader.read()),
    f"(?:element|block key) {_ELEMENT} has vanished": _element(Reason.ELEMENT_VANISHED),
    rf"new (?:element|block key)\b {_ELEMENT}?(?: has appeared)?": _element(Reason.ELEMENT_APPEARED),
    f"length {_FROM_TO}": _counts(Reason.LENGTH_CHANGED),
    f"block count {_FROM_TO}": _counts(Reason.BLOCK_COUNT_CHANGED),
    f"block set length {_FROM_TO}": _counts(Reason.BLOCK_SET_LENGTH_CHANGED),
    "inconsistent values for": Change(Reason.SENSITIVE, Path(), _SENSITIVE, _SENSITIVE),
    "wrong final value type": Change(Reason.WRONG_TYPE),
    "final value": _nonconforming,
    "null block value": Change(Reason.VALUE_CHANGED, actual=Null()),
    "planned value for write-only": Change(Reason.WRITE_ONLY_VALUE),
    "planned value": _planned_value,
    "sensitive planned value for": Change(Reason.NOT_COMPUTED, Path(), Null(), _SENSITIVE),
    "sensitive planned value": Change(Reason.CONFIG_MISMATCH, Path(), _SENSITIVE, _SENSITIVE),
    "planned for absen[cs]e": Change(Reason.CONFIG_MISMATCH, actual=Null(), whole_block=True),
    "planned for existence": Change(Reason.NOT_COMPUTED, expected=Null(), whole_block=True),
    r"(?:block )?count in plan \(": _planned_count,
    f"(?:block|map) key {_ELEMENT} from (?:plan|config)": _element(Reason.CONFIG_MISMATCH),
    "planned unknown value for non-computed": Change(Reason.NOT_COMPUTED, Path(), Null(), Unknown(), whole_block=True),
    "planned unknown (?:value )?for configured": Change(Reason.CONFIG_MISMATCH, actual=Unknown()),
    "(?:element|attribute) representing": Change(Reason.MALFORMED),
}
_REASONS = [(phrase(wording), outcome) for wording, outcome in _WORDINGS.items()]
_ANY_REASON = phrase("|".join(_WORDINGS).replace("?P<index>", "").replace("?P<key>", ""))
