"""What each template makes of code that fits it, and that code which does not fit gets no patch."""

import pytest

from tests.provider.samples import line_of
from tests.provider.widgets import (
    FRAMEWORK,
    NOTE,
    READ_NOTE,
    USE_STATE,
    changed,
    diff,
    entry,
    framework,
    panic,
    result,
    sdk,
    tabs,
)

COMPUTED = entry("note", "String", "Computed: true,", USE_STATE)
FLAG = (entry("on", "Bool", "Optional: true,"), 'On types.Bool `tfsdk:"on"`')
TAGS = 'Tags types.List `tfsdk:"tags"`'
READ_TAGS = (
    "if len(widget.Tags) > 0 {\n\tmodel.Tags = list(widget.Tags)\n} else {\n"
    "\tmodel.Tags = types.ListNull(types.StringType)\n}"
)
NO_TAGS = changed("cty.ListValEmpty(cty.String)", "null", "tags")
SECRET = {
    "schema": entry("password", "String", "Required:  true,", "Sensitive: true,"),
    "model": 'Password types.String `tfsdk:"password"`',
    "create": "body.Password = plan.Password.ValueString()",
    "read": "model.Password = types.StringValue(widget.Password)",
}
BLANK_DEFAULTS = f"{NOTE}\n" + entry("zone", "String", "Optional: true,", 'Default:  stringdefault.StaticString(""),')
CONSTRUCTING = (
    framework()
    .partition("func fill")[0]
    .replace("fill(ctx, &plan, ", "result := newModel(")
    .replace("fill(ctx, &state, ", "state = newModel(")
    .replace("Set(ctx, plan)", "Set(ctx, result)")
    + "func newModel(widget *api.Widget) widgetModel {\n\treturn widgetModel{\n"
    "\t\tName: types.StringValue(widget.Name),\n\t\tNote: types.StringPointerValue(widget.Note),\n\t}\n}\n"
)
HIDDEN = result(".password: inconsistent values for sensitive attribute")


def test_null_is_kept_where_the_answer_is_empty(explain):
    outcome = explain(framework(), changed("null", ""))
    mended = f"""
        priorNote := model.Note
        {READ_NOTE}
        if !priorNote.IsUnknown() && priorNote.ValueString() == "" && model.Note.ValueString() == "" {{
            model.Note = priorNote
        }}
    """
    assert tabs(mended.rstrip(), 1) in outcome.patched()
    assert "```diff\n--- a/" in outcome.comment.partition("<details>")[2]


def test_empty_is_kept_around_both_branches(explain):
    patched = explain(framework(entry("tags", "List", "Optional: true,"), TAGS, read=READ_TAGS), NO_TAGS).patched()
    assert "\tpriorTags := model.Tags\n\tif len(widget.Tags) > 0 {" in patched
    assert "\t}\n\tif !priorTags.IsUnknown() && len(priorTags.Elements()) == 0 &&" in patched


def test_a_computed_collection_is_stored_as_empty(explain):
    code = framework(entry("tags", "List", "Optional: true,", "Computed: true,"), TAGS, read=READ_TAGS)
    patched = explain(code, NO_TAGS).patched()
    assert "model.Tags = types.ListValueMust(types.StringType, []attr.Value{})" in patched
    assert f'\t"{FRAMEWORK}/attr"\n\t"{FRAMEWORK}/resource"\n' in patched


def test_one_patch_mends_every_attribute_of_the_finding(explain):
    code = framework(
        f"{NOTE}\n{NOTE.replace('note', 'zone')}",
        'Note types.String `tfsdk:"note"`\nZone types.String `tfsdk:"zone"`',
        read=f"{READ_NOTE}\n{READ_NOTE.replace('Note', 'Zone')}",
    )
    patched = explain(code, changed("null", "") + changed("null", "", "zone")).patched()
    assert "\t\tmodel.Note = priorNote\n\t}\n\tpriorZone := model.Zone\n" in patched


@pytest.mark.parametrize(
    ("request_line", "guarded"),
    [
        ("body.Note = plan.Note.ValueString()", "body.Note = plan.Note.ValueString()"),
        ("body.Note = plan.Note.ValueStringPointer()", "body.Note = knownNotePointer(plan.Note)"),
        (
            "if !plan.Note.IsNull() {\n\tbody.Note = plan.Note.ValueStringPointer()\n}",
            "if !plan.Note.IsNull() && !plan.Note.IsUnknown() {",
        ),
    ],
)
def test_computed_is_added_and_an_unknown_value_is_not_sent(explain, request_line, guarded):
    patched = explain(framework(create=request_line), changed("null", "west")).patched()
    assert tabs(entry("note", "String", "Optional: true,", "Computed: true,", USE_STATE), 3) in patched
    assert patched.count(guarded) == 2
    assert patched.count("func knownNotePointer") == ("knownNote" in guarded)
    assert "west" not in patched


