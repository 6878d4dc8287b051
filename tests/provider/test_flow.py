"""The facts of the model: what reaches the API, and what is stored."""

import random
import re

import pytest

from bot.provider.go import paths
from tests.provider.samples import model_of
from tests.provider.widgets import GO_MOD, NOTE, PATH, READ_NOTE, SEND_NOTE, entry, framework, sdk

NEW_NOTE = "plan.Note.ValueString()"

FIND = "func find(all []api.Plan, name string) *api.Plan {\nfor _, one := range all {\n"
FIND += "if one.Name == name {\nreturn &one\n}\n}\n"
FIND += "return nil\n}"


def read(code):
    return model_of({"go.mod": GO_MOD, PATH: code})


def importing(code, *packages):
    return code.replace('\t"context"\n', '\t"context"\n' + "".join(f'\t"{one}"\n' for one in packages), 1)


@pytest.mark.parametrize(
    ("create", "after", "sent"),
    [
        (SEND_NOTE, "", True),
        (f"r.client.AddUsageWarning({NEW_NOTE})", "", True),
        (f"r.client.Notes().Put(ctx).Text(strings.ToLower({NEW_NOTE})).Execute()", "", True),
        (f"notes.Put(r.client, notes.Options{{Text: api.String({NEW_NOTE})}})", "", True),
        (f"body.SetNote({NEW_NOTE})", "", True),
        (f"body.Lines = append(body.Lines, {NEW_NOTE})", "", True),
        (f"retry.Do(ctx, func() error {{ return r.client.Annotate({NEW_NOTE}) }})", "", True),
        ("plan.add(&body)", "func (m widgetModel) add(to *api.Widget) { to.Note = m.Note.ValueString() }", True),
        ("body.Note = text(plan.Note)", "func text[T any](v types.String) string { return v.ValueString() }", True),
        (f"body.Note = new({NEW_NOTE})", "", True),
        (f"set := map[string]bool{{{NEW_NOTE}: true}}\nfor key := range set {{\nr.client.Add(key)\n}}", "", True),
        (f"body.Kind = api.Kind(api.Kind_value[{NEW_NOTE}])", "", True),
        (f"other.Publish(mode({NEW_NOTE}))", 'func mode(s string) int {\nif s == "" {\nreturn 0\n}\nreturn 1\n}', None),
        (f'if {NEW_NOTE} == "on" {{\nother.Enable()\n}}', "", None),
        (f"body.PlanID = find(r.client.Plans(), {NEW_NOTE}).ID", FIND, None),
        ("", "", False),
        (f'log.Printf("%s", {NEW_NOTE})', "", False),
        (f'ctx = tflog.SetField(ctx, "note", {NEW_NOTE})\nr.client.Ping(ctx)', "", False),
        (f'if len({NEW_NOTE}) < 8 {{\nresp.Diagnostics.AddError("short", {NEW_NOTE})\nreturn\n}}', "", False),
        (f"unused := api.Widget{{}}\nunused.Note = {NEW_NOTE}", "", False),
        (f'{SEND_NOTE}\nbody.Note = "fixed"', "", False),
        (f"{SEND_NOTE}\nbody = api.Widget{{Name: body.Name}}", "", False),
        (f'if {NEW_NOTE} == "on" {{\nbody.Flag = true\n}}', "", None),
        (f"other.Publish({NEW_NOTE})", "", None),
        ("other.Expand(plan, &body)", "", None),
        (f"fmt.Fprint(&body, {NEW_NOTE})", "", None),
        ("copyAll(&plan)", "func copyAll(from any) { _ = reflect.ValueOf(from) }", None),
        ("goto done\ndone:", "", None),
    ],
)
def test_whether_a_value_is_sent(create, after, sent):
    logging = "github.com/hashicorp/terraform-plugin-log/tflog"
    code = importing(framework(create=create, after=after), "fmt", "log", "reflect", "strings", logging)
    assert read(code).handling("create", "note").sent is sent


def test_an_argument_of_the_call_is_sent_as_a_field_is():
    code = framework(create="").replace("r.client.Create(body)", f"r.client.Create({NEW_NOTE}, body)")
    assert [read(code).handling(operation, "note").sent for operation in ("create", "update")] == [True, False]


def test_the_old_value_is_not_the_planned_one():
    update = "var old widgetModel\nreq.State.Get(ctx, &old)\nbody.Note = old.Note.ValueString()"
    assert read(framework(update=update)).handling("update", "note").sent is False


