"""tf-triage. The Python API is `explain` and the `Explanation` that it returns; every submodule is internal."""

from bot.api import Explanation, explain

__all__ = ["Explanation", "explain"]
