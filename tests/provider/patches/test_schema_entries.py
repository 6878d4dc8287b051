"""add-computed, add-default, and the templates for `UseStateForUnknown`."""

import pytest

from tests.provider.patches.shapes import (
    COMPUTED,
    FLAG,
    READ_FLAG,
    REPLACES,
    SEND_FLAG,
    SENDS,
    TAGS,
    assert_no_patch,
    on_create,
)
from tests.provider.widgets import (
    FRAMEWORK,
    GO_MOD,
    SEND_NOTE,
    USE_STATE,
    changed,
    diff,
    entry,
    framework,
    sdk,
    tabs,
)

FILLED_IN = on_create(changed("null", "west"))
FALSE = changed("null", "cty.False", "on")
NOISE = diff('~ note = "a" -> (known after apply)')
GUARDED = f"if !plan.Note.IsNull() {{\n\t{SEND_NOTE}\n}}"
ID = (entry("id", "String", "Computed: true,"), 'ID types.String `tfsdk:"id"`')
ID_NOISE = diff('~ id = "a" -> (known after apply)')
UNSET = ("Optional: true,", "Computed: true,")


def without_store_on_update(code):
    return code.replace("fill(ctx, &plan, r.client.Update(body))", "r.client.Update(body)")


def test_the_apis_choice_becomes_computed_and_an_unknown_value_is_not_sent(explain):
    outcome = explain(framework(create=GUARDED), FILLED_IN)
    patched = outcome.patched()
    assert tabs(entry("note", "String", *UNSET), 3) in patched
    assert patched.count("if !plan.Note.IsNull() && !plan.Note.IsUnknown() {") == 2
    assert "Removing the argument from a configuration then plans no change" in outcome.comment


def test_a_diff_after_a_tests_first_step_shows_the_apis_choice(explain):
    outcome = explain(sdk(), diff('- note = "west" -> null'))
    assert "\t\t\t\tOptional: true,\n\t\t\t\tComputed: true,\n" in outcome.patched()
    assert SENDS in outcome.comment


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("{Optional: true},", "{Optional: true, Computed: true},"),
        ("{\n\tOptional: true},", "{\n\tOptional: true,\n\tComputed: true,\n},"),
        ("{\n\tOptional: true,\n\tComputed: false,\n},", "{\n\tOptional: true,\n\tComputed: true,\n},"),
        (
            '{\n\tOptional:    true, // rare\n\tDescription: "a: b, // c",\n},',
            '{\n\tOptional:    true, // rare\n\tComputed:    true,\n\tDescription: "a: b, // c",\n},',
        ),
    ],
    ids=["one line", "closed on its last line", "explicit false", "aligned"],
)
def test_an_entry_is_changed_in_its_own_style(explain, written, mended):
    code, expected = (
        framework("ENTRY").replace("ENTRY", '"note": schema.StringAttribute' + one.replace("\n", "\n\t\t\t"))
        for one in (written, mended)
    )
    assert explain(code, FILLED_IN).patched() == expected


def test_false_becomes_the_default_where_the_request_stays_the_same(explain):
    outcome = explain(framework(*FLAG, create=SEND_FLAG, read=READ_FLAG), FALSE)
    patched = outcome.patched()
    assert tabs("Optional: true,\nComputed: true,\nDefault:  booldefault.StaticBool(false),", 4) in patched
    assert f'/resource/schema"\n\t"{FRAMEWORK}/resource/schema/booldefault"\n' in patched
    assert SENDS not in outcome.comment


def test_a_default_that_would_be_sent_is_said_to_be(explain):
    code = framework(*FLAG, create="body.On = plan.On.ValueBoolPointer()", read=READ_FLAG)
    assert f"**{SENDS}:** `false` can be sent where the argument is left out" in explain(code, FALSE).comment


def test_a_package_is_called_as_the_file_calls_it(explain):
    imported = f'\tdefaults "{FRAMEWORK}/resource/schema/booldefault"\n\t"{FRAMEWORK}/types"'
    code = framework(*FLAG, create=SEND_FLAG, read=READ_FLAG).replace(f'\t"{FRAMEWORK}/types"', imported)
    patched = explain(code, FALSE).patched()
    assert (" defaults.StaticBool(false)" in patched, patched.count("booldefault")) == (True, 1)


