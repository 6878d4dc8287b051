import pytest

from bot.diagnosis.engine import diagnose
from bot.diagnosis.rules.catalog import builtin_catalog
from bot.provider.model import Declaration, ResourceSource
from tests.diagnosis.pastes import (
    changed,
    configured,
    final_plan,
    findings,
    only_finding,
    perpetual,
    plan,
    result,
    string,
    visible,
)

CASE = changed(".zone", "West", "west")


def source(sdk="framework", **attributes):
    declared = {name.replace("__", "."): Declaration("thing.go", 1, **flags) for name, flags in attributes.items()}
    return {"acme_thing": ResourceSource("thing.go", sdk, declared)}.get


def test_there_is_one_finding_for_each_resource_type_and_cause():
    text = result(changed(".note", None, ""), changed(".label", "", None), CASE)
    text += result(changed(".title", None, ""), address="acme_other.main")
    assert {(finding.resource_type, finding.cause, finding.attributes) for finding in findings(text)} == {
        ("acme_thing", "null-vs-empty", ("note", "label")),
        ("acme_thing", "case-normalized", ("zone",)),
        ("acme_other", "null-vs-empty", ("title",)),
    }


def test_the_order_of_errors_does_not_choose_the_leading_cause():
    reasons = [changed(".tier", "gold", "free"), CASE]
    assert findings(result(*reasons))[0].cause == findings(result(*reversed(reasons)))[0].cause == "case-normalized"


def test_a_cut_off_error_joins_a_whole_one():
    finding = only_finding(result(CASE) + result(".note: was").rstrip(".\n"))
    assert (finding.cause, finding.attributes) == ("case-normalized", ("zone", "note"))


def test_a_lost_false_beside_a_lost_value_is_the_same_fault():
    assert (
        only_finding(result(changed(".paused", False, None), changed(".size", 3, None))).cause == "value-not-returned"
    )


@pytest.mark.parametrize(
    ("reasons", "cause", "confidence"),
    [
        ([changed(".a[0]", "x", "y"), changed(".a[1]", "y", "x")], "order-changed", "high"),
        ([changed(".a[0]", "x", "y"), changed(".a[1]", "y", "z")], "order-changed", "medium"),
        (
            [changed(".a[0]", "x", "y"), changed(".a[1]", "y", "z"), ".a: element 2 has vanished"],
            "elements-changed",
            "high",
        ),
        ([changed(".a[0].on", True, False), changed(".a[1].on", False, True)], "value-overridden", "medium"),
    ],
)
def test_the_errors_of_a_list_are_read_together(reasons, cause, confidence):
    finding = only_finding(result(*reasons))
    assert (finding.cause, finding.confidence) == (cause, confidence)


@pytest.mark.parametrize(
    ("progress", "state"),
    [
        ("acme_thing.main: Creating...\n\n", "The object is tainted"),
        ("acme_thing.main: Modifying... [id=1]\n\n", "nothing is tainted"),
        ("", "If this was a create, the object is tainted"),
    ],
)
def test_the_state_left_behind_follows_the_operation(progress, state):
    assert state in only_finding(progress + result(CASE)).advice.state


def test_a_vanished_object_is_not_called_tainted():
    finding = only_finding(result("Root object was present, but now absent"))
    assert "taint" not in visible(finding.advice)
    assert finding.traits[0].vanished


@pytest.mark.parametrize(
    ("title", "operation"),
    [("Creating one fails", "create"), ("Changing its size fails", "update"), ("Create and update fail", None)],
)
def test_the_words_tell_when_an_object_vanished(title, operation):
    [error] = only_finding(result("Root object was present, but now absent"), title=title).traits
    assert error.operation == operation


def test_the_words_do_not_soften_the_warning_about_taint():
    assert "If this was a create" in only_finding(result(CASE), title="Updating it fails").advice.state


def test_a_separate_resource_for_the_attribute_is_a_second_owner():
    text = perpetual('- routes = ["a"] -> null')
    assert only_finding(text).cause == "server-default"
    assert only_finding('resource "acme_thing_route" "a" {\n  to = "a"\n}\n\n' + text).cause == "conflicting-owners"


