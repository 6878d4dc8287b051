"""Terraform's own consistency errors and warnings.

Any part of a message may be missing, so each of its phrases is looked for separately. Phrases that follow one another
in the order Terraform prints them make one message.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import partial
from itertools import islice
from typing import NamedTuple

from bot.terraform.collector import Collector
from bot.terraform.errors.cty import ValueReader
from bot.terraform.errors.old_mismatch import read_old_mismatches
from bot.terraform.errors.progress import Progress
from bot.terraform.errors.reasons import read_complaint, read_reason
from bot.terraform.family import Family
from bot.terraform.limits import MAX_CHANGES
from bot.terraform.report import Change, Key, Path, Phase, Reason, Report, Signature
from bot.terraform.syntax.addresses import Address, read_address, read_address_and_path
from bot.terraform.syntax.paths import read_steps
from bot.terraform.syntax.searching import Phrases, phrase, up_to_next
from bot.terraform.unwrapping.output import Output
from bot.terraform.values import Text, Unknown

INCONSISTENT_FINAL_PLAN = Signature("inconsistent-final-plan")
INCONSISTENT_RESULT = Signature("inconsistent-result")
INVALID_PLAN = Signature("invalid-plan")
INVALID_RESULT = Signature("invalid-result")
LEGACY_TOLERATED = Signature("legacy-tolerated")

_GAP = 1500  # the most characters between two phrases of one message
# `provider "registry.terraform.io/acme/acme"`, or `provider "provider[\"…/acme\"]"`, perhaps wrapped after a dot.
_PROVIDER = phrase(r'provider `?\\?"((?:[^\s"]|"(?!\s|produced|planned)|(?<=\.)\n){1,400})')
_NAMES_PROVIDER = phrase(r', provider `?\\?"|produced an \Z')
# The last part of that source: `acme`.
_PROVIDER_NAME = re.compile(r"(?:^|/)([\w-]++)\\*+(?:\"\]|\]|$)")
# Where a reason may start: `.size:`, `root object was`, `was cty.`, `planned set element`.
_LONE_REASON = re.compile(
    r"\.(?<![^\s`'\"(:]\.)[a-z_]\w*+[.\[:`]|root\s(?:resource|object)\swas\s|was\s(?:present,\sbut|cty\.)"
    r"|planned\sset\selement\scty|actual\sset\selement\scty"
)
# The dash of an item. The last branch skips strings, which may hold one too.
_LIST_ITEM = re.compile(r'((?:^|\s)-\s++(?=\.|[Rr]oot |was |planned ))|[(\[{ ]"(?:[^"\\\n]++|\\.)*+"?')
_LOG_RECORD = re.compile(r"\[(?:TRACE|DEBUG|INFO|WARN|ERROR)\]|```")
_PATH_STEP = re.compile(r'GetAttrStep\{Name:"(\w++)"|IndexStep')
_BEFORE_HEADLINE = re.compile(r"error\W{0,4}(?:the )?(?:provider|terraform|opentofu) $", re.IGNORECASE)
# At most one more word on the line.
_AFTER_HEADLINE = re.compile(r"[^\w\n]*+(?:\w++[^\w\n]*+)?(?:\n|\Z)")
_DURING_REFRESH = phrase(r"during refresh(: the returned state contains unknown)?")
_ATTEMPT = phrase("while attempting to (import|upgrade)")
_WHEN = phrase(r"\b(?:after|during(?: an across type)?) (apply|planning|refresh|import|move)")
_PHASES: dict[str, Phase] = {
    "apply": "apply",
    "planning": "plan",
    "refresh": "refresh",
    "import": "import",
    "upgrade": "upgrade",
    "move": "move",
}
_ACTIONS = {
    a.lower(): a for a in ("NoOp", "Create", "Read", "Update", "Delete", "DeleteThenCreate", "CreateThenDelete")
}


class _Part(IntEnum):
    HEADLINE = 1
    SUBJECT = 2
    DETAIL = 3
    ENDING = 4


@dataclass(slots=True)
class _Message:
    signature: Signature | None
    start: int = 0
    part: _Part = _Part.HEADLINE  # the last one read
    phrases: int = 0
    end: int = 0  # of what has been read
    address: Address = field(default_factory=Address)
    provider: str | None = None
    changes: list[Change] = field(default_factory=list)
    is_output: bool = False
    blames_core: bool = False
    phase: Phase | None = None


_Reader = Callable[[_Message, Output, re.Match[str], int], None]


class _Phrase(NamedTuple):
    pattern: re.Pattern[str]
    signature: Signature | None  # none for a phrase that several share
    part: _Part
    read: _Reader
    phase: Phase | None = None


def read_consistency_errors(output: Output) -> list[Report]:
    collector = Collector(output.budget)
    progress = Progress(output)
    for message in _messages(output):
        signature = message.signature or _signature_of(message.changes, output.titled)
        if signature and _is_credible(message):
            report = replace(
                message.address.report(signature),
                provider=message.provider,
                operation=progress.operation(message.address, message.start),
                phase=message.phase,
                prose_only=not message.is_output,
                blames_core=message.blames_core,
            )
            collector.add(report, message.address.instance, message.changes or [Change(Reason.UNSTATED)])
    return collector.reports()


def _messages(output: Output) -> Iterator[_Message]:
    marks = _marks(output)
    starts = [found.start() for found, _ in marks] + [len(output.text)]
    lone = deque(found.start() for found in output.find(_LONE_REASON))
    message = _Message(None)
    _read_lone_reasons(message, output, lone, starts[0])
    for (found, (_, signature, part, read, phase)), end in zip(marks, starts[1:], strict=True):
        follows = part > message.part and not message.changes and found.start() - message.end < _GAP
        if not follows or signature not in (None, message.signature):
            yield message
            message = _Message(signature, found.start())
        message.phase = phase or message.phase
        message.part, message.end = part, found.end()
        message.phrases += 1
        message.is_output |= part is not _Part.HEADLINE
        read(message, output, found, end)
        _read_lone_reasons(message, output, lone, end)
    yield message


def _marks(output: Output) -> list[tuple[re.Match[str], _Phrase]]:
    """The phrases in their order, less those that start inside an earlier one."""
    marks: list[tuple[re.Match[str], _Phrase]] = []
    every = ((found, known) for known in _PHRASES for found in output.find(known.pattern))
    for found, known in sorted(every, key=lambda mark: mark[0].start()):
        if not marks or found.start() >= marks[-1][0].end():
            marks.append((found, known))
    return marks


def _is_credible(message: _Message) -> bool:
    """Apart from a headline, one phrase alone could be anyone's: "invalid new value for size"."""
    is_stated = any(change.reason is not Reason.UNSTATED or change.path.steps for change in message.changes)
    names_something = bool(message.provider or message.address.type)
    return message.phrases > 1 or message.part is _Part.HEADLINE or names_something or is_stated


