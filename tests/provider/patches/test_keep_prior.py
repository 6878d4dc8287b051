"""keep-empty and keep-secret."""

import re

import pytest

from tests.provider.patches.shapes import (
    CONSTRUCTING,
    FLAG,
    HIDDEN,
    NO_TAGS,
    READ_POINTER,
    READ_TAGS,
    REPLACES,
    SEND_FLAG,
    SENDS,
    TAGS,
    assert_no_patch,
    secret,
)
from tests.provider.widgets import (
    FRAMEWORK,
    MODULE,
    NOTE,
    READ_NOTE,
    changed,
    diff,
    entry,
    framework,
    sdk,
    tabs,
)

SECRET = ("password", "Required: true,", "Sensitive: true,")
OVERLAID = framework(entry("note", "String", "Optional: true,", "Computed: true,"), read=READ_POINTER).replace(
    "\tfill(ctx, &plan, r.client.Update(body))\n\tresp.Diagnostics.Append(resp.State.Set(ctx, plan)",
    """\
	var state widgetModel
	req.State.Get(ctx, &state)
	if !plan.Note.IsNull() && !plan.Note.IsUnknown() {
		state.Note = plan.Note
	}
	fill(ctx, &state, r.client.Update(body))
	resp.Diagnostics.Append(resp.State.Set(ctx, state)""",
)


def test_null_is_kept_where_the_answer_is_empty(explain):
    outcome = explain(framework(), changed("null", ""))
    assert tabs(f'if widget.Note != "" || !model.Note.IsNull() {{\n\t{READ_NOTE}\n}}', 1) in outcome.patched()
    assert "```diff\n--- a/" in outcome.comment.partition("<details>")[2]


def test_the_branch_that_stores_null_is_skipped(explain):
    patched = explain(framework(entry("tags", "List", "Optional: true,"), TAGS, read=READ_TAGS), NO_TAGS).patched()
    assert "\t} else if model.Tags.IsUnknown() || len(model.Tags.Elements()) > 0 {\n" in patched


def test_the_prior_value_is_taken_before_the_first_assignment(explain):
    read = f"model.Note = types.StringNull()\nif widget.Details != nil {{\n\t{READ_NOTE}\n}}"
    patched = explain(framework(read=read), changed("null", "")).patched()
    assert tabs(f"priorNote := model.Note\n{read}\nif !priorNote.IsUnknown() &&", 1) in patched


def test_the_plan_may_be_copied_over_the_old_state(explain):
    assert explain(OVERLAID, changed("", "null")).patched().count("model.Note = priorNote") == 1


def test_a_null_in_the_plan_is_not_copied_over_the_old_state_and_so_is_put_back(explain):
    assert (
        "state.Note = plan.Note\n\t}\n\tresp"
        in explain(OVERLAID.replace("Computed: true,", ""), changed("", "null")).patched()
    )


def test_a_secret_that_is_sent_is_kept(explain):
    assert 'if !priorNote.IsUnknown() && model.Note.ValueString() == "" {' in explain(secret(*SECRET), HIDDEN).patched()


def test_one_patch_mends_every_attribute_of_the_finding(explain):
    code = framework(
        f"{NOTE}\n{NOTE.replace('note', 'zone')}",
        'Note types.String `tfsdk:"note"`\nZone types.String `tfsdk:"zone"`',
        read=f"{READ_NOTE}\n{READ_NOTE.replace('Note', 'Zone')}",
    )
    patched = explain(code, changed("null", "") + changed("null", "", "zone")).patched()
    assert ("|| !model.Note.IsNull() {" in patched, "|| !model.Zone.IsNull() {" in patched) == (True, True)


def test_attributes_whose_fields_share_a_name_get_a_variable_each(explain):
    inner = entry("extra", "SingleNested", "Optional: true,", f"Attributes: map[string]schema.Attribute{{\n{NOTE}\n}},")
    code = framework(
        f"{NOTE}\n{inner}",
        'Note types.String `tfsdk:"note"`\nExtra extraModel `tfsdk:"extra"`',
        read=f"{READ_POINTER}\nmodel.Extra.Note = types.StringPointerValue(widget.Extra.Note)",
        after='type extraModel struct {\n\tNote types.String `tfsdk:"note"`\n}',
    )
    patched = explain(code, changed("null", "") + changed("null", "", "extra.note")).patched()
    assert (patched.count("priorNote :="), patched.count("priorExtraNote :=")) == (1, 1)


def test_a_flag_that_is_left_out_is_still_not_sent(explain):
    send = "body.On = plan.On.ValueBoolPointer()"
    code = framework(*FLAG, create=send, read="model.On = types.BoolPointerValue(widget.On)")
    outcome = explain(code, changed("null", "cty.False", "on"))
    patched = outcome.patched()
    assert "if priorOn.IsNull() && !model.On.ValueBool() {" in patched
    assert (patched.count(send), "Default" in patched, SENDS in outcome.comment) == (2, False, False)


