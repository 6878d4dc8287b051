"""Problems that are only described in words."""

from bot.terraform.errors.panics import panic_kind
from bot.terraform.prose.wording import DESCRIPTIONS, PERPETUAL, describes_recurrence
from bot.terraform.report import Change, Panic, Reason, Report, Signature


def read_descriptions(prose: str) -> list[Report]:
    reports = [_report(signature, prose) for signature, wording in DESCRIPTIONS.items() if wording.is_in(prose)]
    if PERPETUAL.is_in(prose) or describes_recurrence(prose):
        reports.append(Report(Signature.NON_EMPTY_PLAN, recurring=True, prose_only=True))
    return reports


def _report(signature: Signature, prose: str) -> Report:
    if signature is not Signature.PLUGIN_CRASH:
        return Report(signature, changes=(Change(Reason.UNSTATED),), prose_only=True)
    kind = panic_kind(prose.lower())
    panic = None if kind == "other" else Panic(kind)
    return Report(signature, changes=(Change(Reason.PANIC),), panic=panic, prose_only=True)
