"""From a decision and what stands on the issue, to writes."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.diagnosis.finding import Diagnosis
from bot.triage.case import Case
from bot.triage.config import Config
from bot.triage.corrections import Corrections, Heard
from bot.triage.decide import Decision
from bot.triage.duplicates import Verdict
from bot.triage.examine import Examination
from bot.triage.footprint import Standing
from bot.triage.history import Entry
from bot.triage.writes import MAX_REACTIONS, Writes, writes_for
from tests.triage.threads import BOT, STRANGER, WHEN, issue, thread

OWN, DOUBLE, COMMAND = thread((BOT, "Old"), (BOT, "Old"), "/explain")
OBEYED, REFUSED = [Heard(COMMAND, obeyed=True)], [Heard(COMMAND, obeyed=False)]
WRITTEN = Standing((OWN,), own_labels=frozenset({"crash"}), shows_findings=True)


def writes(comment="New", labels=("crash",), *, on=None, mode="comment", is_prompted=True, has_findings=True, **known):
    examined = Examination("", "", Config(mode=mode), None)
    case = Case(on or issue(), examined, Diagnosis(), "o/r", **{"live": True} | known)
    decision = Decision(case, Entry(7, WHEN, WHEN), Verdict(), comment, has_findings, labels, True, True)
    return writes_for(decision, is_prompted=is_prompted)


def test_a_new_issue_gets_the_comment_and_the_labels_that_it_lacks():
    assert writes(labels=("crash", "duplicate"), on=issue(labels=("Crash",))) == Writes(
        "New", add_labels=("duplicate",)
    )


@pytest.mark.parametrize("why", [{"live": False}, {"on": issue(closed_at=WHEN)}])
def test_where_it_may_not_start_it_writes_only_for_a_command_that_it_obeys(why):
    assert writes(**why) == Writes()
    assert writes(unanswered=REFUSED, **why) == Writes(reactions={3: "confused"})
    assert writes(unanswered=OBEYED, **why) == Writes("New", add_labels=("crash",), reactions={3: "+1"})


def test_without_a_label_to_go_by_a_missing_comment_may_have_been_deleted():
    touched = replace(issue(), updated_at=WHEN + timedelta(minutes=1))
    assert writes(labels=(), on=touched, is_prompted=False) == Writes()
    assert writes(labels=(), on=touched).post == writes(on=touched, is_prompted=False).post == "New"


@pytest.mark.parametrize("why", [{"mode": "dry-run"}, {"on": issue(locked=True)}])
def test_a_dry_run_and_a_locked_issue_get_not_even_a_reaction(why):
    assert writes(unanswered=OBEYED, standing=WRITTEN, **why) == Writes()


def test_a_comment_without_a_finding_is_only_posted_as_an_answer():
    assert writes(has_findings=False).post is None
    assert writes(has_findings=False, unanswered=OBEYED).post == "New"


def test_what_stands_is_kept_up_and_a_double_goes():
    assert writes("Old\r\n", standing=WRITTEN, on=issue(labels=("crash",))) == Writes()
    doubled = replace(WRITTEN, comments=(OWN, DOUBLE))
    assert writes(standing=doubled, live=False) == Writes(update=(OWN, "New"), delete=(DOUBLE,))


def test_it_takes_back_only_its_own():
    labelled = issue(labels=("Crash", "bug"))
    assert writes(None, (), standing=WRITTEN, on=labelled) == Writes(delete=(OWN,), remove_labels=("Crash",))


def test_an_edited_comment_stands_until_a_command_or_a_withdrawn_claim():
    edited = replace(WRITTEN, is_edited=True)
    assert writes(standing=edited) == writes(None, standing=edited) == Writes()
    assert writes(standing=edited, unanswered=REFUSED).update is None
    assert writes(standing=edited, unanswered=OBEYED).update == (OWN, "New")
    removed = frozenset({"duplicate"})
    withdrawn = writes(standing=replace(edited, lost_labels=removed), corrections=Corrections(refused_labels=removed))
    assert withdrawn.update == (OWN, "New")


@pytest.mark.parametrize(
    ("talk", "is_pointed_to"), [(["Same"] * 4, False), (["Same"] * 5, True), (["/explain"] * 5, False)]
)
def test_an_answer_far_up_the_thread_is_pointed_to(talk, is_pointed_to):
    comments = thread((BOT, "Old"), *((STRANGER, text) for text in talk))
    assert bool(writes(standing=WRITTEN, thread=comments, unanswered=OBEYED).pointer) == is_pointed_to
    assert writes(standing=WRITTEN, thread=comments).pointer is None


def test_a_flood_of_commands_gets_few_reactions():
    flood = [Heard(comment, obeyed=False) for comment in thread(*["/explain"] * 50)]
    assert len(writes(unanswered=flood).reactions) == MAX_REACTIONS
