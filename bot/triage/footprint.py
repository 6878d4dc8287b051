"""What the bot itself has put on an issue: its comment and its labels."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from hashlib import sha256

from bot.terraform.families import FAMILIES
from bot.triage.config import Config
from bot.triage.issue import Comment, Issue, LabelEvent
from bot.triage.thread import DIAGNOSIS_MARKER, POINTER_MARKER

# The last lines of the comment hold its footprint, for the Action, which has no database.
_STAMP = re.compile(
    r"<!-- tf-triage:stamp ([0-9a-f]{8}) (findings|notice|deleted)((?: [0-9a-f]{6}){0,100})"
    r"(?: read:([\w,]{0,2000}))?(?: model:(\w{8}):([\w-]{0,64}):(\w{4}))? -->"
)
_POINTER = re.compile(rf"I have updated \[my comment above\]\(\S+\)\. {POINTER_MARKER}")
FOLD = "\n<details><summary>For maintainers"
QUOTED_NOTE = re.compile(r"^\*\*From \[a maintainer\]\(.*\n\n(?:>.*\n)++", re.MULTILINE)
_LINK_TARGET = re.compile(r"\]\(https?://[^\s()\[\]]*\)")


@dataclass(frozen=True, slots=True)
class Identity:
    """Under which name the bot writes."""

    login: str | None = None  # None: whichever bot left a marked comment
    app_id: int | None = None  # which outlives a rename
    is_shared: bool = False  # as every workflow shares `github-actions[bot]`

    def comments(self, thread: Sequence[Comment], marker: str) -> list[Comment]:
        """By author and marker, since anyone can paste a marker."""
        return [comment for comment in thread if marker in comment.body and self._wrote(comment)]

    def opened(self, issue: Issue) -> bool:
        return not self.is_shared and issue.author is not None and issue.author.login == self.login

    def _wrote(self, comment: Comment) -> bool:
        if comment.author is None or not comment.author.is_bot:
            return False
        if self.is_shared and not _is_in_our_words(comment.body):
            return False  # another workflow repeats someone's text
        return self.login in (None, comment.author.login) or (self.app_id is not None and self.app_id == comment.app_id)


def _is_in_our_words(body: str) -> bool:
    """A stamp counts only if it fits all that is above it."""
    if DIAGNOSIS_MARKER in body:
        return (stamp := _stamp_in(body)) is not None and _fits(stamp, body)
    return _POINTER.fullmatch(body.strip()) is not None if POINTER_MARKER in body else body.rstrip().endswith("-->")


@dataclass(frozen=True, slots=True)
class Footprint:
    """The server stores it as JSON: give any new field a default."""

    comment_id: int | None = None  # kept when a person deletes the comment, so that it does not come back unasked
    comment_digest: str | None = None  # of what the bot last wrote, to notice a person's edit
    shows_findings: bool = False  # rather than only a notice
    comment_deleted: bool = False  # by a person, and since replaced by a notice
    own_labels: frozenset[str] = frozenset()  # in lower case


@dataclass(frozen=True, slots=True)
class ModelChoice:
    """Part of an index entry and of the stamp."""

    version: str  # a digest of the text that the model was asked about
    rule: str  # or `none`; empty where the call failed
    attribute: str  # a digest


@dataclass(frozen=True, slots=True)
class Standing:
    """The bot's writes as they stand on the issue now."""

    comments: tuple[Comment, ...] = ()  # the first is the one; an uncertain write may have left more
    pointers: tuple[Comment, ...] = ()
    own_labels: frozenset[str] = frozenset()  # that it added and nobody removed, even if this read lacks them
    lost_labels: frozenset[str] = frozenset()  # that were its own when it last wrote
    shows_findings: bool = False
    quotes_maintainer: bool = False
    is_deleted: bool = False  # a person deleted the diagnosis
    is_edited: bool = False  # a person edited the comment
    words: str = ""  # of the comment, without its hidden lines
    rests_on: frozenset[str] | None = None  # what was read for it besides the thread; None where its stamp does not say
    model_choice: ModelChoice | None = None


def digest_of(body: str) -> str:
    return sha256(body.replace("\r\n", "\n").strip().encode()).hexdigest()[:16]


def stamped(
    text: str,
    *,
    shows_findings: bool,
    is_deleted: bool,
    own_labels: Iterable[str],
    rests_on: Iterable[str] | None = None,
    model_choice: ModelChoice | None = None,
) -> str:
    state = "deleted" if is_deleted else "findings" if shows_findings else "notice"
    labels = "".join(f" {_label_digest(label)}" for label in own_labels)
    read = "" if rests_on is None else f" read:{','.join(sorted(rests_on))}"
    model = f" model:{':'.join(astuple(model_choice))}" if model_choice else ""
    return f"{text}\n\n<!-- tf-triage:stamp {_words_digest(text)} {state}{labels}{read}{model} -->\n{DIAGNOSIS_MARKER}"


