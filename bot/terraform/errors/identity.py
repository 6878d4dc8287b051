"""Errors about a resource's identity, which Terraform 1.12 and later keep in state beside its attributes."""

import re
from dataclasses import replace
from enum import StrEnum

from bot.terraform.collector import Collector
from bot.terraform.errors.cty import ValueReader
from bot.terraform.errors.messages import Message, find_messages
from bot.terraform.family import Family
from bot.terraform.report import Change, Operation, Path, Reason, Report, Signature
from bot.terraform.syntax.searching import Phrases, phrase
from bot.terraform.unwrapping.output import Output
from bot.terraform.values import Hidden, Members, Null, Text, Value

IDENTITY_MISMATCH = Signature("identity-mismatch")


class IdentityReason(StrEnum):
    CHANGED = "identity-changed"
    WAS_NULL = "identity-was-null"  # it changed from one whose attributes are all null
    MISSING = "identity-missing"
    UNREADABLE = "identity-unreadable"  # the stored one does not fit the identity schema


_MISSING = "missing resource identity|(?:provider )?produced (?:a )?null identity"
_CHANGED = "unexpected identity change|(?:provider )?produced (?:a )?different identity"
_UNREADABLE = (
    "unable to upgrade resource identity|unable to read previously saved identity|failed to decode identity"
    "|missing upgraded resource identity|invalid resource identity upgrade"
)
_INVALID = "(?:provider )?produced (?:an )?(?:invalid identity|identity that doesn.t match)"
_HEADLINE = phrase("|".join((_MISSING, _CHANGED, _UNREADABLE, _INVALID)))

_MISSING_DETAIL = "returned no resource identity"
_CHANGED_DETAIL = r"(?:returned|planned) a different identity|(?:current|prior|planned) identity: (?:cty|tftypes)\."
_UNREADABLE_DETAIL = r"must not change the identity schema|an upgrade(?:resource)?identity\(\) method"
_DETAIL = phrase("|".join((_MISSING_DETAIL, _CHANGED_DETAIL, _UNREADABLE_DETAIL)))

_REASONS = (
    (phrase(f"{_UNREADABLE}|{_UNREADABLE_DETAIL}"), IdentityReason.UNREADABLE),
    (phrase(f"{_MISSING}|{_MISSING_DETAIL}"), IdentityReason.MISSING),
    (phrase(f"{_CHANGED}|{_CHANGED_DETAIL}"), IdentityReason.CHANGED),
)
_OPERATIONS: dict[str, Operation] = {"create": "create", "read": "read", "update": "update"}
_OPERATION = phrase(f"(?:identity after|during the|errors in the resource) ({'|'.join(_OPERATIONS)})")
_WHILE_PLANNING = phrase("during the planning|planned a different identity")
_BEFORE_ADDRESS = phrase(r"identity (?:with \w++ (?:values )?)?for ")

_LABEL = phrase("(?:current|prior|planned|new) identity: ")
# The framework prints `"name":tftypes.String<"a">`, after the object's type, which has no angle brackets.
_FRAMEWORK_MEMBER = phrase(r'"(\w{1,80})": tftypes\.\w++<(null|"(?:[^"\\]|\\.){0,1000}+")>')
_END = re.compile(r"\)\s*+\}\)|>>")
_MASK = re.compile(r"(?i)redacted|xxx|\*\*\*|\.\.\.")

_MARKS = (
    "(?:resource|null|different|invalid|saved|decode|unexpected|current|prior|planned|produced an) identity",
    "identity (?:change|schema|after)|upgrade(?:resource)?identity",
)


def read_identity_errors(output: Output) -> list[Report]:
    if "identity" not in output.folded:
        return []
    collector = Collector(output.budget)
    for message in find_messages(output, _HEADLINE, _DETAIL):
        address, operation = message.address(_BEFORE_ADDRESS), message.find(_OPERATION)
        report = replace(
            address.report(IDENTITY_MISMATCH),
            operation=_OPERATIONS[operation[1]] if operation else None,
            phase="plan" if message.find(_WHILE_PLANNING) else None,
            prose_only=not message.is_printed,
        )
        reason = next((reason for pattern, reason in _REASONS if message.find(pattern)), Reason.UNSTATED)
        changes = _differences(message) if reason is IdentityReason.CHANGED else []
        collector.add(report, address.instance, changes or [Change(reason)])
    return collector.reports()


def _differences(message: Message) -> list[Change]:
    """A change for each attribute that both identities show, with different values."""
    labels = _LABEL.finditer(message.output.folded, message.start, message.end)
    first, second = next(labels, None), next(labels, None)
    if first is None:
        return []
    end_of_stored = second.start() if second else message.end
    stored = _members(message.output, first.end(), end_of_stored)
    returned = _members(message.output, second.end(), message.end) if second else {}
    # An identity that is cut off or shortened may have values that the paste does not show.
    is_whole = stored.keys() >= returned.keys() and _END.search(message.output.text, first.end(), end_of_stored)
    if stored and is_whole and all(isinstance(value, Null) for value in stored.values()):
        return [Change(IdentityReason.WAS_NULL)]  # the fault lies with no one attribute
    return [
        Change(IdentityReason.CHANGED, Path((name,)), stored[name], value)
        for name, value in returned.items()
        if name in stored and _are_seen_to_differ(stored[name], value)
    ]


def _members(output: Output, start: int, end: int) -> dict[str, Value]:
    if printed := _FRAMEWORK_MEMBER.findall(output.text, start, end):
        return {name: Null() if value == "null" else Text(value[1:-1]) for name, value in printed}
    identity = ValueReader(output.text, start, end, output.budget).read()
    return identity.members if isinstance(identity, Members) else {}


def _are_seen_to_differ(stored: Value, returned: Value) -> bool:
    are_masked = all(isinstance(value, Text) and _MASK.search(value.value) for value in (stored, returned))
    return _is_whole(stored) and _is_whole(returned) and not are_masked and _plain(stored) != _plain(returned)


def _is_whole(value: Value) -> bool:
    return not isinstance(value, Hidden) and not (isinstance(value, Text) and value.cut_off)


def _plain(value: Value) -> Value:
    """The two identities may be wrapped at different places."""
    return Text(re.sub(r"\s", "", value.value)) if isinstance(value, Text) else value


FAMILIES = (
    Family(
        IDENTITY_MISMATCH,
        "resource identity error",
        _MARKS,
        (read_identity_errors,),
        described_as=Phrases("identity change error", "resource identity (?:error|mismatch)"),
        reasons=tuple(IdentityReason),
    ),
)
