"""When the model is asked, and what its answer may change."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from hashlib import sha256

from bot.diagnosis.engine import Pick
from bot.second_reader.client import DAILY_CALLS, Model, ModelError
from bot.second_reader.question import INSTRUCTIONS, NONE, Question
from bot.triage.case import Case
from bot.triage.footprint import ModelChoice


@dataclass
class SecondReader:
    model: Model
    daily_calls: float = DAILY_CALLS
    on_outcome: Callable[[str], object] = lambda _: None  # "answered", "capped", or why the call failed
    calls_elsewhere: Callable[[], int] = lambda: 0  # today, in other runs of the Action
    catches_up: bool = False  # on issues whose own events may have been lost
    _calls: Counter[date] = field(default_factory=Counter)

    async def ask(self, case: Case, question: Question) -> ModelChoice:
        """A failure is a choice too, of the rules' own result, so that no later visit turns the comment round."""
        today, answer, outcome = datetime.now(UTC).date(), dict[str, str](), "capped"
        if self._calls[today] + self.calls_elsewhere() < self.daily_calls:
            self._calls[today] += 1
            try:
                answer, outcome = await self.model.choose(INSTRUCTIONS, question.text, question.options), "answered"
            except ModelError as error:
                outcome = str(error)
        self.on_outcome(outcome)
        return ModelChoice(version_of(case), answer.get("rule", ""), _digest(answer.get("attribute", ""), 4))


def version_of(case: Case) -> str:
    """Of the text that is diagnosed."""
    return _digest(f"{case.examined.title}\n{case.examined.text}", 8)


def with_choice(case: Case, question: Question, choice: ModelChoice) -> Case:
    """The choice is checked again, since the source may have arrived and ruled it out."""
    own, kept = case.diagnosis, replace(case, model_choice=choice)
    if choice.rule == NONE:
        is_warned = own.holds_secret or any(one.advice.is_warning for one in own.findings if one.is_firm)
        if is_warned or case.corrections.asked:
            return kept
        doubted = tuple(replace(one, confidence="low") for one in own.findings)
        return replace(kept, diagnosis=replace(own, findings=doubted), unaided=own)
    if choice.rule not in question.rules:
        return kept
    attribute = next((one for one in question.attributes if _digest(one, 4) == choice.attribute), None)
    examined = replace(case.examined, pick=Pick(choice.rule, attribute))
    aided = examined.refine(examined.diagnose(), case.knowledge)
    patches = {(one.rule, one.attributes): one.repair.patch for one in own.findings}  # it brings no patch of its own
    findings = (
        replace(one, repair=replace(one.repair, patch=patches.get((one.rule, one.attributes))))
        for one in aided.findings
    )
    return replace(kept, diagnosis=replace(aided, findings=tuple(findings)), unaided=own)


def _digest(text: str, length: int) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:length]
