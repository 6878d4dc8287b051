"""Which of a thread's texts are diagnosed, and the second look with the provider's files."""

from dataclasses import replace
from functools import partial

from bot.diagnosis.finding import Diagnosis
from bot.diagnosis.identity.fingerprints import fingerprints_of
from bot.pipeline.ports import Compute, ProviderFiles
from bot.triage.case import Aside, Case
from bot.triage.examine import Examination
from bot.triage.issue import Comment
from bot.triage.thread import by_author, follow_ups, thread_text


def is_settled(diagnosis: Diagnosis) -> bool:
    """Whether more output could add nothing."""
    return any(lead.confidence == "high" and not lead.advice.ask for lead in diagnosis.findings[:1])


class Diagnoser:
    """For one issue. It diagnoses no text twice."""

    def __init__(self, files: ProviderFiles | None, compute: Compute) -> None:
        self._files = files
        self._compute = compute
        self._first_looks: dict[tuple[str, str, str | None], Diagnosis] = {}

    async def first_look(self, examination: Examination, known: Diagnosis | None = None) -> Diagnosis:
        key = (examination.text, examination.title, examination.rule)
        if key not in self._first_looks:
            self._first_looks[key] = known or await self._compute(examination.diagnose)
        return self._first_looks[key]

    async def diagnosed(self, case: Case) -> Case:
        issue, said = case.issue, case.corrections
        body = replace(case.examined, text=issue.body, title=issue.title, rule=None)
        authors, later = await self._authors_text(case, body)
        has_own_bug = names_a_bug(unpinned := await self.first_look(authors))
        focus = next((comment for comment in case.thread or () if comment.id == said.focus_comment_id), None)
        is_firm = any(finding.is_firm for finding in unpinned.findings)
        aside = focus if said.asked and focus and is_firm and not by_author(issue, focus) else None
        shown = authors
        if said.asked and not aside:
            whole = await self._compute(partial(thread_text, issue, case.thread or (), said.last_command_id, later))
            shown = replace(body, text=focus.text, title="") if focus else replace(body, text=whole)
        own_choice = next((finding.rule for finding in (await self.first_look(shown)).findings), None)
        rule = await self._chosen_rule(case, shown)
        case = await self._with_provider_files(
            replace(case, own_choice=own_choice, unaided=None), replace(shown, rule=rule)
        )
        if shown.text != authors.text and has_own_bug:
            examination = replace(authors, rule=rule)
            case = replace(case, author_diagnosis=await self._compute(partial(examination.diagnose, case.knowledge)))
        if aside:
            theirs = await self._compute(partial(replace(body, text=aside.text, title="").diagnose, case.knowledge))
            case = replace(case, aside=Aside(aside, theirs) if theirs.findings else None)
        return case

    async def _authors_text(self, case: Case, body: Examination) -> tuple[Examination, list[Comment]]:
        """The body, and where that leaves a question open, its logs and the author's later comments."""
        if is_settled(await self.first_look(body)):
            return body, []
        later = await self._compute(partial(follow_ups, case.issue, case.thread)) if case.thread else []
        whole = partial(thread_text, case.issue, case.thread or (), 0, later)
        return replace(body, text=await self._compute(whole) if later else case.issue.text), later

    async def _chosen_rule(self, case: Case, shown: Examination) -> str | None:
        if (choice := case.carried_choice) is None:
            return case.corrections.pinned_rule
        return choice.cause if (await self.first_look(replace(shown, rule=choice.name))).pin_refused else choice.name

    async def _with_provider_files(self, case: Case, examination: Examination) -> Case:
        first = await self.first_look(examination)
        if self._files is None or not (inquiry := await self._compute(partial(examination.inquiry, first))):
            return replace(case, examined=examination, diagnosis=first)
        knowledge = await self._files(inquiry)
        diagnosis = await self._compute(partial(examination.refine, first, knowledge))
        return replace(case, examined=examination, diagnosis=diagnosis, knowledge=knowledge)


def names_a_bug(diagnosis: Diagnosis) -> bool:
    firm = (finding for finding in diagnosis.findings if finding.is_firm)
    return any(fingerprint.is_located for fingerprint in fingerprints_of(firm))
