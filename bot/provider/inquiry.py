"""What one issue wants to know from the provider's repository."""

from dataclasses import dataclass

from bot.provider.model import Sdk
from bot.terraform.evidence.frames import Frame


@dataclass(frozen=True, slots=True)
class Subject:
    resource_type: str
    sdk: Sdk | None = None  # where only one can give the error


@dataclass(frozen=True, slots=True)
class Inquiry:
    subjects: tuple[Subject, ...] = ()  # the most important first
    provider: str | None = None  # the short name of the repository's own
    version: str | None = None  # the reporter's
    frames: tuple[Frame, ...] = ()  # of a panic, the innermost first
