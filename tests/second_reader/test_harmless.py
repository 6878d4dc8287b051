"""Whichever rule the model picks, the comment does no harm."""

import re
from datetime import UTC, datetime

import pytest

from bot.pipeline.deciding import Occasion, Pipeline
from bot.pipeline.replay import offline
from bot.second_reader.question import question_about
from bot.second_reader.reader import _digest, with_choice
from bot.triage.config import Config
from bot.triage.footprint import ModelChoice
from bot.triage.history import MemoryHistory
from bot.triage.issue import Issue
from tests.diagnosis.accuracy import CASES, read_cases

NOW = datetime(2025, 1, 1, tzinfo=UTC)


def comments_on(case):
    """The rules' own, and by each answer that the model may give."""
    pipeline = Pipeline(case["repo"], Config())
    own = offline(pipeline.examine(Issue(1, case["title"], case["body"], None, NOW, NOW), Occasion(live=True)))
    cases = {None: own}
    if question := question_about(own):
        for rule in question.options["rule"]:
            for attribute in question.attributes or [""]:
                cases[rule, attribute] = with_choice(own, question, ModelChoice("", rule, _digest(attribute, 4)))
    return {answer: offline(pipeline.decide(one, MemoryHistory())).comment or "" for answer, one in cases.items()}


@pytest.mark.parametrize("name", ["claims", "faults"])
def test_no_answer_brings_a_forbidden_phrase(name):
    harmful = [
        (case["id"], answer, pattern)
        for case in read_cases(CASES / f"{name}.jsonl")
        for answer, comment in comments_on(case).items()
        for pattern in case.get("never", ())
        if re.search(pattern, comment, re.IGNORECASE)
    ]
    assert harmful == []


def test_no_answer_takes_a_warning_away():
    checked = 0
    for case in read_cases(CASES / "mixed.jsonl"):
        comments = comments_on(case)
        for warning in re.findall(r"> \[!\w+\]|another apply would destroy", comments[None]):
            checked += len(comments) - 1
            assert [answer for answer, comment in comments.items() if warning not in comment] == [], case["id"]
    assert checked > 50