def test_false_becomes_the_default(explain):
    code = framework(*FLAG, read="model.On = types.BoolValue(widget.On)")
    patched = explain(code, changed("null", "cty.False", "on")).patched()
    assert tabs("Optional: true,\nComputed: true,\nDefault:  booldefault.StaticBool(false),", 4) in patched
    assert f'/resource/schema"\n\t"{FRAMEWORK}/resource/schema/booldefault"\n' in patched


def test_a_resource_that_defaults_to_blanks_gets_another_default(explain):
    assert (
        'Default:  stringdefault.StaticString(""),\n\t\t\t},\n\t\t\t"zone"'
        in explain(framework(BLANK_DEFAULTS), changed("null", "")).patched()
    )


def test_a_default_must_not_change_the_request(explain):
    code = framework(BLANK_DEFAULTS, create="body.Note = plan.Note.ValueStringPointer()")
    assert explain(code, changed("null", "")).repair.patch.template == "keep-empty"


def test_a_default_must_not_replace_objects(explain):
    flag = entry(
        "on", "Bool", "Optional: true,", "PlanModifiers: []planmodifier.Bool{boolplanmodifier.RequiresReplace()},"
    )
    code = framework(
        flag, FLAG[1], create="body.On = plan.On.ValueBool()", read="model.On = types.BoolValue(widget.On)"
    )
    assert "Default" not in explain(code, changed("null", "cty.False", "on")).patched()


def test_the_prior_value_is_put_into_a_model_that_is_made_anew(explain):
    patched = explain(CONSTRUCTING, changed("", "null")).patched()
    assert patched.count("\t\tresult.Note = plan.Note\n\t}\n\tresp.Diagnostics.Append(resp.State.Set(ctx, result)") == 2
    assert "\tpriorNote := state.Note\n\tstate = newModel(" in patched


def test_a_copy_from_the_plan_needs_no_patch_of_its_own(explain):
    code = framework().replace(
        "fill(ctx, &plan, r.client.Create(body))", "var made widgetModel\n\tmade.Note = plan.Note"
    )
    assert explain(code, changed("null", "")).patched().count("priorNote :=") == 1


def test_a_nil_pointer_is_guarded_in_a_literal(explain):
    code = CONSTRUCTING.replace("types.StringPointerValue(widget.Note)", "types.StringValue(*widget.Note)")
    assert explain(code, panic("newModel", line_of(code, "*widget.Note"))).patched() == CONSTRUCTING


def test_a_modifier_is_removed_with_the_imports_that_it_needed(explain):
    assert "planmodifier" not in explain(framework(COMPUTED, create=""), changed("a", "b")).patched()


@pytest.mark.parametrize(("version", "has_it"), [("1.17.0", True), ("1.16.1", False)])
def test_the_non_null_modifier_needs_a_framework_that_has_it(explain, version, has_it):
    patched = explain(framework(COMPUTED, create=""), changed("null", "b"), version).patched()
    assert ("UseNonNullStateForUnknown()" in patched, "UseStateForUnknown" in patched) == (has_it, False)


def test_an_id_is_kept_from_the_state(explain):
    code = framework(entry("id", "String", "Computed: true,"), 'ID types.String `tfsdk:"id"`')
    patched = explain(code, diff('~ id = "a" -> (known after apply)')).patched()
    assert tabs(entry("id", "String", "Computed: true,", USE_STATE), 3) in patched


def test_a_secret_that_is_sent_is_kept(explain):
    assert "model.Password = priorPassword" in explain(framework(**SECRET), HIDDEN).patched()


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        (framework(), changed("West", "west"), "strings.EqualFold(priorNote.ValueString(), model.Note.ValueString())"),
        (framework(), changed("west ", "west"), "strings.TrimSpace(priorNote.ValueString()) =="),
        (sdk(), diff('~ note = "west" -> "West"'), "\t\t\t\t\treturn strings.EqualFold(before, after)\n"),
    ],
    ids=["case", "space", "sdkv2"],
)
def test_another_spelling_counts_as_the_same(explain, code, text, expected):
    patched = explain(code, text).patched()
    assert expected in patched
    assert '\t"context"\n\t"strings"\n\n' in patched


def test_computed_is_added_in_sdkv2(explain):
    assert "Optional: true,\n\t\t\t\tComputed: true,\n" in explain(sdk(), diff('- note = "west" -> null')).patched()


