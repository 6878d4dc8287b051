"""Small but whole providers, and what the bot makes of an error in one."""

import subprocess
from textwrap import dedent, indent

from bot.cli.checkout import Checkout
from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.triage.config import Config
from tests.provider.samples import write

MODULE = "example.com/acme/terraform-provider-example"
FRAMEWORK = "github.com/hashicorp/terraform-plugin-framework"
SDK = "github.com/hashicorp/terraform-plugin-sdk/v2"
GO_MOD = f"module {MODULE}\n\nrequire (\n\t{FRAMEWORK} v1.17.0\n\t{SDK} v2.37.0\n)\n"
PATH = "internal/provider/widget_resource.go"
USE_STATE = "PlanModifiers: []planmodifier.String{\n\tstringplanmodifier.UseStateForUnknown(),\n},"


def tabs(code, depth):
    return indent(dedent(code).strip("\n").replace("    ", "\t"), "\t" * depth)


def entry(name, kind, *fields):
    return f'"{name}": schema.{kind}Attribute{{\n' + indent("\n".join(fields), "\t") + "\n},"


NOTE = entry("note", "String", "Optional: true,")
SEND_NOTE = "body.Note = plan.Note.ValueString()"
READ_NOTE = "model.Note = types.StringValue(widget.Note)"


def framework(
    schema=NOTE, model='Note types.String `tfsdk:"note"`', *, create=SEND_NOTE, update=None, read=READ_NOTE, after=""
):
    """`create` and `update` build the request from `plan`, and `read` maps `widget` to `model`."""
    modifiers = "".join(
        f'\t"{FRAMEWORK}/resource/schema/{name}"\n'
        for name in ("planmodifier", "stringplanmodifier")
        if f"{name}." in schema
    )
    return f"""package provider

import (
	"context"

	"{FRAMEWORK}/resource"
	"{FRAMEWORK}/resource/schema"
{modifiers}	"{FRAMEWORK}/types"

	"{MODULE}/internal/convert"
)

type widgetResource struct{{ client *api.Client }}

type widgetModel struct {{
	Name types.String `tfsdk:"name"`
{tabs(model, 1)}
}}

func (r *widgetResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {{
	resp.TypeName = req.ProviderTypeName + "_widget"
}}

func (r *widgetResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {{
	resp.Schema = schema.Schema{{
		Attributes: map[string]schema.Attribute{{
			"name": schema.StringAttribute{{
				Required: true,
			}},
{tabs(schema, 3)}
		}},
	}}
}}

func (r *widgetResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {{
	var plan widgetModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	body := api.Widget{{Name: plan.Name.ValueString()}} // create
{tabs(create, 1)}
	fill(ctx, &plan, r.client.Create(body))
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}}

func (r *widgetResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {{
	var state widgetModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	fill(ctx, &state, r.client.Get(state.Name.ValueString()))
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
}}

func (r *widgetResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {{
	var plan widgetModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	body := api.Widget{{Name: plan.Name.ValueString()}} // update
{tabs(create if update is None else update, 1)}
	fill(ctx, &plan, r.client.Update(body))
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}}

func fill(ctx context.Context, model *widgetModel, widget *api.Widget) {{
	model.Name = types.StringValue(widget.Name)
{tabs(read, 1)}
}}
{tabs(after, 0)}
"""


def sdk(fields="Optional: true,", *, read='d.Set("note", widget.Note)', after=""):
    return f"""package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func resourceWidget() *schema.Resource {{
	return &schema.Resource{{
		CreateContext: createWidget,
		ReadContext:   readWidget,
		UpdateContext: createWidget,
		Schema: map[string]*schema.Schema{{
			"name": {{Type: schema.TypeString, Required: true, ForceNew: true}},
			"note": {{
				Type:     schema.TypeString,
{tabs(fields, 4)}
			}},
		}},
	}}
}}

func createWidget(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {{
	body := api.Widget{{Name: d.Get("name").(string), Note: d.Get("note").(string)}}
	d.SetId(meta.(*api.Client).Create(body).ID)
	return readWidget(ctx, d, meta)
}}

func readWidget(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {{
	widget, err := meta.(*api.Client).Get(d.Id())
	if err != nil {{
		d.SetId("")
		return nil
	}}
	log.Print("found")
	log.Print("mapping")
	d.Set("name", widget.Name)
{tabs(read, 1)}
	return nil
}}
{tabs(after, 0)}
"""


def result(*changes, resource="example_widget"):
    return "".join(
        "Error: Provider produced inconsistent result after apply\n\n"
        f'When applying changes to {resource}.main, provider "example" produced an unexpected new value: {change}.\n\n'
        for change in changes
    )


def changed(was, now, attribute="note"):
    def cty(value):
        return f'cty.StringVal("{value}")' if not value.startswith(("null", "cty.")) else value

    return result(f".{attribute}: was {cty(was)}, but now {cty(now)}")


def diff(line):
    return (
        "Step 1/1 error: After applying this test step, the refresh plan was not empty.\n"
        "  # example_widget.main will be updated in-place\n"
        f'  ~ resource "example_widget" "main" {{\n      {line}\n    }}\n'
    )


NIL_POINTER = "runtime error: invalid memory address or nil pointer dereference"
_LIBRARY_FRAME = (
    "example.com/acme/client.(*Widget).Size(0x0)\n\t/go/pkg/mod/example.com/acme/client@v1.0.0/widget.go:9 +0x1\n"
)


def panic(function, line, message=NIL_POINTER, path=PATH, *, in_library=False):
    return (
        f"panic: {message}\n\ngoroutine 7 [running]:\n{_LIBRARY_FRAME if in_library else ''}"
        f"{MODULE}/internal/provider.{function}(0xc000123456)\n\t/home/someone/src/{path}:{line} +0x2a\n"
        "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema.(*Resource).read(0xc0)\n\tschema/resource.go:8\n"
    )


UNKNOWN_STRINGS = (
    "Error: Value Conversion Error\n\n  with example_widget.main,\n\nAn unexpected error was encountered.\n"
    "Received unknown value, however the target type cannot handle unknown values.\n\n"
    "Path: \nTarget Type: []string\n"
)


def decide(directory, text):
    checkout = Checkout(directory)
    return explain_text(Pipeline(checkout.repository, Config(), files=checkout.files), text)


class Outcome:
    def __init__(self, directory, files, text, go_mod=GO_MOD):
        files = {PATH: files} if isinstance(files, str) else files
        self._directory, self._files = write(directory, {"go.mod": go_mod} | files), files
        decision = decide(directory, text)
        self.finding, self.comment = decision.case.diagnosis.findings[0], decision.comment
        self.repair = self.finding.repair

    def line(self, rank=0):
        """The role and the code of a place."""
        place = self.repair.places[rank]
        return place.role, self._files[place.path].split("\n")[place.line - 1].strip()

    def patched(self, path=PATH):
        subprocess.run(["git", "apply"], input=self.repair.patch.diff.encode(), cwd=self._directory, check=True)
        return (self._directory / path).read_bytes().decode()
