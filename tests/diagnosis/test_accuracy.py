import pytest

from tests.diagnosis.accuracy import CASES, read_cases, score

FLOORS = {
    "reports": {"signature": 0.96, "location": 0.96, "cause": 0.9, "sure": 0.5, "sure-right": 0.98, "answered": 0.95},
    "generated": {"signature": 1, "location": 0.99, "cause": 0.97},
    "tracker": {"said-right": 0.95, "helped": 0.9},
    "tracker-held-out": {"said-right": 0.95, "helped": 0.9},
    "faults": {"harmless": 1, "location": 1, "cause": 1, "helped": 1},
    "written": {"said-right": 1, "helped": 1},
}


@pytest.mark.parametrize("name", FLOORS)
def test_the_labelled_cases_keep_their_figures(name):
    figures = score(read_cases(CASES / f"{name}.jsonl"))
    for figure, floor in (FLOORS[name] | {"silent": 1}).items():
        misses = [id for id, mark in figures[figure].items() if not mark]
        assert 1 - len(misses) / len(figures[figure]) >= floor, f"{figure} missed {misses}"


def test_no_comment_makes_a_forbidden_claim():
    marks = score(read_cases(CASES / "claims.jsonl"))["harmless"]
    # It still asks whether an attribute is set where the pasted configuration shows that.
    assert [id for id, mark in marks.items() if not mark] == ["written-configuration-is-pasted"]