def _signature_of(changes: list[Change], presumed: Signature | None) -> Signature | None:
    """What a reason without its message most likely came from."""
    if not changes or presumed:
        return presumed if changes else None
    if any(change.reason in (Reason.NOT_COMPUTED, Reason.CONFIG_MISMATCH, Reason.COUNT_MISMATCH) for change in changes):
        return None  # as a rule, a stray line of a harmless warning
    return INCONSISTENT_FINAL_PLAN if any(change.actual == Unknown() for change in changes) else INCONSISTENT_RESULT


def _reader(output: Output, start: int, end: int) -> ValueReader:
    return ValueReader(output.text, start, end, output.budget)


def _provider_between(output: Output, start: int, end: int) -> str | None:
    named = _PROVIDER.findall(output.folded, start, end)
    name = _PROVIDER_NAME.search(named[-1].replace("\n", "")) if named else None
    return name[1] if name else None


def _read_provider(message: _Message, output: Output, position: int) -> None:
    """The provider is named just before the detail."""
    start = max(message.start - 200, position - 600, 0)
    message.provider = _provider_between(output, start, position) or message.provider


def _read_lone_reasons(message: _Message, output: Output, starts: deque[int], end: int) -> None:
    """Reasons that people copied without the sentence before them. `starts` holds the places to try."""
    while starts and starts[0] < end:
        start = starts.popleft()
        is_warning = output.text.endswith("- ", 0, start) and message.signature not in (
            INCONSISTENT_FINAL_PLAN,
            INCONSISTENT_RESULT,
        )
        if start >= message.end:
            reader = _reader(output, start, end)
            change = read_complaint(reader)
            if change.reason is not Reason.UNSTATED:
                message.end = reader.position
                message.changes += [] if is_warning else [change]
                message.is_output |= not is_warning


