"""Code that a check could misread. The lab has each check's own flaw and its twin."""

import pytest

from bot.provider.checks.linting import lint
from tests.provider.samples import model_of
from tests.provider.widgets import GO_MOD, NOTE, PATH, READ_NOTE, USE_STATE, entry, framework, sdk

DECODE = f"""func decode(model *widgetModel, widget *api.Widget) error {{
if err := api.Check(widget); err != nil {{
return err
}}
{READ_NOTE}
return nil
}}"""


def flaws_in(code):
    return [(flaw.check, flaw.attribute) for flaw in lint("example_widget", model_of({"go.mod": GO_MOD, PATH: code}))]


@pytest.mark.parametrize(
    ("call", "flaws"),
    [
        ("if err := decode(model, widget); err != nil {\npanic(err)\n}", [("null-never-kept", "note")]),
        ("decode(model, widget)", []),
        ("_ = decode(model, widget)", []),
    ],
)
def test_a_helper_whose_error_is_dropped_may_leave_the_planned_null(call, flaws):
    assert flaws_in(framework(read=call, after=DECODE)) == flaws


@pytest.mark.parametrize(("required", "flaws"), [("other", [("null-never-kept", "rule.note")]), ("note", [])])
def test_an_argument_that_its_block_requires_cannot_be_left_out(required, flaws):
    requires = f'objectvalidator.AlsoRequires(path.Root("rule").AtName("{required}").Expression())'
    members = f"Attributes: map[string]schema.Attribute{{\n{NOTE}\n}},"
    code = framework(
        entry("rule", "SingleNested", "Required: true,", f"Validators: []validator.Object{{{requires}}},", members),
        'Rule *rule `tfsdk:"rule"`',
        create="body.Note = plan.Rule.Note.ValueString()",
        read="model.Rule = &rule{Note: types.StringValue(widget.Note)}",
        after='type rule struct {\nNote types.String `tfsdk:"note"`\n}',
    )
    assert flaws_in(code) == flaws


def test_a_create_that_shares_the_reads_mapping_fails_first_though_the_api_fills_in_its_request():
    mapping = f'model.Note = types.StringNull()\nif widget.Note != "" {{\n{READ_NOTE}\n}}'
    code = framework(read=mapping).replace(
        "fill(ctx, &plan, r.client.Create(body))", "r.client.Create(&body)\nfill(ctx, &plan, &body)"
    )
    [flaw] = lint("example_widget", model_of({"go.mod": GO_MOD, PATH: code}))
    assert flaw.rule == "empty-became-null"


@pytest.mark.parametrize(("mapping", "flaws"), [(READ_NOTE, []), ("", [("left-unknown", "note")])])
def test_a_plan_that_is_read_through_two_pointers(mapping, flaws):
    code = framework(entry("note", "String", "Computed: true,"), create="", read=mapping)
    code = code.replace("var plan widgetModel", "plan := &widgetModel{}").replace("fill(ctx, &plan", "fill(ctx, plan")
    assert flaws_in(code) == flaws


@pytest.mark.parametrize(("flag", "flaws"), [("Required", []), ("Optional", [("empty-never-kept", "note")])])
def test_the_api_may_refuse_a_required_string_that_is_empty(flag, flaws):
    mapping = f'model.Note = types.StringNull()\nif widget.Note != "" {{\n{READ_NOTE}\n}}'
    assert flaws_in(framework(entry("note", "String", f"{flag}: true,"), read=mapping)) == flaws


@pytest.mark.parametrize(("flag", "flaws"), [("Computed", []), ("Required", [("quoted-string-sent", "note")])])
def test_nobody_can_set_an_output_to_be_sent_in_quotes(flag, flaws):
    assert (
        flaws_in(framework(entry("note", "String", f"{flag}: true,"), create="body.Note = plan.Note.String()")) == flaws
    )


@pytest.mark.parametrize(
    ("options", "is_flaw"),
    [
        ("basetypes.ObjectAsOptions{}", True),
        ("basetypes.ObjectAsOptions{UnhandledNullAsEmpty: false}", True),
        ("basetypes.ObjectAsOptions{UnhandledNullAsEmpty: true, UnhandledUnknownAsEmpty: true}", False),
        ("options", False),
    ],
)
def test_a_conversion_fails_only_with_options_that_are_seen_to_be_strict(options, is_flaw):
    members = f"Attributes: map[string]schema.Attribute{{\n{NOTE}\n}},"
    code = framework(
        entry("rule", "SingleNested", "Required: true,", members),
        'Rule types.Object `tfsdk:"rule"`',
        create=f"var one rule\nresp.Diagnostics.Append(plan.Rule.As(ctx, &one, {options})...)\nbody.Note = one.Note",
        read="",
        after='type rule struct {\nNote string `tfsdk:"note"`\n}',
    )
    assert (("plain-go-type", "rule.note") in flaws_in(code)) is is_flaw


def test_a_provider_may_put_the_underscore_in_its_own_name():
    assert flaws_in(framework().replace('+ "_widget"', '+ "widget"')) == [("null-never-kept", "note")]


