"""What each template makes of code that fits it, and that code which does not fit gets no patch."""

import pytest

from bot.provider.patching.diffs import diff_of
from bot.provider.trace import FileEdit, Splice
from tests.provider.samples import line_of
from tests.provider.widgets import (
    FRAMEWORK,
    MODULE,
    NOTE,
    READ_NOTE,
    SDK,
    UNKNOWN_STRINGS,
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
REPLACES = "PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},"
READ_POINTER = "model.Note = types.StringPointerValue(widget.Note)"
RESPELLED = diff('~ note = "west" -> "West"')
SENDS = "This changes what is sent to the API"
FLAG = (entry("on", "Bool", "Optional: true,"), 'On types.Bool `tfsdk:"on"`')
TAGS = 'Tags types.List `tfsdk:"tags"`'
READ_TAGS = (
    "if len(widget.Tags) > 0 {\n\tmodel.Tags = list(widget.Tags)\n} else {\n"
    "\tmodel.Tags = types.ListNull(types.StringType)\n}"
)
NO_TAGS = changed("cty.ListValEmpty(cty.String)", "null", "tags")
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
CONVERT = "if !plan.Tags.IsNull() {\n\tvar tags []string\n\tplan.Tags.ElementsAs(ctx, &tags, false)\n}"


def secret(name, *fields, **code):
    return framework(entry(name, "String", *fields), f'Note types.String `tfsdk:"{name}"`', read=READ_POINTER, **code)


def validating(check, method="ValidateConfig"):
    start = f"func (r *widgetResource) {method}(ctx context.Context, req Request, resp *Response) {{\n"
    after = f"{start}\tvar plan widgetModel\n{tabs(check, 1)}\n}}"
    return framework(entry("tags", "List", "Optional: true,"), TAGS, create="", read=READ_TAGS, after=after)


def crash(code):
    function = "fill" if "func fill" in code else "readWidget"
    return code, panic(function, line_of(code, "*widget."))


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


def test_one_patch_mends_every_attribute_of_the_finding(explain):
    code = framework(
        f"{NOTE}\n{NOTE.replace('note', 'zone')}",
        'Note types.String `tfsdk:"note"`\nZone types.String `tfsdk:"zone"`',
        read=f"{READ_NOTE}\n{READ_NOTE.replace('Note', 'Zone')}",
    )
    patched = explain(code, changed("null", "") + changed("null", "", "zone")).patched()
    assert "\t\tmodel.Note = priorNote\n\t}\n\tpriorZone := model.Zone\n" in patched


def test_attributes_whose_fields_share_a_name_get_a_variable_each(explain):
    inner = entry("extra", "SingleNested", "Optional: true,", f"Attributes: map[string]schema.Attribute{{\n{NOTE}\n}},")
    code = framework(
        f"{NOTE}\n{inner}",
        'Note types.String `tfsdk:"note"`\nExtra extraModel `tfsdk:"extra"`',
        read=f"{READ_NOTE}\nmodel.Extra.Note = types.StringValue(widget.Extra.Note)",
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


def test_a_copy_from_the_plan_needs_no_patch_of_its_own(explain):
    code = framework().replace(
        "fill(ctx, &plan, r.client.Create(body))", "var made widgetModel\n\tmade.Note = plan.Note"
    )
    assert explain(code, changed("null", "")).patched().count("priorNote :=") == 1


def test_a_nil_pointer_is_guarded_in_a_literal(explain):
    code = CONSTRUCTING.replace("types.StringPointerValue(widget.Note)", "types.StringValue(*widget.Note)")
    assert explain(code, panic("newModel", line_of(code, "*widget.Note"))).patched() == CONSTRUCTING


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        (framework(), changed("West", "west"), "strings.EqualFold(priorNote.ValueString(), model.Note.ValueString())"),
        (framework(), changed("west ", "west"), "strings.TrimSpace(priorNote.ValueString()) =="),
        (sdk(), RESPELLED, '\t\t\t\t\treturn before != "" && after != "" && strings.EqualFold(before, after)\n'),
    ],
    ids=["case", "space", "sdkv2"],
)
def test_another_spelling_counts_as_the_same(explain, code, text, expected):
    patched = explain(code, text).patched()
    assert expected in patched
    assert '\t"context"\n\t"strings"\n\n' in patched


