"""Sentences that a provider's source refutes, and that a comment must therefore not hold."""

from tests.provider.patches.shapes import COMPUTED
from tests.provider.samples import line_of
from tests.provider.widgets import (
    FRAMEWORK,
    GO_MOD,
    PATH,
    READ_NOTE,
    USE_STATE,
    changed,
    diff,
    entry,
    framework,
    panic,
    result,
    sdk,
)

MAP = 'Note types.Map `tfsdk:"note"`'


def test_a_map_that_only_the_provider_sets_is_not_called_unsent(explain):
    code = framework(
        entry("note", "Map", "Computed: true,", "Sensitive: hidden(),", USE_STATE), MAP, create="", read=""
    )
    outcome = explain(code, result('.note: element "token" has vanished'))
    assert "`note` was planned from the old state" in outcome.comment
    assert "send" not in outcome.comment and "list exactly" not in outcome.comment


def test_plan_code_that_does_not_exist_is_not_to_be_searched_for(explain):
    comment = explain(framework(entry("note", "String", "Computed: true,"), create=""), changed("a", "b")).comment
    assert "planned from the old state" in comment and "Find the plan modifier" not in comment
    assert "Remove `UseStateForUnknown`" in explain(framework(COMPUTED, create=""), changed("a", "b")).comment


def test_a_line_with_a_variable_index_can_be_the_one_that_panicked(explain):
    code = sdk(read='for i := 0; i < widget.Count; i++ {\n\td.Set("note", widget.Notes[i])\n}')
    trace = panic("readWidget", line_of(code, "Notes[i]"), "runtime error: index out of range [1] with length 1")
    assert "the line that panicked" in explain(code, trace).comment


def test_a_block_with_a_required_member_is_not_to_be_declared_empty(explain):
    members = (
        'Elem: &schema.Resource{Schema: map[string]*schema.Schema{\n"port": {Type: schema.TypeInt, FLAG: true},\n}},'
    )
    code = sdk(f"Optional: true,\n{members}").replace("Type:     schema.TypeString", "Type: schema.TypeList")
    plan = "Every plan shows this again:\n" + diff("- note {}").partition("\n")[2]
    assert "with nothing in it" in explain(code.replace("FLAG", "Optional"), plan).comment
    assert "with nothing in it" not in explain(code.replace("FLAG", "Required"), plan).comment


def test_a_planned_default_is_named_as_one(explain):
    schema = entry("note", "String", "Optional: true,", "Computed: true,", 'Default: stringdefault.StaticString(""),')
    comment = explain(framework(schema), changed("", "west")).comment
    assert "remove that default" in comment and "only when the plan or state has one" not in comment


def test_both_lines_are_shown_where_create_and_update_each_have_their_own(explain):
    code = framework(read="")
    for call in ("Create", "Update"):
        own = READ_NOTE.replace("model", "plan").replace("widget", f"r.client.{call}(body)")
        code = code.replace(f"fill(ctx, &plan, r.client.{call}(body))", own)
    assert explain(code, changed("null", "")).comment.count("gets its value in state") == 2


def test_code_that_only_plans_unknown_is_not_blamed_for_an_old_value(explain):
    header = "ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse)"
    body = "var plan widgetModel\nreq.Plan.Get(ctx, &plan)\nplan.Note = types.StringUnknown()\nresp.Plan.Set(ctx, plan)"
    after = f"func (r *widgetResource) {header} {{\n{body}\n}}"
    comment = explain(
        framework(entry("note", "String", "Computed: true,"), create="", after=after), changed("a", "b")
    ).comment
    assert "own code that plans" not in comment and "Find the plan modifier" not in comment


def test_an_example_is_not_given_for_a_field_of_another_type(explain):
    schema, error = (
        entry("note", "List", "Optional: true,", "Computed: true,"),
        changed("null", "cty.ListValEmpty(cty.String)"),
    )
    code = framework(schema, 'Note []string `tfsdk:"note"`', create="", read="")
    assert "data.Note" in explain(code.replace("[]string", "types.List"), error).comment
    assert "data.Note" not in explain(code, error).comment


