"""Rules that the summary offers for errors that keep coming. They hold no pasted value."""

import re
from collections.abc import Sequence

import yaml

from bot.diagnosis.identity.unknown_errors import UnknownError
from bot.triage.history import Entry, Lead

DRAFT_PRIORITY = 1  # just above the rules for an undetermined cause, so that a draft takes no error that has one


def draft_rule(lead: Lead, entries: Sequence[Entry]) -> str:
    """An item for the settings' `rules` that takes these reports' errors, and leaves the words to a maintainer."""
    is_shared = all(entry.lead and entry.lead.shown_attribute == lead.shown_attribute for entry in entries)
    attribute = lead.attribute if is_shared and not lead.is_inside else None
    conditions = {"resource_type": lead.resource_type, "attribute": attribute}
    when = {fact: value for fact, value in conditions.items() if value}
    rule = {
        "id": _name(*when.values(), lead.signature),
        "signatures": [lead.signature],
        "cause": "name-the-cause",
        "priority": DRAFT_PRIORITY,
        **({"when": when} if when else {}),
        "headline": "say the cause in one clause",
        "explanation": "Say what goes wrong.",
        "workaround": "Say what the reporter can do meanwhile.",
    }
    return yaml.safe_dump([rule], sort_keys=False).strip()


def draft_own_rule(error: UnknownError, entries: Sequence[Entry]) -> str:
    """It matches nothing until a maintainer has put the phrase in."""
    known = {"resource_type": error.resource_type, "status": error.status}
    when = {fact: value for fact, value in known.items() if value}
    rule = {
        "id": _name("like", entries[-1].number, *when.values()),
        "when": {**when, "message": {"contains": "a phrase that each of these errors has"}},
        "headline": "say the cause in one clause",
        "workaround": "Say what the reporter can do.",
    }
    return yaml.safe_dump([rule], sort_keys=False).strip()


def _name(*parts: object) -> str:
    return "-".join(re.findall("[a-z0-9]+", " ".join(map(str, parts)).lower()))[:64].rstrip("-")
