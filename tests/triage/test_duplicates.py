import pytest

from tests.samples import CASE_CHANGE, HEADLINE_ONLY, VANISHED, final_plan_error, panic, result_error

HIDDEN = result_error(".tier: inconsistent values for sensitive attribute")
LOST = result_error('.tier: was cty.StringVal("Premium"), but now null')
OTHER_ATTRIBUTE = result_error('.size: was cty.StringVal("Big"), but now cty.StringVal("big")')
NESTED = '.rule[0].{}: was cty.StringVal("A"), but now cty.StringVal("a")'
FILE_HASH = final_plan_error(
    '.source_code_hash: was cty.StringVal("47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU="), '
    'but now cty.StringVal("LPJNul+wow4m6DsqxbninhsWHlwfp0JecwQzYpOLmCQ=")'
)


def verdict(decision):
    related = [match.entry.number for match in decision.verdict.related]
    if decision.entry.duplicate_of:
        return f"duplicate of {decision.entry.duplicate_of}"
    if decision.entry.regression_of:
        return f"regression of {decision.entry.regression_of}"
    return f"related to {related}" if related else "new"


def vanished(progress):
    return VANISHED.replace("```\nError", f"```\nexample_cache.main: {progress}\nError")


@pytest.mark.parametrize(
    ("earlier", "later", "expected"),
    [
        (CASE_CHANGE, result_error(address='module.a.example_cache.other["x"]'), "duplicate of 1"),
        (OTHER_ATTRIBUTE + CASE_CHANGE, CASE_CHANGE, "duplicate of 1"),
        (HIDDEN, CASE_CHANGE, "duplicate of 1"),
        (LOST, CASE_CHANGE, "related to [1]"),
        (OTHER_ATTRIBUTE, CASE_CHANGE, "new"),
        (result_error(NESTED.format("port")), result_error(NESTED.format("host")), "related to [1]"),
        (result_error(address="example_cache_replica.main"), CASE_CHANGE, "related to [1]"),
        (result_error(address="example_zone.main"), CASE_CHANGE, "related to [1]"),
        (LOST.replace("example_cache", "example_zone"), CASE_CHANGE, "new"),
        (HEADLINE_ONLY, HEADLINE_ONLY, "new"),
        (CASE_CHANGE[: CASE_CHANGE.index("produced an unexpected")], CASE_CHANGE, "related to [1]"),
        (VANISHED, vanished("Creating..."), "duplicate of 1"),
        (vanished("Modifying... [id=1]"), vanished("Creating..."), "related to [1]"),
        (VANISHED, CASE_CHANGE, "new"),
        (panic(), panic(version="v2.31.0"), "duplicate of 1"),
        (panic(), panic("resourceZoneRead"), "new"),
        (final_plan_error(), final_plan_error(address="example_zone.main"), "duplicate of 1"),
        (FILE_HASH, FILE_HASH, "related to [1]"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_which_reports_are_one_bug(decisions, earlier, later, expected):
    assert verdict(decisions(earlier, later)[-1]) == expected


@pytest.mark.parametrize(
    ("fate", "expected", "label"),
    [
        ((1.5, "completed"), "regression of 1", ("possible-regression",)),
        ((1.5, None), "regression of 1", ("possible-regression",)),
        ((2.5, "completed"), "duplicate of 1", ("duplicate",)),
        ((1.5, "not_planned"), "related to [1]", ()),
        ((1.5, "completed", "lifecycle/stale"), "related to [1]", ()),
        ((1.5, "completed", "never-stale"), "regression of 1", ("possible-regression",)),
        ((1.5, "duplicate"), "related to [1]", ()),
    ],
)
def test_the_verdict_depends_on_how_the_earlier_report_stood_at_the_time(decisions, fate, expected, label):
    decision = decisions((CASE_CHANGE, *fate), CASE_CHANGE)[-1]
    assert (verdict(decision), decision.labels[1:]) == (expected, label)
    assert "#1" in decision.comment


def test_a_chain_is_followed_to_its_root(decisions):
    assert verdict(decisions(OTHER_ATTRIBUTE, OTHER_ATTRIBUTE + CASE_CHANGE, CASE_CHANGE)[-1]) == "duplicate of 1"


def test_a_duplicate_left_open_does_not_hide_a_regression(decisions):
    found = decisions((CASE_CHANGE, 2.5, "completed"), CASE_CHANGE, CASE_CHANGE, CASE_CHANGE)
    assert list(map(verdict, found)) == ["new", "duplicate of 1", "regression of 1", "duplicate of 3"]


def test_an_open_duplicate_stands_in_for_an_abandoned_original(decisions):
    assert verdict(decisions((CASE_CHANGE, 2.5, "not_planned"), CASE_CHANGE, CASE_CHANGE)[-1]) == "duplicate of 2"


def test_a_fixed_duplicate_stands_in_for_an_abandoned_original(decisions):
    found = decisions((CASE_CHANGE, 2.2, "not_planned"), (CASE_CHANGE, 2.5, "completed"), CASE_CHANGE)
    assert verdict(found[-1]) == "regression of 2"


def test_at_most_three_are_related(decisions):
    assert verdict(decisions(*[FILE_HASH] * 6)[-1]) == "related to [1, 2, 3]"


def test_a_guess_is_never_indexed_and_never_makes_a_claim(decisions):
    in_words = "Creating an example_cache ends with an inconsistent result after apply."
    first, report, last = decisions(in_words, CASE_CHANGE, in_words)
    assert (first.entry.fingerprints, verdict(report)) == ((), "new")
    assert (last.comment, last.labels, last.entry.duplicate_of) == (None, (), None)
