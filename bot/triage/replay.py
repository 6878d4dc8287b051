"""What the bot would have done to a repository's issues, had it been installed before the first."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime

from bot.provider.knowledge import ProviderKnowledge
from bot.provider.names import provider_name
from bot.triage.case import Case
from bot.triage.config import Config
from bot.triage.decide import Decision, decide
from bot.triage.examine import Examination, resource_types
from bot.triage.history import MemoryHistory
from bot.triage.issue import Issue
from bot.triage.record import Record
from bot.triage.thread import is_summary

# Resource types, the provider's name and the reporter's version, to what the provider's repository says.
Lookup = Callable[[list[str], str | None, str | None], ProviderKnowledge]

NEW_ISSUE = Record(live=True)


def prepare(issue: Issue, repository: str, config: Config, lookup: Lookup | None, record: Record = NEW_ISSUE) -> Case:
    """Diagnose an issue and drop its body, so that a long history fits in memory."""
    provider = provider_name(repository)
    text, title = ("", "") if is_summary(issue) else (issue.body, issue.title)
    examination = Examination(text, title, config, provider)
    case = Case(replace(issue, body="", title=""), examination.diagnose(), config, record, provider)
    if lookup is None or not (types := resource_types(case.diagnosis)):
        return case
    knowledge = lookup(types, provider, case.diagnosis.versions.provider)
    return replace(case, diagnosis=examination.refine(case.diagnosis, knowledge), knowledge=knowledge)


def replay(cases: Iterable[tuple[str, Case]]) -> Iterator[tuple[str, Case, Decision]]:
    """Decide each repository's cases against its own history, oldest first."""
    histories: dict[str, MemoryHistory] = {}
    for repository, case in sorted(cases, key=lambda pair: (pair[1].issue.created_at, pair[1].issue.number)):
        history = histories.setdefault(repository.lower(), MemoryHistory())
        decision = decide(case, history)
        history.add(decision.entry)
        yield repository, case, decision


def explain_alone(
    text: str, title: str, repository: str, config: Config, lookup: Lookup | None = None
) -> tuple[Case, str]:
    """The answer to /explain, for a text with no history."""
    now = datetime.now(UTC)
    issue = Issue(number=1, title=title, body=text, author=None, created_at=now, updated_at=now)
    case = prepare(issue, repository, config.model_copy(update={"mode": "comment"}), lookup, Record(asked=True))
    return case, decide(case, MemoryHistory()).comment or ""