def test_a_function_to_suppress_the_diff_is_not_advised_inside_a_set(explain):
    zone = '"zone": {Type: schema.TypeString, Optional: true},'
    members = f"Elem: &schema.Resource{{Schema: map[string]*schema.Schema{{\n{zone}\n}}}},"
    code, plan = sdk(f"Optional: true,\n{members}"), diff('~ note {\n    ~ zone = "west" -> "West"\n}')
    for kind, is_advised in (("List", True), ("Set", False)):
        comment = explain(code.replace("Type:     schema.TypeString", f"Type: schema.Type{kind}"), plan).comment
        assert ("DiffSuppressFunc" in comment) == is_advised


def test_json_with_the_librarys_custom_type_is_not_compared_as_plain_text(explain):
    code = framework(entry("note", "String", "Required: true,", "CustomType: jsontypes.NormalizedType{},"))
    code = code.replace('\t"context"\n', f'\t"context"\n\t"{FRAMEWORK}-jsontypes/jsontypes"\n')
    comment = explain(code, changed("{ }", "{}")).comment
    assert "written differently" in comment and "plain text" not in comment and "this custom type" not in comment


def test_an_attribute_with_a_default_is_not_to_be_left_out(explain):
    code = framework(entry("note", "String", "Optional: true,", "Computed: true,", "DEFAULT"))
    assert "Leave `note` out" in explain(code.replace("DEFAULT", ""), changed("", "null")).comment
    code = code.replace("DEFAULT", 'Default: stringdefault.StaticString(""),')
    assert "Leave `note` out" not in explain(code, changed("", "null")).comment


def test_an_older_framework_is_not_said_to_copy_a_null(explain):
    code, error = framework(COMPUTED, create=""), changed("null", "a")
    assert "also carries a null forward" in explain(code, error).comment
    comment = explain(code, error, GO_MOD.replace("v1.17.0", "v1.7.0")).comment
    assert "also carries a null forward" not in comment and "UseNonNullStateForUnknown" not in comment


def test_a_proven_flaw_names_its_own_line(explain):
    code = framework()
    [line] = [one for one in explain(code, changed("null", "")).comment.split("\n") if "**Flaw `" in one]
    assert f"widget_resource.go:{line_of(code, READ_NOTE)}`" in line and "Leaving `note` out fails" in line


def test_a_flaw_of_the_read_does_not_prove_why_an_apply_failed(explain):
    code = framework(read="").replace("\tfill(ctx, &state, r.client.Get", "\tstate.Note = noteOf(r.client.Get")
    code += "func noteOf(widget *api.Widget) types.String {\n\treturn types.StringValue(widget.Note)\n}\n"
    assert "as the source proves" in explain(code, diff('- note = "" -> null')).comment
    assert "as the source proves" not in explain(code, changed("null", "")).comment


def test_an_update_that_refuses_a_change_is_not_said_to_leave_it_out(explain):
    refusal = "var state widgetModel\nreq.State.Get(ctx, &state)\nif !plan.Note.Equal(state.Note) {\n"
    refusal += 'resp.Diagnostics.AddError("Fixed", "It cannot change")\nreturn\n}'
    forgotten, refused = (explain(framework(update=code), changed("a", "b")).comment for code in ("", refusal))
    assert "update does not send `note`. If it was an update that failed" in forgotten
    assert "does not send" not in refused and "but not `note`" not in refused


def test_a_struct_is_not_suspected_of_being_nil_and_a_nil_error_is(explain):
    code = framework().replace(
        "\tfill(ctx, &state, r.client.Get(state.Name.ValueString()))",
        '\twidget, err := r.client.Get("a")\n\tif err != nil {\n\t\treturn\n\t}\n\tlog.Print(widget, err.Error())',
    )
    outcome = explain(code, panic("(*widgetResource).Read", line_of(code, "err.Error()")))
    assert outcome.line() == ("panic", "log.Print(widget, err.Error())")
    assert "can panic in this way" not in outcome.comment


def test_only_attributes_that_fail_in_the_same_way_have_the_same_flaw(explain):
    schema = entry("note", "String", "Optional: true,") + entry("zone", "String", "Optional: true,")
    model = 'Note types.String `tfsdk:"note"`\nZone types.String `tfsdk:"zone"`'
    zone = "model.Zone = types.StringValue(widget.Zone)"
    assert explain(framework(schema, model, read=f"{READ_NOTE}\n{zone}"), changed("null", "")).repair.siblings
    in_read = framework(schema, model).replace(
        "\tfill(ctx, &state", '\tstate.Zone = types.StringValue("")\n\tfill(ctx, &state'
    )
    assert not explain(in_read, changed("null", "")).repair.siblings


