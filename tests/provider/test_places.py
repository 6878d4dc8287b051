"""Which lines are named for an error, and what the source changes in the diagnosis."""

import pytest

from tests.provider.samples import line_of
from tests.provider.widgets import (
    FRAMEWORK,
    GO_MOD,
    NOTE,
    PATH,
    READ_NOTE,
    SEND_NOTE,
    UNKNOWN_STRINGS,
    USE_STATE,
    changed,
    diff,
    entry,
    framework,
    panic,
    result,
    sdk,
)

CONFIGURED = '```hcl\nresource "example_widget" "main" {\n  note = "a"\n}\n```\n'


def test_null_against_empty_leads_to_the_mapping_and_a_server_default_to_the_schema(explain):
    blank, filled = (explain(framework(), changed("null", now)) for now in ("", "west"))

    assert blank.line() == ("response", READ_NOTE)
    assert blank.repair.kinds[:2] == ("keep-prior-value", "null-for-empty-in-flatten")
    assert f"1. `{PATH}:{blank.repair.places[0].line}`: where `note` gets its value in state" in blank.comment
    assert (filled.line(), filled.repair.kinds[0]) == (("schema", "Optional: true,"), "add-computed")


def test_a_field_is_found_by_its_tag_whatever_its_name(explain):
    code = framework().replace(".Note =", ".Remark =").replace("Note types", "Remark types")
    assert explain(code, changed("null", "")).line() == ("response", "model.Remark = types.StringValue(widget.Note)")


def test_a_helper_in_another_package_is_followed(explain):
    helper = f'package convert\n\nimport "{FRAMEWORK}/types"\n\n'
    helper += 'func NoteValue(note string) types.String {\n\tif note == "" {\n'
    helper += "\t\treturn types.StringNull()\n\t}\n\treturn types.StringValue(note)\n}\n"
    files = {PATH: framework(read="model.Note = convert.NoteValue(widget.Note)"), "internal/convert/misc.go": helper}
    outcome = explain(files, changed("", "null"))
    assert outcome.line() == ("response", "model.Note = convert.NoteValue(widget.Note)")
    assert (outcome.repair.places[1].path, outcome.line(1)[1]) == (
        "internal/convert/misc.go",
        "return types.StringNull()",
    )


def test_a_nested_attribute_is_told_from_its_namesake(explain):
    code = framework(
        NOTE + '\n"rule": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{\n'
        f'{NOTE}\n"port": schema.Int64Attribute{{Required: true}},\n}}}},',
        'Note types.String `tfsdk:"note"`\nRule *ruleModel `tfsdk:"rule"`',
        read=f"{READ_NOTE}\nmodel.Rule = inner(widget)",
        after='type ruleModel struct {\nNote types.String `tfsdk:"note"`\nPort types.Int64 `tfsdk:"port"`\n}\n\n'
        "func inner(widget *api.Widget) *ruleModel {\nreturn &ruleModel{Note: types.StringValue(widget.R.Note)}\n}",
    )
    assert "&ruleModel{Note:" in explain(code, changed("null", "", "rule.note")).line()[1]
    assert explain(code, changed("null", "")).line()[1] == READ_NOTE


def test_an_update_that_does_not_send_it_is_named(explain):
    outcome = explain(framework(update=""), changed("a", "b"))

    assert outcome.repair.kinds[0] == "send-in-request"
    assert outcome.line()[1].endswith("// update")
    assert "where the update sends other attributes, but not `note`" in outcome.comment


def test_what_is_never_sent_is_said_so(explain):
    outcome = explain(framework(create=""), CONFIGURED + changed("a", "b"))
    assert outcome.finding.confidence == "high"
    assert "source does not send this one" in outcome.comment


def test_nothing_is_called_unsent_while_an_unread_function_gets_the_whole_model(explain):
    outcome = explain(framework(create="addTheRest(&body, plan)"), CONFIGURED + changed("a", "b"))
    assert "not send" not in outcome.comment
    assert not any(place.gap_in for place in outcome.repair.places)


def test_a_read_that_leaves_it_out_is_named(explain):
    outcome = explain(sdk(read=""), diff('+ note = "a"'))
    assert (outcome.repair.kinds[0], outcome.line()[1]) == ("map-field", 'd.Set("name", widget.Name)')
    assert outcome.finding.advice.fixes[0].text.startswith("The source does not read `note` back")


