"""How much of a paste is read. docs/inputs.md states those that a user can meet."""

from dataclasses import dataclass

LONG_LOG = 512 * 1024  # characters; from a longer text, only the parts around a family's marks are read
MAX_CHARACTERS = 2 * 1024 * 1024  # of those parts
MAX_LOOSE_LINES = 5000  # that are kept from between them
MAX_FILES = 200  # that are kept apart
MAX_PASTES = 2000  # files and failed tests
MAX_LINES = 300_000
MAX_NESTING = 64  # of a value or a plan
MAX_ELEMENTS = 10_000  # of one collection in an error
MAX_PATH_STEPS = 32
MAX_REPORTS = 200  # of each signature
MAX_CHANGES = 500  # in each report
MAX_MESSAGES = 20_000  # phrases of one kind, repeats included
MAX_MARGINS = 200  # distinct line prefixes
MAX_PAIRED_BLOCKS = 50  # removed, and added, blocks of one name that are matched up
MAX_CODE_CHARACTERS = 256 * 1024  # of HCL, and of Go
MAX_PROSE_CHARACTERS = 256 * 1024

GAP = "⋮"  # a line that stands where text was left out


@dataclass(slots=True)
class Budget:
    """Remembers whether any reader met a limit, and so left some of the text unread."""

    exceeded: bool = False
    parse_seconds: float = 0.5  # of processor time that tree-sitter has left

    def allows(self, count: int, limit: int) -> bool:
        """Whether there is room for one more, after `count`."""
        self.exceeded |= count >= limit
        return count < limit
