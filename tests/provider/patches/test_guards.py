"""guard-nil, guard-result, guard-nil-element, check-error and guard-unknown."""

import pytest

from tests.provider.patches.shapes import (
    CONSTRUCTING,
    CONVERT,
    READ_POINTER,
    TAGS,
    assert_no_patch,
    crash,
    validating,
)
from tests.provider.samples import line_of
from tests.provider.widgets import (
    SDK,
    UNKNOWN_STRINGS,
    entry,
    framework,
    panic,
    sdk,
    tabs,
)

NIL_BLOCK = "interface conversion: interface {} is nil, not map[string]interface {}"
OTHER_ERROR = "interface conversion: error is *url.Error, not *api.Error"
GONE = '\td.SetId("")\n\treturn nil\n}'


def expanding(lookup):
    code = sdk(after=f"func expand(l []any) any {{\n\tblock := l[0].(map[string]any)\n\t{lookup}\n\treturn mode\n}}")
    return code, panic("expand", line_of(code, "l[0]"), NIL_BLOCK)


def failing(check, message=OTHER_ERROR):
    code = sdk().replace('\t\td.SetId("")\n\t\treturn nil\n', tabs(f"{check}\nreturn diag.FromErr(err)\n", 2) + "\n")
    return code, panic("readWidget", line_of(code, "err.("), message)


def test_a_nil_pointer_is_guarded_in_a_literal(explain):
    code = CONSTRUCTING.replace("types.StringPointerValue(widget.Note)", "types.StringValue(*widget.Note)")
    assert explain(code, panic("newModel", line_of(code, "*widget.Note"))).patched() == CONSTRUCTING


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
        (
            framework(read="model.Note = types.StringValue(string(*widget.Note))"),
            "} else {\n\tmodel.Note = types.StringNull()\n}",
        ),
    ],
    ids=["plain", "checked", "converted", "framework", "framework converted"],
)
def test_a_nil_pointer_is_stored_as_null(explain, code, guarded):
    assert tabs(guarded, 1) in explain(*crash(code)).patched()


def test_an_unknown_value_is_not_validated(explain):
    patched = explain(validating(CONVERT), UNKNOWN_STRINGS).patched()
    assert "if !plan.Tags.IsNull() && !plan.Tags.IsUnknown() {" in patched


def test_a_nil_struct_in_the_answer_is_stored_as_null(explain):
    code = sdk(read='d.Set("note", widget.Details.Note)')
    guarded = 'if widget.Details != nil {\n\td.Set("note", widget.Details.Note)\n} else {\n\td.Set("note", nil)\n}'
    assert tabs(guarded, 1) in explain(code, panic("readWidget", line_of(code, "Details"))).patched()


def test_a_nil_pointer_is_left_out_of_a_new_block(explain):
    code = sdk(read='block := map[string]any{}\nblock["text"] = *widget.Note\nd.Set("note", []any{block})').replace(
        "Type:     schema.TypeString,",
        "Type: schema.TypeList,\nElem: &schema.Resource{Schema: map[string]*schema.Schema{\n"
        '"text": {Type: schema.TypeString, Optional: true},\n}},',
    )
    assert '\tif widget.Note != nil {\n\t\tblock["text"] = *widget.Note\n\t}\n' in explain(*crash(code)).patched()


def flattening(fields="Optional: true,", store="flatten(widget.Details)"):
    after = "func flatten(details *api.Details) []any {\n\t// One block.\n\treturn []any{details.Note}\n}"
    code = sdk(fields, read=f'd.Set("note", {store})', after=after)
    return code, panic("flatten", line_of(code, "details.Note"))


def test_a_nil_struct_is_flattened_into_no_block(explain):
    assert "\tif details == nil {\n\t\treturn nil\n\t}\n\t// One block.\n" in explain(*flattening()).patched()


def test_an_empty_block_is_read_as_one_without_arguments(explain):
    patched = explain(*expanding('mode, _ := block["mode"].(string)')).patched()
    assert "block, _ := l[0].(map[string]any)" in patched


@pytest.mark.parametrize(
    ("check", "checked"),
    [
        ("if err.(*api.Error).Code == 404 {", "ok && apiErr.Code == 404 {"),
        ("if err.(*api.Error).Code != 500 {", "!ok || apiErr.Code != 500 {"),
        (
            "code := err.(*api.Error).Code()\nif code == http.StatusNotFound {",
            "ok && apiErr.Code() == http.StatusNotFound {",
        ),
        ("failure := err.(*api.Error)\nif failure.Code == 404 {", "ok && apiErr.Code == 404 {"),
    ],
)
def test_an_error_of_another_type_counts_as_one_with_another_code(explain, check, checked):
    patched = explain(*failing(f"{check}\n{GONE}")).patched()
    assert f"\tif err != nil {{\n\t\tif apiErr, ok := err.(*api.Error); {checked}\n" in patched