@pytest.mark.parametrize(
    ("fields", "configuration"),
    [(['Default: stringdefault.StaticString("a"),'], ""), ([], CONFIGURED), ([], "")],
    ids=["default", "configured", "may be configured"],
)
def test_only_what_the_user_left_out_is_planned_from_the_old_state(explain, fields, configuration):
    code = framework(entry("note", "String", "Optional: true,", "Computed: true,", *fields, USE_STATE))
    outcome = explain(code, configuration + changed("a", "b"))
    assert "planned from the old state" not in outcome.comment
    assert outcome.repair.patch is None


def test_a_modifier_that_the_source_lacks_is_never_to_be_removed(explain):
    code = framework(entry("version", "Int64", "Computed: true,"), 'Version types.Int64 `tfsdk:"version"`')
    outcome = explain(code, changed("cty.NumberIntVal(3)", "cty.NumberIntVal(4)", "version"))
    assert "UseStateForUnknown" not in outcome.comment
    assert outcome.repair.kinds == ("plan-logic",)


def test_siblings_are_those_with_the_same_flaw(explain):
    names = ("note", "owner", "zone")
    code = framework(
        "\n".join(entry(name, "String", "Optional: true,") for name in names),
        "\n".join(f'{name.title()} types.String `tfsdk:"{name}"`' for name in names),
        read=f"{READ_NOTE}\nmodel.Owner = types.StringValue(widget.Owner)\n"
        'if widget.Zone != "" {\nmodel.Zone = types.StringValue(widget.Zone)\n}',
    )
    assert "**Same flaw in:** `owner`.\n" in explain(code, changed("null", "")).comment


def test_an_attribute_that_the_schema_does_not_show_leads_to_the_file(explain):
    assert [(one.role, one.line) for one in explain(sdk(), diff('- zone = "west" -> null')).repair.places] == [
        ("resource", None)
    ]


def test_the_comment_shows_only_the_places_of_the_likeliest_fixes(explain):
    outcome = explain(framework(), changed("null", ""))
    assert [one.role for one in outcome.repair.places] == ["response", "schema"]
    assert ("1. `" in outcome.comment, "2. `" in outcome.comment) == (True, False)


def test_a_line_that_cannot_cause_the_error_is_no_place(explain):
    after = """
        func (r *widgetResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *Response) {
            var plan widgetModel
            req.Plan.Get(ctx, &plan)
        }
        func checkNote(m widgetModel) bool { return m.Note.ValueString() != "" }
        func (m widgetModel) String() string { return m.Note.String() }
        func newWidgetModel() widgetModel { return widgetModel{Note: types.StringValue("")} }
    """
    failing = 'if widget.Broken {\nmodel.Note = types.StringValue("")\npanic("broken")\n}\n' + "log()\n" * 6
    guarded = 'if widget.Old != "" {\nmodel.Note = types.StringValue(widget.Old)\nreturn\n}\n' + "log()\n" * 6
    outcome = explain(framework(read=failing + guarded + READ_NOTE, after=after), changed("null", ""))
    assert [outcome.line(rank) for rank in range(len(outcome.repair.places))] == [
        ("response", READ_NOTE),
        ("schema", "Optional: true,"),
    ]


def test_only_a_conversion_that_an_unknown_value_reaches_is_a_place(explain):
    convert = "if {} {{\nvar tags []string\nplan.Tags.ElementsAs(ctx, &tags, {})\n}}"
    safe, unsafe = convert.format("!plan.Tags.IsUnknown()", "true"), convert.format("!plan.Tags.IsNull()", "false")
    schema = entry("tags", "List", "Optional: true,", "Computed: true,")
    outcome = explain(
        framework(schema, 'Tags types.List `tfsdk:"tags"`', create=safe, update=unsafe, read=""), UNKNOWN_STRINGS
    )
    assert [outcome.line(rank) for rank in range(len(outcome.repair.places))] == [
        ("conversion", "plan.Tags.ElementsAs(ctx, &tags, false)")
    ]


def test_a_helper_that_is_given_the_key_leads_to_its_caller(explain):
    after = "func set(d *schema.ResourceData, key string, value any) {\n\td.Set(key, value)\n}"
    outcome = explain(sdk(read='set(d, "note", widget.Note)', after=after), diff('~ note = "west" -> "east"'))
    assert outcome.line() == ("response", 'set(d, "note", widget.Note)')


def test_an_unknown_element_leads_to_the_conversion_of_its_collection(explain):
    convert = "if !plan.Tags.IsUnknown() {\nvar tags []string\nplan.Tags.ElementsAs(ctx, &tags, false)\n}"
    code = framework(
        entry("tags", "List", "Optional: true,"), 'Tags types.List `tfsdk:"tags"`', create=convert, read=""
    )
    text = UNKNOWN_STRINGS.replace("Path: \nTarget Type: []string", "Path: [0]\nTarget Type: string")
    assert explain(code, text).line() == ("conversion", "plan.Tags.ElementsAs(ctx, &tags, false)")


