"""The one path from an issue to a decision: `examine` reads and diagnoses, `decide` adds the history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, partial
from typing import TypeVar

from bot.diagnosis.finding import Diagnosis
from bot.github.errors import Gone
from bot.pipeline.diagnosing import Diagnoser, is_settled
from bot.pipeline.ports import Compute, ProviderFiles, Tracker
from bot.pipeline.reading import (
    commands_in,
    linking_comments,
    maintainers_among,
    may_matter,
    with_linked_logs,
    without_idle_logs,
)
from bot.pipeline.roles import Roles
from bot.provider.names import provider_name
from bot.second_reader.question import NONE, Question, question_about
from bot.second_reader.reader import SecondReader, version_of, with_choice
from bot.triage.case import Case
from bot.triage.config import Config
from bot.triage.corrections import Conversation, Heard, corrections_in, still_to_answer
from bot.triage.decide import Decision, decide, may_speak
from bot.triage.entries import Assessment, assess
from bot.triage.examine import Examination
from bot.triage.footprint import Identity, ModelChoice, standing_of
from bot.triage.guidance import newest
from bot.triage.history import Entry, History, reports_with_guidance
from bot.triage.issue import Comment, Issue
from bot.triage.labels import resource_labels
from bot.triage.record import Record
from bot.triage.thread import is_summary, without_quotations

T = TypeVar("T")

MAX_EARLIER_THREADS = 8  # read for one decision, where the index was built without them
MAX_CLOSURES = 4  # asked for in one decision


class NotYetVisible(Exception):
    """GitHub does not show what its event told of. Its reads lag behind its events, so it may yet appear."""


class Depth(Enum):
    """How much is read besides the issue's body."""

    BODY = auto()  # nothing: no request
    FINDINGS = auto()  # the thread, if the body has a finding or links to a log; for whole histories
    WHOLE = auto()  # all that a write must take into account


@dataclass(frozen=True, slots=True)
class Occasion:
    """Why an issue is looked at."""

    live: bool = False  # it was opened while the bot was installed
    depth: Depth = Depth.WHOLE
    answers: bool = False  # commands that are still unanswered get their answer now
    comment_id: int = 0  # the new comment that led here


async def _at_once(work: Callable[[], T]) -> T:
    return work()