def test_a_create_has_no_old_state_to_go_stale():
    text = result(changed(".version", 1, 2))
    assert only_finding(text).cause == "stale-computed"
    assert only_finding("acme_thing.main: Creating...\n\n" + text).cause == "value-overridden"


def test_a_changed_action_absorbs_its_side_effects():
    finding = only_finding(
        final_plan(
            changed(".paused", False, None),
            "changed the planned action from Update to DeleteThenCreate",
            ".id: was known, but now unknown",
        )
    )
    assert finding.cause == "action-changed"
    assert [(error.attribute, error.change) for error in finding.traits] == [(None, "action")]


def test_a_replacing_diff_warns_and_names_what_forces_it():
    lines = [
        '~ id = "1" -> (known after apply)',
        "- size = 3 -> null",
        '~ zone = "west" -> "West" # forces replacement',
    ]
    finding = only_finding(perpetual(*lines, replaced=True))
    assert (finding.cause, finding.attributes) == ("case-normalized", ("zone",))
    assert "replaces a resource" in finding.advice.warning
    assert only_finding(perpetual('~ zone = "west" -> "West"')).advice.warning is None


def test_a_read_deferred_by_a_real_diff_is_not_blamed():
    read = '  # data.acme_thing.main will be read during apply\n <= data "acme_thing" "main" {\n'
    read += "      + id = (known after apply)\n    }\n"
    assert only_finding(perpetual('~ zone = "west" -> "West"') + read).cause == "case-normalized"


def test_a_replacement_that_follows_from_the_diff_warns_too():
    dependant = plan('~ parent = "a" -> (known after apply) # forces replacement', replaced=True)
    finding = only_finding(perpetual('~ zone = "west" -> "West"') + dependant.replace("acme_thing", "acme_child"))
    assert finding.cause == "case-normalized"
    assert finding.advice.warning


def test_an_ordinary_plan_is_low_alone_and_nothing_beside_an_error():
    edit = plan('~ tier = "free" -> "gold"')
    assert only_finding(edit).confidence == "low"
    assert only_finding(edit + result(CASE)).signature == "inconsistent-result"


@pytest.mark.parametrize(
    ("text", "unused", "used"),
    [
        (perpetual('+ key = "k"'), 'key = "k"', "lifecycle { ignore_changes = [key] }"),
        (result(changed(".body", "a\n", "a")), 'body = file("a")', 'body = trimspace(file("a"))'),
        (result(changed(".body", '{"a": 1}', '{"a":1}')), 'body = file("a")', "body = jsonencode(var.a)"),
    ],
)
def test_a_workaround_in_use_is_not_offered(text, unused, used):
    assert only_finding(configured(unused) + text).advice.workaround
    advice = only_finding(configured(used) + text).advice
    assert (advice.workaround, advice.workaround_in_use) == (None, True)


def test_no_pasted_text_reaches_a_finding():
    element = f'cty.MapVal(map[string]cty.Value{{"hush":cty.NullVal(cty.String), "b":{string("hush")}}})'
    text = result(
        changed('.headers["hush"]', "Hush", "hush"),
        f".rule: planned set element {element} does not correlate with any element in actual",
        '.tags: new element "hush" has appeared',
        address='module.hush["hush"].acme_thing.hush["hush"]',
    )
    found = findings(text)
    assert len(found) == 3
    assert "hush" not in repr(found).lower()


KEPT = {"computed": True, "plan_modifiers": ("UseStateForUnknown",)}


@pytest.mark.parametrize(
    ("reason", "attributes", "cause", "confidence"),
    [
        (changed(".phase", "a", "b"), {}, "value-overridden", "medium"),
        (changed(".phase", "a", "b"), {"phase": KEPT}, "stale-computed", "high"),
        (changed(".phase", "a", "b"), {"phase": KEPT | {"flags_known": False}}, "value-overridden", "medium"),
        (changed(".meta.phase", "a", "b"), {"meta": KEPT, "meta__phase": {"computed": True}}, "stale-computed", "high"),
        (changed(".version", 1, 2), {"version": {"required": True}}, "value-overridden", "medium"),
        (changed(".size", None, 3), {}, "server-default", "medium"),
        (changed(".size", None, 3), {"size": {"optional": True}}, "server-default", "medium"),  # or a lost removal
        (changed(".size", None, 3), {"size": {"optional": True, "flags_known": False}}, "server-default", "medium"),
        (changed(".size", None, 3), {"size": KEPT}, "stale-computed", "high"),
        (changed(".size", None, 3), {"size": {"optional": True, "computed": True}}, "stale-computed", "medium"),
    ],
)
def test_the_schema_settles_what_the_output_cannot(reason, attributes, cause, confidence):
    finding = only_finding(result(reason), sources=source(**attributes))
    assert (finding.cause, finding.confidence) == (cause, confidence)


