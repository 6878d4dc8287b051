from rich.console import Console

from bot.cli.why import print_why
from bot.diagnosis.rules.catalog import builtin_catalog
from bot.diagnosis.why import MAX_ERRORS, why
from bot.provider.model import Declaration, ResourceSource
from tests.diagnosis.pastes import changed, configured, result

COUNTER = result(changed(".version", 1, 2))


def verdicts(text, catalog=None, **options):
    [error] = why(text, catalog or builtin_catalog(), **options).errors
    return {verdict.rule: verdict.reason for verdict in error.verdicts}


def printed(text):
    console = Console(width=200)
    with console.capture() as capture:
        print_why(console, why(text, builtin_catalog()))
    return capture.get()


def test_each_near_rule_has_its_reason():
    reasons = verdicts(COUNTER)
    assert reasons["counter-planned-from-state"].startswith("chosen with high confidence")
    assert reasons["value-overridden"] == "matches, but counter-planned-from-state comes first"
    assert reasons["case-changed"] == "needs difference case (it is unrelated)"
    assert "object-vanished" not in reasons


def test_an_exclusion_is_named():
    reasons = verdicts(configured("version = 1") + COUNTER)
    assert reasons["counter-planned-from-state"] == "ruled out, because configured is true"


def test_a_disabled_rule_says_so():
    catalog = builtin_catalog().customised(disabled=["counter-planned-from-state"])
    assert "disabled" in verdicts(COUNTER, catalog)["counter-planned-from-state"]


def test_the_rule_asked_about_is_reported_however_far():
    assert verdicts(COUNTER, rule="computed-noise")["computed-noise"] == "is only for non-empty-plan"
    assert "needs reason object-absent" in verdicts(COUNTER, rule="object-vanished")["object-vanished"]


def test_the_output_has_facts_but_no_pasted_text():
    output = printed("Hush now.\n\n" + result(changed('.tags["hush"]', "Hush", "hush"), address="acme_thing.hush"))
    assert "inconsistent-result acme_thing tags" in output
    assert "lower-cased" in output
    assert "hush" not in output.lower()


def test_the_output_says_what_it_leaves_out():
    assert "no rule was tried" in printed("Hello.")
    assert "2 more errors" in printed(result(*(changed(f".a{n}", "A", "a") for n in range(MAX_ERRORS + 2))))


def test_the_kind_of_collection_is_a_fact():
    declared = ResourceSource("thing.go", "sdkv2", {"zones": Declaration("thing.go", 1, type="set")})
    [error] = why(result(changed(".zones", "a", "b")), builtin_catalog(), sources={"acme_thing": declared}.get).errors
    assert error.facts["collection"] == "set"