def test_a_variable_that_carries_the_value_far_leads_to_where_it_was_set(explain):
    setting = "note = types.StringValue(widget.Note)"
    read = f"var note types.String\n{setting}\n" + "log()\n" * 6 + "model.Note = note"
    assert explain(framework(read=read), changed("null", "")).line() == ("response", setting)


def test_a_vanished_object_leads_to_where_it_is_dropped(explain):
    outcome = explain(sdk(), result("Root object was present, but now absent"))
    assert (outcome.line(), outcome.repair.kinds[0]) == (("removal", "if err != nil {"), "retry-after-write")


def test_a_conversion_error_leads_to_the_field_of_that_go_type(explain):
    code = framework(entry("tags", "List", "Optional: true,"), 'Tags []tagModel `tfsdk:"tags"`', create="", read="")
    code += "type tagModel struct{}\n"
    text = (
        "Error: Value Conversion Error\n\n  with example_widget.main,\n\nAn unexpected error was encountered.\n"
        "Received unknown value, however the target type cannot handle unknown values.\n\n"
        "Path: tags\nTarget Type: []provider.tagModel\n"
    )
    assert explain(code, text).line() == ("model", 'Tags []tagModel `tfsdk:"tags"`')


def test_a_panic_leads_to_its_first_frame_in_the_provider_without_any_resource_type(explain):
    code = sdk(read='d.Set("note", widget.Size())')
    outcome = explain(code, panic("readWidget", line_of(code, "Size()"), in_library=True))
    assert outcome.line() == ("panic", 'd.Set("note", widget.Size())')
    assert "someone" not in outcome.comment


def test_a_frame_whose_line_has_moved_leads_to_what_can_panic_in_its_function(explain):
    code = sdk(read='d.Set("note", widget.Tags["a"].(string))')
    text = panic("readWidget", 3, "interface conversion: interface {} is int, not string", in_library=False)
    outcome = explain(code, text)
    assert outcome.line() == ("suspect", 'd.Set("note", widget.Tags["a"].(string))')
    assert outcome.line(1)[1].startswith("func readWidget")


@pytest.mark.parametrize("go_mod", [GO_MOD, ""], ids=["a fork", "no module"])
def test_a_frame_may_name_the_provider_under_another_owner(explain, go_mod):
    code = sdk(read='d.Set("note", *widget.Note)')
    text = panic("readWidget", line_of(code, "*widget.")).replace("example.com/acme", "github.com/terraform-providers")
    assert explain(code, text, go_mod).line() == ("panic", 'd.Set("note", *widget.Note)')


def test_a_frame_of_another_program_leads_nowhere(explain):
    assert explain(sdk(), panic("somethingElse", 30)).repair.places == ()


def test_a_resource_is_found_in_nested_packages_with_its_methods_in_other_files(explain):
    head, _, rest = framework().replace('"_widget"', '"_store_big_widget"').partition("func (r *widgetResource) Schema")
    files = {
        "internal/store/big/widget/resource.go": head,
        "internal/store/big/widget/zz.go": f"package provider\n\nfunc (r *widgetResource) Schema{rest}",
    }
    text = result('.note: was null, but now cty.StringVal("")', resource="example_store_big_widget")
    assert explain(files, text).line() == ("response", READ_NOTE)


@pytest.mark.parametrize("path", ["p/data_source_widget.go", "p/widget.go", "datasources/widget/resource.go"])
def test_a_data_source_is_never_taken_for_the_resource(explain, path):
    code = framework().replace("resource.", "datasource.").replace("Create", "Make").replace("Update", "Change")
    assert explain({path: code}, changed("null", "")).repair.places == ()


@pytest.mark.parametrize(
    ("header", "origin"),
    [
        ("// Code generated by widgetgen from api.yaml; DO NOT EDIT.", "by widgetgen from api.yaml"),
        (
            "// *** AUTO GENERATED CODE ***\n// Configuration: https://example.com/a/b/tree/main/specs/Widget.yaml\n"
            "// DO NOT EDIT this file directly.",
            "from specs/Widget.yaml",
        ),
    ],
)
def test_a_generated_file_is_said_to_be_so_and_is_not_patched(explain, header, origin):
    outcome = explain(f"{header}\n\n{framework(create=SEND_NOTE)}", changed("null", ""))
    assert f"`{PATH}` is generated (`{origin}`), so a change there belongs in what it is" in outcome.comment
    assert (outcome.line()[1], outcome.repair.patch) == (READ_NOTE, None)
