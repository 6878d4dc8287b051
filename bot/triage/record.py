"""What the server remembers of one issue. The command line and the Action do without, and read the thread."""

from dataclasses import dataclass, field

from bot.triage.corrections import NO_CORRECTIONS, Corrections
from bot.triage.footprint import Footprint


@dataclass(frozen=True, slots=True)
class Record:
    live: bool = False  # opened while the bot was installed
    corrections: Corrections = NO_CORRECTIONS
    footprint: Footprint = field(default_factory=Footprint)
