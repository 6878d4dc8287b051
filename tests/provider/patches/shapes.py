"""Providers and errors that the tests of several templates share."""

from tests.provider.samples import line_of
from tests.provider.widgets import USE_STATE, changed, diff, entry, framework, panic, result, tabs

COMPUTED = entry("note", "String", "Computed: true,", USE_STATE)
REPLACES = "PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},"
READ_POINTER = "model.Note = types.StringPointerValue(widget.Note)"
RESPELLED = diff('~ note = "west" -> "West"')
SENDS = "This changes what is sent to the API"
FLAG = (entry("on", "Bool", "Optional: true,"), 'On types.Bool `tfsdk:"on"`')
SEND_FLAG = "body.On = plan.On.ValueBool()"
READ_FLAG = "model.On = types.BoolValue(widget.On)"
TAGS = 'Tags types.List `tfsdk:"tags"`'
READ_TAGS = (
    "if len(widget.Tags) > 0 {\n\tmodel.Tags, _ = types.ListValueFrom(ctx, types.StringType, widget.Tags)\n} else {\n"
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
    types = f"req resource.{method}Request, resp *resource.{method}Response"
    decode = f"var plan widgetModel\nreq.{'Plan' if method == 'ModifyPlan' else 'Config'}.Get(ctx, &plan)"
    after = f"func (r *widgetResource) {method}(ctx context.Context, {types}) {{\n{decode}\n{tabs(check, 1)}\n}}"
    return framework(entry("tags", "List", "Optional: true,"), TAGS, create="", read=READ_TAGS, after=after)


def crash(code):
    function = "fill" if "func fill" in code else "readWidget"
    return code, panic(function, line_of(code, "*widget."))


def on_create(error):
    return f"example_widget.main: Creating...\n\n{error}"


def assert_no_patch(outcome):
    assert outcome.repair.places
    assert (outcome.repair.patch and outcome.repair.patch.diff, "```diff" in outcome.comment) == (None, False)
