"""What an error left in state. That follows from the error and its phase, whichever rule explains it."""

from bot.terraform.errors.consistency import INCONSISTENT_FINAL_PLAN, INCONSISTENT_RESULT, INVALID_PLAN, INVALID_RESULT
from bot.terraform.errors.identity import IDENTITY_MISMATCH, IdentityReason
from bot.terraform.errors.panics import PLUGIN_CRASH
from bot.terraform.errors.state_upgrade import STATE_UPGRADE
from bot.terraform.report import Reason, Report

_NOTHING = "This error changed nothing."
_TAINTED = "the object is tainted: another apply would destroy it."
_UNTAINT = "Fix the cause, check it, then run `terraform untaint`."


def left_behind(report: Report, *, beside_destruction: bool, beside_taint: bool) -> str | None:
    """None where the paste does not show it."""
    if report.phase == "ephemeral":
        return "An ephemeral resource has no state, so none was changed."
    if report.signature in (INCONSISTENT_FINAL_PLAN, INVALID_PLAN):
        return _after_planning(report, beside_destruction=beside_destruction)
    if report.signature == STATE_UPGRADE or _only_read(report):
        return _NOTHING
    if report.signature == PLUGIN_CRASH:
        return "If it crashed during an apply, look in the service for objects that are not in state."
    if report.signature == IDENTITY_MISMATCH:
        return _after_identity_error(report)
    return _after_write(report, beside_taint=beside_taint) if _follows_write(report) else None


def may_have_tainted(report: Report) -> bool:
    """Terraform replaces a tainted object at the next apply."""
    if report.signature == IDENTITY_MISMATCH:
        return report.operation == "create"
    return _follows_write(report) and report.operation != "update" and not _has_vanished(report)


def _only_read(report: Report) -> bool:
    return report.phase not in (None, "apply") or report.operation == "read" or report.is_data_source


def _follows_write(report: Report) -> bool:
    is_result = report.signature == INCONSISTENT_RESULT or (report.signature, report.phase) == (INVALID_RESULT, "apply")
    return is_result and not _only_read(report)


def _has_vanished(report: Report) -> bool:
    return any(change.reason is Reason.OBJECT_ABSENT and not change.path.steps for change in report.changes)


def _after_planning(report: Report, *, beside_destruction: bool) -> str:
    if report.signature == INVALID_PLAN and not beside_destruction:
        return "The resource and its state are untouched."
    # Terraform destroys the old object before it plans the new one again.
    may_be_gone = beside_destruction and report.operation not in ("create", "update")
    rest = " If it was to be replaced, the old object may already be gone." if may_be_gone else ""
    return f"This change was not made, though others may have been.{rest}"


def _after_identity_error(report: Report) -> str | None:
    if any(change.reason is IdentityReason.UNREADABLE for change in report.changes):
        return _NOTHING
    if report.operation == "update":
        return "The update most likely reached the API."
    backup = "Check it, back up the state with `terraform state pull`, then `terraform untaint` it."
    return f"{_TAINTED.capitalize()} {backup}" if report.operation == "create" else None


def _after_write(report: Report, *, beside_taint: bool) -> str:
    taint = f"but where an error followed a create, {_TAINTED}" if beside_taint else "and nothing is tainted."
    reasons = {change.reason for change in report.changes}
    if _has_vanished(report):
        created = "the object is not in state, but may well exist."
        updated = "State keeps the object as it was before, though the update may have happened."
    elif Reason.UNKNOWN_AFTER_APPLY in reasons:
        created, updated = _TAINTED, f"The value is saved as null, {taint}"
    elif report.signature == INVALID_RESULT or reasons <= {Reason.UNSTATED}:
        return "The write may have happened. Check the object, and read a new plan."
    else:
        created, updated = f"{_TAINTED} {_UNTAINT}", f"The update was saved to state, {taint}"
    if report.operation in ("create", "replace"):
        return created[0].upper() + created[1:]
    return updated if report.operation == "update" else f"If this was a create, {created}"