def test_a_configured_value_is_not_stale():
    text = configured('phase = "a"') + result(changed(".phase", "a", "b"))
    assert only_finding(text, sources=source(phase=KEPT | {"optional": True})).cause == "value-overridden"


@pytest.mark.parametrize(
    ("text", "sources", "sdks"),
    [
        (perpetual('~ zone = "west" -> "West"'), None, ["sdkv2", "framework"]),
        (perpetual('~ zone = "west" -> "West"'), source("sdkv2"), ["sdkv2"]),
        ("terraform-plugin-framework v1.13.0\n\n" + perpetual('~ zone = "west" -> "West"'), None, ["framework"]),
        (result(CASE), None, ["framework"]),
        (result(CASE), source("sdkv2"), ["sdkv2"]),
    ],
)
def test_only_the_fix_for_the_sdk_in_use_is_given(text, sources, sdks):
    assert [fix.sdk for fix in only_finding(text, sources=sources).advice.fixes] == sdks


def test_another_provider_is_called_innocent_only_if_it_is_another():
    def explanation(reference):
        text = configured(f"image = {reference}") + final_plan(changed(".image", "v1", "v2"))
        return only_finding(text).advice.explanation

    assert "the `acme` provider, which is probably innocent" in explanation("builder_image.app.tag")
    assert "`acme_thing`, which probably only received" in explanation("acme_image.app.tag")


def test_a_forced_rule_speaks_about_the_report():
    finding = only_finding(result(changed(".tier", "gold", "free")), rule="format-changed")
    assert (finding.cause, finding.confidence, finding.attributes) == ("format-normalized", "high", ("tier",))
    assert finding.advice.headline == "`tier` comes back in another form"


def test_a_forced_rule_reads_well_without_a_report():
    advice = only_finding("It broke.", rule="format-changed").advice
    assert advice.headline == "the attribute comes back in another form"


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (changed(".a", None, "x"), changed(".a", None, "y"), True),
        (changed(".a", "X", "x"), changed(".a", "Y", "y"), True),
        (".a: element 1 has vanished", ".a: block count changed from 3 to 1", True),
        (changed(".a", None, "x"), changed(".a", "x", None), False),
        (changed(".a", "X", "x"), changed(".a", "x", "y"), False),
    ],
)
def test_traits_keep_the_kind_of_change_and_not_the_values(one, other, same):
    assert (only_finding(result(one)).traits == only_finding(result(other)).traits) is same


def test_a_hidden_value_has_no_kind_of_change():
    assert only_finding(result(".a: inconsistent values for sensitive attribute")).traits[0].change is None


def test_a_pinned_rule_keeps_the_resource_of_a_report_in_words():
    text = "### Affected Resource(s)\n\n- acme_queue\n\nThe tier shows as changed on every plan."
    [finding] = diagnose(text, builtin_catalog(), provider="acme", rule="case-diff").findings
    assert finding.resource_type == "acme_queue"


def test_a_picked_rule_loses_its_comfort_and_its_workaround_where_they_would_do_harm():
    error = result(changed(".version", 3, 4))
    [safe] = diagnose(error, builtin_catalog(), rule="counter-planned-from-state").findings
    [unsafe] = diagnose(
        configured("version = 3") + error, builtin_catalog(), rule="counter-planned-from-state"
    ).findings
    assert "went through" in safe.advice.state and "should be empty" in safe.advice.workaround
    assert (unsafe.rule, "went through" in unsafe.advice.state, unsafe.advice.workaround) == (safe.rule, False, None)
