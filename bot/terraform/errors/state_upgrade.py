"""Saved state that does not fit the provider's schema, as Terraform, SDKv2 and the framework each report it."""

import re
from dataclasses import replace
from enum import StrEnum

from bot.terraform.collector import Collector
from bot.terraform.errors.messages import Message, find_messages
from bot.terraform.family import Family
from bot.terraform.report import Change, Path, Reason, Report, Signature
from bot.terraform.syntax.paths import read_steps
from bot.terraform.syntax.searching import Phrases, phrase
from bot.terraform.unwrapping.output import Output

STATE_UPGRADE = Signature("state-upgrade")


class StateReason(StrEnum):
    UPGRADER_MISSING = "upgrader-missing"
    UNABLE_TO_UPGRADE = "unable-to-upgrade"  # the framework's headline, without a detail that says why
    UPGRADER_FAILED = "upgrader-failed"
    PRIOR_SCHEMA_DIFFERS = "prior-schema-differs"
    UNREADABLE = "state-unreadable"  # with the current schema
    NOT_UPGRADED = "state-not-upgraded"  # Terraform decoded it without asking the provider
    NEWER_PROVIDER = "newer-provider"


_WRONG_TYPE = r"(?:an? )?(?:number|bool|string|object|list|set|map|tuple)(?: of \w++)? (?:is )?required"
_WRONG_SHAPE = r"missing expected [\[{]"
_REMOVED = r'unsupported attribute \\?"'
_UNDECODABLE = r"unmarshal|convert|invalid json|unsupported type|attributename\("
_VERSIONS = r"schema version (\d{1,9}) for \S{1,600} in state does not match version (\d{1,9})"

_UPGRADE_FAILED = (
    r"(?:unable|failed) to upgrade (?:the )?(?:resource )?state\b|error upgrading (?:the )?(?:resource )?state\b"
    r"|state upgrade (?:error|failed)|(?:unable|failed) to (?:unmarshal|convert|parse) (?:prior|upgraded) state"
)
_BAD_RESULT = "missing upgraded resource state|invalid resource state upgrade|encode result of resource state upgrade"
_UNREADABLE = "unable to read previously saved state"
_UNDECODED = "failed to decode resource from state|invalid resource instance data in state"
_NEWER = "instance managed by newer provider version"
_HEADLINES = "|".join((_UPGRADE_FAILED, _BAD_RESULT, _UNREADABLE, _UNDECODED, _NEWER))
# SDKv2 passes on its decoder's complaint as the whole error, with no word of state.
_BARE = r"error: (?:\.?[\w.\[\]]{1,200}+: )?"
_BARE_SHAPE = rf"{_BARE}(?:{_WRONG_SHAPE}|{_REMOVED}|unexpected schema version)"
_BARE_TYPE = rf"{_BARE}{_WRONG_TYPE}"

_DETAILS = (
    rf"with(?:out)? an upgradestate\(\) method|error reading the saved resource state|{_VERSIONS}"
    r"|attempting a resource state upgrade|created by a newer provider version|could not be decoded from the state"
    rf'|" from (?:prior|previous) state|marshal state to json: (?:{_REMOVED}|{_WRONG_SHAPE})'
)
_USUAL = phrase(f"{_HEADLINES}|{_BARE_SHAPE}"), phrase(f"{_DETAILS}|{_BARE_SHAPE}")
# "A number is required" has other sources, so it counts only where someone speaks of an upgrade.
_AFTER_UPGRADE = tuple(phrase(f"{pattern.pattern}|{_BARE_TYPE}") for pattern in _USUAL)
_UPGRADE_WORDS = re.compile(
    r"upgrad|migrat|bump|(?:previous|older|earlier) (?:provider )?(?:version|release)"
    r"|from `?v?\d++\.\S{1,20} to `?v?\d++\."
)