def test_a_nil_pointer_is_guarded(explain):
    code = sdk(read='d.Set("note", *widget.Note)')
    patched = explain(code, panic("readWidget", line_of(code, "*widget.Note"))).patched()
    guarded = 'if widget.Note != nil {\n\td.Set("note", *widget.Note)\n} else {\n\td.Set("note", nil)\n}'
    assert tabs(guarded, 1) in patched


@pytest.mark.parametrize(("actual", "is_patched"), [("nil", True), ("string", False)])
def test_a_nil_block_is_guarded(explain, actual, is_patched):
    code = sdk(
        after="func expand(l []any) any {\n\tif len(l) == 0 {\n\t\treturn nil\n\t}\n\treturn l[0].(map[string]any)\n}"
    )
    message = f"interface conversion: interface {{}} is {actual}, not map[string]interface {{}}"
    outcome = explain(code, panic("expand", line_of(code, "l[0]"), message))
    assert bool(outcome.repair.patch and "if len(l) == 0 || l[0] == nil {" in outcome.patched()) == is_patched


def test_an_unknown_value_is_not_converted(explain):
    convert = "if !plan.Tags.IsNull() {\n\tvar tags []string\n\tplan.Tags.ElementsAs(ctx, &tags, false)\n}"
    code = framework(entry("tags", "List", "Optional: true,", "Computed: true,"), TAGS, create=convert, update="")
    text = (
        "Error: Value Conversion Error\n\n  with example_widget.main,\n\nAn unexpected error was encountered.\n"
        "Received unknown value, however the target type cannot handle unknown values.\n\n"
        "Path: \nTarget Type: []string\n"
    )
    assert "if !plan.Tags.IsNull() && !plan.Tags.IsUnknown() {" in explain(code, text).patched()


@pytest.mark.parametrize("saved", [lambda code: code.replace("\n", "\r\n"), lambda code: "\ufeff" + code.rstrip()])
def test_a_file_keeps_its_line_endings_and_its_byte_order_mark(explain, saved):
    clean = explain(framework(), changed("West", "west")).patched()
    assert explain(saved(framework()), changed("West", "west")).patched() == saved(clean)


UNFIT = {
    "the model is a new one": (
        framework().replace(
            "fill(ctx, &plan, r.client.Create", "var made widgetModel\nfill(ctx, &made, r.client.Create"
        ),
        changed("null", ""),
    ),
    "a new model could be nil": (CONSTRUCTING.replace(") widgetModel {", ") *widgetModel {"), changed("", "null")),
    "a new model is saved at once": (
        CONSTRUCTING.replace("state = newModel(", "resp.State.Set(ctx, newModel(").replace(
            "ValueString()))\n", "ValueString())))\n"
        ),
        changed("", "null"),
    ),
    "the update has only the old state": (
        "req.State.Get".join(CONSTRUCTING.rsplit("req.Plan.Get", 1)),
        changed("", "null"),
    ),
    "the code already weighs the prior value": (
        framework(read=f"if !model.Note.IsUnknown() {{\n{READ_NOTE}\n}}"),
        changed("null", ""),
    ),
    "a setting did not take effect": (framework(), changed("a", "b")),
    "a setting was lost": (framework(), changed("a", "null")),
    "false was dropped": (
        framework(*FLAG, read="model.On = types.BoolPointerValue(widget.On)"),
        changed("cty.False", "null", "on"),
    ),
    "the update does not send the secret": (framework(**SECRET, update=""), HIDDEN),
    "the update sends the planned counter": (framework(COMPUTED), changed("a", "b")),
    "unknown could stay after the apply": (
        framework(read=f'if widget.Note != "" {{\n{READ_NOTE}\n}}'),
        changed("null", "west"),
    ),
    "unknown would reach a helper": (framework(create="body.Note = other.Text(plan.Note)"), changed("null", "west")),
    "other resources share the entry": (
        framework(
            '"note": note(),',
            after="func note() schema.Attribute {\nreturn schema.StringAttribute{\nOptional: true,\n}\n}",
        ),
        changed("null", "west"),
    ),
    "the user took the value out": (sdk(), "I removed the note.\n\n" + diff('- note = "west" -> null')),
    "inner whitespace differs": (framework(), changed("a  b", "a b")),
    "two pointers could be nil": (
        code := sdk(read='d.Set("note", *widget.Note+*widget.More)'),
        panic("readWidget", line_of(code, "More")),
    ),
    "a guard would drop a setting": (
        code := sdk(read="client.Send(*widget.Note)"),
        panic("readWidget", line_of(code, "Send")),
    ),
}


@pytest.mark.parametrize("reason", UNFIT)
def test_no_patch_where(explain, reason):
    outcome = explain(*UNFIT[reason])
    assert outcome.repair.places
    assert outcome.repair.patch is None
