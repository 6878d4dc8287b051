"""How much of a paste is read. docs/inputs.md states these."""

from dataclasses import dataclass

MAX_CHARACTERS = 10 * 1024 * 1024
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


@dataclass(slots=True)
class Budget:
    """Remembers whether any reader met a limit."""

    exceeded: bool = False

    def allows(self, count: int, limit: int) -> bool:
        """Whether there is room for one more, after `count`."""
        self.exceeded |= count >= limit
        return count < limit


def both_ends(text: str, limit: int) -> str:
    """The text without its middle, if it is too long: a log has its errors at the end."""
    return text if len(text) <= limit else f"{text[: limit // 2]}\n\n{text[-limit // 2 :]}"