@pytest.mark.parametrize("text", [RESPELLED, diff('~ note = "west" -> "west "')], ids=["case", "space"])
def test_a_suppressed_diff_holds_on_refresh_and_is_said_not_to_be_sent(explain, text):
    outcome = explain(sdk(), text)
    assert "\t\t\t\t},\n\t\t\t\tDiffSuppressOnRefresh: true,\n\t\t\t},\n" in outcome.patched()
    assert f"**{SENDS}:** an edit that changes only the" in outcome.comment


@pytest.mark.parametrize(
    ("code", "guarded"),
    [
        (sdk(read='d.Set("note", *widget.Note)'), 'd.Set("note", widget.Note)'),
        (
            sdk(read='if err := d.Set("note", *widget.Note); err != nil {\n\treturn nil\n}'),
            'if err := d.Set("note", widget.Note); err != nil {',
        ),
        (
            sdk(read='d.Set("note", string(*widget.Note))'),
            'if widget.Note != nil {\n\td.Set("note", string(*widget.Note))\n} else {\n\td.Set("note", nil)\n}',
        ),
        (framework(read="model.Note = types.StringValue(*widget.Note)"), READ_POINTER),
    ],
    ids=["plain", "checked", "converted", "framework"],
)
def test_a_nil_pointer_is_stored_as_null(explain, code, guarded):
    assert tabs(guarded, 1) in explain(*crash(code)).patched()


def test_an_unknown_value_is_not_validated(explain):
    patched = explain(validating(CONVERT), UNKNOWN_STRINGS).patched()
    assert "if !plan.Tags.IsNull() && !plan.Tags.IsUnknown() {" in patched


@pytest.mark.parametrize(
    ("code", "text", "module", "too_old", "oldest"),
    [
        (framework(), changed("null", ""), FRAMEWORK, "1.1.1", "1.2.0"),
        (*crash(framework(read="model.Note = types.StringValue(*widget.Note)")), FRAMEWORK, "1.1.1", "1.2.0"),
        (validating(CONVERT), UNKNOWN_STRINGS, FRAMEWORK, "0.17.0", "1.2.0"),
        (sdk(), RESPELLED, SDK, "2.10.1", "2.11.0"),
    ],
    ids=["mapping", "pointer", "validation", "sdkv2"],
)
def test_a_patch_needs_a_library_that_is_known_to_be_new_enough(explain, code, text, module, too_old, oldest):
    requirements = {
        f"require {module} v{oldest} // indirect\r": True,
        f"require {module} v{too_old}": False,
        f"// require {module} v{oldest}": False,
        f"require {module}-validators v{oldest}": False,
        f"require {module} v{oldest}\nreplace {module} => ../fork": False,
        "": False,
    }
    assert {
        lines: "```diff" in explain(code, text, f"module {MODULE}\n{lines}\n").comment for lines in requirements
    } == requirements