# The first that a message holds is its reason.
_REASONS = [
    (phrase(wording), reason)
    for wording, reason in (
        ("newer provider version", StateReason.NEWER_PROVIDER),
        (r"an upgradestate\(\) method|expecting an implementation for version", StateReason.UPGRADER_MISSING),
        (
            "resource was implemented with|unexpected schema version|flatmap states cannot be",
            StateReason.UPGRADER_MISSING,
        ),
        ("using the prior resource schema", StateReason.PRIOR_SCHEMA_DIFFERS),
        (_UNREADABLE + "|error reading the saved resource state", StateReason.UNREADABLE),
        (f"{_BAD_RESULT}|attempting a resource state upgrade", StateReason.UPGRADER_FAILED),
        (f"{_UNDECODED}|decoded from the state|from (?:prior|previous) state|state to json", StateReason.NOT_UPGRADED),
        (_BARE + _REMOVED, StateReason.NOT_UPGRADED),
        (f"{_BARE}(?:{_WRONG_SHAPE}|{_WRONG_TYPE})", StateReason.UNREADABLE),
        (f"{_UNDECODABLE}|{_WRONG_SHAPE}|{_WRONG_TYPE}|{_REMOVED}", StateReason.UPGRADER_FAILED),
        ("unable to upgrade resource state", StateReason.UNABLE_TO_UPGRADE),
    )
]
_WRITE_ONLY = phrase("for the write-only attribute")  # an invalid result, under the same headline
_VERSION_MISMATCH = phrase(_VERSIONS)
_BEFORE_ADDRESS = phrase(r"current state of |error decoding |schema version \d++ for |\binstance (?=\S++ data could)")

_FRAMEWORK_PATH = phrase(r'(?:attributename\(\\?"\w++\\?"\)\.?|elementkey\w{1,10}+\([^()]{0,200}+\)\.?)++')
_FRAMEWORK_STEP = re.compile(r'AttributeName\(\\?"(\w++)|ElementKey\w{1,10}+\([^()]{0,200}+\)')
_DOTTED_PATH = phrase(rf": \.?(?=[a-z_][\w.\[\]]{{0,200}}+: (?:{_WRONG_SHAPE}|{_WRONG_TYPE}))(?!error)")
_REMOVED_NAME = phrase(rf"{_REMOVED}(?=\w)")

_MARKS = (
    r"to upgrade|error upgrading|state upgrade|upgradestate|upgraded|previously saved|saved resource",
    r"newer provider|(?:prior|previous|from|data in) state|be decoded|from the state|state to json|schema version",
    r"missing expected|unsupported attribute|error:[^\n]* required",
)


def read_state_errors(output: Output) -> list[Report]:
    headline, detail = _AFTER_UPGRADE if _UPGRADE_WORDS.search(output.folded) else _USUAL
    messages = (one for one in find_messages(output, headline, detail) if not one.find(_WRITE_ONLY))
    found = [(message, _reason(message)) for message in messages]
    # After a failed upgrade, Terraform also warns that it cannot decode the same state.
    causes = [(message, reason) for message, reason in found if reason is not StateReason.NOT_UPGRADED]
    collector = Collector(output.budget)
    for message, reason in causes or found:
        address = message.address(_BEFORE_ADDRESS)
        report = replace(address.report(STATE_UPGRADE), prose_only=not message.is_printed)
        collector.add(report, address.instance, [Change(reason, _path(message))])
    return collector.reports()


def _reason(message: Message) -> StrEnum:
    if versions := message.find(_VERSION_MISMATCH):
        return StateReason.NEWER_PROVIDER if int(versions[1]) > int(versions[2]) else StateReason.NOT_UPGRADED
    return next((reason for pattern, reason in _REASONS if message.find(pattern)), Reason.UNSTATED)


def _path(message: Message) -> Path:
    text = message.output.text
    if (found := message.find(_FRAMEWORK_PATH)) and found[0].startswith("attributename"):
        return Path(tuple(name or 0 for name in _FRAMEWORK_STEP.findall(text, *found.span())))
    found = message.find(_DOTTED_PATH) or message.find(_REMOVED_NAME)
    return Path(tuple(read_steps(text, found.end(), message.end)[0])) if found else Path()


FAMILIES = (
    Family(
        STATE_UPGRADE,
        "saved state does not fit the schema",
        _MARKS,
        (read_state_errors,),
        described_as=Phrases(r"state (?:upgrader?|migration)s? (?:is |are )?(?:fail|missing|broken)"),
        reasons=tuple(StateReason),
    ),
)