def test_sdkv2_follows_keys_into_blocks():
    code = sdk(
        after="""
        func expand(rules []any) (out []api.Rule) {
            for _, one := range rules {
                out = append(out, api.Rule{Port: one.(map[string]any)["port"].(int)})
            }
            return
        }"""
    )
    members = '"port": {Type: schema.TypeInt, Optional: true}, "host": {Type: schema.TypeString, Optional: true}'
    block = (
        f'"rule": {{Type: schema.TypeList, Elem: &schema.Resource{{Schema: map[string]*schema.Schema{{{members}}}}}}},'
    )
    code = code.replace('"note": {', f'{block}\n"note": {{').replace(
        "{Name: ", '{Rules: expand(d.Get("rule").([]any)), Name: '
    )
    assert [read(code).handling("create", path).sent for path in ("rule", "rule.port", "rule.host")] == [
        True,
        True,
        False,
    ]


def stored(model, operation="create", attribute="note"):
    stores = model.handling(operation, attribute).stores
    return {(one.source, one.answer and one.answer.dotted, " ".join(sorted(one.may))) for one in stores}


KEPT = ("kept", None, "blank filled nil unknown")


@pytest.mark.parametrize(
    ("code", "stores"),
    [
        (READ_NOTE, {("answer", "Note", "blank filled")}),
        (
            "text := widget.GetTitle()\nmodel.Note = types.StringPointerValue(text)",
            {("answer", "Title", "blank filled nil")},
        ),
        (f'if widget.Note != "" {{\n{READ_NOTE}\n}}', {("answer", "Note", "filled"), KEPT}),
        (
            f"if len(widget.Note) == 0 {{\nmodel.Note = types.StringNull()\nreturn\n}}\n{READ_NOTE}",
            {("answer", "Note", "filled"), ("constant", None, "nil")},
        ),
        (
            f"if !model.Note.IsNull() {{\n{READ_NOTE}\n}}",
            {("answer", "Note", "blank filled"), ("kept", None, "nil")},
        ),
        (
            f"if model.Note.IsNull() || model.Note.IsUnknown() {{\n{READ_NOTE}\n}}",
            {("answer", "Note", "blank filled"), ("kept", None, "blank filled")},
        ),
        ("", {KEPT}),
        ("copy := *model\ncopy.Note = types.StringNull()", {KEPT}),
        ("model.Note = other.Random()", {("unclear", None, "blank filled nil unknown")}),
    ],
)
def test_what_can_be_stored(code, stores):
    assert stored(read(framework(read=code))) == stores


def test_an_answer_is_followed_through_json():
    after = "func convert(from, to any) {\ndata, _ := json.Marshal(from)\njson.Unmarshal(data, &to)\n}\n"
    code = (
        'var got answer\nconvert(widget.Data, &got)\nif got.Note != "" {\nmodel.Note = types.StringValue(got.Note)\n}'
    )
    model = read(importing(framework(read=code, after=after + "type answer struct{ Note string }"), "encoding/json"))
    assert stored(model) == {("answer", "Note", "filled"), KEPT}


def test_a_constant_that_another_modules_answer_chooses_is_not_known_to_be_unread():
    code = 'model.Note = types.StringNull()\nif other.Fetch().IsOn {\nmodel.Note = types.StringValue("on")\n}'
    assert read(framework(read=code)).handling("read", "note").is_from_answer is None


def test_a_custom_type_may_be_null_whatever_its_own_fields_hold():
    after = "type zone struct{ isSet bool }\nfunc (z zone) IsNull() bool { return !z.isSet }"
    code = framework(
        f"{NOTE}\n{NOTE.replace('note', 'zone')}",
        'Note types.String `tfsdk:"note"`\nZone zone `tfsdk:"zone"`',
        read=f"if !model.Zone.IsNull() {{\n{READ_NOTE}\n}}",
        after=after,
    )
    assert stored(read(code)) == {("answer", "Note", "blank filled"), KEPT}


def test_what_is_stored_on_the_way_to_an_error_does_not_count():
    failing = "if body.Bad {\nplan.Note = types.StringNull()\nresp.State.Set(ctx, plan)\n"
    failing += 'resp.Diagnostics.AddError("a", "b")\nreturn\n}'
    assert stored(read(framework(create=failing))) == {("answer", "Note", "blank filled")}


def test_an_error_that_another_module_turns_into_diagnostics_ends_the_operation():
    failing = "if err := r.client.Ping(); err != nil {\nresp.Diagnostics.Append(other.Explain(err)...)\nreturn\n}"
    assert stored(read(framework(create=failing))) == {("answer", "Note", "blank filled")}


def test_one_helper_gives_each_attribute_its_own_facts():
    code = framework(
        f"{NOTE}\n{entry('zone', 'String', 'Optional: true,')}",
        'Note types.String `tfsdk:"note"`\nZone types.String `tfsdk:"zone"`',
        read="model.Note = text(widget.Note, true)\nmodel.Zone = text(widget.Zone, false)",
        after='func text(s string, orNull bool) types.String {\nif orNull && s == "" {\nreturn types.StringNull()\n}\n'
        "return types.StringValue(s)\n}",
    )
    assert stored(read(code)) == {("answer", "Note", "filled"), ("constant", None, "nil")}
    assert stored(read(code), attribute="zone") == {("answer", "Zone", "blank filled")}