@pytest.mark.parametrize(
    "schema",
    [
        entry("note", "String", "Optional: true,", "Computed: false,"),
        '"note": schema.StringAttribute{\n\tOptional: true},',
        '"note": schema.StringAttribute{Optional: true},',
    ],
)
def test_a_framework_entry_is_left_as_it_is_written(explain, schema):
    assert tabs(schema, 3) in explain(framework(schema), changed("null", "")).patched()


@pytest.mark.parametrize(
    ("read", "after"),
    [
        (READ_POINTER, ""),
        (f"if widget.Details != nil {{\n\t{READ_POINTER.replace('widget', 'widget.Details')}\n}}", ""),
        ("model.Note = other.Text(widget.Note)", ""),  # no other line can have stored the null
        ("note := types.StringPointerValue(widget.Note)\nmodel.Note = note", ""),
        (
            "model.Note = text(widget.Note)",
            'func text(s string) types.String {\nif s == "" {\nreturn types.StringNull()\n}\n'
            "return types.StringValue(s)\n}",
        ),
    ],
)
def test_empty_is_kept_where_null_can_be_stored(explain, read, after):
    assert "model.Note = priorNote" in explain(framework(read=read, after=after), changed("", "null")).patched()


def test_the_prior_value_is_put_back_before_a_return(explain):
    read = 'if widget.Note == nil {\n\tmodel.Note = types.StringValue("")\n\treturn\n}'
    assert "model.Note = priorNote\n\t\t}\n\t\treturn\n" in explain(framework(read=read), changed("null", "")).patched()


def test_the_prior_value_is_put_into_a_model_that_is_made_anew(explain):
    patched = explain(CONSTRUCTING, changed("", "null")).patched()
    assert patched.count("\t\tresult.Note = plan.Note\n\t}\n\tresp.Diagnostics.Append(resp.State.Set(ctx, result)") == 2
    assert "\tpriorNote := state.Note\n\tstate = newModel(" in patched


def test_a_new_model_that_is_never_nil_may_be_a_pointer(explain):
    code = CONSTRUCTING.replace(") widgetModel {\n\treturn ", ") *widgetModel {\n\treturn &")
    patched = explain(code.replace("state = newModel", "state = *newModel"), changed("", "null")).patched()
    assert patched.count("result.Note = plan.Note") == 2


def test_a_new_model_is_touched_only_after_its_error_is_checked(explain):
    check = "\tif resp.Diagnostics.HasError() {\n\t\treturn\n\t}\n"
    save = "\tresp.Diagnostics.Append(resp.State.Set(ctx, state)"
    patched = explain(CONSTRUCTING.replace(save, check + save), changed("", "null")).patched()
    assert f"{check}\tif !priorNote.IsUnknown() &&" in patched


def test_a_new_model_may_be_filled_in_by_a_helper(explain):
    code = re.sub(r"fill\(ctx, &(plan|state),", "var made widgetModel\n\tfill(ctx, &made,", framework())
    patched = explain(re.sub(r"Set\(ctx, \w+", "Set(ctx, made", code), changed("null", "")).patched()
    assert (patched.count("made.Note = plan.Note"), patched.count("made.Note = state.Note")) == (2, 1)


def test_an_update_that_fills_in_the_old_state_gets_the_planned_value_back(explain):
    code = framework().replace(
        "\tfill(ctx, &plan, r.client.Update(body))\n\tresp.Diagnostics.Append(resp.State.Set(ctx, plan)",
        "\tvar state widgetModel\n\treq.State.Get(ctx, &state)\n\tfill(ctx, &state, r.client.Update(body))\n"
        "\tresp.Diagnostics.Append(resp.State.Set(ctx, state)",
    )
    patched = explain(code, changed("null", "")).patched()
    assert (patched.count("!model.Note.IsNull()"), patched.count("state.Note = plan.Note")) == (1, 1)


def test_sdkv2_stops_storing_a_secret_that_never_comes_back(explain):
    patched = explain(sdk("Optional: true,\nSensitive: true,"), diff("+ note = (sensitive value)")).patched()
    assert ('d.Set("note"' in patched, 'd.Set("name"' in patched) == (False, True)


def test_a_copy_from_the_plan_needs_no_patch_of_its_own(explain):
    code = framework().replace(
        "fill(ctx, &plan, r.client.Create(body))", "var made widgetModel\n\tmade.Note = plan.Note"
    )
    assert explain(code, changed("null", "")).patched().count("IsNull()") == 1