def test_a_collection_gets_an_empty_default(explain):
    tags = entry("tags", "List", "ElementType: types.StringType,", "Optional: true,")
    blank = entry("note", "String", *UNSET, 'Default: stringdefault.StaticString(""),')
    read = "model.Tags = types.ListValueMust(types.StringType, widget.Tags)"
    code = framework(f"{tags}\n{blank}", TAGS, create="plan.Tags.ElementsAs(ctx, &body.Tags, false)", read=read)
    code = code.replace('\t"context"', f'\t"context"\n\t"{FRAMEWORK}/resource/schema/stringdefault"')
    outcome = explain(code, changed("null", "cty.ListValEmpty(cty.String)", "tags"))
    assert " listdefault.StaticValue(types.ListValueMust(types.StringType, nil)),\n" in outcome.patched()
    assert SENDS in outcome.comment


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (framework(*ID, create="", read="model.ID = types.StringValue(widget.ID)"), ID_NOISE),
        (without_store_on_update(framework(entry("note", "String", *UNSET), update="")), NOISE),
    ],
    ids=["the API's id", "not stored by the update"],
)
def test_what_an_update_does_not_change_is_planned_from_state(explain, code, text):
    patched = explain(code, text).patched()
    assert tabs(f"Computed: true,\n{USE_STATE}", 4) in patched
    assert f'/planmodifier"\n\t"{FRAMEWORK}/resource/schema/stringplanmodifier"\n' in patched


def test_state_is_used_before_a_replacement_is_decided(explain):
    code = framework(entry("note", "String", *UNSET, REPLACES), update="")
    patched = explain(code, diff('~ note = "a" -> (known after apply) # forces replacement')).patched()
    assert "{stringplanmodifier.UseStateForUnknown(), stringplanmodifier.RequiresReplace()}" in patched


def test_a_value_that_an_update_changes_is_no_longer_planned_from_state(explain):
    patched = explain(framework(COMPUTED, create=""), changed("a", "b")).patched()
    assert patched == framework(entry("note", "String", "Computed: true,"), create="")


def test_a_guard_that_each_create_passes_does_not_keep_the_value_in_the_plan(explain):
    read = "if widget.Note != nil {\n\tmodel.Note = types.StringValue(*widget.Note)\n}"
    assert "UseStateForUnknown" not in explain(framework(COMPUTED, create="", read=read), changed("a", "b")).patched()


def test_the_fields_around_a_removed_one_are_aligned_again(explain):
    written = entry("note", "String", "Computed: true,", REPLACES.replace("RequiresReplace", "UseStateForUnknown"))
    code = framework(written, create="").replace("Computed: ", "Computed:      ")
    assert "\tComputed: true,\n\t\t\t}," in explain(code, changed("a", "b")).patched()


@pytest.mark.parametrize("request_code", ["", "other.Remember(plan)"])
def test_null_is_no_longer_planned_from_state(explain, request_code):
    code = framework(COMPUTED, create=request_code)
    assert explain(code, changed("null", "b")).patched() == code.replace("UseState", "UseNonNullState")


def test_a_modifier_that_the_library_lacks_is_not_used(explain):
    patch = explain(
        framework(COMPUTED, create=""), changed("null", "b"), GO_MOD.replace("1.17.0", "1.16.1")
    ).repair.patch
    assert patch is None or "NonNull" not in patch.diff


UNFIT = {
    "a value is filled in, and replaces the object": (
        framework(entry("note", "String", "Optional: true,", REPLACES)),
        FILLED_IN,
    ),
    "a value stays, and the reporter says why": (framework(), "I commented the line out.\n\n" + changed("null", "old")),
    "a value stays, and the reporter does not say why": (framework(), changed("null", "old")),
    "a value stays in SDKv2": (sdk(), diff('- note = "west" -> null').replace("Step 1/1", "Step 2/2")),
    "a field that is filled in has a custom type": (
        framework(model='Note jsontypes.Normalized `tfsdk:"note"`'),
        FILLED_IN,
    ),
    "a field that is filled in cannot be unknown": (
        framework(model='Note *string `tfsdk:"note"`', create="body.Note = plan.Note", read="model.Note = widget.Note"),
        FILLED_IN,
    ),
    "unknown would be sent as a pointer to an empty string": (
        framework(create="body.Note = plan.Note.ValueStringPointer()"),
        FILLED_IN,
    ),
    "unknown would skip what is done for null": (
        framework(create=f"{SEND_NOTE}\nif plan.Note.IsNull() {{\nbody.Auto = true\n}}"),
        FILLED_IN,
    ),
    "unknown would stay in state": (without_store_on_update(framework()), FILLED_IN),
    "a helper makes the entry": (
        framework(
            '"note": text(),', after="func text() schema.Attribute {\nreturn schema.StringAttribute{Optional: true}\n}"
        ),
        FILLED_IN,
    ),
    "the update may change a value that is unknown in each plan": (
        framework(entry("note", "String", "Computed: true,"), create=""),
        NOISE,
    ),
    "the id is a name that an update can change": (
        framework(*ID, create="", read="model.ID = types.StringValue(widget.Name)"),
        ID_NOISE,
    ),
    "a value that changes on update is sent with it": (framework(COMPUTED), changed("a", "b")),
}


@pytest.mark.parametrize("reason", UNFIT)
def test_no_patch_where(explain, reason):
    assert_no_patch(explain(*UNFIT[reason]))