@dataclass(frozen=True)
class Pipeline:
    """For one repository and one run or job. Without a tracker it makes no request."""

    repository: str
    config: Config
    tracker: Tracker | None = None
    files: ProviderFiles | None = None
    identity: Identity = Identity()  # noqa: RUF009 (it is frozen)
    compute: Compute = _at_once
    only_reads: bool = False  # nothing is written as a result, so a role that GitHub will not tell may be guessed
    is_private: bool = False  # the comment goes only to the person who supplied the issue, so it keeps whole paths
    reader: SecondReader | None = None
    notes_unknown_errors: bool = True  # only a summary shows them, and they are most of the work on an unrelated issue

    @cached_property
    def roles(self) -> Roles | None:
        return Roles(self.tracker, may_guess=self.only_reads) if self.tracker else None

    @cached_property
    def _provider(self) -> str | None:
        return provider_name(self.repository)

    async def examine(
        self,
        issue: Issue,
        occasion: Occasion,
        record: Record | None = None,
        thread: Sequence[Comment] | None = None,
        *,
        first: Diagnosis | None = None,
    ) -> Case:
        """`record` is what the server stored of the issue. Give `thread` or the `first` look where at hand."""
        if is_summary(issue):
            issue, first = replace(issue, title="", body=""), None
        diagnoser = Diagnoser(self.files, self.compute)
        body = Examination(
            issue.body,
            issue.title,
            self.config,
            self._provider,
            is_private=self.is_private,
            notes_unknown_error=self.notes_unknown_errors,
        )
        first = await diagnoser.first_look(body, first)
        case = Case(issue, body, first, self.repository, live=occasion.live or bool(record and record.live))
        if record:
            case = replace(case, corrections=record.corrections)
        if self.tracker and self._is_worth_reading(case, occasion, record, self.tracker):
            case = await self._with_thread(case, occasion, record, thread, self.tracker)
            if issue.closed_at and issue.state_reason == "duplicate":
                case = replace(case, closure=await self.tracker.closure(issue.number))
        elif thread or issue.comment_count:
            case = replace(case, thread=thread)
        if not (first.findings or case.thread or case.issue.logs.text):
            return case
        return await diagnoser.diagnosed(case)

    async def question(self, case: Case) -> Question | None:
        """For the owner's model, if there is one and the settings allow it."""
        question = await self.compute(partial(question_about, case)) if self.reader else None
        if question is None or self.config.model is False:
            return None
        return question if self.config.model or not (self.tracker and await self.tracker.is_private()) else None

    async def with_model(self, case: Case, last: Entry | None = None, *, is_prompted: bool = True) -> Case:
        """`is_prompted` where the text may be new. The Action keeps no `none`, so other visits must not ask again."""
        if not (self.reader and (question := await self.question(case))):
            return case
        earlier = list(filter(None, (case.standing.model_choice, last and last.model_choice)))
        choice = next((one for one in earlier if one.version == version_of(case)), None)
        if choice is None and may_speak(case):
            is_unanswered = not case.standing.comments
            if not (is_prompted or earlier or (is_unanswered and self.reader.catches_up)):
                held_back = with_choice(case, question, ModelChoice("", NONE, "")) if is_unanswered else case
                return replace(held_back, model_choice=None)
            choice = await self.reader.ask(case, question)
        return await self.compute(partial(with_choice, case, question, choice)) if choice else case

    async def decide(self, case: Case, history: History) -> Decision:
        assessment = await self._assess(case, history)
        earlier = await self._earlier_reports(case, assessment, history)
        for _ in range(MAX_EARLIER_THREADS):
            verdict = assessment.verdict
            if not await self._read_next_thread([*verdict.cited, *verdict.passed_over], earlier, history):
                break
            assessment = await self._assess(case, history)
            earlier = await self._earlier_reports(case, assessment, history)
        if carried := newest(entry.guidance for entry in earlier):
            case = replace(case, carried=carried)
            if case.carried_choice and case.findings and case.examined.text:  # a long list keeps no text
                case = await Diagnoser(self.files, self.compute).diagnosed(case)
        return await self.compute(partial(decide, case, assessment))

    async def _assess(self, case: Case, history: History) -> Assessment:
        """Ask what closed the earlier reports, and keep the answer. A duplicate's original may be closed too."""
        assessment = await self.compute(partial(assess, case, history))
        for _ in range(MAX_CLOSURES):
            entry = next(iter(assessment.unexplained_closings), None)
            if entry is None or self.tracker is None or not (closure := await self.tracker.closure(entry.number)):
                break
            known = replace(entry, closure=closure, duplicate_of=closure.duplicate_of or entry.duplicate_of)
            await self.compute(partial(history.amend, known))
            assessment = await self.compute(partial(assess, case, history))
        return assessment

    def _is_worth_reading(self, case: Case, occasion: Occasion, record: Record | None, tracker: Tracker) -> bool:
        issue = case.issue
        if occasion.depth is Depth.BODY:
            return False
        if case.diagnosis.findings or tracker.links_to_logs(issue.body) or (record and issue.comment_count):
            return True
        return occasion.depth is Depth.WHOLE and bool(
            record or issue.comment_count or issue.labels or occasion.comment_id or resource_labels(case)
        )

    async def _with_thread(
        self, case: Case, occasion: Occasion, record: Record | None, thread: Sequence[Comment] | None, tracker: Tracker
    ) -> Case:
        issue, earlier = case.issue, case.corrections
        if thread is None:
            # Before a write the count is not trusted: it may lag behind the bot's own comment.
            thread = (
                await tracker.comments(issue.number) if issue.comment_count or occasion.depth is Depth.WHOLE else ()
            )
        if occasion.comment_id and all(comment.id != occasion.comment_id for comment in thread):
            raise NotYetVisible
        thread = await self.compute(partial(without_quotations, issue, thread))
        is_untouched = record is None and not (issue.labels or thread) and issue.updated_at == issue.created_at
        events = () if is_untouched and not resource_labels(case) else await tracker.label_events(issue.number)
        commands = await self.compute(partial(commands_in, thread, earlier, self.repository))
        maintainers = await maintainers_among(commands, self.roles) if self.roles else set()
        talk = Conversation(self.repository, self.config, issue, thread, events, maintainers)
        is_open = not is_settled(case.diagnosis)
        linking = await self.compute(partial(linking_comments, thread, tracker))
        talk = await with_linked_logs(talk, linking, earlier, tracker, self.compute, is_open=is_open)
        corrections, heard = await self.compute(partial(corrections_in, talk, earlier))
        footprint = record.footprint if record else None
        standing = standing_of(thread, events, self.identity, self.config, footprint)
        fresh: list[Heard] = []
        if occasion.answers:
            corrections, fresh = still_to_answer(corrections, heard, standing, footprint, occasion.comment_id)
        return replace(
            case,
            issue=talk.issue,
            thread=await self.compute(partial(without_idle_logs, talk, linking, corrections, is_open=is_open)),
            corrections=corrections,
            unanswered=fresh,
            standing=standing,
        )

    async def _earlier_reports(self, case: Case, assessment: Assessment, history: History) -> list[Entry]:
        if case.claim_withdrawn or not assessment.same_bug:
            return []
        return await self.compute(partial(reports_with_guidance, assessment.same_bug, case.issue, history))

    async def _read_next_thread(self, cited: list[int], earlier: list[Entry], history: History) -> bool:
        """Bring one entry up to date with what people said on its issue. False where none is left to read."""
        if self.tracker is None or not (cited or earlier):
            return False
        entries = (*await self.compute(lambda: [history.entry(number) for number in cited]), *earlier)
        if not (entry := next((entry for entry in entries if entry and entry.thread_unread), None)):
            return False
        try:
            thread = await self.tracker.comments(entry.number)
            # A removed label, or the changelog, may have changed what it is a report of.
            is_in_a_chain = entry.number in cited and (entry.original or entry.regression_of)
            if is_in_a_chain or await self.compute(partial(may_matter, thread, self.repository, self.tracker)):
                case = await self.examine(await self.tracker.issue(entry.number), Occasion(), thread=thread)
                case = replace(case, model_choice=entry.model_choice)
                await self.compute(lambda: history.add(decide(case, assess(case, history)).entry))
            else:
                await self.compute(partial(history.amend, replace(entry, thread_unread=False)))
        except Gone:
            await self.compute(partial(history.remove, entry.number))
        return True