def test_a_required_list_is_not_to_be_left_out_and_the_other_sdks_docs_are_not_linked(explain):
    code = framework(entry("note", "List", "FLAG: true,"), 'Note types.List `tfsdk:"note"`', create="", read="")
    plan = "Every plan shows this again:\n" + diff("+ note = []").partition("\n")[2]
    optional, required = (explain(code.replace("FLAG", one), plan).comment for one in ("Optional", "Required"))
    assert "Leave `note` out" in optional and "Leave `note` out" not in required
    assert "/sdkv2/" not in optional


def test_a_line_of_one_operation_is_said_to_be_so(explain):
    updating = "example_widget.main: Modifying... [id=a]\n"
    comment = explain(framework(), updating + changed("a", "b")).comment
    assert "goes into the request, in the update" in comment and "gets its value in state\n" in comment


def test_an_update_that_sends_the_old_value_does_not_send_the_new_one(explain):
    stale = "var state widgetModel\nreq.State.Get(ctx, &state)\nbody.Note = state.Note.ValueString()\n"
    stale += "if _, err := json.Marshal(body); err != nil {\npanic(err)\n}"
    comment = explain(framework(update=stale), changed("1.31", "1.30")).comment
    assert "update does not send `note`" in comment and "precision" not in comment


def test_no_removal_is_left_unsent_where_it_replaces_the_object(explain):
    replaces = "PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},"
    codes = (framework(entry("note", "String", "Optional: true,", more)) for more in ("", replaces))
    assert ["never sent" in explain(code, changed("null", "west")).comment for code in codes] == [True, False]


def test_generated_code_that_only_copies_an_object_is_no_place(explain):
    generated = f"""// Code generated by terraform-plugin-framework-generator DO NOT EDIT.
package provider

import "{FRAMEWORK}/types"

type RuleValue struct {{
Note types.String `tfsdk:"note"`
}}

func (v RuleValue) ToObjectValue(ctx context.Context) (types.Object, diag.Diagnostics) {{
note := types.StringValue(v.Note.ValueString())
if v.Note.IsNull() {{
note = types.StringNull()
}}
return types.ObjectValue(nil, map[string]attr.Value{{"note": note}})
}}
"""
    members = f"Attributes: map[string]schema.Attribute{{\n{entry('note', 'String', 'Optional: true,')}\n}},"
    mapping = "rule := RuleValue{Note: types.StringPointerValue(widget.Note)}"
    code = framework(
        entry("rule", "SingleNested", "Required: true,", members),
        'Rule types.Object `tfsdk:"rule"`',
        create="",
        read=f"{mapping}\nmodel.Rule, _ = rule.ToObjectValue(ctx)",
    )
    outcome = explain({PATH: code, "internal/provider/rule_gen.go": generated}, changed("", "null", "rule.note"))
    assert outcome.line() == ("response", mapping)


UNKNOWN_NOTE = (
    "Error: Provider returned invalid result object after apply\n\nAfter the apply operation, the provider still "
    "indicated an unknown value for example_widget.main.note. All values must be known after apply.\n"
)


def test_a_line_that_stores_a_known_value_is_no_place_for_an_unknown_one(explain):
    mapping = f"if widget.IsLocal {{\n{READ_NOTE}\n}} else {{\nmodel.Note = planned\n}}"
    code = framework(entry("note", "String", "Computed: true,"), create="", read=f"planned := model.Note\n{mapping}")
    assert explain(code, UNKNOWN_NOTE).line() == ("response", "model.Note = planned")


def test_an_update_that_keeps_the_old_state_is_not_blamed_on_the_api_or_on_the_create(explain):
    code = framework(read="").rpartition("resp.State.Set(ctx, plan)")
    code = code[0] + 'resp.State.SetAttribute(ctx, path.Root("name"), plan.Name)' + code[2]
    comment = explain(code, changed("a", "b")).comment
    assert "does not take it from the API's answer" in comment
    assert not any(words in comment for words in ("overruled", "too early", "where the create"))