def _headline(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    before = output.line_before(found.start(), 80)
    message.blames_core = before.lower().endswith(("terraform ", "opentofu "))
    stands_alone = _BEFORE_HEADLINE.search(before) and _AFTER_HEADLINE.match(output.text, found.end())
    message.is_output = bool(stands_alone) and not before.startswith(("- ", "* "))


def _subject(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    blamed = _provider_between(output, found.end(), min(end, found.end() + _GAP))
    message.address = read_address(output.text, found.end(), end, blamed or output.provider)
    # Alone, these words may be the reporter's: "when applying changes to aws_instance.web, it hangs".
    is_alone = message.signature == INCONSISTENT_RESULT and message.start == found.start()
    if is_alone and not _NAMES_PROVIDER.search(output.folded, found.end(), min(end, found.end() + _GAP)):
        message.signature = None


def _complaint(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    _read_provider(message, output, found.start())
    fence = output.text.find("\n```", found.end() + 20, end)  # a value that is cut off ends with its code block
    reader = _reader(output, found.end(), end if fence < 0 else fence)
    message.changes.append(read_complaint(reader))
    message.end = reader.position


def _action(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    _read_provider(message, output, found.start())
    planned, actual = (Text(_ACTIONS[action]) for action in found.groups())
    message.changes.append(Change(Reason.ACTION_CHANGED, Path(), planned, actual))


def _located(reason: Reason | None) -> _Reader:
    """For a detail that goes on with an address and a path, and then with its reason unless one is given."""

    def read(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
        _read_provider(message, output, found.start())
        message.address, path, position = read_address_and_path(
            output.text, found.end(), end, message.provider, output.provider
        )
        if path.steps and f"..{path.steps[0]}" in output.text[found.end() : position]:  # shortened by hand
            path = replace(path, proven_names=0)
        reader = _reader(output, position, end)
        message.changes.append(Change(reason, path) if reason else read_reason(reader, path))
        message.end = reader.position

    return read


def _invalid_value(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    """Terraform says "planned" also of what a refresh returned."""
    _located(None)(message, output, found, end)
    message.signature = INVALID_PLAN
    if refresh := _DURING_REFRESH.match(output.folded, message.end, end):
        message.signature, message.phase = INVALID_RESULT, "refresh"
        message.changes[-1] = Change(Reason.UNKNOWN_AFTER_APPLY if refresh[1] else Reason.MALFORMED)


def _write_only(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    _located(Reason.WRITE_ONLY_VALUE)(message, output, found, end)
    before = _ATTEMPT.findall(output.folded, max(0, found.start() - _GAP // 2), found.start())
    after = _WHEN.search(output.folded, found.end(), min(end, found.end() + _GAP // 2))
    word = after[1] if after else before[-1] if before else None
    message.phase = _PHASES[word] if word else message.phase
    message.signature = INVALID_PLAN if message.phase == "plan" else INVALID_RESULT


def _write_only_in_opentofu(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    """It names only the type, and no phase."""
    message.address = Address(found[1], instance=(found[1],))
    message.changes.append(Change(Reason.WRITE_ONLY_VALUE, Path(tuple(read_steps(output.text, found.end(), end)[0]))))


def _ephemeral(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    type = found[1].rpartition("ephemeral.")[2].partition(".")[0].strip("\\\"'`")  # it may be quoted, or an address
    message.address = Address(type, instance=(type,))
    _complaint(message, output, found, end)


def _missing_attribute(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    _read_provider(message, output, found.start())
    message.address = read_address(output.text, found.end(), end, message.provider or output.provider)
    steps = [name or Key("") for name in _PATH_STEP.findall(output.text, found.end(), min(end, found.end() + _GAP))]
    message.changes.append(Change(Reason.MALFORMED, Path(tuple(steps))))


def _tolerated(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    _read_provider(message, output, found.start())
    message.address = read_address(output.text, found.end(), end, message.provider or output.provider)
    record = _LOG_RECORD.search(output.text, found.end(), end)
    end = record.start() if record else end
    items = list(
        islice((item for item in _LIST_ITEM.finditer(output.text, found.end(), end) if item[1]), MAX_CHANGES + 1)
    )
    output.budget.allows(len(items) - 1, MAX_CHANGES)
    for item, stop in up_to_next(items, end):
        message.changes.append(read_complaint(_reader(output, item.end(), stop)))
    message.end = end


def _drift(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    """Terraform logs each change that a refresh finds in the words of an error. It is none."""
    _tolerated(message, output, found, end)
    message.signature, message.changes = None, []


def _nothing(message: _Message, output: Output, found: re.Match[str], end: int) -> None:
    """The phrase only shows that the text before it is output."""


_ACTION = f"({'|'.join(sorted(_ACTIONS, key=len, reverse=True))})"
# Ahead, on this line or the next: `ADDRESS, but we are tolerating`.
_TOLERATING = r"(?= \S[^\n]{0,600}?(?:\n[^\n]{0,200}?)?but we are tolerating)"
_REFRESHING = r'(?= (?:[^\s"]|"[^"\n]{0,200}"){1,400}+ during refresh)'
_NOT_KNOWN = r"(?= \S[^\n]{0,600}? that is not wholly known)"
_ACTUAL_VALUE = r'resource type \\?"([\w-]{1,120})\\?" returned an actual value for the write-only attribute \\?"'
_WORDINGS: list[tuple[str, Signature | None, _Part, _Reader]] = [
    ("produce[ds]? (?:an )?inconsistent final plan", INCONSISTENT_FINAL_PLAN, _Part.HEADLINE, _headline),
    ("produce[ds]? (?:an )?inconsistent results?(?: after apply)?", INCONSISTENT_RESULT, _Part.HEADLINE, _headline),
    (f"produce[ds]? (?:an )?invalid plan(?! for{_TOLERATING})", INVALID_PLAN, _Part.HEADLINE, _headline),
    ("produced (?:invalid|null) object", INVALID_RESULT, _Part.HEADLINE, _headline),
    ("expanding the plan for", INCONSISTENT_FINAL_PLAN, _Part.SUBJECT, _subject),
    ("applying (?:the )?changes to", INCONSISTENT_RESULT, _Part.SUBJECT, _subject),
    ("invalid new value for", INCONSISTENT_FINAL_PLAN, _Part.DETAIL, _complaint),
    (f"planned action (?:changed )?from {_ACTION} to {_ACTION}", INCONSISTENT_FINAL_PLAN, _Part.DETAIL, _action),
    (f"unexpected new value for{_REFRESHING}", LEGACY_TOLERATED, _Part.DETAIL, _drift),
    (f"unexpected new value(?! for{_TOLERATING})(?: :| for)", INCONSISTENT_RESULT, _Part.DETAIL, _complaint),
    ("planned an invalid value for", None, _Part.DETAIL, _invalid_value),
    ("planned a non-null destroy value for", INVALID_PLAN, _Part.DETAIL, _located(Reason.MALFORMED)),
    (r"has indicated \W?requires replacement\W? on", INVALID_PLAN, _Part.DETAIL, _missing_attribute),
    ("returned a value for the write-only attribute", None, _Part.DETAIL, _write_only),
    (_ACTUAL_VALUE, INVALID_RESULT, _Part.DETAIL, _write_only_in_opentofu),
    ("produced an? (?:invalid|null) value for", INVALID_RESULT, _Part.DETAIL, _located(Reason.MALFORMED)),
    (f"invalid plan for{_TOLERATING}", LEGACY_TOLERATED, _Part.DETAIL, _tolerated),
    (f"unexpected new value for{_TOLERATING}", LEGACY_TOLERATED, _Part.DETAIL, _tolerated),
    ("this is a bug in (?:the provider|terraform|opentofu)", None, _Part.ENDING, _nothing),
]
# An invalid result may come from any phase. These words tell which.
_INVALID_RESULTS: list[tuple[str, _Part, _Reader, Phase]] = [
    ("returned (?:an )?invalid result object(?: after apply)?", _Part.HEADLINE, _headline, "apply"),
    ("import returned a non-null value for a write-only attribute", _Part.HEADLINE, _headline, "import"),
    ("produced invalid ephemeral resource instance", _Part.HEADLINE, _headline, "ephemeral"),
    ("indicated an unknown value for", _Part.DETAIL, _located(Reason.UNKNOWN_AFTER_APPLY), "apply"),
    ("returned a (?:non-)?null object for", _Part.DETAIL, _located(Reason.MALFORMED), "apply"),
    ("produced an invalid value after apply for", _Part.DETAIL, _located(Reason.MALFORMED), "apply"),
    (f"produced a value for{_NOT_KNOWN}", _Part.DETAIL, _located(Reason.UNKNOWN_AFTER_APPLY), "refresh"),
    (r"the provider for (\S[^\n]{0,300}?) produced an inconsistent result:", _Part.DETAIL, _ephemeral, "ephemeral"),
]
_PHRASES = [
    *(_Phrase(phrase(wording), signature, part, read) for wording, signature, part, read in _WORDINGS),
    *(_Phrase(phrase(wording), INVALID_RESULT, part, read, phase) for wording, part, read, phase in _INVALID_RESULTS),
]

_MARKS = (
    *(re.split(r"\(\?[=!]", wording)[0] for wording, *_ in (*_WORDINGS, *_INVALID_RESULTS)),  # RE2 cannot look ahead
    r"inconsistent|cty\.|but now|new value|final plan|planned (?:action|value|an inv)|expanding|applying changes",
    r"invalid (?:plan|result|object)|null object|indicated|unknown value|write-only attribute",
    r"has (?:appeared|vanished)|changed from \d|does not correlate|sensitive attribute|final value|tolerating",
)

FAMILIES = (
    Family(
        INCONSISTENT_FINAL_PLAN,
        "inconsistent final plan",
        (*_MARKS, "didn.{1,6}t match|mismatch reason"),
        (read_consistency_errors, partial(read_old_mismatches, INCONSISTENT_FINAL_PLAN)),
        Phrases("inconsistent (?:final )?plan", "diffs? did(?:n't| not) match"),
    ),
    Family(
        INCONSISTENT_RESULT,
        "inconsistent result after apply",
        _MARKS,
        (read_consistency_errors,),
        Phrases("inconsistent (?:state|values?) ... appl", "inconsistent results?", "present, but now absent"),
    ),
    Family(INVALID_PLAN, "invalid plan", _MARKS, (read_consistency_errors,), Phrases("invalid plan")),
    Family(
        INVALID_RESULT,
        "invalid result",
        _MARKS,
        (read_consistency_errors,),
        Phrases("invalid result object", "unknown (?:value )?after apply"),
    ),
    Family(LEGACY_TOLERATED, "legacy SDK warning", _MARKS, (read_consistency_errors,), rank=-1),
)