def standing_of(
    thread: Sequence[Comment],
    events: Sequence[LabelEvent],
    identity: Identity,
    config: Config,
    stored: Footprint | None,
) -> Standing:
    """The thread covers a write that landed just before a crash; `stored` covers what GitHub has yet to list."""
    known = stored or Footprint()
    marked = {comment.id for comment in identity.comments(thread, DIAGNOSIS_MARKER)}
    own = tuple(comment for comment in thread if comment.id in marked or comment.id == known.comment_id)
    stamp = _stamp_in(own[0].body) if own else None
    ever = labels_ever_added(own, events, identity)
    if stamp and (identity.is_shared or stored is None):
        ever = {label for label in ever if _label_digest(label) in stamp[3].split()}
    elif identity.is_shared:
        ever &= set(FAMILIES)  # any other name may be another workflow's
    if config.mode == "comment":  # one that went on without a comment is no trace of one, and stays
        stamped_labels = stamp[3].split() if stamp else ()
        unowned = {label for label in config.labels.of_resources if _label_digest(label) not in stamped_labels}
        ever, known = ever - unowned, replace(known, own_labels=known.own_labels - unowned)
    last = {event.label.lower(): event for event in events}
    last_added = labels_ever_added(own, last.values(), identity)
    own_labels = (last_added & (ever | known.own_labels)) | known.own_labels.difference(last)
    lost = (known.own_labels if stored else ever) - own_labels
    standing = Standing(own, tuple(identity.comments(thread, POINTER_MARKER)), frozenset(own_labels), frozenset(lost))
    if not own:
        # The bot labels only after it has commented, so without a record its labels are the trace of a deletion.
        # A signature label that a person removed counts even with a record, so that the App and the Action agree.
        removed = {label for label in ever if last[label].is_removal_by_person}
        traces = removed.intersection(FAMILIES) if stored else removed | (ever & own_labels)
        left_trace = config.mode == "comment" and bool(traces)
        was_there = known.comment_deleted or (known.comment_id is not None and known.shows_findings)
        return replace(standing, is_deleted=was_there or left_trace)
    body = own[0].body
    is_intact = digest_of(body) == known.comment_digest or bool(stamp and _is_intact(body, stamp))
    return replace(
        standing,
        shows_findings=stamp[2] == "findings" if stamp else known.shows_findings or "<details>" in body,
        quotes_maintainer="[a maintainer](" in body,
        is_deleted=stamp[2] == "deleted" if stamp else known.comment_deleted,
        is_edited=not is_intact and bool(stamp or known.comment_digest),
        words=(body[: stamp.start()] if stamp else body.replace(DIAGNOSIS_MARKER, "")).replace("\r\n", "\n").strip(),
        rests_on=frozenset(filter(None, stamp[4].split(","))) if stamp and stamp[4] is not None else None,
        model_choice=ModelChoice(*stamp.group(5, 6, 7)) if stamp and stamp[5] else None,
    )


def labels_ever_added(own: Sequence[Comment], events: Iterable[LabelEvent], identity: Identity) -> set[str]:
    """Under the bot's login, or under the one that its comments have since a rename."""
    logins = {identity.login, *(comment.author.login for comment in own if comment.author)}
    return {event.label.lower() for event in events if event.added and event.actor and event.actor.login in logins}


def came_with_labels(body: str) -> bool:
    """Whether the bot had labels of its own on the issue when it last wrote this comment."""
    return bool((stamp := _stamp_in(body)) and stamp[3])


def _stamp_in(body: str) -> re.Match[str] | None:
    """The last, since a note's code may hold another."""
    return next(reversed(list(_STAMP.finditer(body))), None)


def _fits(stamp: re.Match[str], body: str) -> bool:
    return _words_digest(body[: stamp.start()]) == stamp[1]


def _is_intact(body: str, stamp: re.Match[str]) -> bool:
    return _fits(stamp, body) and body[stamp.end() :].strip() == DIAGNOSIS_MARKER


def _words_digest(text: str) -> str:
    """Without the targets of links, so that the same words have the same stamp in every repository."""
    return digest_of(_LINK_TARGET.sub("]", text))[:8]


def _label_digest(label: str) -> str:
    return digest_of(label.lower())[:6]
