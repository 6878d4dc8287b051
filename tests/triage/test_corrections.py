"""From a thread, its label events and people's roles, to corrections."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.triage.config import Config
from bot.triage.corrections import MAX_OPEN_COMMANDS, NO_CORRECTIONS, Conversation, corrections_in
from bot.triage.issue import LabelEvent, Logs
from tests import samples
from tests.triage.threads import AUTHOR, BOT, MAINTAINER, STRANGER, issue, thread

RULE, OTHER_RULE = "value-overridden", "format-changed"
CONFIGS = {audience: Config(explain=audience) for audience in ("maintainers", "author", "everyone")}


def read(comments, earlier=NO_CORRECTIONS, *, audience="everyone", events=(), maintainers=(MAINTAINER.login,)):
    return corrections_in(Conversation("o/r", CONFIGS[audience], issue(), comments, events, maintainers), earlier)


def after(*said, **options):
    return read(thread(*said), **options)[0]


def obeyed(*said, **options):
    return [heard.obeyed for heard in read(thread(*said), **options)[1]]


def test_talk_and_bots_correct_nothing():
    assert read(thread("Thanks.", "> /explain none", (BOT, "/explain none"), (None, "/explain"))) == (
        NO_CORRECTIONS,
        [],
    )


@pytest.mark.parametrize("command", ["", "none", RULE, "not-duplicate", "note Hello", "help"])
def test_a_command_without_the_right_changes_nothing(command):
    said, [heard] = read(thread((STRANGER, f"/explain {command}")), audience="author")
    assert said == replace(NO_CORRECTIONS, read_up_to=1) and heard.reaction == "confused"


@pytest.mark.parametrize(
    ("correction", "undoing"),
    [("none", ""), ("none", RULE), (RULE, OTHER_RULE), (RULE, "none"), (RULE, f"\n{samples.COUNTER}")],
)
def test_only_a_maintainer_undoes_a_correction_that_a_maintainer_made_or_repeated(correction, undoing):
    correction, undoing = f"/explain {correction}", f"/explain {undoing}"
    assert obeyed((AUTHOR, correction), (AUTHOR, undoing)) == [True, True]
    assert obeyed(correction, (AUTHOR, undoing)) == [True, False]
    assert obeyed((AUTHOR, correction), correction, (AUTHOR, undoing)) == [True, True, False]
    assert obeyed(correction, (AUTHOR, correction), (AUTHOR, undoing)) == [True, True, False]


def test_asking_again_does_not_make_someones_choice_a_maintainers():
    said = after((AUTHOR, f"/explain {RULE}"), "/explain")
    assert (said.pinned_rule, said.corrected_by_maintainer) == (RULE, False)


def test_only_a_maintainer_removes_a_note():
    for command in ("/explain none", "/explain note"):
        assert after("/explain note Known.", (AUTHOR, command)).note.text == "Known."
    assert after("/explain note Known.", "/explain none", "/explain").note is None


def test_a_note_follows_its_comment_and_outlives_its_authors_role():
    first, second = thread("/explain note One", "/explain note Two")
    stored, _ = read([first, second])
    assert read([first, replace(second, body="/explain note Three")], stored)[0].note.text == "Three"
    assert read([first, second], stored, maintainers=())[0].note.text == "Two"
    lacking, _ = read([first], stored)
    assert lacking.note.text == "One" and read([first, second], lacking)[0] == stored


def test_a_long_note_counts_once_it_is_shortened():
    [note] = thread("/explain note " + "word " * 500)
    stored, _ = read([note])
    assert (stored.note, stored.notice) == (None, "long-note")
    said, _ = read([replace(note, body="/explain note Short.")], stored)
    assert (said.note.text, said.notice) == ("Short.", None)


@pytest.mark.parametrize("command", ["", "not-duplicate", "none", RULE, "note Known."])
def test_a_command_that_works_ends_the_complaint_about_the_last(command):
    assert after("/explain not duplicate").notice == "not-understood"
    assert after("/explain not duplicate", f"/explain {command}").notice is None


def test_a_misspelt_rule_above_output_keeps_the_earlier_choice():
    said = after(f"/explain {RULE}", (MAINTAINER, f"/explain {OTHER_RULE[:-1]}\n{samples.COUNTER}"))
    assert (said.pinned_rule, said.focus_comment_id, said.nearest_rules[0]) == (RULE, None, OTHER_RULE)


def test_a_link_is_never_taken_for_a_rule():
    [command] = thread("/explain https://github.com/user-attachments/files/1/apply.log")
    assert read([command])[0].notice == "unknown-comment"
    assert read([replace(command, logs=Logs(samples.COUNTER))])[0].focus_comment_id == 1


def test_a_rule_must_fit_the_authors_output_and_not_someone_elses():
    pin, link = "/explain panic-nil-dereference", "/explain #issuecomment-1"
    for said in (after((STRANGER, samples.panic()), pin), after((STRANGER, samples.panic()), link, pin)):
        assert (said.pinned_rule, said.notice, said.nearest_rules[0]) == (None, "unfit-rule", "case-changed")
    assert after((AUTHOR, samples.panic()), pin).pinned_rule == "panic-nil-dereference"
    assert after((AUTHOR, samples.panic()), link, f"/explain {RULE}").notice == "unfit-rule"


def test_only_a_maintainer_names_the_original():
    assert after("Duplicate of #3", (AUTHOR, "Duplicate of #4"), "Duplicate of #7").marked_original == 3
    assert after("Duplicate of #3", (AUTHOR, "/explain not-duplicate")).marked_original == 3
    assert after("Duplicate of #3", "/explain not-duplicate").marked_original is None
    said = after("Duplicate of #3\n/explain none")
    assert (said.marked_original, said.retracted) == (3, True)


def test_only_a_persons_removal_refuses_a_label():
    events = [LabelEvent("Duplicate", False, MAINTAINER), LabelEvent("a", False, BOT), LabelEvent("b", True, AUTHOR)]
    assert after(events=events).refused_labels == {"duplicate"}


def test_a_flood_of_commands_does_not_push_out_a_maintainers():
    said, heard = read(thread(f"/explain {RULE}", *[(STRANGER, "/explain help")] * 100))
    assert said.pinned_rule == RULE and len(heard) == 1 + MAX_OPEN_COMMANDS


_WORDS = ["", "none", RULE, OTHER_RULE, "not-duplicate", "note One", "note", "help", "me this"]
_SAID = st.tuples(
    st.sampled_from([MAINTAINER, AUTHOR, STRANGER]),
    st.sampled_from(["Duplicate of #3", *(f"/explain {word}" for word in _WORDS)]),
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(_SAID, max_size=6))
def test_reading_comment_by_comment_gives_what_reading_the_whole_thread_does(said):
    """The server does the one, and the Action and `replay` the other."""
    comments, stored = thread(*said), NO_CORRECTIONS
    for count in range(len(comments) + 1):
        stored, _ = read(comments[:count], stored, audience="author")
    assert stored == read(comments, audience="author")[0]
    assert read(comments, stored, audience="author") == (stored, [])
