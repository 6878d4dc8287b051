"""Every check, and the flaws of one resource."""

from collections.abc import Iterable, Iterator

from bot.provider.checks import (
    empty_block_panics,
    empty_never_kept,
    known_from_unknown,
    left_unknown,
    model_differs,
    null_never_kept,
    plain_go_type,
    quoted_string_sent,
    state_in_new_element,
    undeclared_key,
    unknown_forces_replacement,
    untyped_null,
    update_never_sends,
    wrong_assertion,
)
from bot.provider.checks.check import Check, Flaw
from bot.provider.model import ResourceSource

_INCONSISTENT = "Provider produced inconsistent result after apply"

CHECKS = (
    null_never_kept.CHECK,
    empty_never_kept.CHECK,
    plain_go_type.CHECK,
    known_from_unknown.CHECK,
    model_differs.CHECK,
    untyped_null.CHECK,
    undeclared_key.CHECK,
    wrong_assertion.CHECK,
    left_unknown.CHECK,
    update_never_sends.CHECK,
    quoted_string_sent.CHECK,
    unknown_forces_replacement.CHECK,
    state_in_new_element.CHECK,
    empty_block_panics.CHECK,
)


def flaws_in(source: ResourceSource, checks: Iterable[Check] = CHECKS) -> Iterator[tuple[Check, Flaw]]:
    """Each check's first for an attribute."""
    for check in checks if source.runs else ():
        found: dict[str, Flaw] = {}
        for flaw in check.find(source) if source.sdk in check.sdks else ():
            found.setdefault(flaw.attribute, _as_terraform_says(source, flaw))
        yield from ((check, flaw) for flaw in found.values())


def _as_terraform_says(source: ResourceSource, flaw: Flaw) -> Flaw:
    """It cannot pair the elements of a set, so it names no attribute in one."""
    is_in_set = flaw.error.startswith(f"{_INCONSISTENT}:") and source.is_in_set(flaw.attribute)
    return flaw._replace(error=f"{_INCONSISTENT}: planned set element … does not correlate") if is_in_set else flaw