UNFIT = {
    "a helper stores any attribute": (
        code := sdk(
            read='store(d, "note", widget)',
            after="func store(d *schema.ResourceData, key string, widget *api.Widget) {\n\td.Set(key, *widget.Note)\n}",
        ),
        panic("store", line_of(code, "*widget.Note")),
    ),
    "a field that may be a struct would be compared with nil": (
        code := sdk(read='d.Set("note", widget.Address.IP.String())'),
        panic("readWidget", line_of(code, "Address")),
    ),
    "no block would replace the object": flattening("Optional: true,\nForceNew: true,"),
    "the caller needs a block": flattening(store="first(flatten(widget.Details))"),
    "a key of the empty block would panic next": expanding('mode := block["mode"].(string)'),
    "the code of the error is used again": failing(
        f"code := err.(*api.Error).Code\nif code == 404 {{\n{GONE}\nlog(code)"
    ),
    "the error is asserted again": failing(f"if err.(*api.Error).Code == 404 {{\n{GONE}\nlog(err.(*api.Error))"),
    "the check would hide a variable": failing(f"if err.(*api.Error).Code == 404 {{\nlog(ok)\n{GONE}"),
    "the next line would panic": crash(sdk(read='d.Set("note", *widget.Note)\nlog.Print(*widget.Note)')),
    "the panic is in a library": (
        code := sdk(read='d.Set("note", *widget.Note)'),
        panic("readWidget", line_of(code, "*widget."), in_library=True),
    ),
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
    assert_no_patch(explain(*UNFIT[reason]))


def test_a_field_is_not_guarded_where_its_holder_may_be_the_nil(explain):
    code = framework(read="model.Note = types.StringValue(*widget.Note)")
    assert explain(*crash(code.replace("\tmodel.Name = types.StringValue(widget.Name)\n", ""))).repair.patch is None


def looking_up(code):
    source = sdk(read=code).replace('import (\n\t"context"\n', 'import (\n\t"context"\n\t"' + SDK + '/diag"\n')
    return source, panic("readWidget", line_of(source, "owner.Team"))


FIND_OWNER = "owner, err := meta.(*api.Client).Owners.Get(d.Id())\nif err != nil {\n\treturn diag.FromErr(err)\n}\n"


def test_a_nil_result_becomes_an_error(explain):
    guard = 'if owner == nil {\n\treturn diag.Errorf("Owners.Get returned no result")\n}\n'
    patched = explain(*looking_up(f"{FIND_OWNER}log.Print(owner.Team)")).patched()
    assert tabs(f"{FIND_OWNER}{guard}log.Print(owner.Team)", 1) in patched


@pytest.mark.parametrize(
    "code",
    [
        "owner, _ := meta.(*api.Client).Owners.Get(d.Id())\nlog.Print(owner.Team)",
        FIND_OWNER + 'if d.Get("name") == "a" {\n\tlog.Print(owner.Team)\n}',
        FIND_OWNER + "log.Print(owner.Team.Name)",
        FIND_OWNER + "remember(owner)\nlog.Print(owner.Team)",
    ],
    ids=["its error is dropped", "other paths allow nil", "either of two pointers", "earlier code takes nil"],
)
def test_a_result_that_may_be_meant_to_be_nil_or_may_not_be_the_nil_gets_no_patch(explain, code):
    assert explain(*looking_up(code)).repair.patch is None


@pytest.mark.parametrize(
    ("handling", "added"),
    [
        ("resp.State.RemoveResource(ctx)", "return"),
        ("log.Print(err)", 'resp.Diagnostics.AddError("Unexpected API response", err.Error())\n\treturn'),
    ],
)
def test_a_branch_for_an_error_that_carries_on_is_ended(explain, handling, added):
    read = f'widget, err := r.client.Get("a")\nif err != nil {{\n\t{handling}\n}}\nlog.Print(widget.Name)'
    code = framework().replace("\tfill(ctx, &state, r.client.Get(state.Name.ValueString()))", tabs(read, 1))
    patched = explain(code, panic("(*widgetResource).Read", line_of(code, "Print(widget"))).patched()
    assert tabs(f"if err != nil {{\n\t{handling}\n\t{added}\n}}", 1) in patched
