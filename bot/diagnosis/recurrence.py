"""Whether a plan's own lines prove that nobody asked for it. See also `terraform/plans/recurrence.py`."""

from typing import TYPE_CHECKING

from bot.diagnosis.changes import forces_by_itself
from bot.diagnosis.comparison import EQUIVALENT, identity, kind_of
from bot.terraform.report import Change
from bot.terraform.values import Null, Text

if TYPE_CHECKING:
    from bot.diagnosis.context import ReportContext


def lines_prove_it(plan: "ReportContext") -> bool:
    occasion = plan.report.occasion
    if plan.report.drifted or occasion in ("error", "request"):
        return False
    if plan.has_concrete_change:  # an edit of the spelling gives the same lines
        return occasion is None and all(_changes_nothing(plan, change) for change in plan.changes)
    if not plan.unknown_count or plan.context.sources_of_unknowns > plan.has_concrete_line:
        return False
    if any(map(forces_by_itself, plan.changes)):
        # No edit of one attribute is meant to make another one unknown and replace the object.
        return occasion is None or plan.has_concrete_line
    return occasion is None and not plan.forces_replacement  # the line that forces it is not shown


def _changes_nothing(plan: "ReportContext", change: Change) -> bool:
    """Nothing, that is, which the configuration asks for."""
    difference, expected = plan.difference(change), kind_of(change.expected)
    if change.actual == Null() and expected in ("value", "zero") and difference.kind not in ("moved", "order"):
        return plan.configures(change.path.dotted) is False
    if difference.kind in EQUIVALENT:  # shortening a text also looks like "completed"
        return difference.detail != "completed" and (difference.proven or difference.kind in ("format", "masked"))
    is_readded = expected == "value" and identity(change.expected) == identity(change.actual)
    return change.sensitivity_changed or (is_readded and not isinstance(change.expected, Text))
