"""The first name of a fragment, or of a shortened path, may be a user's key."""

import pytest

from bot.diagnosis.symptoms.disclosure import Disclosure
from tests.diagnosis.pastes import changed, only_finding, perpetual, result, visible

RECURS = "This diff of acme_thing is back after every apply:\n\n"
LINE = '~ zq_live = "A" -> "a"'
PARTS = [
    f"{RECURS}      {LINE}\n",
    f"{RECURS}{LINE}\n",
    f'{RECURS}      ~ zq_live = {{\n          ~ role = "A" -> "a"\n        }}\n',
    perpetual(f"          {LINE}"),
    result(changed("...zq_live", "A", "a")),
]


@pytest.mark.parametrize("text", PARTS)
def test_it_is_neither_said_nor_stored(text):
    finding = only_finding(text, provider="acme")
    assert finding.attributes[0].startswith("zq_live")
    assert (
        "zq_live" not in f"{visible(finding.advice)} {finding.advice.fixes} {finding.shown_attributes} {finding.traits}"
    )


@pytest.mark.parametrize("text", PARTS)
def test_the_providers_files_may_confirm_it(text):
    finding = only_finding(text, provider="acme", disclosure=Disclosure({"acme_thing": {"zq_live"}}))
    assert "`zq_live`" in finding.advice.headline


def test_a_fragment_still_matches_a_whole_plan():
    fragment, whole = (only_finding(text).traits[0] for text in (PARTS[0], perpetual(LINE)))
    assert fragment.attribute == whole.attribute
