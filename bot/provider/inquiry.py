"""What one issue wants to know from the provider's repository."""

from dataclasses import dataclass

from bot.provider.declaration import Sdk
from bot.terraform.evidence.frames import Frame


@dataclass(frozen=True, slots=True)
class Subject:
    """A resource type, and what to follow through its code."""

    resource_type: str
    attributes: tuple[str, ...] = ()  # dotted paths; "" is the object as a whole
    go_type: str | None = None  # that a conversion error names; "" if it names none
    sdk: Sdk | None = None  # where only one can give the error


@dataclass(frozen=True, slots=True)
class Inquiry:
    subjects: tuple[Subject, ...] = ()  # the most important first
    provider: str | None = None  # the short name of the repository's own
    version: str | None = None  # the reporter's
    frames: tuple[Frame, ...] = ()  # of a panic, the innermost first
