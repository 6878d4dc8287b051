"""Which comments and labels are the bot's own, and what people have done to them."""

from dataclasses import replace

import pytest

from bot.triage.config import Config
from bot.triage.footprint import Footprint, Identity, Standing, digest_of, stamped, standing_of
from bot.triage.issue import LabelEvent, Person
from bot.triage.thread import DIAGNOSIS_MARKER
from tests.triage.threads import BOT, MAINTAINER, STRANGER, thread

APP, ACTION = Identity(BOT.login, 1), Identity(BOT.login, is_shared=True)
LABELS = ("inconsistent-result", "duplicate")
ADDED = [LabelEvent(label, True, BOT) for label in LABELS]
BODY = stamped("**Likely cause.**", shows_findings=True, is_deleted=False, own_labels=LABELS)
RECORD = Footprint(1, digest_of(BODY), shows_findings=True, own_labels=frozenset(LABELS))

everywhere = pytest.mark.parametrize(
    ("identity", "stored"), [(APP, RECORD), (APP, None), (ACTION, None)], ids=["app", "app-without-record", "action"]
)


def standing(comments, events=ADDED, identity=APP, stored=None, mode="comment"):
    return standing_of(comments, events, identity, Config(mode=mode), stored)


@everywhere
def test_what_it_wrote_is_its_own(identity, stored):
    comments = thread((BOT, BODY.replace("\n", "\r\n")), (STRANGER, BODY), (Person("other[bot]", True), BODY))
    assert standing(comments, ADDED, identity, stored) == Standing(
        comments=(comments[0],), own_labels=frozenset(LABELS), shows_findings=True, words="**Likely cause.**"
    )


@everywhere
@pytest.mark.parametrize("edited", [f"Fixed.\n\n{BODY}", f"{BODY}\n\nFixed.", BODY.replace("Likely", "Wrong")])
def test_a_persons_edit_is_noticed(identity, stored, edited):
    found = standing(thread((BOT, edited)), ADDED, identity, stored)
    if identity.is_shared and not edited.startswith(BODY):  # its stamp no longer shows whose it is
        assert found.is_deleted and not found.comments
    else:
        assert found.is_edited and found.own_labels == set(LABELS)


@everywhere
def test_a_persons_deletion_is_noticed(identity, stored):
    assert standing([], ADDED, identity, stored).is_deleted


@everywhere
def test_a_label_that_a_person_removed_and_put_back_is_theirs(identity, stored):
    events = [*ADDED, LabelEvent("duplicate", False, MAINTAINER), LabelEvent("Duplicate", True, MAINTAINER)]
    found = standing(thread((BOT, BODY)), events, identity, stored)
    assert (found.own_labels, found.lost_labels) == ({"inconsistent-result"}, {"duplicate"})


def test_labels_without_a_comment_show_no_deletion_where_the_bot_removed_them_or_only_labels():
    assert not standing([], [*ADDED, *(replace(event, added=False) for event in ADDED)]).is_deleted
    assert not standing([], mode="label-only").is_deleted


def test_the_record_covers_events_that_are_not_listed_yet():
    assert standing(thread((BOT, BODY)), [], stored=RECORD).own_labels == set(LABELS)


def test_another_workflows_label_is_not_the_actions():
    events = [*ADDED, LabelEvent("bug", True, BOT)]
    assert standing(thread((BOT, BODY)), events, ACTION).own_labels == set(LABELS)
    assert standing([], events[1:], ACTION) == Standing()


def test_a_comment_without_a_stamp_is_judged_by_the_record():
    """As format 0001 wrote them."""
    body = f"**Likely cause.**\n\n<details>…</details>\n\n{DIAGNOSIS_MARKER}"
    stored = replace(RECORD, comment_digest=digest_of(body))
    found = standing(thread((BOT, body)), stored=stored)
    assert (found.shows_findings, found.is_edited, found.own_labels) == (True, False, set(LABELS))
    assert standing(thread((BOT, "A person's words alone")), stored=stored).is_edited
