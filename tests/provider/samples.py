"""A small provider's files."""

from textwrap import dedent

from bot.provider.files.tree import MemoryTree
from bot.provider.inquiry import Inquiry, Subject
from bot.provider.source import Source


def model_of(files, resource_type="example_widget"):
    files = {"resource_widget.go": files} if isinstance(files, str) else files
    tree = MemoryTree({path: code.encode() for path, code in files.items()})
    return Source(tree, None).resource(Subject(resource_type), frozenset({"example"}))


def inquiry(resource_type="example_widget", provider="example", version=None):
    return Inquiry((Subject(resource_type),), provider, version)


def sdk_resource(attributes, *, function="resourceWidget", after=""):
    return f"""package provider

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

func {function}() *schema.Resource {{
	return &schema.Resource{{
		CreateContext: create,
		Schema: map[string]*schema.Schema{{
{dedent(attributes).strip()}
		}},
	}}
}}
{dedent(after)}"""


def framework_resource(body, *, name="widget", after=""):
    return f"""package provider

import "github.com/hashicorp/terraform-plugin-framework/resource"

func (r *thing) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {{
	resp.TypeName = req.ProviderTypeName + "_{name}"
}}

func (r *thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {{
{dedent(body).strip()}
}}

type thing struct{{}}
{dedent(after)}"""


def line_of(code, text):
    return next(number for number, line in enumerate(code.split("\n"), 1) if text in line)


WIDGET_PATH = "internal/provider/resource_widget.go"
WIDGET = sdk_resource('"region": {Type: schema.TypeString, Optional: true},')
OLD_WIDGET = sdk_resource('\n"size": {Type: schema.TypeInt},\n"region": {Type: schema.TypeString, Required: true},')
CHANGELOG = """\
## 2.1.0 (Unreleased)

* resource/example_widget: Fix the order of `region`

## 2.0.0 (March 3, 2026)

BUG FIXES:

* resource/example_widget: Fix a perpetual diff in `region` ([#12](https://example.com/12))
"""
FILES = {
    WIDGET_PATH: WIDGET,
    "CHANGELOG.md": CHANGELOG,
    "docs/resources/widget.md": 'resource "aws_vpc" "a" {}\nresource "example_widget" "a" {}\n',
}


def write(directory, files):
    for path, content in files.items():
        (directory / path).parent.mkdir(parents=True, exist_ok=True)
        (directory / path).write_bytes(content.encode())
    return directory