def test_edits_that_parse_alone_but_not_together_give_no_patch():
    code = b"package provider\n\nvar sizes = []int{1}\n"
    end = code.index(b"}")
    one, other = (FileEdit("sizes.go", code, (Splice(end, end, text),)) for text in (",", ", 2"))
    assert "+var sizes = []int{1,}" in diff_of([one])
    assert "+var sizes = []int{1, 2}" in diff_of([other])
    assert diff_of([one, other]) is None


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
    "a value is filled in, and replaces the object": (
        framework(entry("note", "String", "Optional: true,", REPLACES)),
        changed("null", "west"),
    ),
    "a value stays, and the reporter says why": (framework(), "I commented the line out.\n\n" + changed("null", "old")),
    "a value stays, and the reporter does not say why": (framework(), changed("null", "old")),
    "a value stays in SDKv2": (sdk(), diff('- note = "west" -> null')),
    **{
        f"{name} is lost": (secret(name, "Optional: true,"), changed("required", "null", name))
        for name in ("http_tokens", "password_policy", "secret_name")
    },
    "a password is checked but not sent": (
        secret("password", "Required: true,", "Sensitive: true,", create="_ = len(plan.Note.ValueString()) > 8"),
        HIDDEN,
    ),
    "a value changes on update": (framework(COMPUTED, create=""), changed("a", "b")),
    "null was planned from state": (framework(COMPUTED, create=""), changed("null", "b")),
    "an id is unknown in each plan": (
        framework(entry("id", "String", "Computed: true,"), 'ID types.String `tfsdk:"id"`'),
        diff('~ id = "a" -> (known after apply)'),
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
    "an SDKv2 entry ends on its last field": (sdk().replace("true,\n\t\t\t},", "true},"), RESPELLED),
    "an SDKv2 entry has the field already": (sdk("Optional: true,\nDiffSuppressOnRefresh: false,"), RESPELLED),
    "an SDKv2 type is a constant": (sdk().replace("Type:     schema.", "Type:     kinds."), RESPELLED),
    "a suppressed diff would not end the error": (sdk(), changed("West", "west")),
    "the update does not send the new spelling": (
        framework(update=""),
        changed("West", "west"),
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
            "model.Note = other.Text(widget.Note)",
        )
    },
    **{
        f"empty is not stored by {read!r}": (framework(read=read), changed("null", ""))
        for read in (
            f'if widget.Note != "" {{\n\t{READ_NOTE}\n}} else {{\n\tmodel.Note = types.StringNull()\n}}',
            f"if len(widget.Note) == 0 {{\n\treturn\n}}\n{READ_NOTE}",
            'model.Note = types.StringValue("none")',
            "model.Note = types.StringValue(other.OrNone(widget.Note))",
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
    "a modifier of the provider's own could replace the object": (
        framework(entry("note", "String", "Optional: true,", "PlanModifiers: []planmodifier.String{immutable{}},")),
        changed("West", "west"),
    ),
    "the entry is not known": (framework('"note": common.Note(),'), changed("null", "")),
    "the name of an import is taken": (framework(after="var strings = 1"), changed("West", "west")),
    "a request would lack the unknown value": (
        framework(entry("tags", "List", "Optional: true,", "Computed: true,"), TAGS, create=CONVERT, update=""),
        UNKNOWN_STRINGS,
    ),
    "a plan would take unknown for null": (validating(CONVERT, "ModifyPlan"), UNKNOWN_STRINGS),
    "unknown would be refused as missing": (validating(CONVERT + " else {\n\trefuse()\n}"), UNKNOWN_STRINGS),
    "null would replace the object": crash(sdk("Optional: true,\nForceNew: true,", read='d.Set("note", *widget.Note)')),
    "the pointer goes into a query": crash(
        sdk(read='query := url.Values{}\nquery.Add("a", "b")\nquery.Set("note", *widget.Note)')
    ),
    "the pointer goes into a map": crash(sdk(read='body["note"] = *widget.Note')),
    "the pointer is checked already": crash(sdk(read='if widget.Note != nil {\n\td.Set("note", *widget.Note)\n}')),
    "an empty block would count as absent": (
        code := sdk(
            after="func expand(l []any) any {\nif len(l) == 0 {\nreturn nil\n}\nreturn l[0].(map[string]any)\n}"
        ),
        panic(
            "expand", line_of(code, "l[0]"), "interface conversion: interface {} is nil, not map[string]interface {}"
        ),
    ),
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
    assert (outcome.repair.patch, "```diff" in outcome.comment) == (None, False)