@pytest.mark.parametrize(("kind", "detail"), [("List", "was null, but now"), ("Set", "does not correlate")])
def test_terraform_names_no_attribute_in_a_set(kind, detail):
    members = f"NestedObject: schema.NestedAttributeObject{{Attributes: map[string]schema.Attribute{{\n{NOTE}\n}}}},"
    code = framework(
        entry("rules", f"{kind}Nested", "Required: true,", members),
        'Rules []rule `tfsdk:"rules"`',
        create="",
        read="model.Rules = []rule{{Note: types.StringValue(widget.Note)}}",
        after='type rule struct {\nNote types.String `tfsdk:"note"`\n}',
    )
    flaws = lint("example_widget", model_of({"go.mod": GO_MOD, PATH: code}))
    assert detail in next(one.error for one in flaws if one.check == "null-never-kept")


NEVER_STORED = entry("note", "String", "Computed: true,")
KEEP_NULL = """func flatten(text string, prior *types.String) types.String {
if text == "" && prior != nil && prior.IsNull() {
return types.StringNull()
}
return types.StringValue(text)
}"""
SOUND = {
    "the prior value is tested through a pointer": framework(
        read="model.Note = flatten(widget.Note, &model.Note)", after=KEEP_NULL
    ),
    "a map has a key whose value is null": framework(
        NEVER_STORED,
        create="",
        read=f'kinds := map[string]any{{"a": nil}}\nif _, ok := kinds["a"]; ok {{\n{READ_NOTE}\n}}',
    ),
    "a table may lack a key": framework(
        read=f"if _, ok := notes[widget.Kind]; ok {{\n{READ_NOTE}\n}}", after='var notes = map[string]string{"a": "b"}'
    ),
    "other code fills a package's map": framework(
        NEVER_STORED,
        create="",
        read=f'if len(cache.values["notes"]) > 0 {{\n{READ_NOTE}\n}}',
        after="var cache = struct{ values map[string][]string }{values: make(map[string][]string)}",
    ),
    "a method is declared on an alias": framework(
        NEVER_STORED,
        create="",
        read="model.load(widget)",
        after=f"type current = widgetModel\n\nfunc (model *current) load(widget *api.Widget) {{\n{READ_NOTE}\n}}",
    ),
}


@pytest.mark.parametrize("code", SOUND.values(), ids=SOUND)
def test_sound_code_has_no_flaw(code):
    assert flaws_in(code) == []


def test_a_loop_over_a_blocks_members_may_send_any_of_them():
    block = 'Elem: &schema.Resource{{Schema: map[string]*schema.Schema{{"{}": {{Type: {}, Optional: true, {}}}}}}},'
    days = block.format("monday", "schema.TypeList", block.format("from", "schema.TypeString", ""))
    send = """if blocks := d.Get("note").([]any); len(blocks) > 0 && blocks[0] != nil {
for _, day := range blocks[0].(map[string]any) {
if hours := day.([]any); len(hours) > 0 && hours[0] != nil {
body.From = hours[0].(map[string]any)["from"].(string)
}
}
}
d.SetId(meta"""
    read = 'd.Set("note", []any{map[string]any{"monday": []any{map[string]any{"from": widget.From}}}})'
    code = sdk(f"Optional: true,\n{days}", read=read).replace("Type:     schema.TypeString", "Type: schema.TypeList")
    assert flaws_in(code.replace(', Note: d.Get("note").(string)', "").replace("d.SetId(meta", send)) == []


@pytest.mark.parametrize(
    ("sibling", "validators", "is_flaw"),
    [
        ("", "", True),
        ("PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},", "", False),
        ("", "Validators: []validator.Object{objectvalidator.AlsoRequires(path.MatchRelative().AtName(key))},", False),
    ],
)
def test_a_new_element_must_reach_the_update_without_the_attribute(sibling, validators, is_flaw):
    members = entry("note", "String", "Optional: true,", "Computed: true,", USE_STATE)
    members += entry("kind", "String", "Required: true,", sibling)
    element = f"schema.NestedAttributeObject{{{validators}Attributes: map[string]schema.Attribute{{\n{members}\n}}}}"
    code = framework(
        entry("rules", "ListNested", "Required: true,", f"NestedObject: {element},"),
        'Rules []rule `tfsdk:"rules"`',
        create="body.Rules = plan.Rules",
        read="model.Rules = []rule{{Note: types.StringValue(widget.Note)}}",
        after='const key = "note"\n\ntype rule struct {\nNote types.String `tfsdk:"note"`\n}',
    )
    assert (("state-in-new-element", "rules.note") in flaws_in(code)) is is_flaw


def test_an_unknown_list_that_fails_to_convert_is_never_saved():
    convert = "var tags []string\nresp.Diagnostics.Append(plan.Tags.ElementsAs(ctx, &tags, false)...)"
    schema = entry("tags", "List", "Optional: true,", "Computed: true,")
    code = framework(schema, 'Tags types.List `tfsdk:"tags"`', create=convert, read="")
    assert flaws_in(code) == [("plain-go-type", "tags")]


@pytest.mark.parametrize(("name", "is_flaw"), [("note", True), ("id", False)])
def test_an_id_that_is_marked_optional_is_not_expected_to_be_sent(name, is_flaw):
    schema = entry(name, "String", "Optional: true,", "Computed: true,")
    code = framework(schema, f'Note types.String `tfsdk:"{name}"`', create="")
    assert (("update-never-sends", name) in flaws_in(code)) is is_flaw