def test_omitempty_is_not_blamed_for_a_pointer(explain):
    schema, model = entry("note", "Bool", "Optional: true,"), 'Note types.Bool `tfsdk:"note"`'
    read = "model.Note = types.BoolPointerValue(widget.Note)"
    codes = (
        framework(schema, model, create=f"body.Note = plan.Note.ValueBool{how}()", read=read) for how in ("", "Pointer")
    )
    assert ["omitempty" in explain(code, changed("cty.False", "null")).comment for code in codes] == [True, False]


def test_a_value_that_is_not_sent_is_not_enforced(explain):
    comment = explain(framework(create=""), changed("null", "west")).comment
    assert "the value is not sent" in comment and "enforces" not in comment


def test_a_set_that_only_the_provider_fills_was_planned_from_state(explain):
    code = framework(
        entry("note", "Set", "Computed: true,", USE_STATE), 'Note types.Set `tfsdk:"note"`', create="", read=""
    )
    error = result('.note: planned set element cty.StringVal("a") does not correlate with any element in actual')
    assert explain(code, error).finding.cause == "stale-computed"


def test_the_first_sdk_is_not_called_sdkv2(explain):
    plan = "Every plan shows this again:\n" + diff('- note = "west" -> null').partition("\n")[2]
    first = sdk().replace("terraform-plugin-sdk/v2", "terraform-plugin-sdk")
    assert "(SDKv2)" in explain(sdk(), plan).comment
    assert "(SDKv2)" not in explain(first, plan).comment


def test_an_empty_string_is_not_advised_where_a_validator_refuses_it(explain):
    validators = 'Validators: []validator.String{{stringvalidator.OneOf("a", "{}")}},'
    codes = (framework(entry("note", "String", "Optional: true,", validators.format(one))) for one in ("", "b"))
    assert ["explicitly" in explain(code, changed("null", "")).comment for code in codes] == [True, False]


def test_the_first_sdk_gets_no_advice_that_needs_the_second(explain):
    plan = "Every plan shows this again:\n" + diff('- note = "" -> null').partition("\n")[2]
    codes = (sdk(), sdk().replace("terraform-plugin-sdk/v2", "terraform-plugin-sdk"))
    assert ["GetRawConfig" in explain(code, plan).comment for code in codes] == [True, False]


def test_a_path_that_the_schema_lacks_gets_no_line(explain):
    members = f"Attributes: map[string]schema.Attribute{{\n{entry('port', 'String', 'Optional: true,')}\n}},"
    code = framework(entry("note", "SingleNested", "Optional: true,", members), 'Note types.Object `tfsdk:"note"`')
    assert [place.line for place in explain(code, changed("null", "a", "note.host")).repair.places] == [None]


def test_each_line_that_drops_the_object_is_shown(explain):
    code = sdk(read='if widget.Name == "" {\n\td.SetId("")\n\treturn nil\n}')
    assert explain(code, result("Root object was present, but now absent")).comment.count("is dropped from state") == 2


def test_ignore_changes_is_not_advised_against_a_default_of_the_framework(explain):
    plan = "Every plan shows this again:\n" + diff('+ note = "a"').partition("\n")[2]
    flags = (["Optional: true,"], ["Optional: true,", "Computed: true,", 'Default: stringdefault.StaticString("a"),'])
    codes = (
        framework(entry("note", "String", *one), read="model.Note = types.StringPointerValue(widget.Note)")
        for one in flags
    )
    assert ["ignore_changes" in explain(code, plan).comment for code in codes] == [True, False]


def test_an_assertion_that_can_never_hold_is_to_be_corrected(explain):
    code = sdk().replace("Type:     schema.TypeString", "Type: schema.TypeInt")
    trace = panic(
        "createWidget", line_of(code, 'd.Get("note")'), "interface conversion: interface {} is int, not string"
    )
    assert "Assert the type that the panic names first" in explain(code, trace).comment


def test_a_line_that_restores_the_old_state_is_the_place(explain):
    restore = (
        "var state widgetModel\nreq.State.Get(ctx, &state)\nbody.Note = plan.Note.ValueString()\nplan.Note = state.Note"
    )
    assert explain(framework(update=restore, read=""), changed("a", "b")).line() == (
        "response",
        "plan.Note = state.Note",
    )