def steps_for(code, monkeypatch):
    spent, spend = [], paths.Paths.spend
    monkeypatch.setattr(paths.Paths, "spend", lambda self, steps=1: (spent.append(steps), spend(self, steps)))
    model = read(code)
    monkeypatch.undo()
    return sum(spent), model


def test_the_work_on_a_chain_of_branches_grows_with_its_length(monkeypatch):
    def chain(length):
        branches = (f'if widget.Kind == {n} {{\nmodel.Note = types.StringValue("{n}")\n}}' for n in range(length))
        return framework(read=" else ".join(branches))

    (short, _), (long, model) = (steps_for(chain(length), monkeypatch) for length in (250, 1000))
    assert long < 5 * short
    assert model.handling("read", "note").is_from_answer


def test_helpers_that_multiply_come_to_an_end_and_prove_nothing(monkeypatch):
    monkeypatch.setattr(paths, "MAX_STEPS", 5000)
    helpers = "".join(f"func f{n}() {{\nf{n + 1}()\nf{n + 1}()\n}}\n" for n in range(20))
    model = read(framework(create="f0()", after=helpers))
    assert (model.handling("create", "note").sent, model.handling("read", "note").is_from_answer) == (None, True)


VARIED = {
    "framework": framework(
        "\n".join(entry(name, "String", "Optional: true,") for name in ("note", "zone", "tier")),
        "\n".join(f'{name.title()} types.String `tfsdk:"{name}"`' for name in ("note", "zone", "tier")),
        create=f"{SEND_NOTE}\nif isSet(plan.Zone) {{\nbody.Zone = plan.Zone.ValueStringPointer()\n}}",
        update='var err error\nif plan.Tier.ValueString() == "gold" {\nbody.Fast = true\n}\n_ = err',
        read="model.Note = orNull(widget.Note)\nvalue := widget.Note\nmodel.Zone = types.StringValue(value)",
        after="func isSet(value types.String) bool {\nreturn !value.IsNull() && !value.IsUnknown()\n}\n\n"
        'func orNull(text string) types.String {\nif text == "" {\nreturn types.StringNull()\n}\n'
        "return types.StringValue(text)\n}",
    ),
    "sdkv2": sdk(
        read="store(d, widget)",
        after='func store(d *schema.ResourceData, widget *api.Widget) {\nif text := widget.Note; text != "" {\n'
        'd.Set("note", text)\n}\n}',
    ),
}
NAMES = [
    "plan",
    "state",
    "body",
    "model",
    "widget",
    "value",
    "text",
    "err",
    "req",
    "resp",
    "ctx",
    "meta",
    "d",
    "r",
    "fill",
    "isSet",
    "orNull",
    "store",
]
MISLEADING = [
    "platformData",
    "logger",
    "form",
    "request",
    "response",
    "diags",
    "client",
    "config",
    "prior",
    "validate",
    "flatten",
    "expand",
    "send",
    "id",
]


def facts(model):
    return model.attributes.keys(), {
        (operation, path): (model.handling(operation, path).sent, stored(model, operation, path))
        for operation in model.runs
        for path in model.attributes
    }


def rearranged(code, chance):
    head, *declarations = re.split(r"^(?=func |type )", code, flags=re.MULTILINE)
    others = chance.sample([*MISLEADING, *(f"v{n}" for n in range(len(NAMES)))], len(NAMES))
    renamed = dict(zip(NAMES, others, strict=True))
    variable = re.compile(rf'(?<![\w."]){"(" + "|".join(NAMES) + ")"}(?![\w"])')
    declarations = [variable.sub(lambda found: renamed[found[1]], one) for one in declarations]
    chance.shuffle(declarations)
    files = {PATH: head, "internal/provider/a.go": head, "internal/provider/z.go": head}
    for declaration in declarations:
        files[PATH if "func resourceWidget" in declaration else chance.choice(list(files))] += declaration + "\n"
    return {"go.mod": GO_MOD, **files}


@pytest.mark.parametrize("name", VARIED)
def test_names_order_and_files_change_no_fact(name):
    expected = facts(read(VARIED[name]))
    assert {True, False} <= {sent for sent, _ in expected[1].values()}
    for seed in range(40):
        assert facts(model_of(rearranged(VARIED[name], random.Random(seed)))) == expected, seed


def test_a_value_that_goes_through_a_callback_is_not_called_unsent():
    walk = 'd.GetRawConfig().GetAttr("note").ForEachElement(func(_, one cty.Value) bool {\n'
    walk += "body.Note = one.AsString()\nreturn false\n})"
    code = sdk().replace(', Note: d.Get("note").(string)}', "}\n" + walk)
    assert read(code).handling("create", "note").sent is not False
