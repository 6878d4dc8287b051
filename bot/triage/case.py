"""All that a decision on one issue rests on, besides the history."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.diagnosis.finding import Diagnosis, Finding
from bot.diagnosis.symptoms.citations import Stance
from bot.provider.knowledge import ProviderKnowledge
from bot.terraform.report import Versions
from bot.triage.config import Config
from bot.triage.conversation import Corrections, Note, StatedFix
from bot.triage.corrections import NO_CORRECTIONS, Heard
from bot.triage.examine import Examination
from bot.triage.footprint import ModelChoice, Standing
from bot.triage.guidance import NO_GUIDANCE, Choice, Guidance, newest
from bot.triage.issue import Closure, Comment, Issue, Logs

_NOTHING_KNOWN = ProviderKnowledge()
_UNTOUCHED = Standing()


@dataclass(frozen=True, slots=True)
class Aside:
    """Someone else's output, which `/explain` was pointed at. It is answered below the author's diagnosis."""

    comment: Comment
    diagnosis: Diagnosis


@dataclass(frozen=True, slots=True)
class Case:
    issue: Issue
    examined: Examination  # the text that `diagnosis` is of, and the settings
    diagnosis: Diagnosis
    repository: str
    live: bool = False  # opened while the bot was installed
    knowledge: ProviderKnowledge = _NOTHING_KNOWN
    # Where /explain read other people's comments too, the author's own error still says which bug the issue is.
    author_diagnosis: Diagnosis | None = None
    aside: Aside | None = None
    own_choice: str | None = None  # the rule that the bot chose, before any correction
    model_choice: ModelChoice | None = None
    unaided: Diagnosis | None = None  # the rules' own, where `diagnosis` follows that choice. Duplicates go by this

    thread: Sequence[Comment] | None = ()  # None where it has comments that were not read
    corrections: Corrections = NO_CORRECTIONS
    unanswered: Sequence[Heard] = ()  # the commands that are answered now
    carried: Guidance = NO_GUIDANCE  # from other reports of the same bug
    standing: Standing = _UNTOUCHED
    closure: Closure | None = None  # read only where it was closed as a duplicate

    @property
    def config(self) -> Config:
        return self.examined.config

    @property
    def provider(self) -> str | None:
        """The short name of the repository's own."""
        return self.examined.provider

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Those that identify the issue, for its labels and the index."""
        return () if self.corrections.retracted else (self.author_diagnosis or self.diagnosis).findings

    @property
    def firm_findings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.is_firm)

    @property
    def sure_findings(self) -> tuple[Finding, ...]:
        """Those that the repository wants to hear of unasked."""
        return tuple(filter(self.config.is_sure_enough, self.findings))

    @property
    def versions(self) -> Versions:
        return (self.author_diagnosis or self.diagnosis).versions

    @property
    def version(self) -> str | None:
        return self.versions.provider

    @property
    def cited(self) -> dict[int, Stance]:
        """The issues of this repository that the author points at."""
        citations = (self.author_diagnosis or self.diagnosis).citations
        return {one.number: one.stance for one in citations if one.repository in (None, self.repository.lower())}

    @property
    def claim_withdrawn(self) -> bool:
        return self.corrections.claim_withdrawn or bool(self.config.labels.claims & self.corrections.refused_labels)

    @property
    def is_deleted(self) -> bool:
        """A person deleted the diagnosis, and nobody has asked for it since."""
        is_asked_anew = any(heard.comment.id == self.corrections.last_command_id for heard in self.unanswered)
        return self.standing.is_deleted and not is_asked_anew

    @property
    def is_answering(self) -> bool:
        """A command is obeyed in this visit."""
        return any(heard.obeyed for heard in self.unanswered)

    @property
    def carried_choice(self) -> Choice | None:
        """Only a maintainer's choice on this issue goes before a maintainer's on another."""
        said = self.corrections
        return None if said.pinned_rule and said.corrected_by_maintainer else self.carried.choice

    @property
    def logs(self) -> list[Logs]:
        return [self.issue.logs, *(comment.logs for comment in self.thread or ())]

    @property
    def has_unread_link(self) -> bool:
        return any(logs.is_partial for logs in self.logs)

    @property
    def missing_logs(self) -> int:
        return sum(logs.missing for logs in self.logs)

    @property
    def may_read_more_logs(self) -> bool:
        return any(logs.may_come for logs in self.logs)

    @property
    def may_read_more(self) -> bool:
        """Whether a read failed that a later try may mend."""
        return self.may_read_more_logs or bool(self.knowledge.unread)

    @property
    def may_involve_others(self) -> bool:
        """False for an unrelated issue, which needs no history."""
        said, standing = self.corrections, self.standing
        has_trace = standing.comments or standing.own_labels or said.retracted
        return bool(self.diagnosis.findings or has_trace or said.marked_original or said.note or said.fix)

    @property
    def corrected_rule(self) -> str | None:
        """The bot's own choice, if a command overruled it or its claim."""
        said = self.corrections
        is_replaced = said.pinned_rule and all(
            finding.rule != self.own_choice for finding in self.diagnosis.findings[:1]
        )
        return self.own_choice if is_replaced or said.retracted or said.claim_withdrawn else None

    @property
    def note(self) -> Note | None:
        """The latest on this bug, wherever it was written."""
        note = newest((self.guidance, self.carried)).note
        return note if note and note.text else None

    @property
    def stated_fix(self) -> StatedFix | None:
        """The latest on this bug, wherever it was written."""
        return newest((self.guidance, self.carried)).fix

    @property
    def guidance(self) -> Guidance:
        """What maintainers have said on this issue itself."""
        said = self.corrections
        is_refused = (self.author_diagnosis or self.diagnosis).pin_refused
        if is_refused or not (said.pinned_rule and said.corrected_by_maintainer and self.findings):
            return Guidance(said.note, fix=said.fix) or NO_GUIDANCE
        choice = Choice(said.pinned_at, self.issue.number, said.pinned_rule, self.findings[0].cause)
        return Guidance(said.note, choice, said.fix)
