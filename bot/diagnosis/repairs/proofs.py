"""A flaw in the provider's source that accounts for a report, and so makes its cause certain."""

from dataclasses import dataclass

from bot.diagnosis.repairs.places import SourcePlace
from bot.provider.checks.catalog import CHECKS, flaws_in
from bot.provider.checks.check import Flaw
from bot.provider.patches.complaint import Complaint


@dataclass(frozen=True, slots=True)
class Proof:
    check: str
    failure: str
    place: SourcePlace  # which the failure calls "here"
    siblings: tuple[str, ...]  # the resource's other attributes with the same flaw


def proof_of(complaint: Complaint, rule: str) -> Proof | None:
    flaws = list(flaws_in(complaint.source, (one for one in CHECKS if complaint.cause in one.causes)))
    for check, flaw in flaws:
        if flaw.attribute == complaint.attribute and _accounts_for(flaw, complaint, rule):
            siblings = (one.attribute for other, one in flaws if other is check and _is_alike(one, flaw))
            return Proof(check.id, flaw.failure, SourcePlace(flaw.at.file.path, flaw.at.line, "flaw"), tuple(siblings))
    return None


def _is_alike(one: Flaw, other: Flaw) -> bool:
    """At another attribute, with the same error in the same operation."""
    return one.attribute != other.attribute and (one.rule, one.mend) == (other.rule, other.mend)


def _accounts_for(flaw: Flaw, complaint: Complaint, rule: str) -> bool:
    if (mend := flaw.mend) is None:
        return flaw.rule == rule
    if mend.kind == "send-in-request":  # a create that sends it fails for another reason
        is_update = complaint.operations == ("update",) or complaint.cause == "update-ignored"
        return is_update or not complaint.source.handling("create", complaint.attribute).sent
    is_same_value = mend.expected not in ("nil", "blank") or mend.expected == complaint.expected
    return is_same_value and not set(mend.operations).isdisjoint(complaint.operations)
