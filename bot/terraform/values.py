"""Terraform values, as far as a paste shows them. Errors, plans and import differences all use these."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class Null:
    pass


@dataclass(frozen=True, slots=True)
class Unknown:
    """Known only after apply."""


@dataclass(frozen=True, slots=True)
class Hidden:
    """Sensitive, redacted, cut off or never printed: it may be anything."""

    sensitive: bool = False


@dataclass(frozen=True, slots=True)
class Text:
    value: str
    cut_off: bool = False
    rewrapped: bool = False  # a line break fell inside it, so runs of spaces may be lost


@dataclass(frozen=True, slots=True)
class Number:
    value: Decimal


@dataclass(frozen=True, slots=True)
class Bool:
    value: bool


@dataclass(frozen=True, slots=True)
class Items:
    """A list, tuple or set."""

    items: tuple["Value", ...]
    is_set: bool = False
    cut_off: bool = False


@dataclass(frozen=True, slots=True)
class Members:
    """An object or a map. A map's keys are the user's, and so are an object's inside a dynamic value."""

    members: dict[str, "Value"]
    is_map: bool = False
    cut_off: bool = False


HIDDEN = Hidden()

Value = Null | Unknown | Hidden | Text | Number | Bool | Items | Members
