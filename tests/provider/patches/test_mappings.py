"""empty-for-null, right-field and send-on-update."""

import re

import pytest

from tests.provider.patches.shapes import (
    NO_TAGS,
    READ_TAGS,
    SENDS,
    TAGS,
    assert_no_patch,
)
from tests.provider.widgets import (
    NOTE,
    SEND_NOTE,
    changed,
    diff,
    entry,
    framework,
    sdk,
    tabs,
)

COMPUTED_TAGS = entry("tags", "List", "ElementType: types.StringType,", "Optional: true,", "Computed: true,")
EMPTY = "model.Tags = types.ListValueMust(types.StringType, nil)"
SWAPPED = changed("a", "b")
STALE = "example_widget.main: Modifying... [id=1]\n\n" + changed("new", "old")
READ_ZONE = "model.Zone = types.StringValue(widget.Zone)"


def with_zone(read, send="body.Zone = plan.Zone.ValueString()"):
    fields = 'Note types.String `tfsdk:"note"`\nZone types.String `tfsdk:"zone"`'
    return framework(f"{NOTE}\n{NOTE.replace('note', 'zone')}", fields, create=f"{SEND_NOTE}\n{send}", read=read)


def sdk_updating(update):
    after = f"""func updateWidget(ctx context.Context, data *schema.ResourceData, meta any) diag.Diagnostics {{
	request := api.Widget{{}}
{tabs(update, 1)}
	return readWidget(ctx, data, meta)
}}"""
    return sdk(after=after).replace("UpdateContext: createWidget", "UpdateContext: updateWidget")


SDK_STALE = diff('~ note = "old" -> "new"').replace("Step 1/1", "Step 2/2")
SEND_NAME = 'if data.HasChange("name") {\n\trequest.Name = data.Get("name").(string)\n}'
CALL = "meta.(*api.Client).Update(request)"


def test_a_null_collection_becomes_an_empty_one(explain):
    patched = explain(framework(COMPUTED_TAGS, TAGS, create="", read=READ_TAGS), NO_TAGS).patched()
    assert f"\t}} else {{\n\t\t{EMPTY}\n" in patched


def test_a_nil_slice_becomes_an_empty_collection(explain):
    read = "model.Tags, _ = types.ListValueFrom(ctx, types.StringType, widget.Tags)"
    patched = explain(framework(COMPUTED_TAGS, TAGS, create="", read=read), NO_TAGS).patched()
    assert tabs(f"{read}\nif model.Tags.IsNull() {{\n\t{EMPTY}\n}}", 1) in patched


@pytest.mark.parametrize(
    "read",
    [
        "model.Note = types.StringValue(widget.{})",
        "text := widget.Get{}()\nmodel.Note = types.StringValue(text)",
        "if widget.{0} != nil {{\n\tmodel.Note = types.StringValue(*widget.{0})\n}}",
    ],
)
def test_a_siblings_field_is_replaced_by_its_own(explain, read):
    wrong, right = (with_zone(f"{READ_ZONE}\n{read.format(field)}") for field in ("Zone", "Note"))
    assert explain(wrong, SWAPPED).patched() == right


def test_the_answers_type_is_known_from_a_helper_that_takes_its_address(explain):
    codes = (with_zone(f"{READ_ZONE}\nmodel.Note = types.StringValue(widget.{field})") for field in ("Zone", "Note"))
    wrong, right = (re.sub(r"(r\.client\..*)\)", r"&\1.Data)", code) for code in codes)
    assert explain(wrong, SWAPPED).patched() == right


@pytest.mark.parametrize("send", [SEND_NOTE, f"if !plan.Note.IsNull() {{\n\t{SEND_NOTE}\n}}"], ids=["plain", "guarded"])
def test_the_update_gets_the_creates_line(explain, send):
    outcome = explain(framework(create=send, update="").replace("} // update", "}"), STALE)
    sent = outcome.patched().partition(") Update(")[2]
    assert (tabs(send, 1) if "if" in send else ", Note: plan.Note.ValueString()}") in sent
    assert SENDS in outcome.comment


@pytest.mark.parametrize("old", ["state.Note.ValueString()", '"fixed"'])
@pytest.mark.parametrize("is_in_literal", [True, False])
def test_a_field_that_the_update_fills_already_is_not_filled_twice(explain, old, is_in_literal):
    code = framework(update="" if is_in_literal else f"body.Note = {old}")
    code = code.replace("} // update", f", Note: {old}}}" if is_in_literal else "}")
    code = code.replace("UpdateResponse) {", "UpdateResponse) {\n\tvar state widgetModel\n\treq.State.Get(ctx, &state)")
    outcome = explain(code, STALE)
    if old == '"fixed"':
        assert outcome.repair.patch is None
    else:
        assert outcome.patched() == code.replace(old, "plan.Note.ValueString()")


def test_the_line_takes_the_updates_names_and_stays_out_of_a_neighbours_condition(explain):
    patched = explain(sdk_updating(f"{SEND_NAME}\n{CALL}"), SDK_STALE).patched()
    assert tabs(f'{SEND_NAME}\nrequest.Note = data.Get("note").(string)\n{CALL}', 1) in patched


@pytest.mark.parametrize(("field", "is_patched"), [("Note string", True), ("Note *string", False), ("", False)])
def test_another_type_of_request_must_have_the_same_field(explain, field, is_patched):
    types = f"type creation struct {{\nName string\nNote string\n}}\n\ntype change struct {{\nName string\n{field}\n}}"
    code = framework(update="", after=types).replace("api.Widget{", "creation{", 1).replace("api.Widget{", "change{")
    assert bool(explain(code, STALE).repair.patch) == is_patched


UNFIT = {
    "the create sends it only under a condition that the update lacks": (
        framework(create=f'if plan.Name.ValueString() != "" {{\n\t{SEND_NOTE}\n}}', update="").replace(
            SEND_NOTE, f"body.Kind = 1\n\t\t{SEND_NOTE}"
        ),
        STALE,
    ),
    "the wrong field is in a variable that the sibling needs": (
        with_zone("zone := widget.Zone\nmodel.Zone = types.StringValue(zone)\nmodel.Note = types.StringValue(zone)"),
        SWAPPED,
    ),
    "the right field may have another type": (
        with_zone(
            f"{READ_ZONE}\nmodel.Note = types.StringPointerValue(widget.Zone)",
            "body.Zone = plan.Zone.ValueStringPointer()",
        ),
        SWAPPED,
    ),
    "the update has another module's type of request": (
        framework(update="").replace("api.Widget{", "api.NewWidget{", 1),
        STALE,
    ),
    "the create's line needs a variable of its own": (
        framework(create="note := plan.Note.ValueString()\nbody.Note = &note", update=""),
        STALE,
    ),
    "an unknown value would erase the API's": (
        framework(entry("note", "String", "Optional: true,", "Computed: true,"), update=""),
        STALE,
    ),
    "the request is made only for other changes": (
        sdk_updating(f'request.Name = data.Get("name").(string)\nif data.HasChange("name") {{\n\t{CALL}\n}}'),
        SDK_STALE,
    ),
}


@pytest.mark.parametrize("reason", UNFIT)
def test_no_patch_where(explain, reason):
    assert_no_patch(explain(*UNFIT[reason]))