UNFIT = {
    "a new model could be nil": (
        CONSTRUCTING.replace(
            ") widgetModel {\n\treturn ", ") *widgetModel {\nif widget == nil {\nreturn nil\n}\nreturn &"
        ),
        changed("", "null"),
    ),
    **{
        f"a new model is saved by {header}": (
            CONSTRUCTING.replace("resp.State.Set(ctx, result)", "save(ctx, &resp.State, plan, result)")
            + f"func {header} diag.Diagnostics {{\n\treturn state.Set(ctx, result)\n}}\n",
            changed("", "null"),
        )
        for header in (
            "save[T any](ctx context.Context, state *tfsdk.State, plan, result T)",
            "save(ctx context.Context, state *tfsdk.State, plan, result any)",
        )
    },
    "a new model is saved at once": (
        CONSTRUCTING.replace("state = newModel(", "resp.State.Set(ctx, newModel(").replace(
            "ValueString()))\n\tresp.Diagnostics.Append(resp.State.Set(ctx, state)...)", "ValueString())))"
        ),
        changed("", "null"),
    ),
    "a shared function would take a new model's null for the user's, and lose a `false`": (
        framework(*FLAG, create=SEND_FLAG, read="model.On = types.BoolPointerValue(widget.On)")
        .replace("fill(ctx, &state,", "var made widgetModel\n\tfill(ctx, &made,")
        .replace("Set(ctx, state)", "Set(ctx, made)"),
        changed("null", "cty.False", "on"),
    ),
    "the secret has a variable of its own": (
        sdk("Optional: true,\nSensitive: true,", read='secret := widget.Secret\nd.Set("note", secret.Text)'),
        diff("+ note = (sensitive value)"),
    ),
    "a password is not sent by the update": (secret(*SECRET, update=""), HIDDEN),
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
    **{
        f"{name} is lost": (secret(name, "Optional: true,"), changed("required", "null", name))
        for name in ("http_tokens", "password_policy", "secret_name")
    },
    "a password is checked but not sent": (
        secret("password", "Required: true,", "Sensitive: true,", create="_ = len(plan.Note.ValueString()) > 8"),
        HIDDEN,
    ),
    **{
        f"the field has a custom type, and null became {now!r}": (
            framework(model='Note jsontypes.Normalized `tfsdk:"note"`'),
            changed("null", now),
        )
        for now in ("west", "")
    },
    "the types are the provider's own": (
        framework().replace(f"{FRAMEWORK}/types", f"{MODULE}/internal/types"),
        changed("null", ""),
    ),
    **{
        f"null is not stored by {read!r}": (framework(read=read), changed("", "null"))
        for read in (
            READ_NOTE,
            "if widget.Note != nil {\n\tmodel.Note = types.StringValue(*widget.Note)\n}",
            f"if widget.Note != nil {{\n\t{READ_POINTER}\n}}",
            f"if widget.Note == nil {{\n\treturn\n}}\n{READ_POINTER}",
            "note := types.StringPointerValue(widget.Note)\nif widget.Note != nil {\n\tmodel.Note = note\n}",
            "model.Note = types.StringPointerValue(&widget.Note)",
        )
    },
    **{
        f"empty is not stored by {read!r}": (framework(read=read), changed("null", ""))
        for read in (
            f'if widget.Note != "" {{\n\t{READ_NOTE}\n}} else {{\n\tmodel.Note = types.StringNull()\n}}',
            f"if len(widget.Note) == 0 {{\n\treturn\n}}\n{READ_NOTE}",
            'model.Note = types.StringValue("none")',
        )
    },
    **{
        f"the patch would be skipped in {read!r}": (framework(read=read), changed("null", ""))
        for read in (
            f'if widget.Note == nil {{\n\tmodel.Note = types.StringValue("")\n\treturn\n}}\n{READ_POINTER}',
            f'model.Note = types.StringValue("")\nif widget.Note == nil {{\n\treturn\n}}\n{READ_POINTER}',
            f"{READ_NOTE}; return",
        )
    },
    "only the read stores it, and the apply failed": (
        framework(read="").replace(
            "\tresp.Diagnostics.Append(resp.State.Set(ctx, state)",
            "\tstate.Note = types.StringValue(widget.Note)\n\tresp.Diagnostics.Append(resp.State.Set(ctx, state)",
        ),
        changed("null", ""),
    ),
    "older state would replace the object": (
        framework(entry("note", "String", "Optional: true,", REPLACES)),
        changed("null", ""),
    ),
    "the entry is not known": (framework('"note": common.Note(),'), changed("null", "")),
}


@pytest.mark.parametrize("reason", UNFIT)
def test_no_patch_where(explain, reason):
    assert_no_patch(explain(*UNFIT[reason]))


@pytest.mark.parametrize("held_as", ["[]string", "names"])
def test_a_plain_slice_keeps_its_nil(explain, held_as):
    code = framework(
        entry("tags", "List", "Optional: true,"),
        f'Tags {held_as} `tfsdk:"tags"`',
        create="",
        read="model.Tags = widget.Tags",
        after="type names []string",
    )
    patched = explain(code, changed("null", "cty.ListValEmpty(cty.String)", "tags")).patched()
    assert "\tif len(priorTags) == 0 && len(model.Tags) == 0 {\n\t\tmodel.Tags = priorTags\n" in patched
