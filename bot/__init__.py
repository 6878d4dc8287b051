"""tf-triage. The Python API is `explain` and the `Explanation` that it returns; every submodule is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.api import Explanation, explain

__all__ = ["Explanation", "explain"]


def __getattr__(name: str) -> object:
    """On first use, so that a command decides what is imported, and when."""
    if name not in __all__:
        raise AttributeError(f"module 'bot' has no attribute {name!r}")
    return getattr(import_module("bot.api"), name)
